package main

import (
	"image"
	"math/rand/v2"
	"slices"

	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/worldfile"
)

// The plant types of world.ini.
const (
	palm world.Kind = iota + 1
	tree
	bush
	rock
	fern
	flowers
	reeds
	starfish
	campfire
	tent
	crab
	rabbit
)

var camp = []worldfile.Plant{{Type: campfire, X: 90, Y: 50}, {Type: tent, X: -70, Y: 110}}

// campRadius is kept clear around the origin.
const campRadius = 190

// habitats lists what each land holds, once for each share of its spots.
var habitats = map[world.Land][]world.Kind{
	sand:  {palm, palm, palm, starfish, crab, rock, 0, 0},
	grass: {tree, tree, palm, bush, bush, rock, fern, fern, flowers, flowers, flowers, flowers, rabbit, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
	woods: {tree, tree, tree, tree, bush, fern, fern},
	marsh: {reeds, reeds, reeds, fern},
}

// wildlife scatters plants and animals over the island, leaving room to walk between them.
func wildlife() (plants []worldfile.Plant) {
	const tries, spacing, clearance = 30000, 74, 22
	random := rand.New(rand.NewPCG(7, 7))
	var spots []image.Point
	near := func(a, b image.Point, distance int) bool { d := a.Sub(b); return d.X*d.X+d.Y*d.Y < distance*distance }
	for range tries {
		p := image.Pt(random.IntN(5600)-2600, random.IntN(3400)-3000)
		land, room := groundAt(p)
		kinds := habitats[land]
		if len(kinds) == 0 || room < clearance || near(p, image.Pt(0, -40), campRadius) ||
			slices.ContainsFunc(spots, func(q image.Point) bool { return near(p, q, spacing) }) {
			continue
		}
		spots = append(spots, p)
		if kind := kinds[random.IntN(len(kinds))]; kind != 0 {
			plants = append(plants, worldfile.Plant{Type: kind, X: int32(p.X), Y: int32(-p.Y)})
		}
	}
	return plants
}
