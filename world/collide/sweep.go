package collide

import (
	"math"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
)

// Sweep moves a box by delta until it first meets solid or unknown land. It
// then rests exactly against that cell, at the hit's Point.
//
// Cells that the box overlaps at the start do not stop it, and a box wholly
// inside solid land is not stopped until it has reached open land.
func Sweep(terrain world.Terrain, box geom.Rect, delta geom.Vec) Hit {
	size := terrain.CellSize()
	if !fits(box, size) || !finite(delta) {
		return Hit{Kind: Invalid, Point: box.Min()}
	}
	part := withinReach(delta, size)
	delta = delta.Scale(part)
	s := sweep{land: land{terrain: terrain}}
	s.axes = [2]track{newTrack(ruler(size.X), box.X, box.W, delta.X), newTrack(ruler(size.Y), box.Y, box.H, delta.Y)}
	hit := s.run()
	if hit.Kind == Nothing && part < 1 {
		hit.Kind = Unknown
	}
	hit.Distance = hit.Time * delta.Len()
	hit.Time *= part
	return hit
}

// Move is [Sweep] that slides: what is left of the motion goes on along the
// wall. It returns the box's new place and the first hit, whose Normal has both
// X and Y set if the box was stopped along both.
func Move(terrain world.Terrain, box geom.Rect, delta geom.Vec) (geom.Rect, Hit) {
	return slide(box, delta, func(box geom.Rect, delta geom.Vec) Hit { return Sweep(terrain, box, delta) })
}

func slide(box geom.Rect, delta geom.Vec, sweep func(geom.Rect, geom.Vec) Hit) (geom.Rect, Hit) {
	hit := sweep(box, delta)
	end := box.Min().Add(delta)
	box.X, box.Y = hit.Point.X, hit.Point.Y
	var rest geom.Vec
	switch {
	case hit.Normal.X != 0:
		rest.Y = end.Y - box.Y
	case hit.Normal.Y != 0:
		rest.X = end.X - box.X
	}
	if rest != (geom.Vec{}) {
		second := sweep(box, rest)
		box.X, box.Y = second.Point.X, second.Point.Y
		hit.Normal = hit.Normal.Add(second.Normal)
	}
	return box, hit
}

// track is a box's motion along one axis.
type track struct {
	ruler
	start, length, delta float64
	step                 int64 // 1 or -1
	lead, end            int64 // the cell that the leading edge has reached, and the one it is bound for
}

func newTrack(r ruler, start, length, delta float64) track {
	if delta < 0 {
		return track{r, start, length, delta, -1, r.first(start), r.first(start + delta)}
	}
	return track{r, start, length, delta, 1, r.last(start + length), r.last(start + delta + length)}
}

// limit returns the furthest place at which the box stays out of the next cell.
func (t *track) limit() float64 {
	if t.step < 0 {
		return t.border(t.lead)
	}
	return max(t.start, flush(t.border(t.lead+1), t.length))
}

// next returns when the leading edge enters the next cell.
func (t *track) next() float64 {
	if t.lead == t.end {
		return math.Inf(1)
	}
	return min(1, math.Abs((t.limit()-t.start)/t.delta))
}

// at returns the box's place at a time. Rounding never takes it into a cell that was not tested.
func (t *track) at(time float64) float64 {
	place := t.start + float64(t.delta*time)
	if t.step < 0 {
		return max(place, t.limit())
	}
	return min(place, t.limit())
}

// covered returns the cells under the box at a time, with one that it is just entering.
func (t *track) covered(time float64) span {
	if t.step < 0 {
		return span{t.lead, max(t.lead, t.last(t.at(time)+t.length))}
	}
	return span{min(t.lead, t.first(t.at(time))), t.lead}
}

type sweep struct {
	land
	axes [2]track
}

// run tests, in order of time, each row and column that the leading edges enter.
func (s *sweep) run() Hit {
	x, y := &s.axes[0], &s.axes[1]
	due := [2]float64{x.next(), y.next()}
	buried := min(due[0], due[1]) <= 1 && s.allSolid(x.covered(0), y.covered(0))
	for min(due[0], due[1]) <= 1 {
		axis := 0
		if due[1] < due[0] {
			axis = 1
		}
		moving, time := &s.axes[axis], due[axis]
		var line [2]span
		line[axis], line[1-axis] = span{moving.lead + moving.step, moving.lead + moving.step}, s.axes[1-axis].covered(time)
		kind, cell := s.find(line[0], line[1], solidCells)
		if kind == Unknown || kind == Land && !buried {
			place := [2]float64{x.at(time), y.at(time)}
			place[axis] = moving.limit()
			return Hit{Kind: kind, Point: geom.V(place[0], place[1]), Time: time, Normal: normal(axis, moving.delta), Cell: cell}
		}
		buried = buried && s.allSolid(line[0], line[1])
		moving.lead += moving.step
		due[axis] = moving.next()
	}
	return Hit{Point: geom.V(x.start+x.delta, y.start+y.delta), Time: 1}
}

func (s *sweep) allSolid(xs, ys span) bool {
	kind, _ := s.find(xs, ys, openCells)
	return kind == Nothing
}
