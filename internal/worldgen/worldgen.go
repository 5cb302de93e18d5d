// Package worldgen makes procedural worlds of any size from layered noise: seas
// and ragged coasts, six types of land, and entities spread over them.
package worldgen

import (
	"crypto/sha256"
	"fmt"
	"image/color"
	"math/bits"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
)

const cellSize = 10

// band is a land, the height that it ends at, and what lives on it.
type band struct {
	world.LandType
	top     int32
	dweller string
}

func bands() [6]band {
	return [...]band{
		{world.LandType{Name: "sea", Solid: true, Color: color.NRGBA{40, 78, 120, 255}}, -5000, "fish"},
		{world.LandType{Name: "shallows", Cost: 3, Color: color.NRGBA{84, 150, 178, 255}}, -1800, "reed"},
		{world.LandType{Name: "sand", Color: color.NRGBA{226, 208, 150, 255}}, 0, "palm"},
		{world.LandType{Name: "grass", Color: color.NRGBA{112, 168, 88, 255}}, 7000, "bush"},
		{world.LandType{Name: "forest", Cost: 2, Color: color.NRGBA{58, 112, 72, 255}}, 15000, "tree"},
		{world.LandType{Name: "rock", Solid: true, Color: color.NRGBA{140, 132, 124, 255}}, 1 << 30, "ore"},
	}
}

type generator struct {
	seed          uint64
	width, height int32
	entities      uint64
	// lands gives the land at each height, in steps of 1 << heightShift.
	lands [1 << 12]world.Land
}

const heightShift = 6

// Source returns the world of width × height cells, from 0,0, with exactly that
// many entities. The same arguments give the same world on every machine.
func Source(width, height int32, seed uint64, entities int64) *world.Source {
	g := &generator{seed: seed, width: width, height: height, entities: uint64(entities)}
	types, kinds := map[world.Land]world.LandType{}, map[world.Kind]world.KindInfo{}
	all := bands()
	for i, b := range all {
		types[world.Land(i)], kinds[world.Kind(i)] = b.LandType, world.KindInfo{Name: b.dweller}
	}
	land := world.Land(0)
	for i := range g.lands {
		if int32(i-len(g.lands)/2)<<heightShift >= all[land].top {
			land++
		}
		g.lands[i] = land
	}
	key := sha256.Sum256(fmt.Append(nil, "worldgen 1", width, height, seed, entities))
	return &world.Source{
		Info: world.Info{
			Key: world.Key(key[:]), CellSize: geom.V(cellSize, cellSize), Bounds: world.Area{W: width, H: height},
			Legend: world.NewLegend(types), Kinds: kinds, Axes: world.Axes{Rows: height},
		},
		Cells: g.cells, Entities: g.dwellers,
	}
}

func (g *generator) cells(at world.ChunkPos, cells *world.Cells) error {
	var heights [2]patch
	origin := at.Origin()
	finest := g.noise(&heights, origin.X, origin.Y)
	for y := range world.ChunkSize {
		row := cells[y*world.ChunkSize:][:world.ChunkSize]
		for x, height := range finest[y][:world.ChunkSize] {
			row[x] = g.lands[(height>>heightShift+int32(len(g.lands))/2)&int32(len(g.lands)-1)]
		}
	}
	return nil
}

// dwellers gives each chunk its share of the entities, by its share of the cells.
func (g *generator) dwellers(at world.ChunkPos, cells *world.Cells) []world.Entity {
	origin := at.Origin()
	w, h := uint64(min(world.ChunkSize, g.width-origin.X)), uint64(min(world.ChunkSize, g.height-origin.Y))
	before := uint64(origin.Y)*uint64(g.width) + uint64(origin.X)*h
	first := g.share(before)
	entities := make([]world.Entity, g.share(before+w*h)-first)
	for i := range entities {
		random := scramble(scramble(g.seed) + first + uint64(i))
		x, y := uint64(uint32(random))%(w*cellSize), random>>32%(h*cellSize)
		entities[i] = world.Entity{
			Kind:     world.Kind(cells[y/cellSize*world.ChunkSize+x/cellSize]),
			Position: geom.V(float64(int64(origin.X)*cellSize+int64(x)), float64(int64(origin.Y)*cellSize+int64(y))),
		}
	}
	return entities
}

// share returns how many entities belong to the first so many cells.
func (g *generator) share(cells uint64) uint64 {
	high, low := bits.Mul64(cells, g.entities)
	n, _ := bits.Div64(high, low, uint64(g.width)*uint64(g.height))
	return n
}
