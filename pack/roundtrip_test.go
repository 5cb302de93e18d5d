package pack_test

import (
	"bytes"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/pack"
)

func drawImage(t *rapid.T) *image.NRGBA {
	side := rapid.IntRange(0, 20)
	img := noise(side.Draw(t, "w"), side.Draw(t, "h"), rapid.IntRange(0, 4).Draw(t, "margin"), rapid.Uint64Range(0, 2).Draw(t, "seed"))
	if img.Rect.Empty() {
		return blank(1, 1)
	}
	copy(img.Pix, []byte{9, 8, 7, 0}) // clear, but with a colour
	return img
}

func drawImages(t *rapid.T) images {
	all := images{}
	for i := range rapid.IntRange(1, 8).Draw(t, "count") {
		all[fmt.Sprintf("s <&>\"é/%d", i)] = drawImage(t)
	}
	return all
}

func drawFlags(t *rapid.T) string {
	format := rapid.SampledFrom(atlas.Formats()).Draw(t, "format")
	// Some formats cannot say that a PVR is not premultiplied, so the flags do.
	flags := fmt.Sprintf("alpha-handling=clear trim-sprite-names multipack format=%s data=out{n}%s", format, format.Ext())
	for _, name := range []string{"shape-padding", "border-padding", "extrude"} {
		flags += fmt.Sprintf(" %s=%d", name, rapid.IntRange(0, 3).Draw(t, name))
	}
	for _, choices := range []string{
		"trim-mode=none trim-margin=1 inner-padding=2", "disable-rotation", "disable-auto-alias", "force-squared",
		"alpha-handling=keep alpha-handling=bleed", "algorithm=basic algorithm=grid", "max-size=64",
		"size-constraints=POT size-constraints=MultipleOf4", "texture-format=tga png-opt-level=1 texture-format=pvr3ccz",
	} {
		flags += " " + rapid.SampledFrom(append(strings.Fields(choices), "", "")).Draw(t, "flag")
	}
	return flags
}

func withExtensions(all images) images {
	files := images{}
	for name, img := range all {
		files[name+".png"] = img
	}
	return files
}

// checkSheets reads every sheet back, and checks its gaps and that all the images are there.
func checkSheets(t *rapid.T, g *game, p *pack.Project, result *pack.Result, want images) {
	found := 0
	for _, made := range result.Sheets {
		sheet, err := atlas.Load(g.fsys, made.Name, &atlas.Options{Alpha: atlas.StraightAlpha})
		g.must(err)
		inside := image.Rectangle{Max: sheet.Pages[0].Size}.Inset(*p.BorderPadding)
		for i, f := range sheet.Frames {
			found++
			wantSprite(t, sheet, f.Name, want[f.Name])
			if p.Trim == pack.NoTrim && p.Alpha == pack.KeepTransparent && !bytes.Equal(sheet.Cut(&f).Pix, want[f.Name].Pix) {
				t.Fatalf("%s lost the colour of its clear pixels", f.Name)
			}
			cell := f.Footprint().Inset(-*p.Extrude)
			if !cell.In(inside) {
				t.Fatalf("%s at %v is not inside %v", f.Name, cell, inside)
			}
			for _, other := range sheet.Frames[:i] {
				shared := other.Footprint() == f.Footprint() && !p.KeepDuplicates
				if !shared && cell.Inset(-*p.ShapePadding-*p.Extrude).Overlaps(other.Footprint()) {
					t.Fatalf("%s at %v is too near %s at %v", f.Name, f.Footprint(), other.Name, other.Footprint())
				}
			}
		}
	}
	wantEqual(t, "the frame count", found, len(want))
}

func TestUnpackingGivesBackWhatWasPacked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all, flags := drawImages(t), drawFlags(t)
		g := newGame(t, withExtensions(all))
		checkSheets(t, g, g.project(flags), g.pack(flags), all)

		// The same must hold after packing a change onto those sheets.
		name := rapid.SampledFrom(append(slices.Sorted(maps.Keys(all)), "new")).Draw(t, "changed")
		all[name] = drawImage(t)
		g.draw(name+".png", all[name])
		checkSheets(t, g, g.project(flags), g.pack(flags), all)
	})
}

func TestReplaceLeavesEveryOtherFrameAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := drawImages(t)
		g := newGame(t, withExtensions(all))
		before := g.packed(strings.ReplaceAll(drawFlags(t), "pvr3ccz", "png"))
		name, img := rapid.SampledFrom([]string{before.Frames[0].Name, "new"}).Draw(t, "frame"), drawImage(t)
		result := g.save(pack.Replace(g.fsys, before.Name, name, img, nil))
		after := g.load(before.Name)
		wantSprite(t, after, name, img)
		wantUntouched(t, before, after, name)
		if hasCode(result.Warnings, "rewritten") {
			t.Fatal("the data file was not spliced")
		}
	})
}
