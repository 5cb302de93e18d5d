package reader

import (
	"testing"

	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/ebitenrender"
	"github.com/hajimehoshi/ebiten/v2"
)

func TestReadme(t *testing.T) {
	begin(t, "readme")
	assets, screen := fsys, ebiten.NewImage(64, 64)
	//shown
	expect(t, "vertices", len(list.Vertices), 4*fire.Len())
	expect(t, "whether it burns", fire.Len() > 0, true)
}
