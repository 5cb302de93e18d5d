//go:build js

package local

import (
	"errors"

	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/idbstore"
	"github.com/copra-kit/copra/world/save/internal/fault"
)

func open(game, slot string) (save.Store, error) { return idbstore.Open(game + "/" + slot) }

func restore(game, slot string) error {
	return fault.IO(game+"/"+slot, "restore", errors.ErrUnsupported)
}
