package main

import (
	"fmt"
	"image"
	"strings"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/bench/internal/artgen"
	"github.com/copra-kit/copra/bench/internal/measure"
	"github.com/copra-kit/copra/bench/internal/sheetgen"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/plist"
)

const frameSide = 12

// gridSheet returns a sheet of square frames in rows, named by a prefix and their number.
func gridSheet(texture, prefix string, frames int) *atlas.Sheet {
	side := sideOf(frames)
	sheet := &atlas.Sheet{Pages: []atlas.Page{{Image: texture, Size: image.Pt(side*frameSide, side*frameSide)}}}
	for i := range frames {
		sheet.Frames = append(sheet.Frames, atlas.Frame{
			Name: fmt.Sprint(prefix, i, ".png"), X: i % side * frameSide, Y: i / side * frameSide,
			W: frameSide, H: frameSide, SourceW: frameSide, SourceH: frameSide,
		})
	}
	return sheet
}

func gridTexture(frames int, seed uint64) []byte {
	return painted(sideOf(frames)*frameSide, sideOf(frames)*frameSide, frameSide, seed)
}

func writeSheet(name string, sheet *atlas.Sheet, format atlas.Format) {
	data, _, err := sheet.Encode(format)
	measure.Check(err)
	write(name, data)
}

func paintedSheets(n int) {
	for i := range n {
		artgen.WriteSheet(".", fmt.Sprint("sheet", i), 512, 1, uint64(i))
	}
}

func straySheets(n int) {
	pixels := gridTexture(4, 1)
	for i := range n {
		writeSheet(fmt.Sprint("unit", i, ".plist"), gridSheet(fmt.Sprint("Unit", i, ".PNG"), fmt.Sprint("unit", i, "_"), 4), atlas.Cocos3)
		if i%2 == 0 {
			write(fmt.Sprint("unit", i, ".png"), pixels)
		}
	}
}

// largeSheet writes one sheet in each syntax, and b.plist, in which every frame has other pixels.
func largeSheet(n int) {
	for name, format := range map[string]atlas.Format{"a.plist": atlas.Cocos3, "a.json": atlas.JSONHash, "a.atlas": atlas.GDX, "a.xml": atlas.Starling} {
		writeSheet(name, gridSheet("a.png", "f", n), format)
	}
	writeSheet("b.plist", gridSheet("b.png", "f", n), atlas.Cocos3)
	write("a.png", gridTexture(n, 1))
	write("b.png", gridTexture(n, 2))
	write("sprite.png", painted(40, 40, 40, 3))
}

// sprites writes a folder of them, and an earlier sheet in which half have a place.
func sprites(n int) {
	for i := range n {
		write(fmt.Sprint("art/f", i, ".png"), painted(8+i*7%33, 8+i*11%29, 40, uint64(i)))
	}
	writeSheet("old.plist", gridSheet("old.png", "f", n/2), atlas.Cocos3)
	write("old.png", gridTexture(n/2, 1))
}

func writeEffect(name string, def *particle.Def) {
	data, _, err := def.Encode(particle.Plist)
	measure.Check(err)
	write(name, data)
}

func largeTexture(pixels int) {
	picture := painted(sideOf(pixels), sideOf(pixels), 128, 1)
	write("a.png", picture)
	def := measure.Must(particle.Preset("fire"))
	writeEffect("bare.plist", def)
	measure.Check(def.EmbedFile(picture))
	writeEffect("fire.plist", def)
}

func effect(particles int) {
	def := measure.Must(particle.Preset("fire"))
	def.MaxParticles = particles
	writeEffect("fire.plist", def)
}

// animationFile returns clips of four frames each. It names no sheets, so they must be searched for.
func animationFile(clips int, frame func(clip, i int) string) string {
	return "<plist><dict><key>animations</key><dict>\n" + repeat(clips, func(clip int) string {
		frames := repeat(4, func(i int) string { return "<string>" + frame(clip, i) + "</string>" })
		return fmt.Sprintf("<key>clip%d</key><dict><key>delay</key><real>0.1</real><key>frames</key><array>%s</array></dict>\n", clip, frames)
	}) + "</dict></dict></plist>\n"
}

func animations(n int) {
	pixels := gridTexture(4, 1)
	for i := range n {
		writeSheet(fmt.Sprint("unit", i, ".plist"), gridSheet(fmt.Sprint("unit", i, ".png"), fmt.Sprint("unit", i, "_"), 4), atlas.Cocos3)
		write(fmt.Sprint("unit", i, ".png"), pixels)
	}
	write("all.plist", animationFile(n, func(clip, i int) string { return fmt.Sprint("unit", clip, "_", i, ".png") }))
}

// missingFrames misspells names in an animation file, and in a script of one line.
func missingFrames(n int) {
	writeSheet("a.plist", gridSheet("a.png", "hero_walk_", n), atlas.Cocos3)
	write("a.png", gridTexture(n, 1))
	for name, slip := range map[string]string{"anim.plist": "wlak", "other.plist": "Walk"} {
		write(name, animationFile(n/4, func(clip, i int) string {
			return fmt.Sprint("hero_", []string{"walk", slip}[i%2], "_", 4*clip+i, ".png")
		}))
	}
	write("game.js", repeat(n, func(i int) string { return fmt.Sprintf(`new cc.Sprite("#hero_wakl_%d.png");`, i) }))
}

func wrongCases(n int) {
	pixels := gridTexture(1, 1)
	write("shop.json", "["+repeat(n, func(i int) string {
		write(fmt.Sprint("art/hat", i, ".png"), pixels)
		return fmt.Sprintf("\"art/Hat%d.png\",\n", i)
	})+"0]\n")
	write(".copraignore", repeat(n, func(i int) string { return fmt.Sprintf("name=dlc/cap%d.png\n", i) }))
}

func largePlist(frames int) {
	sheet := sheetgen.New(frames, 1)
	write("a.plist", sheet.XML("    ", "\n"))
	write("binary.plist", sheet.Binary())
	write("a.json", measure.Must(plist.Marshal(sheet, plist.JSONFormat)))
}

// faultyPlist repeats keys, and holds values that cocos drops.
func faultyPlist(n int) {
	for name, value := range map[string]string{"a.plist": "<data>AAAA</data>", "b.plist": "<true/>"} {
		write(name, "<plist><dict>"+repeat(n, func(i int) string { return fmt.Sprint("<key>k", i*2/3, "</key>", value) })+"</dict></plist>")
	}
}

func text(characters int) {
	const line = "The quick brown fox. Съешь ещё этих булок.\n"
	write("go.ttf", goregular.TTF)
	write("text.txt", strings.Repeat(line, characters/len([]rune(line))))
}

func largeFont(glyphs int) {
	write("a.png", painted(64, 64, 16, 1))
	for name, advance := range map[string]int{"a.fnt": 8, "b.fnt": 9} {
		write(name, "info face=\"A\" size=16\ncommon lineHeight=16 base=12 scaleW=64 scaleH=64 pages=1\npage id=0 file=\"a.png\"\n"+
			repeat(glyphs, func(i int) string {
				return fmt.Sprintf("char id=%d x=%d y=%d width=16 height=16 xoffset=0 yoffset=0 xadvance=%d page=0\n", 32+i, i%4*16, i/4%4*16, advance)
			})+repeat(glyphs, func(i int) string {
			return fmt.Sprintf("kerning first=%d second=%d amount=%d\n", 32+i, 32+i/2, 7-advance)
		}))
	}
}
