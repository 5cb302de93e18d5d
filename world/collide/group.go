package collide

import (
	"math"

	"github.com/copra-kit/copra/geom"
)

const (
	maxLevels = 8
	loose     = math.MaxUint8 // the drift of a body that is to be found in group.loose
)

// group is the moving bodies or the still ones, filed in one grid for each class of size.
//
// Moving a body and querying may alternate without a rebuild each time: queries
// widen by how far bodies have drifted, and the few that are new or have gone
// far are kept in a list.
type group struct {
	bodies    []body
	free      uint32 // the first free slot plus one; a free body's id holds the next
	count     int    // of bodies that are present
	exponents int    // the sum of the bodies' binary exponents of size
	grids     [maxLevels]grid
	levels    int     // grids in use
	usual     float64 // the largest size for the first grid
	reshaped  bool    // some size has changed since the grids were made
	changed   bool
	stale     bool // too changed to query
	loose     []Body
	driftUnit float64
	drift     uint8  // the most of any filed body
	readAhead uint32 // unused, but keeps the compiler from dropping the reads in file
}

func side(box *geom.Rect) float64 {
	if box.W > box.H {
		return box.W
	}
	return box.H
}

func exponent(v float64) int { return int(math.Float64bits(v)>>52) - 1023 }

func (g *group) loosen(b *body, handle Body) {
	b.drift = loose
	if len(g.loose) < cap(g.loose) {
		g.loose = append(g.loose, handle)
	} else {
		g.stale = true
	}
}

func (g *group) addDrift(b *body, handle Body, distance float64) {
	if drift := float64(b.drift) + distance/g.driftUnit + 1; drift < loose {
		b.drift = uint8(drift)
		g.drift = max(g.drift, b.drift)
	} else {
		g.loosen(b, handle)
	}
}

// reshape accounts for a body that changes size, appears or vanishes.
func (g *group) reshape(b *body, handle Body, box geom.Rect) {
	wasHidden := b.state == hidden
	g.reshaped = true
	if !wasHidden {
		g.count, g.exponents = g.count-1, g.exponents-exponent(side(&b.box))
	}
	b.state = hidden
	if !usable(box) {
		return
	}
	b.state = present
	g.count, g.exponents = g.count+1, g.exponents+exponent(side(&box))
	switch {
	case b.drift == loose:
	case wasHidden:
		g.loosen(b, handle)
	default:
		g.addDrift(b, handle, math.Abs(box.X-b.box.X)+math.Abs(box.Y-b.box.Y)+math.Abs(box.W-b.box.W)+math.Abs(box.H-b.box.H))
	}
}

// level returns the grid for a size: the first up to usual, and each later one for sizes four times larger.
func level(size, usual float64) int {
	if size <= usual {
		return 0
	}
	return min(1+exponent(size/usual)/2, maxLevels-1)
}

// sizeGrids chooses the classes of size and makes each one's grid to fit.
func (g *group) sizeGrids() {
	g.usual = 4 * math.Exp2(math.Round(float64(g.exponents)/float64(max(g.count, 1))))
	var counts [maxLevels]int
	var largest [maxLevels]float64
	for i := range g.bodies {
		if b := &g.bodies[i]; b.state == present {
			size := side(&b.box)
			l := level(size, g.usual)
			counts[l], largest[l] = counts[l]+1, max(largest[l], size)
		}
	}
	g.levels, g.reshaped = 0, false
	for l := range g.grids {
		if g.grids[l].resize(counts[l], largest[l]); counts[l] > 0 {
			g.levels = l + 1
		}
	}
}

// rebuild files the group's bodies by a counting sort.
func (g *group) rebuild() {
	if g.reshaped {
		g.sizeGrids()
	}
	bodies, usual := g.bodies, g.usual
	for l := range g.levels {
		clear(g.grids[l].starts)
	}
	// Counting backwards starts with the bodies that were moved last, and are
	// still in the cache, and ends with those that filing needs first.
	for i := len(bodies) - 1; i >= 0; i-- {
		b := &bodies[i]
		if b.drift = 0; b.state == present {
			grid := &g.grids[level(side(&b.box), usual)]
			grid.starts[grid.bucket(b.box.X, b.box.Y)+2]++
		}
	}
	for l := range g.levels {
		g.grids[l].sumCounts()
	}
	for first := 0; first < len(bodies); first += fileBlock {
		g.file(first, bodies[first:min(first+fileBlock, len(bodies))])
	}
	// A list of about √n balances scanning it against rebuilding.
	g.loose = withRoom(g.loose[:0], 2*int(math.Sqrt(float64(g.count))))
	g.changed, g.stale, g.drift, g.driftUnit = false, false, 0, usual/128
}

const fileBlock = 64

// file writes the entries of a block of bodies. In a large group each entry is
// a cache miss, and a processor overlaps missed reads far better than missed
// writes, so it reads every place in the block before it writes any.
func (g *group) file(first int, block []body) {
	var places [fileBlock]*entry
	var buckets [fileBlock]uint32
	for i := range block {
		if b := &block[i]; b.state == present {
			places[i], buckets[i] = g.grids[level(side(&b.box), g.usual)].claim(&b.box)
		}
	}
	var sum uint32
	for _, place := range places {
		if place != nil {
			sum += place.bucket + math.Float32bits(place.left)
		}
	}
	g.readAhead = sum
	for i := range block {
		if box := &block[i].box; places[i] != nil {
			*places[i] = entry{float32(box.X), float32(box.Y), float32(box.X + box.W), float32(box.Y + box.H), uint32(first + i), buckets[i]}
		}
	}
}

func (g *group) each(area geom.Rect, layers uint16, visit func(*body)) {
	if g.count == 0 || layers == 0 || area.Empty() || math.IsNaN(area.X+area.W) || math.IsNaN(area.Y+area.H) {
		return
	}
	if g.stale {
		g.rebuild()
	}
	offer := func(b *body) {
		if b.state == present && b.layers&layers != 0 && b.box.Overlaps(area) {
			visit(b)
		}
	}
	for i := range g.levels {
		g.grids[i].search(area, float64(g.drift)*g.driftUnit, func(slot uint32) {
			if b := &g.bodies[slot]; b.drift != loose {
				offer(b)
			}
		})
	}
	for _, handle := range g.loose {
		if b := &g.bodies[handle.slot]; b.generation == handle.generation {
			offer(b)
		}
	}
}
