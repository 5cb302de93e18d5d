package binpack

import (
	"image"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

const littleWork = 60_000

func within(side, work int) Options {
	return Options{Width: Axis{Max: side}, Height: Axis{Max: side}, Work: work}
}

func drawItems(t *rapid.T, label string) []Item {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Item {
		side := rapid.IntRange(1, 40)
		return Item{side.Draw(t, "w"), side.Draw(t, "h"), rapid.Bool().Draw(t, "turn")}
	}), 1, 30).Draw(t, label)
}

func drawOptions(t *rapid.T) Options {
	axis := Axis{
		Max:        rapid.IntRange(70, 300).Draw(t, "max"),
		Step:       rapid.SampledFrom([]int{0, 2, 4}).Draw(t, "step"),
		PowerOfTwo: rapid.Bool().Draw(t, "pot"),
	}
	o := Options{
		Width: axis, Height: axis, ManyPages: true, Work: littleWork,
		Slack: rapid.IntRange(-6, 3).Draw(t, "slack"), Grid: rapid.IntRange(0, 4).Draw(t, "grid"),
	}
	switch rapid.IntRange(0, 4).Draw(t, "shape") {
	case 1:
		o.Square = true
	case 2:
		o.Width = Axis{Min: axis.Max, Max: axis.Max}
	case 3:
		o.Height = Axis{Min: axis.Max, Max: axis.Max}
	}
	return o
}

// checkPage returns the page's rectangles after testing them against the rules and the taken ones.
func checkPage(t *rapid.T, p Page, items []Item, o Options, taken []image.Rectangle) []image.Rectangle {
	for side, a := range map[*int]Axis{&p.W: o.Width, &p.H: o.Height} {
		if n := *side; n < max(a.Min, 1) || n > a.Max || n%max(a.Step, 1) != 0 || a.PowerOfTwo && n&(n-1) != 0 {
			t.Fatalf("side %d breaks %+v", n, a)
		}
	}
	if o.Square && p.W != p.H {
		t.Fatalf("%dx%d is not square", p.W, p.H)
	}
	for _, at := range p.Places {
		it := items[at.Item]
		if at.Turned {
			it.W, it.H = it.H, it.W
		}
		r := image.Rect(at.X, at.Y, at.X+it.W, at.Y+it.H)
		if grid := max(o.Grid, 1); at.Turned && !it.MayTurn || at.X%grid != 0 || at.Y%grid != 0 {
			t.Fatalf("%+v is not allowed for %+v", at, it)
		}
		if !r.In(image.Rect(0, 0, p.W+o.Slack, p.H+o.Slack)) || slices.ContainsFunc(taken, r.Overlaps) {
			t.Fatalf("%v overlaps or leaves the %dx%d sheet", r, p.W, p.H)
		}
		taken = append(taken, r)
	}
	return taken
}

func TestLayoutsKeepEveryRule(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items, o := drawItems(t, "items"), drawOptions(t)
		pages, ok := Pack(items, o)
		if !ok {
			t.Fatal("no layout")
		}
		seen := map[int]int{}
		for _, p := range pages {
			checkPage(t, p, items, o, nil)
			for _, at := range p.Places {
				seen[at.Item]++
			}
		}
		for i := range items {
			if seen[i] != 1 {
				t.Fatalf("item %d was placed %d times", i, seen[i])
			}
		}
		if still, _ := Pack(upright(items), o); len(still) < len(pages) || len(still) == len(pages) && Area(still) < Area(pages) {
			t.Fatalf("turning enlarged the area from %d to %d", Area(still), Area(pages))
		}

		rows, _ := Rows(items, o)
		next := 0
		for _, p := range rows {
			next += len(checkPage(t, p, items, o, nil))
		}
		if next != len(items) {
			t.Fatalf("the rows hold %d of %d items", next, len(items))
		}

		more, taken := drawItems(t, "more"), checkPage(t, pages[0], items, o, nil)
		grown := Extend(Occupied{W: pages[0].W, H: pages[0].H, Taken: taken}, more, o)
		checkPage(t, grown, more, o, taken)
	})
}

func TestFindsAPerfectTiling(t *testing.T) {
	items := []Item{{60, 20, true}, {40, 50, true}, {30, 60, true}, {70, 10, true}, {10, 30, true}}
	if pages, _ := Pack(items, within(512, Fast)); Area(pages) != 6000 {
		t.Errorf("got %+v, want an area of 6000", pages)
	}
}

func TestSameResultOnAnyCoreCount(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	items, area := make([]Item, 150), 0
	for i := range items {
		items[i] = Item{5 + random.IntN(90), 5 + random.IntN(90), true}
		area += items[i].W * items[i].H
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one, _ := Pack(items, within(2048, Fast))
	runtime.GOMAXPROCS(4)
	four, _ := Pack(items, within(2048, Fast))
	if !reflect.DeepEqual(one, four) {
		t.Error("the layout depends on the core count")
	}
	if got := float64(area) / float64(Area(one)); got < 0.98 {
		t.Errorf("occupancy is %.4f, want 0.98 or more", got)
	}
}

func TestRefusesWhatCannotFit(t *testing.T) {
	for _, items := range [][]Item{{{65, 1, true}}, {{40, 40, false}, {40, 40, false}}} {
		if pages, ok := Pack(items, within(64, littleWork)); ok {
			t.Errorf("%v fitted 64x64: %+v", items, pages)
		}
	}
}

func TestExtendPrefersHomeThenHoles(t *testing.T) {
	old := Occupied{W: 30, H: 10, Taken: []image.Rectangle{image.Rect(10, 0, 20, 10)}, Homes: []Place{{Item: 0, X: 20}}}
	got := Extend(old, []Item{{W: 9, H: 9}, {W: 10, H: 10}}, within(64, 0))
	want := Page{W: 30, H: 10, Places: []Place{{Item: 0, X: 20}, {Item: 1}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
