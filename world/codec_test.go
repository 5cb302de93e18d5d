package world

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/testenv"
)

func roundTrip(t rapid.TB, cells *Cells) []byte {
	coded := new(cellEncoder).append(nil, cells)
	var b baked
	if !b.decodeCells(coded) {
		t.Fatalf("codec %d does not read its own %d bytes", coded[0], len(coded))
	}
	var got Cells
	if (&Chunk{cells: b.cells, only: b.only}).copyTo(&got); got != *cells {
		t.Fatalf("codec %d changed the cells", coded[0])
	}
	return coded
}

func TestCellsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var cells Cells
		lands := rapid.SliceOfN(rapid.Uint16(), 1, 6).Draw(t, "lands")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range rapid.IntRange(0, 400).Draw(t, "discs") {
			x, y, radius, land := random.IntN(64), random.IntN(64), random.IntN(1<<random.IntN(6)), lands[random.IntN(len(lands))]
			for row := max(y-radius, 0); row <= min(y+radius, 63); row++ {
				half := radius - max(row-y, y-row)
				fill(cells[row*64+max(x-half, 0):row*64+min(x+half, 63)+1], Land(land))
			}
		}
		roundTrip(t, &cells)
	})
}

func TestEachCodecHasItsUse(t *testing.T) {
	for codec, land := range map[byte]func(x, y int) Land{
		codecUniform: func(_, _ int) Land { return Wall },
		codecEdges:   func(x, y int) Land { return Land(min(x/(y/2+1), 1)) },
		codecDeflate: func(x, y int) Land { return Land(x*7+y) % 5 },
	} {
		var cells Cells
		for i := range cells {
			cells[i] = land(i%64, i/64)
		}
		if coded := roundTrip(t, &cells); coded[0] != codec || len(coded) > 250 {
			t.Errorf("got codec %d in %d bytes, want codec %d in few", coded[0], len(coded), codec)
		}
	}
}

// FuzzRecords reaches the decoders that checksums shield from a fuzzed file.
func FuzzRecords(f *testing.F) {
	var cells Cells
	cells[70], cells[4000] = 3, Wall
	size := geom.V(10, 10)
	f.Add(new(cellEncoder).append(nil, &cells))
	f.Add((&content{chunk: NewChunk(&cells, nil), edited: &Mask{1: 0xff}, gone: []ID{4}, own: []Entity{{ID: 1, Payload: []byte("x")}}}).delta())
	f.Add((&catalogue{Info: Info{CellSize: size, Art: []Art{{Image: "a.png"}}}}).append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		testenv.LimitMemory(t, 64<<20)
		if b := new(baked); b.decodeCells(data) && b.cells != nil {
			roundTrip(t, b.cells)
		}
		blank := uniformChunk(0, nil)
		if c := (content{original: blank, chunk: blank}); c.apply(data, ChunkPos{}, size) && c.delta() != nil {
			again := content{original: blank, chunk: blank}
			if !again.apply(c.delta(), ChunkPos{}, size) || string(again.delta()) != string(c.delta()) {
				t.Error("a chunk's changes do not survive being saved again")
			}
		}
		(&reader{rest: data}).catalogue(int64(headerSize))
	})
}
