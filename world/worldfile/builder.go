package worldfile

import (
	"crypto/sha256"
	"hash"
	"maps"
	"math"
	"slices"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
)

// builder gathers what the sources of all formats have in common: entities by
// chunk, the bounds, and a hash of all that the bake depends on.
type builder struct {
	world.Info
	entities map[world.ChunkPos][]world.Entity
	content  hash.Hash
}

func newBuilder(cellSize geom.Vec, settings Settings) builder {
	b := builder{
		Info:     world.Info{CellSize: cellSize, Legend: world.NewLegend(settings.Types), Kinds: map[world.Kind]world.KindInfo{}},
		entities: map[world.ChunkPos][]world.Entity{}, content: sha256.New(),
	}
	maps.Copy(b.Kinds, settings.Kinds)
	b.content.Write(appendInts(nil, bakeVersion, floatBits(cellSize.X), floatBits(cellSize.Y)))
	return b
}

func floatBits(v float64) int64 { return int64(math.Float64bits(v)) }

// addEntity reports whether the entity is within reach.
func (b *builder) addEntity(e world.Entity) bool {
	cell := world.CellAt(e.Position, b.CellSize)
	if max(cell.X, cell.Y) >= reach || min(cell.X, cell.Y) < -reach {
		return false
	}
	b.entities[cell.Chunk()] = append(b.entities[cell.Chunk()], e)
	b.Bounds = b.Bounds.Union(world.Area{X: cell.X, Y: cell.Y, W: 1, H: 1})
	var buffer [32]byte
	b.content.Write(appendInts(buffer[:0], int64(e.Kind), int64(e.Ref), floatBits(e.Position.X), floatBits(e.Position.Y)))
	return true
}

func (b *builder) source(chunks []world.ChunkPos, cells func(world.ChunkPos, *world.Cells) error, key func(world.ChunkPos) world.Key) *world.Source {
	b.Key = world.Key(b.content.Sum(nil))
	// Never nil, which would mean every chunk in the bounds.
	chunks = slices.AppendSeq(append([]world.ChunkPos{}, chunks...), maps.Keys(b.entities))
	return &world.Source{
		Info: b.Info, Chunks: chunks, Cells: cells, ChunkKey: key,
		Entities: func(at world.ChunkPos, _ *world.Cells) []world.Entity { return b.entities[at] },
	}
}
