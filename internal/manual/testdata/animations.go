package reader

import (
	"testing"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
)

func TestAnimations(t *testing.T) {
	begin(t, "animations")
	var heard any
	play := func(sound any) { heard = sound }
	//shown
	expect(t, "the sound", heard, "swish")
	expect(t, "quads", quads(), 1)
}
