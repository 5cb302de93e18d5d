package reader

import (
	"errors"
	"testing"

	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/local"
)

func TestSaves(t *testing.T) {
	begin(t, "saves")
	pack, err := world.LoadPack(fsys, "island/world.pack", nil)
	must(t, err)
	must(t, func() error {
		//shown
		return w.Close()
	}())
	playerAgrees := func() bool { t.Error("the save is damaged"); return false }
	//shown
	must(t, store.Close())
}
