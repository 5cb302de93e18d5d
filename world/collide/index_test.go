package collide_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/collide"
	"github.com/copra-kit/copra/world/internal/testland"
)

// crowd is an index beside a plain list of the same bodies.
type crowd struct {
	collide.Index
	random  *rand.Rand
	origin  float64
	defs    []collide.Def
	handles []collide.Body
	lastID  uint64
}

func (c *crowd) anyBox() geom.Rect {
	size := pick(c.random, 0, 0.01, 10, 10, 10, 10, 10, 10, 16, 16, 16, 90, 3000)
	number := func(scale float64) float64 {
		return pick(c.random, c.random.Float64(), float64(c.random.IntN(41))/40) * scale
	}
	return geom.R(c.origin+number(400), c.origin+number(400), number(size), number(size))
}

func (c *crowd) change() {
	if len(c.defs) == 0 || c.random.IntN(3) == 0 {
		c.lastID++
		def := collide.Def{
			ID: c.lastID, Box: c.anyBox(), Still: c.random.IntN(3) == 0,
			Layers: pick[uint16](c.random, 1, 1, 2, 3), Touches: pick[uint16](c.random, 3, 3, 1),
		}
		c.defs, c.handles = append(c.defs, def), append(c.handles, c.Add(def))
		return
	}
	i := c.random.IntN(len(c.defs))
	box := &c.defs[i].Box
	switch c.random.IntN(8) {
	case 0:
		c.Remove(c.handles[i])
		c.defs, c.handles = slices.Delete(c.defs, i, i+1), slices.Delete(c.handles, i, i+1)
		return
	case 1:
		*box = c.anyBox()
	case 2:
		box.W += 7
	default:
		*box = box.Add(geom.V(c.random.NormFloat64(), c.random.NormFloat64()).Scale(8))
	}
	c.Set(c.handles[i], *box)
}

func (c *crowd) checkQuery(t *rapid.T) {
	area, layers := c.anyBox().Grow(pick(c.random, 0.0, 0, 30, 30, 1e15)), pick[uint16](c.random, 1, 2, 3)
	var want []uint64
	for _, def := range c.defs {
		if def.Layers&layers != 0 && def.Box.Overlaps(area) {
			want = append(want, def.ID)
		}
	}
	if got := slices.Sorted(slices.Values(c.Query(nil, area, layers))); !slices.Equal(got, want) {
		t.Fatalf("Query(%v) = %v, want %v", area, got, want)
	}
}

func (c *crowd) checkContacts(t *rapid.T) {
	var want []collide.Contact
	for i, a := range c.defs {
		for _, b := range c.defs[i+1:] {
			if (!a.Still || !b.Still) && a.Layers&b.Touches != 0 && b.Layers&a.Touches != 0 && a.Box.Overlaps(b.Box) {
				want = append(want, collide.Contact{A: a.ID, B: b.ID})
			}
		}
	}
	got := c.Contacts(nil)
	slices.SortFunc(got, func(a, b collide.Contact) int { return cmp.Or(cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B)) })
	if !slices.Equal(got, want) || c.Len() != len(c.defs) {
		t.Fatalf("got %d contacts among %d bodies, want %d among %d", len(got), c.Len(), len(want), len(c.defs))
	}
}

func (c *crowd) checkRay(t *rapid.T) {
	from := geom.V(c.origin+c.random.Float64()*400, c.origin+c.random.Float64()*400)
	to := c.anyBox().Min()
	var others []geom.Rect
	for _, def := range c.defs {
		if def.Layers&2 != 0 && !def.Box.Empty() && !def.Box.Contains(from) {
			others = append(others, def.Box)
		}
	}
	checkTime(t, c.Ray(from, to, 2), geom.R(from.X, from.Y, 0, 0), to.Sub(from), others)
}

func TestIndexAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := crowd{random: seeded(t)}
		c.origin = pick(c.random, -200.0, 655_000, -3e7)
		for range 120 {
			for range pick(c.random, 1, 1, 3, 40) {
				c.change()
			}
			c.checkQuery(t)
			switch c.random.IntN(20) {
			case 0, 1:
				c.checkContacts(t)
			case 2, 3:
				c.checkRay(t)
			case 4:
				c.Settle()
			}
		}
	})
}

func TestSolidBodiesNeverOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := seeded(t)
		terrain := testland.Random(random, world.Area{X: -15, Y: -15, W: 30, H: 30})
		terrain.Size = pick(random, geom.V(10, 10), geom.V(0.1, 0.3))
		var index collide.Index
		var handles []collide.Body
		for range 60 {
			if box := anyBox(random, terrain); !overlapsLand(terrain, box) && len(index.Query(nil, box, 1)) == 0 {
				handles = append(handles, index.Add(collide.Def{ID: uint64(len(handles)), Box: box, Still: random.IntN(2) == 0}))
			}
		}
		for range 6 * len(handles) {
			mover, delta := pick(random, handles...), anyVec(random, terrain, pick(random, 2.0, 30))
			box, _ := index.Box(mover)
			moved, hit := index.Move(terrain, mover, delta, collide.AllLayers)
			others := landOnTheWay(terrain, box, delta)
			for _, handle := range handles {
				if other, _ := index.Box(handle); handle != mover {
					if others = append(others, other); moved.Overlaps(other) || overlapsLand(terrain, moved) {
						t.Fatalf("%v by %v ends at %v, in land or in %v", box, delta, moved, other)
					}
				}
			}
			checkTime(t, hit, box, delta, others)
		}
	})
}

func TestSweepBoxes(t *testing.T) {
	a, b := geom.R(0, 0, 10, 10), geom.R(110, 0, 10, 10)
	if hit := collide.SweepBoxes(a, geom.V(300, 0), b, geom.V(-100, 0)); hit.Time != 0.25 || hit.Point != geom.V(75, 0) || hit.Normal != geom.V(-1, 0) {
		t.Errorf("head on: got %+v", hit)
	}
	for name, hit := range map[string]collide.Hit{
		"outrun":  collide.SweepBoxes(a, geom.V(300, 0), b, geom.V(300, 0)),
		"grazing": collide.SweepBoxes(a.Add(geom.V(0, 10)), geom.V(300, 0), b, geom.Vec{}),
		"parting": collide.SweepBoxes(a, geom.V(30, 0), a.Add(geom.V(2, 2)), geom.Vec{}),
	} {
		if hit.Kind != collide.Nothing {
			t.Errorf("%s: got %+v", name, hit)
		}
	}
}

func TestOldHandlesStayDead(t *testing.T) {
	var index collide.Index
	def := collide.Def{Box: geom.R(0, 0, 1, 1)}
	old := index.Add(def)
	index.Remove(old)
	for range math.MaxUint16 + 10 {
		fresh := index.Add(def)
		index.Remove(old)
		index.Remove(collide.Body{})
		if _, hit := index.Move(nil, old, geom.V(1, 1), 1); hit.Kind != collide.Invalid || index.Len() != 1 {
			t.Fatalf("an old handle named %v", fresh)
		}
		index.Remove(fresh)
	}
}

func TestTracker(t *testing.T) {
	var index collide.Index
	var tracker collide.Tracker
	walker := index.Add(collide.Def{ID: 9})
	index.Add(collide.Def{ID: 1, Box: geom.R(0, 0, 10, 10), Still: true})
	index.Add(collide.Def{ID: 2, Box: geom.R(10, 0, 10, 10)})
	first, second := []collide.Contact{{A: 1, B: 9}}, []collide.Contact{{A: 2, B: 9}}
	for _, step := range []struct {
		x            float64
		began, ended []collide.Contact
	}{{0, first, nil}, {1, nil, nil}, {10, second, first}, {math.NaN(), nil, second}} {
		index.Set(walker, geom.R(step.x, 0, 5, 5))
		if began, ended := tracker.Update(&index); !slices.Equal(began, step.began) || !slices.Equal(ended, step.ended) {
			t.Errorf("at %v: began %v, ended %v", step.x, began, ended)
		}
	}
}

func TestSteppingDoesNotAllocate(t *testing.T) {
	c, terrain := crowd{random: rand.New(rand.NewPCG(1, 1))}, testland.New(world.Area{}, 0)
	for range 900 {
		c.change()
	}
	var tracker collide.Tracker
	var ids []uint64
	steps := func() {
		for _, way := range []float64{3, -3} {
			for _, handle := range c.handles {
				box, _ := c.Move(terrain, handle, geom.V(way, way), 2)
				ids = c.Query(ids[:0], box, 1)
				c.Ray(box.Min(), box.Max(), 1)
				collide.Ray(terrain, box.Min(), box.Max())
			}
			tracker.Update(&c.Index)
		}
	}
	steps()
	if allocations := testing.AllocsPerRun(5, steps); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
