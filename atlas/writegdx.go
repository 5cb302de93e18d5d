package atlas

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/internal/cnum"
)

func (s *Sheet) encodeGDX(frames []Frame, legacy bool) []byte {
	onPage := make([][]*Frame, len(s.Pages))
	for i := range frames {
		onPage[frames[i].Page] = append(onPage[frames[i].Page], &frames[i])
	}
	var b bytes.Buffer
	for i, page := range s.Pages {
		if i > 0 || legacy {
			b.WriteByte('\n')
		}
		fmt.Fprintf(&b, "%s\nsize: %d,%d\nformat: %s\nfilter: %s\nrepeat: %s\n",
			page.Image, page.Size.X, page.Size.Y, gdxPixelFormat(page.PixelFormat), cmp.Or(page.Filter, usualFilter), cmp.Or(page.Repeat, usualRepeat))
		// Old readers take fields by position, and would take this one for a region.
		if (page.Premultiplied || page.invitesGuess()) && !legacy {
			fmt.Fprintf(&b, "pma: %t\n", page.Premultiplied)
		}
		if s.Scale != 0 && s.Scale != 1 && !legacy {
			fmt.Fprintf(&b, "scale: %s\n", cnum.Format(s.Scale))
		}
		for _, f := range onPage[i] {
			writeRegion(&b, f, legacy)
		}
	}
	return b.Bytes()
}

// gdxPixelFormat returns the nearest name that libGDX knows; it throws on any other.
func gdxPixelFormat(name string) string {
	known := map[string]string{
		"RGBA4444": "RGBA4444", "RGB565": "RGB565", "RGB888": "RGB888",
		"Alpha": "Alpha", "ALPHA": "Alpha", "A8": "Alpha", "Intensity": "Intensity",
		"LuminanceAlpha": "LuminanceAlpha", "ALPHA_INTENSITY": "LuminanceAlpha", "AI88": "LuminanceAlpha",
	}
	return cmp.Or(known[name], "RGBA8888")
}

var gdxTurns = map[Rotation]string{Upright: "false", CounterClockwise: "true", UpsideDown: "180", Clockwise: "270"}

func writeRegion(b *bytes.Buffer, f *Frame, legacy bool) {
	name, index := f.nameAndIndex()
	bottom := f.SourceH - f.H - f.TrimY
	fmt.Fprintf(b, "%s\n", name)
	if legacy {
		fmt.Fprintf(b, "  rotate: %s\n  xy: %d, %d\n  size: %d, %d\n", gdxTurns[f.Rotation], f.X, f.Y, f.W, f.H)
		writeSplits(b, f)
		fmt.Fprintf(b, "  orig: %d, %d\n  offset: %d, %d\n  index: %d\n", f.SourceW, f.SourceH, f.TrimX, bottom, index)
		return
	}
	fmt.Fprintf(b, "  bounds: %d, %d, %d, %d\n", f.X, f.Y, f.W, f.H)
	if f.Trimmed() {
		fmt.Fprintf(b, "  offsets: %d, %d, %d, %d\n", f.TrimX, bottom, f.SourceW, f.SourceH)
	}
	if f.Rotation != Upright {
		fmt.Fprintf(b, "  rotate: %s\n", gdxTurns[f.Rotation])
	}
	if index >= 0 {
		fmt.Fprintf(b, "  index: %d\n", index)
	}
	writeSplits(b, f)
}

func writeSplits(b *bytes.Buffer, f *Frame) {
	if f.NinePatch == nil {
		return
	}
	left, right, top, bottom := f.margins(f.NinePatch.Center)
	fmt.Fprintf(b, "  split: %d, %d, %d, %d\n", left, right, top, bottom)
	if !f.NinePatch.Content.Empty() {
		left, right, top, bottom = f.margins(f.NinePatch.Content)
		fmt.Fprintf(b, "  pad: %d, %d, %d, %d\n", left, right, top, bottom)
	}
}

// nameAndIndex splits "run_3" into "run" and 3 if the frame is indexed. No index is -1.
func (f *Frame) nameAndIndex() (string, int) {
	if cut := strings.LastIndexByte(f.Name, '_'); f.Indexed && cut > 0 {
		if index, err := strconv.ParseUint(f.Name[cut+1:], 10, 31); err == nil {
			return f.Name[:cut], int(index)
		}
	}
	return f.Name, -1
}
