package pack

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/texture"
)

// publish paints and encodes a layout, and adds its files to the result.
func (j *job) publish(l *layout) error {
	onPage := make([][]*cell, len(l.pages))
	for _, c := range l.cells {
		onPage[c.page] = append(onPage[c.page], c)
	}
	var sheets []*atlas.Sheet
	var textures [][]File // of each sheet
	pages := 0
	for old, cells := range onPage {
		if len(cells) == 0 {
			continue
		}
		if pages == 0 || !j.pagesShareFile() {
			sheets, textures = append(sheets, j.newSheet(pages)), append(textures, nil)
		}
		last := len(sheets) - 1
		file, err := j.addPage(sheets[last], pages, l.pages[old], cells)
		if err != nil {
			return err
		}
		sheets[last].Frames = append(sheets[last].Frames, j.framesOn(l, old, len(sheets[last].Pages)-1)...)
		textures[last], pages = append(textures[last], file), pages+1
	}
	for n, sheet := range sheets {
		sheet.Animations = j.animationsFor(sheet)
		data, err := j.stampedData(sheet, n, len(sheets), textures[n])
		if err != nil {
			return err
		}
		j.result.Files = append(append(j.result.Files, textures[n]...), File{sheet.Name, data})
	}
	j.result.Sheets = append(j.result.Sheets, sheets...)
	j.reportRemoved(l)
	j.reportLeftovers(len(sheets), pages)
	return nil
}

func (j *job) newSheet(n int) *atlas.Sheet {
	sheet := &atlas.Sheet{Name: numbered(j.Data, n), Format: j.Format}
	if j.Format.Ext() == ".json" { // Pixi draws a sheet at the size that its scale undoes
		if sheet.Scale = j.carried.Scale; j.scaleGiven {
			sheet.Scale = j.Scale
		}
	} else if j.Format == atlas.GDX {
		sheet.Scale = j.carried.Scale
	}
	return sheet
}

func (j *job) addPage(sheet *atlas.Sheet, n int, size image.Point, cells []*cell) (File, error) {
	file := File{Name: j.textureFile(n)}
	if size.X*size.Y > j.MaxPixels {
		return file, diag.Errorf(diag.Pos{File: file.Name}, "too-large", "the texture would be %dx%d; the limit is %d pixels", size.X, size.Y, j.MaxPixels)
	}
	pixels := j.blankPage(size)
	j.paint(pixels, cells)
	page := atlas.Page{
		Image: j.textureReference(sheet.Name, n), File: file.Name, Size: size,
		PixelFormat: j.declaredPixelFormat(), Premultiplied: j.Alpha == Premultiply, Pixels: j.typed(pixels),
	}
	if isGDX(j.Format) {
		page.Filter, page.Repeat = j.Filter, j.Repeat
	}
	sheet.Pages = append(sheet.Pages, page)
	var err error
	file.Data, err = j.encodeTexture(page.Pixels)
	return file, err
}

// declaredPixelFormat is what the data file asks the engine to convert the texture to.
func (j *job) declaredPixelFormat() string {
	if j.carried.PixelFormat != "" || j.keeping && j.asked.PixelFormat == "" && j.old.all.Pages[0].PixelFormat == "" {
		return j.carried.PixelFormat
	}
	// These two spellings are the ones that both cocos2d-x and TexturePacker know.
	return cmp.Or(map[texture.PixelFormat]string{texture.A8: "ALPHA", texture.AI88: "ALPHA_INTENSITY"}[j.PixelFormat], string(j.PixelFormat))
}

// framesOn returns the frames of the layout's page, for a sheet in which it has another number.
func (j *job) framesOn(l *layout, page, number int) []atlas.Frame {
	byName := map[string]*sprite{}
	for _, s := range l.sprites {
		if s.cell.page == page {
			s.Page, s.X, s.Y, s.Rotation = number, s.cell.at.X, s.cell.at.Y, s.cell.rotation
			byName[s.Name] = s
			if old := j.old.frames[s.Name]; j.keeping && old != nil && old.Page == page && old.Footprint() == s.Footprint() {
				j.result.Kept++
			}
		}
	}
	names := slices.Sorted(maps.Keys(byName))
	for _, name := range names {
		if s, main := byName[name], byName[j.aliasTarget(byName[name])]; main != nil && j.aliasTarget(main) == "" && sameFrame(&s.Frame, &main.Frame) {
			main.Aliases = append(main.Aliases, name)
			delete(byName, name)
		}
	}
	var frames []atlas.Frame
	for _, name := range j.inOldOrder(names) {
		if s := byName[name]; s != nil {
			if old := j.old.frames[name]; old != nil && slices.Equal(slices.Sorted(slices.Values(old.Aliases)), s.Aliases) {
				s.Aliases = old.Aliases
			}
			frames = append(frames, s.Frame)
		}
	}
	return frames
}

// aliasTarget returns the frame that a sprite was, or is asked to be, a second name of.
func (j *job) aliasTarget(s *sprite) string {
	if old := j.old.frames[s.Name]; old != nil && old.Name != s.Name {
		return old.Name
	}
	return s.source.AliasOf
}

// sameFrame reports whether two frames draw the same pixels in the same way.
func sameFrame(a, b *atlas.Frame) bool {
	return a.Page == b.Page && a.Footprint() == b.Footprint() && a.Rotation == b.Rotation && a.TrimRect() == b.TrimRect() &&
		a.SourceW == b.SourceW && a.SourceH == b.SourceH && (a.Mesh == nil) == (b.Mesh == nil) &&
		(a.Anchor == nil) == (b.Anchor == nil) && (a.Anchor == nil || a.Anchor.Sub(*b.Anchor).Len() < 1e-6)
}

// inOldOrder keeps the order of an old sheet that is not sorted by name, since games may count frames by position.
func (j *job) inOldOrder(names []string) []string {
	old := j.old.all.Frames
	if slices.IsSortedFunc(old, func(a, b atlas.Frame) int { return cmp.Or(a.Page-b.Page, strings.Compare(a.Name, b.Name)) }) {
		return names
	}
	rank := map[string]int{}
	for i, f := range old {
		rank[f.Name] = i - len(old) // new names, at 0, come last
	}
	slices.SortStableFunc(names, func(a, b string) int { return rank[a] - rank[b] })
	return names
}
