package plist

import (
	"hash/maphash"
	"math/bits"
)

// A keyTable is a hash set of one dictionary's key nodes. Node 0 is never a
// key, so 0 marks a free slot. The random seed defeats crafted collisions.
type keyTable struct {
	seed  maphash.Seed
	slots []uint32
}

func (k *keyTable) reset(count int) {
	size := 2 << bits.Len(uint(count))
	if size > cap(k.slots) {
		k.seed, k.slots = maphash.MakeSeed(), make([]uint32, size)
		return
	}
	k.slots = k.slots[:size]
	clear(k.slots)
}

// slot returns the slot that holds name, or the free one where it belongs.
func (k *keyTable) slot(t *tree, name string) *uint32 {
	mask := uint64(len(k.slots) - 1)
	for i := maphash.String(k.seed, name); ; i++ {
		slot := &k.slots[i&mask]
		if *slot == 0 || t.payload(t.nodes[*slot]) == name {
			return slot
		}
	}
}

// insert adds a key node unless its name is there, and returns the node that holds the name.
func (k *keyTable) insert(t *tree, key uint32) uint32 {
	slot := k.slot(t, t.payload(t.nodes[key]))
	if *slot == 0 {
		*slot = key
	}
	return *slot
}

// A childIndex gives direct access to a large container's values.
type childIndex struct {
	values []uint32
	keys   keyTable
}

// indexAbove is the size past which a container is indexed on its first look-up.
const indexAbove = 24

func (v Value) index() *childIndex {
	if built, ok := v.t.indexes.Load(v.i); ok {
		return built.(*childIndex)
	}
	index := &childIndex{values: make([]uint32, 0, v.Len())}
	isDict := v.Kind() == KindDict
	if isDict {
		index.keys.reset(v.Len())
	}
	for _, child := range v.children() {
		index.values = append(index.values, child.i)
		if isDict {
			index.keys.insert(v.t, child.i-1)
		}
	}
	v.t.indexes.Store(v.i, index)
	return index
}
