package particle

import (
	"math"
	"slices"
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

func lively(mode Mode, count int) *Def {
	d := must(Preset("fireworks"))
	d.Mode, d.MaxParticles, d.Life, d.YFlip, d.EndSize = mode, count, Range{0.3, 0.3}, -1, Range{2, 9}
	d.StartRotation, d.EndRotation, d.RadialAccel, d.TangentialAccel = Range{0, 900}, Range{0, 900}, Range{0, 99}, Range{0, 99}
	d.StartRadius, d.EndRadius, d.Orbit = Range{50, 40}, Range{0, 30}, Range{0, 700}
	return d
}

func TestKernelsAgreeBitForBitAtEveryLength(t *testing.T) {
	for mode, portable := range []func([]block, []byte, *moveParams){moveGravityPortable, moveRadiusPortable} {
		for count := 1; count <= 70; count++ {
			e := NewEmitter(lively(Mode(mode), count), uint64(count))
			// The portable kernel has short cuts for nodes that are not turned, and for even scales.
			turn, scale := []float64{0.7, 0}[count%2], []geom.Vec{{X: 2, Y: -3}, {X: 1.5, Y: 1.5}}[count/2%2]
			e.SetTransform(geom.Place(geom.V(3, 4), turn, scale), geom.Identity())
			e.Tint = render.RGBA(3, 1, -1, 1) // so that colours are clamped
			e.Burst(count / 2)
			e.SetPosition(geom.V(-20, 9))
			e.Burst(count)
			twin, dead := slices.Clone(e.pool.live()), make([]byte, len(e.pool.dead))
			e.move.dt = 0.05
			for range 5 {
				e.advance()
				portable(twin, dead, &e.move)
			}
			if !slices.Equal(twin, e.pool.live()) || !slices.Equal(dead, e.pool.dead) {
				t.Fatalf("mode %d, %d particles: the moves differ", mode, count)
			}
			params := quadParams{u: e.look.u, v: e.look.v, byAlpha: 1}
			params.setTint(e.Tint, e.look.blend)
			e.project(&params, geom.Identity())
			want := make([]render.Vertex, 4*lanes*len(twin))
			fillPortable(want, twin, &params)
			list := render.List{Vertices: make([]render.Vertex, 0, 4*count+40)}
			e.Draw(&list, render.Camera{})
			if !slices.Equal(list.Vertices, want[:4*count]) || !slices.Equal(list.Vertices[4*count:][:40], make([]render.Vertex, 40)) {
				t.Fatalf("mode %d, %d particles: the quads differ, or overrun", mode, count)
			}
		}
	}
}

func TestSincos(t *testing.T) {
	for degrees := float32(-1000); degrees < 1000; degrees += 0.37 {
		var sin, cos column
		sincosScaled(&sin, &cos, &column{degrees}, &column{1}, halfTurnsPerDegree)
		if s, c := math.Sincos(float64(degrees) * math.Pi / 180); math.Hypot(s-float64(sin[0]), c-float64(cos[0])) > 4e-6 {
			t.Fatalf("%v degrees: got %v, %v, want %v, %v", degrees, sin[0], cos[0], s, c)
		}
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	e, list := NewEmitter(lively(GravityMode, 99), 1), render.List{Vertices: make([]render.Vertex, 400)}
	if n := testing.AllocsPerRun(100, func() { list.Reset(); e.Step(0.02); e.Draw(&list, render.Camera{}) }); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestControls(t *testing.T) {
	def := lively(GravityMode, 50)
	e := NewEmitter(def, 7)
	e.Prewarm(0.5)
	first := slices.Collect(e.Particles())
	e.Restart(7)
	e.Prewarm(0.5)
	if len(first) == 0 || !slices.Equal(first, slices.Collect(e.Particles())) {
		t.Error("the same seed gave other particles")
	}
	e.SetPaused(true)
	if e.Prewarm(1); e.Len() != 0 || e.Done() {
		t.Error("a paused emitter must empty but stay active")
	}
	if e.Stop(); !e.Done() || e.Burst(80) != 50 {
		t.Error("a stopped emitter must be done, and burst up to its capacity")
	}
	if e.SetDef(lively(GravityMode, 20)); e.Len() != 20 {
		t.Errorf("%d particles survive a smaller Def, want 20", e.Len())
	}
}

func TestCreatorObeysItsRateAndRemovesOnlyTheDead(t *testing.T) {
	def := lively(GravityMode, 1000)
	def.Dialect, def.EmissionRate, def.Life = Creator, 30, Range{5, 4}
	e := NewEmitter(def, 1)
	if e.Prewarm(0.52); e.Len() != 15 {
		t.Errorf("%d particles after half a second at 30 a second", e.Len())
	}
	e.Stop()
	for e.Len() > 0 {
		want := len(slices.DeleteFunc(slices.Collect(e.Particles()), func(p Particle) bool { return p.Life <= 0.25 }))
		if e.Step(0.25); e.Len() != want {
			t.Fatalf("%d particles live on, want %d", e.Len(), want)
		}
	}
}
