package world

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"github.com/copra-kit/copra/world/save"
)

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
