package reader

import (
	"testing"

	"github.com/copra-kit/copra/label"
	"github.com/copra-kit/copra/render"
)

func TestLabels(t *testing.T) {
	begin(t, "labels")
	//shown
	expect(t, "quads", quads(), 9)
}
