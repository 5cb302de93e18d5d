package atlas_test

import (
	"testing"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

func BenchmarkFrameDraw(b *testing.B) {
	_, f := sheetOf(atlas.Frame{W: 5, H: 3, TrimX: 1, TrimY: 4, SourceW: 12, SourceH: 10, Rotation: atlas.Clockwise})
	var list render.List
	m := geom.Place(geom.V(3, 4), 1, geom.V(2, 2))
	for b.Loop() {
		list.Reset()
		for range 1000 {
			f.Draw(&list, m, render.Style{})
		}
	}
}
