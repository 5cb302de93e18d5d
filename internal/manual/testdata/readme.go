package reader

import (
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/ebitenrender"
	"github.com/hajimehoshi/ebiten/v2"
)

func TestReadme(t *testing.T) {
	begin(t, "readme")
	assets, screen := fsys, ebiten.NewImage(320, 240)
	//shown
	expect(t, "vertices", len(list.Vertices), 4*fire.Len())
	expect(t, "whether it burns", fire.Len() > 0, true)
	expect(t, "whether it is on the screen", list.Vertices[0].X > 0 && list.Vertices[0].Y > 0, true)
}
