package collide

import (
	"math"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
)

// Ray follows the line from one point to another, and stops at the first solid
// or unknown cell. One that starts in such a cell hits at once, with no normal.
// At an exact corner either cell beside it stops the ray, as it would a path.
func Ray(terrain world.Terrain, from, to geom.Vec) Hit {
	size, delta := terrain.CellSize(), to.Sub(from)
	if !finite(delta) || !finite(size) || !(size.X > 0 && size.Y > 0) {
		return Hit{Kind: Invalid, Point: from}
	}
	part := withinReach(delta, size)
	delta = delta.Scale(part)
	r := ray{land: land{terrain: terrain}}
	r.axes = [2]beam{newBeam(ruler(size.X), from.X, delta.X), newBeam(ruler(size.Y), from.Y, delta.Y)}
	hit := r.run()
	if hit.Kind == Nothing && part < 1 {
		hit.Kind = Unknown
	}
	hit.Point = from.Add(delta.Scale(hit.Time))
	if hit.Normal.X != 0 {
		hit.Point.X = r.axes[0].exit(r.axes[0].cell)
	}
	if hit.Normal.Y != 0 {
		hit.Point.Y = r.axes[1].exit(r.axes[1].cell)
	}
	hit.Distance = hit.Time * delta.Len()
	hit.Time *= part
	return hit
}

// beam is a ray's progress along one axis.
type beam struct {
	ruler
	start, delta float64
	cell, step   int64
}

func newBeam(r ruler, start, delta float64) beam {
	return beam{r, start, delta, r.first(start), int64(math.Copysign(1, delta))}
}

// exit returns the border through which the ray leaves a cell.
func (b *beam) exit(cell int64) float64 { return b.border(cell + max(b.step, 0)) }

// leaves returns when the ray leaves a cell. It is computed afresh, since a running sum would drift.
func (b *beam) leaves(cell int64) float64 {
	if b.delta == 0 {
		return math.Inf(1)
	}
	return math.Abs((b.exit(cell) - b.start) / b.delta)
}

// chunkEnd returns the last cell that the ray can meet in its present chunk.
func (b *beam) chunkEnd() int64 {
	if b.step < 0 {
		return b.cell &^ 63
	}
	return b.cell | 63
}

// skipTo advances over every border crossed before a time, within the present chunk.
func (b *beam) skipTo(time float64) {
	for jump := int64(32); jump > 0; jump /= 2 {
		if (b.chunkEnd()-b.cell)*b.step >= jump && b.leaves(b.cell+(jump-1)*b.step) < time {
			b.cell += jump * b.step
		}
	}
}

type ray struct {
	land
	axes [2]beam
}

func (r *ray) run() Hit {
	x, y := &r.axes[0], &r.axes[1]
	if hit := r.probe(0, 0, 0); hit.Kind != Nothing {
		return hit
	}
	for {
		if r.chunkAt(x.cell, y.cell).Open() {
			time := min(x.leaves(x.chunkEnd()), y.leaves(y.chunkEnd()))
			x.skipTo(time)
			y.skipTo(time)
		}
		dueX, dueY := x.leaves(x.cell), y.leaves(y.cell)
		time := min(dueX, dueY)
		if time >= 1 {
			return Hit{Time: 1}
		}
		var dx, dy int64
		var hit Hit
		if dueX == time {
			dx = x.step
			hit = r.probe(dx, 0, time)
		}
		if dueY == time && hit.Kind == Nothing {
			dy = y.step
			hit = r.probe(0, dy, time)
		}
		if dueX == dueY && hit.Kind == Nothing {
			hit = r.probe(dx, dy, time)
		}
		if hit.Kind != Nothing {
			return hit
		}
		x.cell, y.cell = x.cell+dx, y.cell+dy
	}
}

// probe tests the cell at an offset from the ray's present one.
func (r *ray) probe(dx, dy int64, time float64) Hit {
	x, y, kind := r.axes[0].cell+dx, r.axes[1].cell+dy, Land
	switch chunk := r.chunkAt(x, y); {
	case chunk == nil:
		kind = Unknown
	case chunk.Solid()[y&63]>>(x&63)&1 == 0:
		return Hit{}
	}
	return Hit{Kind: kind, Time: time, Normal: geom.V(float64(-dx), float64(-dy)), Cell: cellOf(x, y)}
}
