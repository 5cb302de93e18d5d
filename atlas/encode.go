package atlas

import (
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
)

// Encode returns the sheet's data file in a format, and a "lost" warning for
// each sort of thing that the format cannot hold. Aliases become full frames
// where there are none. Each page is named by its Image.
//
// It never moves pixels, so a rotation or a second page that the format does not
// have is an error. The same sheet always gives the same bytes.
func (s *Sheet) Encode(format Format) (data []byte, lost diag.List, err error) {
	if err := s.checkFor(format); err != nil {
		return nil, nil, err
	}
	frames := s.framesFor(format)
	switch format {
	case GDX, GDXLegacy:
		data = s.encodeGDX(frames, format == GDXLegacy)
	case Starling:
		data = s.encodeStarling(frames)
	case JSONHash, JSONArray, Phaser, PhaserArray, PhaserMulti:
		data = s.encodeJSON(frames, format)
	default:
		data = s.encodeCocos(frames, format)
	}
	return data, s.losses(format), nil
}

func (f Format) isJSON() bool { return f.Ext() == ".json" }
func (f Format) isGDX() bool  { return f.Ext() == ".atlas" }

func (s *Sheet) checkFor(format Format) error {
	file := diag.Pos{File: s.Name}
	if !slices.Contains(Formats(), format) {
		return diag.Unsupportedf(file, "unknown-format", "%q is not a sheet format that can be written", format)
	}
	if len(s.Pages) == 0 || len(s.Pages) > 1 && !format.HoldsPages() {
		return diag.Unsupportedf(file, "many-pages", "%s holds one texture, and the sheet has %d", format, len(s.Pages))
	}
	for _, page := range s.Pages {
		if !format.canName(page.Image) {
			return diag.Unsupportedf(file, "bad-name", "%s cannot hold the texture name %q", format, page.Image)
		}
		if strings.ContainsAny(page.Filter+page.Repeat, "\r\n") {
			return diag.Errorf(file, "bad-name", "the filter and repeat of texture %q must each be one line", page.Image)
		}
	}
	// Only Spine reads the other turns, so only a sheet that came with them keeps them.
	anyTurn := format.isGDX() && s.Format.isGDX()
	seen := make(map[string]bool, len(s.Frames))
	for i := range s.Frames {
		f := &s.Frames[i]
		switch {
		case f.Page < 0 || f.Page >= len(s.Pages):
			return diag.Errorf(s.posOr(f.origin), "bad-frame", "frame %q is on page %d of %d", f.Name, f.Page, len(s.Pages))
		case f.Rotation != Upright && f.Rotation != format.Rotation() && !anyTurn:
			return diag.Unsupportedf(s.posOr(f.origin), "bad-rotation", "%s cannot hold the way that frame %q is turned", format, f.Name)
		case seen[f.Name]:
			return diag.Errorf(s.posOr(f.origin), "duplicate-frame", "two frames are called %q", f.Name)
		}
		seen[f.Name] = true
		for _, name := range append([]string{f.Name}, f.Aliases...) {
			if !format.canName(name) {
				return diag.Unsupportedf(s.posOr(f.origin), "bad-name", "%s cannot hold the frame name %q", format, name)
			}
		}
	}
	return nil
}

// canName reports whether a name would read back as itself.
func (f Format) canName(name string) bool {
	switch {
	case !utf8.ValidString(name):
		return false
	case f.isJSON():
		return true
	case f.isGDX():
		return name != "" && name == strings.TrimSpace(name) && !strings.ContainsAny(name, ":\r\n")
	}
	return !strings.ContainsFunc(name, func(r rune) bool {
		return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF
	})
}

// framesFor returns the frames to write, in the terms that the format has.
func (s *Sheet) framesFor(format Format) []Frame {
	if format == Cocos3 {
		return s.Frames
	}
	owner := make(map[string]int, len(s.Frames))
	for i := range s.Frames {
		for _, alias := range s.Frames[i].Aliases {
			owner[alias] = i
		}
	}
	for i := range s.Frames {
		delete(owner, s.Frames[i].Name)
	}
	frames := make([]Frame, 0, len(s.Frames)+len(owner))
	for i, f := range s.Frames {
		if format.isJSON() || format.isGDX() {
			f.dropMarkers()
		}
		frames = append(frames, f)
		for _, alias := range f.Aliases {
			if at, ok := owner[alias]; ok && at == i {
				delete(owner, alias)
				f.Name, f.Indexed = alias, false
				frames = append(frames, f)
			}
		}
	}
	return frames
}

// dropMarkers narrows a .9.png frame to the pixels inside its marker border.
func (f *Frame) dropMarkers() {
	if f.NinePatch == nil || !f.NinePatch.Marked {
		return
	}
	inside := image.Rect(1, 1, f.SourceW-1, f.SourceH-1)
	kept := f.TrimRect().Intersect(inside)
	if kept.Empty() {
		return
	}
	first := f.texel(kept.Min.X-f.TrimX, kept.Min.Y-f.TrimY)
	last := f.texel(kept.Max.X-1-f.TrimX, kept.Max.Y-1-f.TrimY)
	f.X, f.Y, f.W, f.H = min(first.X, last.X), min(first.Y, last.Y), kept.Dx(), kept.Dy()
	f.TrimX, f.TrimY, f.SourceW, f.SourceH = kept.Min.X-1, kept.Min.Y-1, inside.Dx(), inside.Dy()
	patch := NinePatch{Center: f.NinePatch.Center.Sub(inside.Min)}
	if content := f.NinePatch.Content; !content.Empty() {
		patch.Content = content.Sub(inside.Min)
	}
	f.NinePatch = &patch
}

func (s *Sheet) losses(format Format) (lost diag.List) {
	_, isCocos := format.CocosNumber()
	numbersNinePatches := format.isJSON() || format.isGDX()
	for _, feature := range []struct {
		what string
		held bool
		has  func(f *Frame) bool
	}{
		{"anchors", format == Cocos3 || format == Starling || format.isJSON(), func(f *Frame) bool { return f.Anchor != nil }},
		{"polygon meshes", format == Cocos3, func(f *Frame) bool { return f.Mesh != nil }},
		{"nine-patch numbers", numbersNinePatches, func(f *Frame) bool { return f.NinePatch != nil && !f.NinePatch.Marked }},
		{"nine-patch content areas", !format.isJSON(), func(f *Frame) bool { return f.NinePatch != nil && !f.NinePatch.Content.Empty() }},
		{"frame durations", format.isJSON(), func(f *Frame) bool { return f.Duration != 0 }},
		{"half-pixel offsets", isCocos, func(f *Frame) bool { return f.Shift != geom.Vec{} }},
	} {
		if feature.held {
			continue
		}
		if i := slices.IndexFunc(s.Frames, func(f Frame) bool { return feature.has(&f) }); i >= 0 {
			f := &s.Frames[i]
			lost = append(lost, diag.Warningf(s.posOr(f.origin), "lost", "%s cannot hold %s, which frame %q is the first to have", format, feature.what, f.Name))
		}
	}
	if s.Scale != 0 && s.Scale != 1 && !format.isJSON() && format != GDX {
		lost = append(lost, diag.Warningf(s.posOr(nil), "lost", "%s cannot hold the sheet's scale of %g", format, s.Scale))
	}
	if !format.isGDX() && slices.ContainsFunc(s.Pages, func(p Page) bool { return p.Filter != "" || p.Repeat != "" }) {
		lost = append(lost, diag.Warningf(s.posOr(nil), "lost", "%s cannot hold a texture's filter or repeat", format))
	}
	timed := func(a Animation) bool { return a.Repeat != 0 }
	if len(s.Animations) > 0 && !format.isJSON() {
		lost = append(lost, diag.Warningf(s.posOr(nil), "lost", "%s cannot hold animations, and the sheet has %d", format, len(s.Animations)))
	} else if slices.ContainsFunc(s.Animations, timed) {
		lost = append(lost, diag.Warningf(s.posOr(nil), "lost", "%s cannot hold how often an animation repeats", format))
	}
	return lost
}
