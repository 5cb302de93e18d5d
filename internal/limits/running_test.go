package limits

import (
	"testing"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/clock"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/collide"
	"github.com/copra-kit/copra/world/route"
)

// runningProbes ask too much of what runs in a game's loop.
var runningProbes = []probe{
	{row: "clock MaxCatchUp", small: 3, feed: calling(func(n, limit int) error {
		c := clock.New(&clock.Options{Tick: 1, FixedStep: true, MaxCatchUp: limit})
		c.Step(float64(n))
		return heldIf(c.Time() < float64(n))
	})},
	{row: "clock Ticks averaged", feed: calling(func(n, _ int) error {
		mean := func(ticks int) float64 {
			c := clock.New(&clock.Options{Modifiers: clock.Modifiers{Average: ticks}})
			for i := range n + 1 {
				c.Step(float64(i + 1))
			}
			return c.DT()
		}
		return heldIf(mean(n) == mean(n-1))
	})},
	{row: "anim Loops that notify in one step", rough: true, feed: calling(func(n, _ int) error {
		clip, heard := anim.NewClip("a", []anim.Key{{Duration: 1, Notification: map[string]any{}}}), 0
		clip.Loops = anim.Forever
		p := anim.Player{Notify: func(*anim.Key) { heard++ }}
		p.Play(clip)
		p.Step(float64(n))
		return heldIf(heard < n)
	})},
	{row: "particle Prewarming", feed: func(t *testing.T, n, _ int) func() error {
		def, err := particle.Parse("f", []byte(effect(1, "")), nil)
		check(t, err)
		def.Duration = float64(n) - 0.5
		return func() error {
			e := particle.NewEmitter(def, 1)
			e.Prewarm(float64(n))
			return heldIf(e.Active())
		}
	}},

	{row: "world Budget", small: 4 * mib, rough: true, memory: 256, feed: func(t *testing.T, n, limit int) func() error {
		const chunkBytes = 2 * world.ChunkSize * world.ChunkSize
		src, chunks := strip(n/chunkBytes), n/chunkBytes
		src.Cells = func(_ world.ChunkPos, cells *world.Cells) error { cells[0] = 1; return nil }
		w, err := world.New(src, &world.Options{Budget: int64(limit)})
		check(t, err)
		return func() error {
			for x := range int32(chunks) {
				check(t, failure(w.Load(world.ChunkPos{X: x})))
			}
			return heldIf(w.Stats().Chunks < chunks && w.Stats().Bytes <= int64(n/2))
		}
	}},
	{row: "world MaxViewChunks", small: 8, rough: true, memory: 4, feed: func(t *testing.T, n, limit int) func() error {
		w, err := world.New(strip(1), &world.Options{MaxViewChunks: limit, Margin: -1})
		check(t, err)
		return func() error {
			w.Look(render.Camera{Size: geom.V(float64(n*world.ChunkSize)*w.CellSize().X, 1)})
			check(t, w.Settle())
			return heldIf(w.Chunk(world.ChunkPos{X: int32(n/2 - 1)}) == nil)
		}
	}},

	{row: "collide A move or ray", rough: true, feed: calling(func(n, _ int) error {
		return heldIf(collide.Ray(endless(nil), geom.Vec{}, geom.V(float64(n), 0)).Kind == collide.Unknown)
	})},
	{row: "collide A box's side", feed: calling(func(n, _ int) error {
		return heldIf(collide.Sweep(endless(nil), geom.R(0, 0, float64(n), 1), geom.V(1, 1)).Kind == collide.Invalid)
	})},

	// In a corridor of mixed costs a search keeps a node for each cell.
	{row: "route MaxNodes", small: 5000, rough: true, cost: dearWithin, memory: 640, feed: func(t *testing.T, n, limit int) func() error {
		return searching(t, n, &route.Options{MaxNodes: limit, MaxChunks: n})
	}},
	{row: "route MaxChunks", small: 99, rough: true, memory: 48, feed: func(t *testing.T, n, limit int) func() error {
		return searching(t, n/2*world.ChunkSize, &route.Options{MaxChunks: limit}) // it reads the wall above too
	}},
	{row: "route An agent's side", feed: func(t *testing.T, n, _ int) func() error {
		// The land is open for n-1 rows, so an agent fits only if it was made smaller.
		land := endless(nil)
		land.rows = n - 1
		return func() error {
			return heldIf(route.NewFinder(land, &route.Options{Size: n}).Find(t.Context(), world.Cell{}, world.Cell{X: 9}).Status == route.Found)
		}
	}},
}

// terrain is the same all along its rows.
type terrain struct {
	legend *world.Legend
	// rows is how many are open, from row 0 on. Zero means all.
	rows   int
	chunks map[int32]*world.Chunk
}

func endless(types map[world.Land]world.LandType) *terrain {
	return &terrain{legend: world.NewLegend(types), chunks: map[int32]*world.Chunk{}}
}

func (*terrain) CellSize() geom.Vec      { return geom.V(1, 1) }
func (l *terrain) Legend() *world.Legend { return l.legend }

func (l *terrain) Chunk(at world.ChunkPos) *world.Chunk {
	if l.chunks[at.Y] == nil {
		cells := new(world.Cells)
		for i := range cells {
			cells[i] = world.Land(i & 1)
			if y := int(at.Y)*world.ChunkSize + i/world.ChunkSize; l.rows > 0 && (y < 0 || y >= l.rows) {
				cells[i] = world.Wall
			}
		}
		l.chunks[at.Y] = world.NewChunk(cells, l.legend)
	}
	return l.chunks[at.Y]
}

func searching(t *testing.T, cells int, opts *route.Options) func() error {
	corridor := endless(map[world.Land]world.LandType{1: {Cost: 1.001}})
	corridor.rows = 1
	return func() error {
		return heldIf(route.NewFinder(corridor, opts).Find(t.Context(), world.Cell{}, world.Cell{X: int32(cells)}).Status == route.Partial)
	}
}
