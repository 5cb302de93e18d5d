package studio

import (
	"fmt"
	"image/color"

	"github.com/copra-kit/copra/geom"
)

// box and point are the page's Rect and Point.
type box struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	W float64 `json:"w"`
	H float64 `json:"h"`
}

type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// boxOf gives an empty box for one that is not finite, which JSON cannot hold.
func boxOf(r geom.Rect) box {
	if !finite(r.X + r.Y + r.W + r.H) {
		return box{}
	}
	return box(r)
}

func pointOf(v geom.Vec) point {
	if !finite(v.X + v.Y) {
		return point{}
	}
	return point(v)
}

func finite(v float64) bool { return v*0 == 0 }

func hexColor(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
