// Particle measures a frame of simulation and quads against a plain Go loop.
// Built with -tags purego it measures the portable kernels; it runs that build too.
package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/copra-kit/copra/bench/internal/measure"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/render"
)

const dt = 1.0 / 60

func main() {
	info, _ := debug.ReadBuildInfo()
	portable := !cpu.X86.HasAVX2 || strings.Contains(info.String(), "purego")
	measure.Main(func(r *measure.Report) {
		for _, mode := range []particle.Mode{particle.GravityMode, particle.RadiusMode} {
			if portable {
				race(r, "portable", mode, 1, 10_000, 1.6)
				race(r, "portable", mode, 1, 100_000, 1.6)
				continue
			}
			race(r, "AVX2", mode, 1, 10_000, 6)
			race(r, "AVX2", mode, 1, 100_000, 4)
			race(r, "AVX2", mode, 1000, 100, 3)
		}
		if !portable {
			r.Part("portable", func() {
				cmd := exec.Command("go", append([]string{"run", "-tags", "purego", "."}, os.Args[1:]...)...)
				cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
				measure.Check(cmd.Run())
			})
		}
	})
}

// everything is an effect with every variance on.
func everything(mode particle.Mode, count int) *particle.Def {
	about := func(value, variance float64) particle.Range { return particle.Range{Value: value, Variance: variance} }
	half := about(0.5, 0.4)
	grey := particle.Color{R: half, G: half, B: half, A: half}
	return &particle.Def{
		MaxParticles: count, Duration: particle.Forever, Mode: mode, YFlip: 1, Life: about(2, 0.5), Angle: about(90, 180),
		SpawnBox: geom.V(20, 10), Speed: about(100, 30), Gravity: geom.V(5, -40), RadialAccel: about(10, 5), TangentialAccel: about(20, 5),
		StartRadius: about(100, 20), EndRadius: about(20, 10), Orbit: about(90, 45), StartSize: about(30, 10), EndSize: about(10, 5),
		StartRotation: about(0, 90), EndRotation: about(180, 90), StartColor: grey, EndColor: grey,
		Blend: render.Blend{Src: render.One, Dst: render.OneMinusSrcAlpha},
	}
}

func race(r *measure.Report, kernels string, mode particle.Mode, emitters, count int, target float64) {
	def := everything(mode, count)
	var ours []*particle.Emitter
	var plain []*plainEmitter
	for i := range emitters {
		ours, plain = append(ours, particle.NewEmitter(def, uint64(i))), append(plain, newPlain(def, uint64(i)))
	}
	var ourList, plainList render.List
	ourFrame := func() {
		ourList.Reset()
		for _, e := range ours {
			e.Step(dt)
			e.Draw(&ourList, render.Camera{})
		}
	}
	plainFrame := func() {
		plainList.Reset()
		for _, e := range plain {
			e.step(dt)
			e.draw(&plainList)
		}
	}
	for range 200 { // into the steady state
		ourFrame()
		plainFrame()
	}
	measure.Agree("the quads' number, spread and colour", true, alike(&ourList, &plainList))
	measure.Agree("allocations a frame", testing.AllocsPerRun(10, ourFrame), 0)
	times := measure.Race(ourFrame, plainFrame)
	r.Faster(fmt.Sprintf("%s, %s mode, %d × %d, against a plain loop", kernels, mode, emitters, count), times[0], times[1], target)
}

// alike compares statistics, since the two draw different random numbers.
func alike(a, b *render.List) bool {
	sums := func(list *render.List) (s [3]float64) {
		for _, v := range list.Vertices {
			s[0], s[1], s[2] = s[0]+1, s[1]+math.Hypot(float64(v.X), float64(v.Y)), s[2]+float64(v.R)
		}
		return s
	}
	x, y := sums(a), sums(b)
	return math.Abs(x[0]/y[0]-1) < 0.04 && math.Abs(x[1]/y[1]-1) < 0.04 && math.Abs(x[2]/y[2]-1) < 0.04
}
