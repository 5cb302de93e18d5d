// Package collide moves boxes over a world's land and among each other.
//
//	box, hit := collide.Move(w, box, velocity.Scale(dt)) // slides along coasts
//
//	var bodies collide.Index
//	hero := bodies.Add(collide.Def{ID: 1, Box: box})
//	bodies.Add(collide.Def{ID: 2, Box: tree, Still: true})
//	box, hit = bodies.Move(w, hero, velocity.Scale(dt), collide.AllLayers)
//	contacts = bodies.Contacts(contacts[:0])
//
// Boxes are half-open, so touching is not overlapping. Lengths are pixels and y
// points down. No speed passes through a wall, land that is not loaded stops
// movement, and nothing allocates once its buffers have grown.
package collide

import (
	"math"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
)

// Kind says what ended a move or a ray.
type Kind uint8

// The kinds of hit.
const (
	Nothing Kind = iota // it went the whole way
	Land                // a solid cell
	Other               // another body
	Unknown             // land that is not loaded, or is more than MaxReach away
	Invalid             // NaN, infinity, an empty or oversized box or a removed body; nothing moved
)

// String returns the kind's name in lower case.
func (k Kind) String() string {
	return [...]string{"nothing", "land", "other", "unknown", "invalid"}[min(k, Invalid)]
}

// Limits that bound the time one call can take, in cells along either axis.
const (
	MaxReach   = 1 << 20 // how far a move or a ray goes
	MaxBoxSide = 1 << 12 // the largest box that moves over land
)

// maxCoordinate keeps a pixel's fractions, and cell numbers in the index, exact enough.
const maxCoordinate = 1 << 36

// Hit is where a move or a ray ended, and why.
type Hit struct {
	Kind Kind
	// Point is where the ray ended, or the box's top-left corner at that moment.
	Point geom.Vec
	// Time is the part of the whole way that was covered, from 0 to 1, and Distance its length.
	Time, Distance float64
	// Normal points out of the face that was struck: each of X and Y is -1, 0 or 1.
	Normal geom.Vec
	// Cell is the cell that was struck, for Land and Unknown.
	Cell world.Cell
	// ID is the body that was struck, for Other.
	ID uint64
}

func finite(v geom.Vec) bool { return v.X-v.X == 0 && v.Y-v.Y == 0 }

// usable is false for an empty box and for NaN.
func usable(r geom.Rect) bool {
	return r.X > -maxCoordinate && r.X+r.W < maxCoordinate && r.X+r.W > r.X &&
		r.Y > -maxCoordinate && r.Y+r.H < maxCoordinate && r.Y+r.H > r.Y
}

// flush returns where a box of the given length must start to end at edge, and never past it.
func flush(edge, length float64) float64 {
	start := edge - length
	for start+length > edge {
		start = math.Nextafter(start, math.Inf(-1))
	}
	return start
}

// normal returns the normal of a face struck by motion d along axis 0 (x) or 1 (y).
func normal(axis int, d float64) geom.Vec {
	if axis == 0 {
		return geom.V(-math.Copysign(1, d), 0)
	}
	return geom.V(0, -math.Copysign(1, d))
}
