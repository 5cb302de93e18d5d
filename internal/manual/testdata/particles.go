package reader

import (
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/particle"
)

func TestParticles(t *testing.T) {
	begin(t, "particles")
	//shown
	expect(t, "whether it burns", quads() > 0, true)
}
