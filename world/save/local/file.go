//go:build !js

package local

import (
	"os"
	"path/filepath"

	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/boltstore"
	"github.com/copra-kit/copra/world/save/internal/fault"
)

func locate(game, slot string) (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fault.IO(slot, "find a folder for", err)
	}
	return filepath.Join(dir, game, slot+".save"), nil
}

func open(game, slot string) (save.Store, error) {
	path, err := locate(game, slot)
	if err != nil {
		return nil, err
	}
	return boltstore.Open(path, nil)
}

func restore(game, slot string) error {
	path, err := locate(game, slot)
	if err != nil {
		return err
	}
	return boltstore.Restore(path)
}
