package world

import (
	"image/color"
	"maps"
	"math"
)

// Land is what a cell holds: the number of a type of land. Every cell that
// nothing has touched holds 0.
type Land uint16

// Wall is the one type that is solid unless a [Legend] says otherwise. Maps
// that say only "solid" of a cell give it this type.
const Wall Land = math.MaxUint16

// LandType says what a [Land] means. The zero value is open ground.
type LandType struct {
	Name string
	// Solid land stops bodies, rays and paths.
	Solid bool
	// Cost is what walking across one cell costs. Zero means 1.
	Cost float64
	// Color shows the land on overviews. Zero picks one by the type's number.
	Color color.NRGBA
}

// Legend is the table of land types. It never changes once made. A nil Legend
// has every type but [Wall] open, at cost 1.
type Legend struct {
	types map[Land]LandType
	// solid has a bit for each type, and costs ends at the last type that does not cost 1.
	solid [1 << 16 / 64]uint64
	costs []float64
}

// NewLegend returns the legend of the given types; all others are open, at cost
// 1. A cost that is not a positive number counts as 1.
func NewLegend(types map[Land]LandType) *Legend {
	l := &Legend{types: map[Land]LandType{Wall: {Name: "wall", Solid: true}}}
	maps.Copy(l.types, types)
	for land, t := range l.types {
		if t.Solid {
			l.solid[land>>6] |= 1 << (land & 63)
		} else if t.Cost > 0 && t.Cost != 1 && !math.IsInf(t.Cost, 0) {
			for len(l.costs) <= int(land) {
				l.costs = append(l.costs, 1)
			}
			l.costs[land] = t.Cost
		}
	}
	return l
}

// Types returns a copy of the types that the legend names, to change and pass to [NewLegend].
func (l *Legend) Types() map[Land]LandType {
	if l == nil {
		l = NewLegend(nil)
	}
	return maps.Clone(l.types)
}

// Type returns what land means, with its cost and colour filled in.
func (l *Legend) Type(land Land) LandType {
	var t LandType
	if l != nil {
		t = l.types[land]
	}
	t.Solid, t.Cost = l.Solid(land), l.Cost(land)
	if t.Color == (color.NRGBA{}) {
		t.Color = defaultColor(land)
	}
	return t
}

// Solid reports whether land stops movement.
func (l *Legend) Solid(land Land) bool {
	if l == nil {
		return land == Wall
	}
	return l.solid[land>>6]>>(land&63)&1 != 0
}

// Cost returns what walking across a cell of land costs.
func (l *Legend) Cost(land Land) float64 {
	if l == nil || int(land) >= len(l.costs) {
		return 1
	}
	return l.costs[land]
}

// Weighted reports whether any open type has a cost other than 1.
func (l *Legend) Weighted() bool { return l != nil && len(l.costs) > 0 }

// MinCost returns the lowest cost of any open type, which is at most 1.
func (l *Legend) MinCost() float64 {
	least := 1.0
	if l != nil {
		for _, cost := range l.costs {
			least = min(least, cost)
		}
	}
	return least
}

func defaultColor(land Land) color.NRGBA {
	palette := [...]color.NRGBA{
		{226, 208, 150, 255}, {112, 168, 88, 255}, {58, 112, 72, 255}, {140, 132, 124, 255},
		{232, 236, 240, 255}, {176, 120, 76, 255}, {104, 176, 192, 255}, {168, 112, 168, 255},
	}
	switch land {
	case 0:
		return color.NRGBA{40, 78, 120, 255}
	case Wall:
		return color.NRGBA{36, 34, 40, 255}
	default:
		return palette[int(land-1)%len(palette)]
	}
}
