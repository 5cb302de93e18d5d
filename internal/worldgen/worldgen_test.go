package worldgen

import (
	"bytes"
	"testing"

	"github.com/copra-kit/copra/world"
)

func TestEntitiesAreCountedExactlyAndInBounds(t *testing.T) {
	for _, c := range [][3]int32{{1, 1, 4}, {65, 130, 1}, {200, 70, 999}, {64, 64, 0}} {
		src, count := Source(c[0], c[1], 3, int64(c[2])), int32(0)
		for at := range src.Bounds.Chunks() {
			for _, e := range src.Entities(at, new(world.Cells)) {
				if count++; !src.Bounds.Contains(world.CellAt(e.Position, src.CellSize)) {
					t.Errorf("%v: an entity is at %v", c, e.Position)
				}
			}
		}
		if count != c[2] {
			t.Errorf("%v: %d entities", c, count)
		}
	}
}

func TestLandIsVariedAndSeamless(t *testing.T) {
	const side = 2048
	w, err := world.New(Source(side, side, 1, 0), nil)
	if err != nil {
		t.Fatal(err)
	}
	terrain := w.Blocking()
	land := func(x, y int32) world.Land {
		c := world.Cell{X: x, Y: y}
		return terrain.Chunk(c.Chunk()).At(c.Offset())
	}
	seen := map[world.Land]bool{}
	var changes [2]int // across chunk borders, and as many other lines
	for i := int32(32); i < side; i += 32 {
		for j := range int32(side) {
			seen[land(i, j)] = true
			if land(i, j) != land(i-1, j) || land(j, i) != land(j, i-1) {
				changes[i/32%2]++
			}
		}
	}
	if len(seen) != 6 || changes[1] < 1000 || changes[0] > changes[1]*5/4 {
		t.Errorf("%d lands; they change %d times on chunk borders and %d times elsewhere", len(seen), changes[0], changes[1])
	}
}

func TestSeeds(t *testing.T) {
	bake := func(seed uint64) []byte {
		var pack bytes.Buffer
		src := Source(256, 256, seed, 0)
		src.Key = world.Key{1}
		if _, err := world.Bake(t.Context(), &pack, src, nil); err != nil {
			t.Fatal(err)
		}
		return pack.Bytes()
	}
	if first := bake(1); !bytes.Equal(first, bake(1)) || bytes.Equal(first, bake(2)) {
		t.Error("the seed, and nothing else, should decide the land")
	}
}
