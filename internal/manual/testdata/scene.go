package reader

import (
	"os"
	"testing"

	"github.com/copra-kit/copra/event"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/scene"
)

type Fire struct{}

func TestScene(t *testing.T) {
	begin(t, "scene")
	//shown
	expect(t, "warmth", warmth, 200)
	expect(t, "whether it is drawn", quads() > 0, true)
	hero, err := s.Create("Hero")
	must(t, err)
	coin, err := s.Create("Coin")
	must(t, err)
	//shown
	s.Step(dt)
	expect(t, "whether the coin is taken", coin.Deleted(), true)
}
