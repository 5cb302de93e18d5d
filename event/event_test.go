package event_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/copra-kit/copra/event"
)

type rig struct {
	event.Topic[int]
	calls []string
}

// on adds a handler that logs its name and then acts.
func (r *rig) on(name string, act func(event.ID)) *event.Handler {
	return r.Add(func(id event.ID, _ int) bool {
		r.calls = append(r.calls, fmt.Sprint(name, id))
		if act != nil {
			act(id)
		}
		return name != "F"
	})
}

func (r *rig) addsYOnce() {
	added := false
	r.on("X", func(event.ID) {
		if !added {
			added = true
			r.on("Y", nil)
		}
	})
}

// All but the "added" rows were observed in the engine.
func TestSends(t *testing.T) {
	for name, test := range map[string]struct {
		setUp func(*rig)
		sends []event.ID
		want  string
	}{
		"no handlers": {func(*rig) {}, []event.ID{0}, "true"},
		"order":       {func(r *rig) { r.on("A", nil); r.on("B", nil); r.on("A", nil) }, []event.ID{0}, "A0 B0 A0 true"},
		"veto":        {func(r *rig) { r.on("A", nil); r.on("F", nil); r.on("B", nil) }, []event.ID{0}, "A0 F0 false"},
		"remove another": {func(r *rig) {
			var b *event.Handler
			r.on("R", func(event.ID) { b.Remove() })
			b = r.on("B", nil)
			r.on("C", nil)
		}, []event.ID{0, 0}, "R0 C0 true R0 C0 true"},
		"remove itself": {func(r *rig) {
			var o *event.Handler
			o = r.on("O", func(event.ID) { o.Remove() })
			r.on("B", nil)
		}, []event.ID{0, 0}, "O0 B0 true B0 true"},
		"nest": {func(r *rig) {
			r.on("N", func(id event.ID) {
				if id == 0 {
					r.Send(1, 0)
				}
			})
			r.on("B", nil)
		}, []event.ID{0}, "N0 N1 B1 B0 true"},
		"mask":         {func(r *rig) { r.on("A", nil).Only(2); r.on("B", nil) }, []event.ID{1, 2}, "B1 true A2 B2 true"},
		"changed mask": {func(r *rig) { r.on("A", nil).ChangeMask(event.MaskOf(31), event.MaskOf(1, 31)) }, []event.ID{1, 31}, "true A31 true"},
		"added alone":  {(*rig).addsYOnce, []event.ID{0, 0}, "X0 true X0 Y0 true"},
		"added":        {func(r *rig) { r.addsYOnce(); r.on("B", nil) }, []event.ID{0, 0}, "X0 B0 true X0 B0 Y0 true"},
	} {
		var r rig
		test.setUp(&r)
		for _, id := range test.sends {
			passed := r.Send(id, 0)
			r.calls = append(r.calls, fmt.Sprint(passed))
		}
		if got := strings.Join(r.calls, " "); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestSendDoesNotAllocate(t *testing.T) {
	var topic event.Topic[[8]float64]
	topic.Add(func(event.ID, [8]float64) bool { return true })
	if n := testing.AllocsPerRun(100, func() { topic.Send(3, [8]float64{}) }); n != 0 {
		t.Errorf("a send allocates %v times", n)
	}
}

func Example() {
	var damage event.Topic[int]
	damage.Add(func(_ event.ID, points int) bool { return points > 2 }) // armour
	damage.Add(func(_ event.ID, points int) bool {
		fmt.Println("ouch:", points)
		return true
	})
	fmt.Println(damage.Send(0, 1))
	fmt.Println(damage.Send(0, 5))
	// Output:
	// false
	// ouch: 5
	// true
}
