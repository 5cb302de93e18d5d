package world

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world/save"
)

// A world's records in a store. docs/worlds.md has their layout.
const (
	saveVersion  = 1
	headerKey    = "world/header"
	ledgerPrefix = "world/region/"
	chunkPrefix  = "world/chunk/"
)

func placeKey(prefix string, at ChunkPos) string { return fmt.Sprintf("%s%d,%d", prefix, at.X, at.Y) }

func parsePlace(prefix, key string) (at ChunkPos, ok bool) {
	_, err := fmt.Sscanf(key[len(prefix):], "%d,%d", &at.X, &at.Y)
	return at, err == nil && key == placeKey(prefix, at)
}

func damagedSave(what string) error {
	return diag.Errorf(diag.Pos{}, "save-damaged", "%w: %s is missing or makes no sense", save.ErrDamaged, what)
}

type saveHeader struct {
	bake     Key
	cellSize geom.Vec
	lastID   ID
}

func (h saveHeader) bytes() []byte {
	b := append(appendCount(nil, saveVersion), h.bake[:]...)
	return binary.AppendUvarint(appendVec(b, h.cellSize), uint64(h.lastID))
}

func (p *ledgerPage) bytes() []byte {
	if *p == (ledgerPage{}) {
		return nil
	}
	return slices.Concat(p.recorded[:], p.edited[:])
}

// readSave returns a nil header for a store in which no world was saved.
func readSave(store save.Store) (*saveHeader, map[region]*ledgerPage, error) {
	ledger := map[region]*ledgerPage{}
	header, err := readHeader(store)
	if err != nil {
		return nil, nil, err
	}
	err = store.Iterate(ledgerPrefix, func(key string, value []byte) error {
		const size = len(slotSet{})
		at, ok := parsePlace(ledgerPrefix, key)
		switch {
		case header == nil:
			return damagedSave("the world's header")
		case !ok || len(value) != 2*size:
			return damagedSave(fmt.Sprintf("record %q", key))
		}
		ledger[region(at)] = &ledgerPage{slotSet(value), slotSet(value[size:])}
		return nil
	})
	return header, ledger, err
}

func readHeader(store save.Store) (*saveHeader, error) {
	data, err := store.Get(headerKey)
	if errors.Is(err, save.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	r := reader{rest: data}
	if version := r.upTo(math.MaxUint64); !r.bad && version != saveVersion {
		return nil, diag.Unsupportedf(diag.Pos{}, "unsupported-version", "the saved world has format version %d, and this Copra reads version %d", version, saveVersion)
	}
	header := &saveHeader{bake: r.key(), cellSize: r.vec(), lastID: ID(r.upTo(uint64(bakedBit - 1)))}
	if !r.done() {
		return nil, damagedSave("the world's header")
	}
	return header, nil
}

func readChunkRecord(store save.Store, at ChunkPos) ([]byte, error) {
	data, err := store.Get(placeKey(chunkPrefix, at))
	if errors.Is(err, save.ErrNotFound) || err == nil && len(data) == 0 {
		return nil, damagedSave("the record of " + chunkName(at))
	}
	return data, err
}
