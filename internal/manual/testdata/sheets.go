package reader

import (
	"os"
	"testing"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

func TestSheets(t *testing.T) {
	begin(t, "sheets")
	//shown
	expect(t, "quads", quads(), 9)
}
