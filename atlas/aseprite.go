package atlas

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/copra-kit/copra/geom"
)

type asepriteTag struct {
	Name, Direction string
	From, To        int
	Repeat          jsonNumber
}

// asepriteSlice is a named rectangle. Each key holds from its frame until the next key.
type asepriteSlice struct {
	Keys []asepriteKey
}

type asepriteKey struct {
	Frame  int
	Bounds jsonRect
	Center *jsonRect
	Pivot  *geom.Vec
}

// readAseprite turns tags into animations, and the first slice that has either into anchors and
// nine-patches. Both count frames in the file's order.
func (b *builder) readAseprite(meta *jsonMeta, at origin, order []int) error {
	steps := 0
	for _, tag := range meta.FrameTags {
		if tag.From < 0 || tag.To < tag.From || tag.To >= len(order) {
			b.warn(at, "bad-tag", "tag %q is left out: it runs from frame %d to %d, and there are %d", tag.Name, tag.From, tag.To, len(order))
			continue
		}
		steps += tag.To - tag.From + 1
		if err := b.roomFor(steps, at); err != nil {
			return err
		}
		animation := Animation{
			Name:     tag.Name,
			Reverse:  strings.HasSuffix(tag.Direction, "reverse"),
			PingPong: strings.HasPrefix(tag.Direction, "pingpong"),
			Repeat:   int(min(max(tag.Repeat, 0), math.MaxUint16)),
		}
		for _, index := range order[tag.From : tag.To+1] {
			if index >= 0 {
				animation.Frames = append(animation.Frames, b.sheet.Frames[index].Name)
			}
		}
		b.sheet.Animations = append(b.sheet.Animations, animation)
	}
	slice := slices.IndexFunc(meta.Slices, func(s asepriteSlice) bool {
		return slices.ContainsFunc(s.Keys, func(k asepriteKey) bool { return k.Pivot != nil || k.Center != nil })
	})
	if slice < 0 {
		return nil
	}
	var current asepriteKey
	keys := meta.Slices[slice].Keys
	for n, index := range order {
		for len(keys) > 0 && keys[0].Frame <= n {
			current, keys = keys[0], keys[1:]
		}
		if index >= 0 {
			current.apply(&b.sheet.Frames[index])
		}
	}
	return nil
}

func (k *asepriteKey) apply(f *Frame) {
	if k.Pivot != nil && f.SourceW > 0 && f.SourceH > 0 {
		f.Anchor = &geom.Vec{X: (k.Bounds.X + k.Pivot.X) / float64(f.SourceW), Y: (k.Bounds.Y + k.Pivot.Y) / float64(f.SourceH)}
	}
	if k.Center != nil && k.Bounds.pixels() == image.Rect(0, 0, f.SourceW, f.SourceH) {
		f.NinePatch = &NinePatch{Center: k.Center.pixels()}
	}
}
