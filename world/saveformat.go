package world

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/bits"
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

// SaveStats counts what a save holds.
type SaveStats struct {
	// Records counts all in the store, the game's own too.
	Records int `json:"records"`
	// Bake is the key of the bake that the world was last saved with.
	Bake Key `json:"bake"`
	// Chunks counts those that differ from the bake, and Cells the changed cells in them.
	Chunks int `json:"chunks"`
	Cells  int `json:"cells"`
	// Entities counts the added, moved and changed ones, and Gone the bake's that
	// are no longer as it made them.
	Entities int `json:"entities"`
	Gone     int `json:"gone"`
}

// VerifySave reads every record of a store, decodes the world's, and returns
// the first fault. It needs no bake.
func VerifySave(store save.Store) (stats SaveStats, err error) {
	if stats.Records, err = save.Verify(store); err != nil {
		return stats, err
	}
	header, ledger, err := readSave(store)
	if err != nil {
		return stats, err
	}
	blank := uniformChunk(0, nil)
	err = store.Iterate(chunkPrefix, func(key string, value []byte) error {
		at, ok := parsePlace(chunkPrefix, key)
		page, c := ledger[at.region()], content{original: blank}
		if !ok || page == nil || !page.recorded.has(at.slot()) || !c.apply(value, at, header.cellSize) {
			return damagedSave(fmt.Sprintf("record %q, or its region's,", key))
		}
		page.recorded.set(at.slot(), false)
		stats.add(&c)
		return nil
	})
	if err != nil {
		return stats, err
	}
	for _, at := range slices.SortedFunc(maps.Keys(ledger), regionOrder) {
		if lost := ledger[at].recorded.appendChunks(nil, at); lost != nil {
			return stats, damagedSave("the record of " + chunkName(lost[0]))
		}
	}
	if header != nil {
		stats.Bake = header.bake
	}
	return stats, nil
}

func (s *SaveStats) add(c *content) {
	s.Chunks++
	s.Entities += len(c.own)
	s.Gone += len(c.gone)
	if c.edited != nil {
		for _, row := range c.edited {
			s.Cells += bits.OnesCount64(row)
		}
	}
}
