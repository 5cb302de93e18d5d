package reader

import (
	"os"
	"testing"

	"github.com/copra-kit/copra/pack"
	"github.com/copra-kit/copra/texture"
)

func TestPacking(t *testing.T) {
	begin(t, "packing")
	ctx := t.Context()
	picture, err := texture.Load(fsys, "new/idle.png", nil)
	must(t, err)
	img := picture.Straight()
	must(t, os.Mkdir("out", 0o777))
	//shown
	expect(t, "files to write", len(result.Files), 2)
}
