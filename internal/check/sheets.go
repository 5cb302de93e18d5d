package check

import (
	"cmp"
	"image"
	"path"
	"slices"
	"sort"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/check/resolve"
	"github.com/copra-kit/copra/internal/respath"
)

func (g *game) checkSheets() {
	for _, file := range g.files {
		if file.Sheet == nil {
			continue
		}
		onPage := make([][]*atlas.Frame, len(file.Sheet.Pages))
		for i := range file.Sheet.Frames {
			if frame := &file.Sheet.Frames[i]; !frame.Footprint().Empty() {
				onPage[frame.Page] = append(onPage[frame.Page], frame)
			}
		}
		for page, frames := range onPage {
			name, isSure := g.findTexture(file, &file.Sheet.Pages[page])
			g.textures[file], g.used[name] = append(g.textures[file], name), true
			if img := g.image(name); img != nil && isSure {
				g.checkPage(file.Name, frames, name, image.Pt(img.Info.Width, img.Info.Height))
			}
			// A .atlas file does not say which regions are polygons, whose rectangles may overlap.
			if file.Sheet.Format != atlas.GDX {
				g.checkOverlaps(frames)
			}
		}
	}
}

func (g *game) image(name string) *facts.Image {
	if file := g.byName[name]; file != nil {
		return file.Image
	}
	return nil
}

// textureRef returns the name that the engine gives a page's texture.
func textureRef(sheet *atlas.Sheet, page *atlas.Page) facts.Ref {
	at := page.Pos()
	at.File = sheet.Name
	return facts.Ref{
		Name: cmp.Or(page.Image, facts.Stem(path.Base(sheet.Name))+".png"), At: facts.At(at),
		Target: facts.OnlyFile, Weight: facts.Loaded, Beside: true,
	}
}

// findTexture returns a page's texture, or the likeliest one, and whether the game is sure to use it.
func (g *game) findTexture(file *facts.File, page *atlas.Page) (name string, isSure bool) {
	written := cmp.Or(page.Image, facts.Stem(path.Base(file.Name))+".png")
	if suffix := facts.DeviceSuffix(file.Name); suffix != "" && facts.DeviceSuffix(written) == "" {
		stem := facts.Stem(written)
		if twin := respath.Beside(file.Name, stem+suffix+written[len(stem):]); g.byName[twin] != nil {
			return twin, true
		}
	}
	given := g.given[file.Name]
	if given != "" && path.Base(given) != path.Base(written) || given != "" && g.byName[respath.Beside(file.Name, written)] == nil {
		// The engine never looks at the written name, and the given one is checked where it stands.
		return g.textureElsewhere(given, file.Name), false
	}
	if beside := respath.Beside(file.Name, written); g.byName[beside] != nil {
		return beside, true
	}
	return g.findStrayTexture(file, page)
}

// findStrayTexture looks for a texture that is not beside its sheet under the written name.
func (g *game) findStrayTexture(file *facts.File, page *atlas.Page) (name string, isSure bool) {
	ref := textureRef(file.Sheet, page)
	answer := g.index.Resolve(&ref, file)
	mildest := diag.Error
	if g.habits&facts.ChoosesTextures != 0 {
		mildest = diag.Note
	}
	switch name = cmp.Or(page.File, g.textureElsewhere(ref.Name, file.Name)); {
	case answer.Outcome == resolve.Found:
		return answer.Files[0], true
	case answer.Outcome == resolve.OtherCase:
		g.add(wrongCase(&ref, answer, file))
		return answer.Files[0], true
	case name != "":
		g.add(finding.New(finding.TextureElsewhere, ref.At.Pos(), ref.Name, "the texture %q is not beside the sheet, but there is %s", ref.Name, name).Because("elsewhere"))
	default:
		g.add(g.missing(doubt{&ref, file, answer}).AtMost(mildest))
	}
	return name, false
}

// textureElsewhere returns an image in any folder that is named like a texture or like the file that wants it.
func (g *game) textureElsewhere(texture, wantedBy string) string {
	base := path.Base(respath.Slashed(texture))
	names := []string{base}
	for _, stem := range []string{facts.Stem(base), facts.Stem(path.Base(wantedBy))} {
		for _, ext := range []string{".png", ".pvr.ccz", ".pvr.gz", ".pvr", ".webp", ".jpg", ".pkm"} {
			names = append(names, stem+ext)
		}
	}
	for _, name := range names {
		if files := g.index.Named(name); len(files) > 0 {
			for _, file := range files {
				g.used[file] = true
			}
			return files[0]
		}
	}
	return ""
}

// A smaller texture than this wastes too little to speak of.
const leastSparseArea = 128 * 128

func (g *game) checkPage(sheet string, frames []*atlas.Frame, texture string, size image.Point) {
	covered, counted := 0, map[image.Rectangle]bool{}
	for _, frame := range frames {
		at := frame.Footprint()
		if !at.In(image.Rectangle{Max: size}) {
			g.add(finding.New(finding.OutsideTexture, frame.Pos(), frame.Name, "frame %q (%dx%d at %d,%d) reaches outside %s, which is %dx%d",
				frame.Name, at.Dx(), at.Dy(), at.Min.X, at.Min.Y, path.Base(texture), size.X, size.Y))
		}
		if !counted[at] {
			counted[at], covered = true, covered+at.Dx()*at.Dy()
		}
	}
	if area := size.X * size.Y; area >= leastSparseArea && 2*covered < area {
		g.add(finding.New(finding.SparseSheet, diag.Pos{File: sheet}, path.Base(texture), "frames cover %d%% of %s, which is %dx%d",
			100*covered/area, path.Base(texture), size.X, size.Y).Because("sparse"))
	}
}

// checkOverlaps sweeps down a page. Frames with one rectangle are how packers store duplicates.
func (g *game) checkOverlaps(frames []*atlas.Frame) {
	var order []int
	for i, frame := range frames {
		if frame.Mesh == nil {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(frames[a].Y-frames[b].Y, a-b) })
	// skyline holds, from left to right, the last frame met above each stretch of the page.
	var skyline []int
	for _, i := range order {
		at := frames[i].Footprint()
		from := sort.Search(len(skyline), func(k int) bool { return frames[skyline[k]].Footprint().Max.X > at.Min.X })
		to := sort.Search(len(skyline), func(k int) bool { return frames[skyline[k]].X >= at.Max.X })
		above := skyline[from:to]
		met := slices.IndexFunc(above, func(j int) bool { return frames[j].Footprint().Overlaps(at) })
		if met < 0 {
			skyline = slices.Replace(skyline, from, to, i)
		} else if shared := frames[above[met]].Footprint(); shared != at {
			earlier, later := frames[min(i, above[met])], frames[max(i, above[met])]
			shared = shared.Intersect(at)
			g.add(finding.New(finding.OverlappingFrames, later.Pos(), later.Name, "frame %q shares %dx%d pixels with %q",
				later.Name, shared.Dx(), shared.Dy(), earlier.Name).Noting(earlier.Pos(), "the other frame is here"))
		}
	}
}
