package main

import (
	"slices"

	"github.com/copra-kit/copra/bench/internal/confgen"
	"github.com/copra-kit/copra/bench/internal/gamegen"
)

func inputs() []input { return slices.Concat(cocosInputs(), configInputs(), worldInputs()) }

func cocosInputs() []input {
	return []input{
		{"sheets in a game", 200, func(n int) { gamegen.Write(".", n) }, []job{
			does("ls in/Resources"), finds("check in/Resources --src in/Classes"), does("find unit7_walk_03 in/Resources --src in/Classes"),
			does("plist lint in/Resources"), does("studio in/Resources --no-open"),
		}},
		{"painted sheets", 3, paintedSheets, []job{does("unpack in -o out"), does("render in -o out"), does("diff in in")}},
		{"sheets in one folder, with textures in another case or missing", 150, straySheets, []job{
			does("ls in"), finds("check in"), edits("check out --fix --ignore missing-file"),
		}},
		{"frames in a sheet", 1500, largeSheet, []job{
			does("show in/a.plist --json --hash"), does("convert in/a.plist -o out/a.json"), does("convert in/a.plist -o out/a.atlas"),
			does("show in/a.json"), does("show in/a.atlas"), does("show in/a.xml"), finds("diff in/a.plist in/b.plist"), does("check in --ignore frame-clash"),
			edits("replace out/a.plist f7.png in/sprite.png"),
		}},
		{"frames to draw", 300, largeSheet, []job{
			does("unpack in/a.plist -o out"), does("render in/a.plist -o out/a.png"), finds("diff in/a.plist in/b.plist --png out/a.png"),
		}},
		{"sprites to pack", 150, sprites, []job{
			does("pack in/art -o out/a.plist --max-size 4096"), does("pack in/art -o out/a{n}.json --multipack --max-size 256"),
			edits("pack out/art -o out/old.plist --max-size 4096"),
		}},
		{"pixels of a texture", 400_000, largeTexture, []job{
			does("convert in/a.png -o out/a.pvr.ccz --opt RGBA4444"), edits("particle embed out/bare.plist in/a.png"),
			does("particle extract in/fire.plist -o out/a.png"),
		}},
		{"animations, each with a sheet", 100, animations, []job{does("show in/all.plist"), does("render in/all.plist -o out"), does("check in")}},
		{"missing frames", 1000, missingFrames, []job{does("show in/anim.plist"), finds("check in --src in/game.js --all"), finds("diff in/anim.plist in/other.plist")}},
		{"names to repair, and as many ignore rules", 500, wrongCases, []job{edits("check out --fix")}},
		{"frames of a property list", 4000, largePlist, []job{
			does("plist convert in/a.plist --to binary"), does("plist convert in/binary.plist --to json"), does("plist convert in/a.json --to xml"),
			does("plist get in/a.plist frames"), does("plist set in/a.plist metadata:format 3 -o out/a.plist"),
			does("plist delete in/a.plist metadata:size -o out/a.plist"),
		}},
		{"faults on one line of a property list", 5000, faultyPlist, []job{does("plist lint in/a.plist"), does("check in --all"), finds("diff in/a.plist in/b.plist")}},
		{"particles", 300, effect, []job{does("particle stats in/fire.plist"), does("render in/fire.plist -o out/a.gif --time 0.2")}},
		{"characters of a text", 300_000, text, []job{does("font in/go.ttf --chars-from in/text.txt -o out/a.fnt")}},
		{"glyphs", 5000, largeFont, []job{does("show in/a.fnt"), finds("diff in/a.fnt in/b.fnt"), does("check in")}},
	}
}

func configInputs() []input {
	return []input{
		{"families of config sections", 400, func(n int) { write("a.ini", confgen.Families(n)) }, []job{
			does("config dump in/a.ini"), does("config get in/a.ini Obj7 Shield"), does("config explain in/a.ini Obj7 Shield"),
			edits("config set out/a.ini Obj7 Health 5"), finds("check in"),
		}},
		{"bytes of config", 2_000_000, secretConfig, []job{does("config encrypt in/plain.ini"), does("config decrypt in/secret.ini")}},
		{"keys in a section, all changed", 5000, wideConfig, []job{finds("diff in/a.ini in/b.ini"), does("check in")}},
		{"included files", 300, includes, []job{does("config dump in/game.ini"), does("check in")}},
		{"config files in one folder, each with faults", 200, faultyConfigs, []job{does("ls in"), finds("check in")}},
		{"children of an object", 500, children, []job{
			does("render in/a.ini --object Root -o out/a.png --size 256x256"), finds("render in/slips.ini --object Root -o out/a.png"),
		}},
	}
}

func worldInputs() []input {
	return []input{
		{"cells of a map", 100_000, largeMap, []job{
			does("show in/a.tmx --json"), does("render in/a.tmx -o out/a.png"), does("world bake in/a.tmx -o out/a.pack"), does("world grid in/a.tmx"),
		}},
		{"map layers, tilesets and objects", 200, busyMap, []job{
			does("show in/a.tmx"), does("render in/a.tmx -o out/a.png"), does("world bake in/a.tmx -o out/a.pack"), does("check in"),
		}},
		{"lands, each with 20 plants", 300, lands, []job{
			does("world bake in -o out/a.pack"), does("show in"), does("render in -o out/a.png --size 512x512"), does("check in"),
		}},
		{"cells of a maze", 500_000, maze, []job{does("world path in/a.map --from 0,0 --to @in/goal"), does("world path in/a.map --scen in/a.scen")}},
		{"cells of a generated world", 3_000_000, generatedWorld, []job{
			does("world generate -o big.pack --size @in/size --entities @in/entities"), does("world verify big.pack"), does("show big.pack"),
		}},
		{"records of a save", 20_000, largeSave, []job{
			does("world export in/a.save -o out/a.export"), does("world import in/a.export -o out/a.save"), does("world verify in/a.save"),
		}},
	}
}
