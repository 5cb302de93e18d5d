// Scene measures a frame of many animated objects: one Step, and one Draw of them all.
package main

import (
	"fmt"
	"io/fs"
	"math"
	"runtime"
	"testing"

	"github.com/copra-kit/copra/bench/internal/measure"
	"github.com/copra-kit/copra/examples/island/assets"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/scene"
)

// Walkers move, turn their frames over and send notifications, each at its own moment.
const config = `
[Walker]
AnimationFile = animations/hero.plist
Animation     = walk_down # walk_up # walk_side
Position      = (0, 0) ~ (%[1]g, %[1]g)
Speed         = (-40, -40) ~ (40, 40)
Age           = 0 ~ 1

[Sorted@Walker]
YSort = true`

// crowd returns a frame of so many objects, all in view.
func crowd(files fs.FS, section string, count int) func() {
	side := 40 * math.Sqrt(float64(count))
	cfg := measure.Must(orxconf.Parse("crowd.ini", fmt.Appendf(nil, config, side), nil))
	s := scene.New(files, cfg, nil)
	for range count {
		measure.Must(s.Create(section))
	}
	camera := render.Camera{Size: geom.V(1920, 1080), Zoom: 0.001}
	var list render.List
	frame := func() {
		s.Step(1.0 / 60)
		list.Reset()
		s.Draw(&list, camera)
	}
	frame()
	measure.Agree("quads drawn", len(list.Vertices)/4, count)
	return frame
}

func main() {
	measure.Main(func(r *measure.Report) {
		for _, c := range [][2]string{{"Walker", "in order of creation"}, {"Sorted", "sorted by y"}} {
			r.Part(c[0], func() {
				small, large := crowd(assets.FS, c[0], 10_000), crowd(assets.FS, c[0], 100_000)
				runtime.GC()
				allocations := testing.AllocsPerRun(20, small)
				r.Row("allocations a frame, 10,000 "+c[1], fmt.Sprint(allocations), "", "", "0", allocations == 0)
				times := measure.Race(large, small)
				measure.AtMost(r, "a frame of 100,000 against 10,000, "+c[1], times[0], times[1], measure.Duration, 15)
			})
		}
	})
}
