package pack_test

import (
	"context"
	"errors"
	"testing"

	"github.com/copra-kit/copra/pack"
)

func TestBuildStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := newGame(t, images{"a.png": solid(5, 5, green)})
	if result, err := pack.Build(ctx, g.fsys, g.project("")); result != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", result, err)
	}
}
