package assaved

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/copra-kit/copra/examples/island/assets"
	"github.com/copra-kit/copra/internal/testenv"
)

// kind is a kind of text file, in a folder with what it needs.
type kind struct {
	name  string
	files folder
	// resaved matches the names of the files whose text a habit changes. Empty means all.
	resaved string
	// reads leave the folder alone, and edits change it in place.
	reads, edits []string
	// keepsNames says that its files cannot be renamed.
	keepsNames bool
	// named maps the start of a habit's name to the code with which every command must name it.
	named map[string]string
}

// refusesUTF16 is for Orx config, which the engine cannot read in UTF-16 either.
var refusesUTF16 = map[string]string{"UTF-16": "unsupported-encoding"}

func kinds(t *testing.T) []kind {
	t.Helper()
	all := sources(t)
	icons := all.pick("sheets/icons.")
	with := func(dir string, more ...folder) folder { return merge(append(more, all.below(dir))...) }
	texture, typeface := all.pick("sheets/icons.png"), folder{"go.ttf": string(goregular.TTF)}
	art := made(t, icons, "unpack in/icons.plist -o out/art")
	fire := all.pick("effects/campfire.plist")
	list := []kind{
		sheet("cocos3 sheet", merge(icons, art), "icons.plist"),
		{name: "sheet on a PVR", files: all.pick("sheets/animals."), reads: []string{"ls in --json", "unpack in/animals.plist -o out --trimmed"}},
		{name: "Aseprite sheet", files: with("aseprite", texture), reads: []string{"ls in --json", "show in/walk.json --json --hash", "render in/walk.json --name walk -o out/a.gif"}},
		{
			name: "animation", files: merge(all.pick("sheets/animals."), folder{"moves.plist": all["animations/animals.plist"], "animals.plist": all["sheets/animals.plist"]}),
			reads: []string{"ls in --json", "show in/moves.plist --json --sheet in/animals.plist", "render in/moves.plist --name crab_walk --sheet in/animals.plist -o out/a.gif"},
		},
		effect("effect", merge(fire, art.pick("art/sun.png")), "campfire.plist"),
		effect("pex effect", merge(made(t, fire, "convert in/campfire.plist -o out/fire.pex"), art.pick("art/sun.png")), "fire.pex"),
		{name: "BMFont", files: all.pick("fonts/ui."), reads: []string{"ls in --json", "show in/ui.fnt --json", "render in/ui.fnt --text Wave，1 -o out/a.png", "check in --json"}},
		{name: "charmap", files: with("charmap", texture), reads: []string{"ls in --json", "render in/digits.plist --text 0123 -o out/a.png"}},
		{
			name: "property lists", files: with("plists"),
			reads: []string{"plist lint in", "plist convert in/level.json --to xml", "plist convert in/old.plist --to json", "plist get in/words.strings name"},
			edits: []string{"plist set in/old.plist boss:speed 7", "plist delete in/old.plist waves", "plist set in/words.strings name 小岛"},
		},
		{name: "TexturePacker project", files: with("project", art), resaved: `\.tps`, reads: []string{"pack in/icons.tps -o out/a.plist --pack-mode fast --quiet"}},
		{name: "project", files: saveProject(t, art), reads: []string{"pack in/project.json -o out/a.plist --pack-mode fast --quiet"}},
		{name: "unpacked sheet", files: art, reads: []string{"pack in/art -o out/a.plist --pack-mode fast --quiet"}},
		{
			name: "config", files: merge(all.tree("config/"), all.tree("sheets/props.")), resaved: `\.ini`, named: refusesUTF16,
			reads: []string{"ls in/config --json", "config dump in/config/game.ini --json", "render in/config/things.ini --object Tree -o out/a.png"},
			edits: []string{"config set in/config/game.ini Rules Health 90", "config set in/config/game.ini Rules Thirst 2"},
		},
		{
			name: "map, tileset and template", files: with("map", texture),
			reads: []string{"ls in --json", "show in/cave.tmx --json", "render in/cave.tmx -o out/a.png", "world grid in/cave.tmx", checks},
		},
		{name: "Moving AI", files: with("maze"), reads: []string{"ls in --json", "world path in/arena.map --scen in/queries.scen"}},
		{name: "lands and plants", files: with("lands", texture), resaved: `\.xml`, reads: append(worldReads, "check in --json")},
		{name: "world.ini", files: with("lands", texture), resaved: `\.ini`, named: refusesUTF16, reads: worldReads},
		{
			name: "code, data, baseline and ignore rules", files: with("code", folder{"res/icons.plist": icons["icons.plist"], "res/icons.png": icons["icons.png"]}),
			resaved: `^src|\.json|\.xml|ignore`, reads: []string{"check in/res --src in/src --baseline in/baseline.json --json", "find sun.png in/res --src in/src --json"},
		},
		{name: "names in the wrong case", files: with("slips", texture), keepsNames: true, edits: []string{"check in --fix --engine other"}},
		{name: "characters of a text", files: with("chars", typeface), reads: []string{fontFrom("text.txt"), fontFrom("text.json")}},
	}
	for format, name := range map[string]string{
		"cocos0": "a.plist", "cocos2": "a.plist", "json-hash": "a.json", "json-array": "a.json", "phaser-multi": "a.json",
		"libgdx": "a.atlas", "libgdx-legacy": "a.atlas", "starling": "a.xml",
	} {
		list = append(list, sheet(format+" sheet", merge(made(t, art, "pack in/art -o out/"+name+" --pack-mode fast --disable-rotation --format "+format), art), name))
	}
	return list
}

// checks leaves out the warnings that cocos's own readers refuse UTF-16 and a blank first line.
const checks = "check in --json --engine other"

var worldReads = []string{"ls in --json", "show in --json", "world grid in", "world bake in -o out/a.pack --json", "render in -o out/a.png"}

func fontFrom(text string) string {
	return "font in/go.ttf --size 12 --chars-from in/" + text + " -o out/" + text + ".fnt"
}

func sheet(name string, files folder, file string) kind {
	in := "in/" + file
	return kind{
		name: name, files: files, resaved: regexp.QuoteMeta(file),
		reads: []string{"ls in --json", "show " + in + " --json --hash", "unpack " + in + " -o out/art --trimmed", "convert " + in + " -o out/b.json", checks},
		edits: []string{"replace " + in + " extra.png in/art/glow.png"},
	}
}

func effect(name string, files folder, file string) kind {
	in := "in/" + file
	return kind{
		name: name, files: files,
		reads: []string{"ls in --json", "show " + in + " --json", "render " + in + " -o out/a.png", "particle extract " + in + " -o out/b.png", checks},
		edits: []string{"particle embed " + in + " in/sun.png"},
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, k := range kinds(t) {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			want := k.use(t, habit{})
			for line, said := range want.said {
				if !strings.HasSuffix(said, "exit 0\n") {
					t.Fatalf("with clean files, copra %s:\n%s", line, said)
				}
			}
			if len(k.edits) > 0 && maps.Equal(want.files, k.files) {
				t.Fatal("the edits change nothing")
			}
			if testenv.Race {
				return // the habits take minutes there, and run no more at once than clean files do
			}
			for _, h := range habits {
				if h.rename == nil || !k.keepsNames {
					t.Run(h.name, func(t *testing.T) { k.compare(t, h, want) })
				}
			}
		})
	}
}

// result is what each command said, what they all wrote, and the game's files afterwards.
type result struct{ said, written, files folder }

func (k kind) use(t *testing.T, h habit) result {
	t.Helper()
	p := newPlace(t, k.files, h, regexp.MustCompile(k.resaved))
	said := folder{}
	for _, line := range slices.Concat(k.reads, k.edits) {
		said[line] = p.run(line)
	}
	return result{said, p.outputs(), p.read("in")}
}

func (k kind) compare(t *testing.T, h habit, want result) {
	t.Helper()
	got, resaved := k.use(t, h), regexp.MustCompile(k.resaved)
	if code := k.named[strings.Fields(h.name)[0]]; code != "" {
		for line, said := range got.said {
			if !strings.Contains(said, "["+code+"]") || !strings.HasSuffix(said, "exit 1\n") {
				t.Errorf("copra %s does not fail with %s:\n%s", line, code, said)
			}
		}
		want = result{got.said, folder{}, k.files}
	}
	if diff := cmp.Diff(want.said, got.said); diff != "" {
		t.Errorf("the commands say something else (-clean +saved):\n%s", diff)
	}
	if diff := cmp.Diff(want.written, got.written); diff != "" {
		t.Errorf("the commands write something else (-clean +saved):\n%s", diff)
	}
	// To edit and then save in some way is the same as to save that way and then edit.
	if diff := cmp.Diff(unstamped(h.apply(want.files, resaved)), unstamped(got.files)); diff != "" {
		t.Errorf("the files are not left as they were saved (-want +got):\n%s", diff)
	}
}

// stamp matches the packer's hash of its inputs, in UTF-16 too.
var stamp = regexp.MustCompile(`\$\x00?C\x00?o\x00?p[^$]*\$`)

func unstamped(files folder) folder {
	for name, content := range files {
		if isText(name) {
			files[name] = stamp.ReplaceAllString(content, "")
		}
	}
	return files
}

// sources returns the sample game, and the files of testdata.
func sources(t *testing.T) folder {
	t.Helper()
	all := readFolder(t, assets.FS)
	archive, err := txtar.ParseFile("testdata/files.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		all[file.Name] = string(file.Data)
	}
	return all
}

// made returns what a command writes into "out".
func made(t *testing.T, files folder, line string) folder {
	t.Helper()
	p := newPlace(t, files, habit{}, nil)
	if said := p.run(line); !strings.HasSuffix(said, "exit 0\n") {
		t.Fatalf("copra %s:\n%s", line, said)
	}
	return p.read("out")
}

func saveProject(t *testing.T, art folder) folder {
	t.Helper()
	p := newPlace(t, art, habit{}, nil)
	p.run("pack in/art -o out/a.plist --pack-mode fast --padding 5 --save in/project.json")
	return p.read("in")
}

// choose returns the files whose names have a prefix, under the names that name gives.
func (f folder) choose(prefix string, name func(string) string) folder {
	chosen := folder{}
	for old, content := range f {
		if strings.HasPrefix(old, prefix) {
			chosen[name(old)] = content
		}
	}
	return chosen
}

func (f folder) pick(prefix string) folder { return f.choose(prefix, path.Base) }
func (f folder) tree(prefix string) folder { return f.choose(prefix, path.Clean) }

func (f folder) below(dir string) folder {
	return f.choose(dir+"/", func(name string) string { return name[len(dir)+1:] })
}

func merge(folders ...folder) folder {
	all := folder{}
	for _, f := range folders {
		maps.Copy(all, f)
	}
	return all
}
