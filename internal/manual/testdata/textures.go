package reader

import (
	"bytes"
	"testing"

	"github.com/copra-kit/copra/texture"
)

func TestTextures(t *testing.T) {
	begin(t, "textures")
	//shown
	expect(t, "whether it is a PNG", bytes.HasPrefix(png, []byte("\x89PNG")), true)
	expect(t, "whether it is a CCZ", bytes.HasPrefix(same, []byte("CCZ")), true)
}
