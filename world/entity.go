package world

import (
	"bytes"
	"math"

	"github.com/copra-kit/copra/geom"
)

// ID names an entity for the life of a save, and is never used twice. Zero is none.
//
// A baked entity's ID comes from its kind and its first position, so it stays
// the same when other entities are added to the source or taken from it.
type ID uint64

const bakedBit ID = 1 << 63

// Kind says what an entity is, such as a plantType of plant.xml.
type Kind int32

// Entity is a plant, an animal, a dropped item: anything that stands somewhere.
// It belongs to the chunk under Position.
type Entity struct {
	ID   ID
	Kind Kind
	// Ref is the source's own number for the entity, such as a Tiled object's id, or zero.
	Ref uint32
	// Position is in pixels, y down.
	Position geom.Vec
	// Payload is the game's own state. A change to it counts once it is given to [World.Put].
	Payload []byte
}

// unchanged reports whether f is known to be e. A payload in the same memory
// proves nothing, since writing to one wrote to both.
func (e *Entity) unchanged(f *Entity) bool {
	if len(e.Payload) > 0 && len(f.Payload) > 0 && &e.Payload[0] == &f.Payload[0] {
		return false
	}
	return e.ID == f.ID && e.Kind == f.Kind && e.Ref == f.Ref && e.Position == f.Position && bytes.Equal(e.Payload, f.Payload)
}

// nameBaked gives IDs to one chunk's baked entities. Twins of one kind in one
// place take the next free numbers.
func nameBaked(entities []Entity) {
	var many map[ID]bool
	if len(entities) > 16 {
		many = make(map[ID]bool, len(entities))
	}
	twins := map[ID]uint64{}
	for i := range entities {
		e := &entities[i]
		// Adding zero turns negative zero into zero.
		id := ID(mix(mix(mix(uint64(e.Kind))+math.Float64bits(e.Position.X+0))+math.Float64bits(e.Position.Y+0))) | bakedBit
		if many[id] || many == nil && indexOf(entities[:i], id) >= 0 {
			twins[id]++
			id = ID(mix(uint64(id)+twins[id])) | bakedBit
		}
		e.ID = id
		if many != nil {
			many[id] = true
		}
	}
}

// mix is the SplitMix64 step. Saves hold its results, so it can never change.
func mix(v uint64) uint64 {
	v += 0x9e3779b97f4a7c15
	v = (v ^ v>>30) * 0xbf58476d1ce4e5b9
	v = (v ^ v>>27) * 0x94d049bb133111eb
	return v ^ v>>31
}

func indexOf(entities []Entity, id ID) int {
	for i := range entities {
		if entities[i].ID == id {
			return i
		}
	}
	return -1
}

// inRange reports whether p is over a cell, which NaN and infinity are not.
func inRange(p, cellSize geom.Vec) bool {
	return math.Abs(p.X/cellSize.X) < math.MaxInt32 && math.Abs(p.Y/cellSize.Y) < math.MaxInt32
}
