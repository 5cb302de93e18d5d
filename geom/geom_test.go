package geom_test

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/geom"
)

func Example() {
	r, _ := geom.ParseRect("{{2, 868}, {110, 102}}")
	fmt.Println(r.Center(), geom.Scale(geom.V(0.5, 0.5)).Bounds(r))
	// Output: {57,919} {{1,434},{55,51}}
}

func TestParseAsCocosDoes(t *testing.T) {
	for _, c := range []struct {
		text, want string
		clean      bool
	}{
		{"{1,2}", "{1,2}", true}, {" size { -0.5, +2e1 } ", "{-0.5,20}", true}, {"{-0,0}", "{0,0}", true},
		{"{0.123456789,1}", "{0.1234567,1}", true}, {"{12px,x}", "{12,0}", false}, {"{1e999,1}", "{0,1}", false},
		{"", "{0,0}", false}, {"{1}", "{0,0}", false}, {"{1,2,3}", "{0,0}", false}, {"{,2}", "{0,0}", false},
		{"}1,2{", "{0,0}", false}, {"{{1,2},{3,4}}", "{0,0}", false},
	} {
		if v, err := geom.ParseVec(c.text); v.String() != c.want || (err == nil) != c.clean {
			t.Errorf("ParseVec(%q) = %v, %v", c.text, v, err)
		}
	}
	for _, text := range []string{"", "{1,2}", "{{1,2},{3,4}", "{{1,2}{3,4}}", "{{1},{3,4}}", "{1,2,3,4}"} {
		if r, err := geom.ParseRect(text); r != (geom.Rect{}) || err == nil {
			t.Errorf("ParseRect(%q) = %v, %v", text, r, err)
		}
	}
}

func TestRectRoundTrip(t *testing.T) {
	half := rapid.Map(rapid.IntRange(-1e6, 1e6), func(n int) float64 { return float64(n) / 2 })
	rapid.Check(t, func(t *rapid.T) {
		want := geom.R(half.Draw(t, "x"), half.Draw(t, "y"), half.Draw(t, "w"), half.Draw(t, "h"))
		if got, err := geom.ParseRect(want.String()); got != want || err != nil {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

func FuzzParseRect(f *testing.F) {
	f.Add("{{1,2},{3.5,-4}}")
	f.Fuzz(func(t *testing.T, text string) {
		r, _ := geom.ParseRect(text)
		if _, err := geom.ParseRect(r.String()); err != nil {
			t.Error(err)
		}
	})
}

func TestAffine(t *testing.T) {
	m := geom.Place(geom.V(10, 20), math.Pi/2, geom.V(2, 3)).Then(geom.Translate(geom.V(1, 0)))
	// With y down, a clockwise quarter turn takes right to down.
	if got := m.Apply(geom.V(1, 1)); got.Sub(geom.V(8, 22)).Len() > 1e-9 {
		t.Errorf("got %v", got)
	}
	if inverse, ok := m.Invert(); !ok || inverse.Apply(geom.V(8, 22)).Sub(geom.V(1, 1)).Len() > 1e-9 {
		t.Errorf("the inverse is %v", inverse)
	}
	if _, ok := geom.Scale(geom.V(0, 1)).Invert(); ok {
		t.Error("a flat transform has an inverse")
	}
}

func TestTouchingIsNotOverlapping(t *testing.T) {
	r := geom.R(0, 0, 2, 2)
	if r.Overlaps(geom.R(2, 0, 2, 2)) || r.Contains(geom.V(2, 1)) || !r.Overlaps(geom.R(1.5, 1.5, 2, 2)) || !r.Contains(geom.V(0, 0)) {
		t.Error("rectangles are not half-open")
	}
}
