package reader

import (
	"image"
	"testing"

	"github.com/copra-kit/copra/tmx"
)

func TestTMX(t *testing.T) {
	begin(t, "tmx")
	var blocked image.Point
	block := func(cell image.Point) { blocked = cell }
	//shown
	expect(t, "the solid cell", blocked, image.Pt(1, 0))
	expect(t, "quads", quads(), 4)
}
