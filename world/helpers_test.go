package world_test

import (
	"bytes"
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/save"
)

const chunkPixels = 10 * world.ChunkSize

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func wantCode(t *testing.T, err error, code string) {
	t.Helper()
	if list := diag.From(err); len(list) == 0 || list[0].Code != code {
		t.Errorf("got %v, want [%s]", err, code)
	}
}

// stripes is lopsided land that differs with shift.
func stripes(c world.Cell, shift int32) world.Land {
	return world.Land(uint32(c.X+2*c.Y+shift) / 50 % 3)
}

// striped has that land, of which type 2 is solid, and one entity in each chunk.
func striped(bounds world.Area, shift int32) *world.Source {
	return &world.Source{
		Info: world.Info{Key: world.Key{1, byte(shift)}, Bounds: bounds, Legend: world.NewLegend(map[world.Land]world.LandType{2: {Solid: true}})},
		Cells: func(at world.ChunkPos, cells *world.Cells) error {
			for i := range int32(len(cells)) {
				cells[i] = stripes(world.Cell{X: at.Origin().X + i%64, Y: at.Origin().Y + i/64}, shift)
			}
			return nil
		},
		Entities: func(at world.ChunkPos, _ *world.Cells) []world.Entity {
			return []world.Entity{{Kind: 1, Position: middle(at.X, at.Y)}}
		},
	}
}

var roomy = world.Area{X: -6400, Y: -6400, W: 12800, H: 12800}

func middle(x, y int32) geom.Vec {
	return geom.V((float64(x)+0.5)*chunkPixels, (float64(y)+0.5)*chunkPixels)
}

func cameraAt(x, y int32) render.Camera {
	return render.Camera{Center: middle(x, y), Size: geom.V(100, 100)}
}

func bakeBytes(src *world.Source, opts *world.BakeOptions) []byte {
	var data bytes.Buffer
	must(world.Bake(context.Background(), &data, src, opts))
	return data.Bytes()
}

func packOf(src *world.Source) *world.Pack {
	return must(world.ParsePack("test.pack", bakeBytes(src, nil), nil))
}

func landAt(w *world.World, c world.Cell) world.Land { return must(w.Load(c.Chunk())).At(c.Offset()) }

func entitiesIn(w *world.World, at world.ChunkPos) []world.Entity {
	must(w.Load(at))
	return w.Entities(nil, at.Area().Rect(w.CellSize()))
}

var errDiskFull = errors.New("the disk is full")

// watchedStore counts commits, and can fail them or hold them up.
type watchedStore struct {
	save.Store
	commits atomic.Int32
	full    atomic.Bool
	gate    chan struct{}
}

func (s *watchedStore) Commit(batch *save.Batch) error {
	if s.commits.Add(1); s.gate != nil {
		<-s.gate
	}
	if s.full.Load() {
		return errDiskFull
	}
	return s.Store.Commit(batch)
}
