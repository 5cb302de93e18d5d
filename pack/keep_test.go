package pack_test

import (
	"context"
	"encoding/hex"
	"strings"
	"testing"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/pack"
	"github.com/copra-kit/copra/texture"
)

const lossy = "sheet=out.pvr.ccz texture-format=pvr2ccz opt=RGBA4444 dither-fs-alpha premultiply-alpha"

func TestOneLargerSpriteMovesNoOther(t *testing.T) {
	for _, flags := range []string{"", "padding=0", "extrude=2 padding=1", "trim-margin=1", "no-trim", "size-constraints=POT", "format=cocos2d-v2"} {
		g := newGame(t, assorted(24))
		before := g.packed(flags)
		g.draw("s07.png", noise(30, 31, 3, 7))
		delete(g.fsys, "art/s11.png")
		result := g.pack("")
		after := g.load("out.plist")
		wantUntouched(t, before, after, "s07.png", "s11.png")
		wantSprite(t, after, "s07.png", noise(30, 31, 3, 7))
		wantEqual(t, "the format", after.Format, before.Format)
		wantCode(t, result.Warnings, "frames-removed")
		wantEqual(t, "the count of frames kept", result.Kept, 22)
	}
}

func TestExtrusionIsInherited(t *testing.T) {
	g := newGame(t, assorted(5))
	g.pack("extrude=2")
	g.draw("a.png", solid(6, 6, red))
	g.pack("")
	g.save(pack.Replace(g.fsys, "out.plist", "b.png", solid(7, 3, blue), nil))
	sheet := g.load("out.plist")
	wantFilled(t, sheet, sheet.Frame("a.png").Footprint().Inset(-2), red)
	wantFilled(t, sheet, sheet.Frame("b.png").Footprint().Inset(-2), blue)
}

func TestFlagsThatTheOldLayoutBreaksRepack(t *testing.T) {
	for _, flags := range []string{"shape-padding=3", "border-padding=1", "extrude=1", "size-constraints=POT", "width=300", "disable-rotation"} {
		g := newGame(t, assorted(24))
		g.pack("max-width=17")
		wantCode(t, g.pack(flags).Warnings, "repacked")
	}
}

func TestLooseLayoutIsReported(t *testing.T) {
	g := newGame(t, assorted(6))
	g.draw("big.png", solid(90, 90, red))
	g.pack("")
	delete(g.fsys, "art/big.png")
	wantCode(t, g.pack("").Warnings, "loose-layout")
	wantEqual(t, "after a repack, the warning count", len(g.pack("repack").Warnings), 0)
}

func TestLeftoverSheetsAreReported(t *testing.T) {
	g := newGame(t, images{"a.png": solid(30, 30, red), "b.png": solid(30, 30, blue)})
	g.pack("data=o{n1}.plist multipack max-size=32")
	delete(g.fsys, "art/b.png")
	warnings := g.pack("data=o{n1}.plist multipack max-size=32").Warnings
	wantCode(t, warnings, "leftover")
	wantEqual(t, "the leftover", warnings[len(warnings)-1].File, "o2.png")
}

func TestCopiedSheetLeavesTheOriginalsTextureAlone(t *testing.T) {
	g := newGame(t, assorted(3))
	g.pack("")
	g.write("copy.plist", g.read("out.plist"))
	g.draw("new.png", solid(9, 9, red))
	wantEqual(t, "the texture", g.packed("data=copy.plist").Pages[0].File, "copy.png")
}

func TestChangingOneOfTwoEqualSprites(t *testing.T) {
	for _, flags := range []string{"", lossy} {
		for _, name := range []string{"a.png", "b.png"} {
			start := images{"a.png": noise(8, 5, 0, 1), "b.png": noise(8, 5, 0, 1), "c.png": noise(9, 9, 0, 2)}
			packed, replaced := newGame(t, start), newGame(t, start)
			before := packed.packed(flags)
			packed.draw(name, solid(8, 5, red))
			packed.pack(flags)
			replaced.pack(flags)
			replaced.save(pack.Replace(replaced.fsys, "out.plist", name, solid(8, 5, red), nil))
			for _, after := range []*atlas.Sheet{packed.load("out.plist"), replaced.load("out.plist")} {
				wantUntouched(t, before, after, name)
				wantSprite(t, after, name, solid(8, 5, red))
			}
		}
	}
}

func unpackedName(frame string) string { return hex.EncodeToString([]byte(frame)) + ".png" }

// unpack replaces art/ with a sheet's sprites and their record.
func (g *game) unpack(name string) *atlas.Sheet {
	sheet, files := g.load(name), map[string]string{}
	for file := range g.fsys {
		if strings.HasPrefix(file, "art/") {
			delete(g.fsys, file)
		}
	}
	for _, f := range sheet.Frames {
		for _, name := range append([]string{f.Name}, f.Aliases...) {
			files[name] = unpackedName(name)
			g.draw(files[name], sheet.Cut(&f))
		}
	}
	info, err := texture.LoadInfo(g.fsys, sheet.Pages[0].File, &texture.Options{Key: g.key})
	g.must(err)
	record, err := pack.Record(sheet, info, files)
	g.must(err)
	g.write("art/"+pack.RecordName, string(record))
	return sheet
}

func TestUnpackedSpritesRebuildTheirSheet(t *testing.T) {
	g := newGame(t, assorted(8))
	g.pack(lossy + " format=cocos2d-v2 trim-margin=1 content-protection=" + testKey)
	before := g.unpack("out.plist")
	wantUntouched(t, before, g.packed(""))

	fresh := g.packed("data=new/x.plist")
	info, err := texture.LoadInfo(g.fsys, "new/x.pvr.ccz", &texture.Options{Key: testKey})
	g.must(err)
	wantEqual(t, "the new sheet", string(fresh.Format)+" "+info.String(), "cocos2 pvr2.cczp RGBA4444")
	wantEqual(t, "premultiplied", fresh.Pages[0].Premultiplied, true)
	for _, f := range before.Frames {
		wantSprite(t, fresh, f.Name, before.Cut(&f))
	}
}

// polygonGame has two triangles in one rectangle, an alias, an anchor, a comment and an unknown key.
func polygonGame(t *testing.T) *game {
	page := blank(20, 10)
	for y := range 10 {
		patch(patch(page, 0, y, max(8-y, 0), 1, red), min(11-y, 10), y, max(y-1, 0), 1, blue)
	}
	g := newGame(t, images{"page.png": patch(page, 12, 0, 4, 4, green)})
	g.write("out.png", g.read("art/page.png"))
	const frame = `<key>spriteOffset</key><string>{0,0}</string><key>textureRotated</key><false/>
		<key>spriteSize</key><string>{10,10}</string><key>spriteSourceSize</key><string>{10,10}</string>
		<key>textureRect</key><string>{{0,0},{10,10}}</string><key>triangles</key><string>0 1 2</string><key>aliases</key><array/>`
	g.write("out.plist", `<plist version="1.0"><dict><!-- by hand -->
	<key>frames</key><dict>
	<key>red</key><dict>`+frame+`
		<key>vertices</key><string>0 0 9 0 0 9</string><key>verticesUV</key><string>0 0 9 0 0 9</string></dict>
	<key>blue</key><dict>`+frame+`
		<key>vertices</key><string>10 1 10 10 1 10</string><key>verticesUV</key><string>10 1 10 10 1 10</string></dict>
	<key>green</key><dict><key>aliases</key><array><string>grass</string></array><key>anchor</key><string>{0.25,0}</string>
		<key>spriteOffset</key><string>{0,0}</string><key>textureRotated</key><false/>
		<key>spriteSize</key><string>{4, 4}</string><key>spriteSourceSize</key><string>{4, 4}</string>
		<key>textureRect</key><string>{{12, 0}, {4, 4}}</string></dict>
	</dict>
	<key>metadata</key><dict><key>format</key><integer>3</integer><key>size</key><string>{20,10}</string>
		<key>studio</key><string>kept</string><key>textureFileName</key><string>out.png</string></dict>
</dict></plist>`)
	return g
}

func wantKept(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is gone from\n%s", part, text)
		}
	}
}

func TestChangingAPolygonSheet(t *testing.T) {
	for _, change := range []func(*game){
		func(g *game) { g.save(pack.Replace(g.fsys, "out.plist", "red", solid(10, 10, yellow), nil)) },
		func(g *game) { g.draw(unpackedName("red"), solid(10, 10, yellow)); g.pack("") },
	} {
		g := polygonGame(t)
		before := g.unpack("out.plist")
		change(g)
		after := g.load("out.plist")
		wantSprite(t, after, "red", solid(10, 10, yellow))
		wantUntouched(t, before, after, "red")
		wantEqual(t, "the frames", frameNames(after), "red blue green=grass")
		declared, err := atlas.Open(g.fsys, "out.plist", nil)
		g.must(err)
		wantEqual(t, "the size that meshes are scaled by", declared.Pages[0].Size, after.Pages[0].Size)
		wantKept(t, g.read("out.plist"), "<!-- by hand -->", "<key>studio</key>", "{{12, 0}, {4, 4}}", "{0.25,0}")
	}
}

func TestRecordKeepsAliasesAndAnchors(t *testing.T) {
	g := polygonGame(t)
	before := g.unpack("out.plist")
	fresh := g.packed("data=new.plist")
	wantEqual(t, "the frames", frameNames(fresh), "blue green=grass red")
	wantEqual(t, "the anchor", *fresh.Frame("green").Anchor, *before.Frame("green").Anchor)
}

func TestReplacingOneNameOfAnAliasedFrame(t *testing.T) {
	for name, other := range map[string]string{"green": "grass", "grass": "green"} {
		g := polygonGame(t)
		g.save(pack.Replace(g.fsys, "out.plist", name, solid(4, 4, yellow), nil))
		wantSprite(t, g.load("out.plist"), name, solid(4, 4, yellow))
		wantSprite(t, g.load("out.plist"), other, solid(4, 4, green))
	}
}

func TestReplaceSparesPixelsThatNoFrameOwns(t *testing.T) {
	g := newGame(t, assorted(6))
	whole := g.packed("")
	part := *whole
	part.Frames = whole.Frames[:2]
	data, _, err := part.Encode(atlas.Cocos3)
	g.must(err)
	g.write("part.plist", string(data))
	g.save(pack.Replace(g.fsys, "part.plist", "new", solid(5, 5, red), nil))
	wantUntouched(t, whole, g.load("out.plist"))
}

func TestOwnStraightPVRIsNotTakenForPremultiplied(t *testing.T) {
	for _, data := range []string{"format=cocos2", "data=out.atlas", "data=out.xml"} {
		g := newGame(t, images{"a.png": solid(4, 4, red)})
		g.pack(data + " sheet=out.pvr")
		g.draw("b.png", noise(6, 6, 0, 1))
		sheet := g.packed(data)
		wantEqual(t, data+": premultiplied", sheet.Pages[0].Premultiplied, false)
		wantEqual(t, data+": frames", len(sheet.Frames), 2)
		wantSprite(t, sheet, sheet.Frames[1].Name, noise(6, 6, 0, 1))
	}
}

func TestProtectionIsNotLostForWantOfAKey(t *testing.T) {
	g := newGame(t, assorted(2))
	g.pack(lossy + " content-protection=" + testKey)
	g.key = ""
	_, err := pack.Build(context.Background(), g.fsys, g.project("repack"))
	wantCode(t, diag.From(err), "key-needed")
}

func TestReplaceInALossyTexture(t *testing.T) {
	g := newGame(t, assorted(12))
	before := g.packed(lossy + " content-protection=" + testKey)
	g.save(pack.Replace(g.fsys, "out.plist", "s03.png", noise(40, 9, 2, 5), &pack.ReplaceOptions{Sheet: atlas.Options{Key: testKey}}))
	after := g.load("out.plist")
	wantUntouched(t, before, after, "s03.png")
	wantEqual(t, "premultiplied", after.Pages[0].Premultiplied, true)
	wantEqual(t, "the wrapper", g.read("out.pvr.ccz")[:4], "CCZp")
}

func TestReplaceSplicesEveryFormat(t *testing.T) {
	for name, edit := range map[string][2]string{
		"out.json":  {`"app": "copra"`, `"by" : [1, 2.50],"app": "copra"`},
		"out.atlas": {"filter: Linear,Linear", "filter: Nearest, Nearest"},
		"out.xml":   {"<SubTexture", "<!-- note --><SubTexture"},
		"out.plist": {"<key>frames</key>", "<!-- note --><key>frames</key>"},
	} {
		g := newGame(t, assorted(4))
		before := g.packed("trim-sprite-names data=" + name)
		g.write(name, strings.ReplaceAll(strings.Replace(g.read(name), edit[0], edit[1], 1), "\n", "\r\n"))
		for _, frame := range []string{"s01", "added"} {
			g.save(pack.Replace(g.fsys, name, frame, noise(33, 8, 3, 1), nil))
			wantSprite(t, g.load(name), frame, noise(33, 8, 3, 1))
		}
		wantUntouched(t, before, g.load(name), "s01")
		wantKept(t, g.read(name), edit[1])
		wantEqual(t, name+"'s count of CRLF", strings.Count(g.read(name), "\r\n"), strings.Count(g.read(name), "\n"))
	}
}

func TestReplaceRefuses(t *testing.T) {
	for code, flags := range map[string]string{"lossy-texture": "sheet=out.jpg", "sheet-full": "", "key-needed": lossy + " content-protection=" + testKey} {
		g := newGame(t, assorted(4))
		g.pack(flags)
		_, err := pack.Replace(g.fsys, "out.plist", "a", solid(60, 60, red), &pack.ReplaceOptions{MaxSize: 64})
		wantCode(t, diag.From(err), code)
	}
}
