package particle

import (
	"encoding/json"
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

// trace is a run of cocos2d-x 4.0 itself, recorded step by step with y up.
type trace struct {
	Emitter string
	Run     struct {
		PositionType                 string
		TexturePremultiplied         bool
		NodeVelocity, ParentVelocity [2]float64
		Scale, Rotation              float64
		StopBefore, ResetBefore      int
		FirstSeed                    uint32
	}
	Blend     [2]render.Factor
	Counts    []int
	Snapshots []snapshot
}

type snapshot struct {
	Step      int
	Active    bool
	Particles []struct {
		TTL, X, Y, Size, Rotation float64
		Color, RGBA8              [4]float64
		Quad                      [8]float64
	}
}

func readJSON[T any](t *testing.T, name string) (v T) {
	t.Helper()
	if err := json.Unmarshal(must(os.ReadFile(name)), &v); err != nil {
		t.Fatal(err)
	}
	return v
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// engineDice returns what the engine's generator gives particle i of a batch:
// it draws one quantity for the whole batch before the next.
func engineDice(r *recipe, seed uint32, i, batch int) (d dice) {
	var rows [][]int
	add := func(draws ...int) {
		for _, draw := range draws {
			if (draw != drawEndSize || !r.keepSize) && (draw != drawMotion+1 || !r.radiusMode || !r.keepRadius) {
				rows = append(rows, []int{draw})
			}
		}
	}
	for draw := range drawAngle {
		add(draw)
	}
	if r.radiusMode {
		add(drawMotion, drawAngle, drawMotion+2, drawMotion+1)
	} else {
		add(drawMotion+1, drawMotion+2)
		rows = append(rows, []int{drawAngle, drawMotion})
	}
	for _, row := range rows {
		for particle := range batch {
			for _, draw := range row {
				if seed = seed*134775813 + 1; particle == i {
					d[draw] = float32(seed%32768)/16384 - 1
				}
			}
		}
	}
	return d
}

func TestTracesOfTheEngine(t *testing.T) {
	names := must(filepath.Glob("testdata/expected/*.json"))
	if len(names) != 22 {
		t.Fatalf("found %d traces, want 22", len(names))
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) { replay(t, readJSON[trace](t, name)) })
	}
}

func replay(t *testing.T, tr trace) {
	def, run := must(Load(os.DirFS("testdata"), tr.Emitter, nil)), tr.Run
	def.Texture = render.NewTexture(image.NewNRGBA(image.Rect(0, 0, 1, 1)))
	if run.TexturePremultiplied {
		def.Texture = render.NewTexture(image.NewRGBA(image.Rect(0, 0, 1, 1)))
	}
	e, seed := NewEmitter(def, 1), run.FirstSeed
	e.SetPositionType(map[string]PositionType{"free": Free, "relative": Relative, "grouped": Grouped}[run.PositionType])
	if seed != 0 {
		e.loadedDice = func(i, batch int) dice { return engineDice(&e.recipe, seed, i, batch) }
	}
	for i, count := range tr.Counts {
		step := i + 1
		moved := func(v [2]float64) geom.Vec { return geom.V(v[0], -v[1]).Scale(float64(step)) }
		start := geom.V(def.EditorPosition.X, -def.EditorPosition.Y)
		local := geom.Place(start.Add(moved(run.NodeVelocity)), run.Rotation*math.Pi/180, geom.V(run.Scale, run.Scale))
		parent := geom.Translate(moved(run.ParentVelocity))
		e.SetTransform(local, parent)
		if step == run.StopBefore {
			e.Stop()
		}
		if step == run.ResetBefore {
			e.Reset()
		}
		emitting := e.Active()
		if e.Step(1.0 / 60); emitting {
			seed++
		}
		if e.Len() != count {
			t.Fatalf("step %d: %d particles, want %d", step, e.Len(), count)
		}
		for _, want := range tr.Snapshots {
			if want.Step == step {
				toNode, _ := local.Then(parent).Invert()
				compareSnapshot(t, e, toNode, want, render.Blend{Src: tr.Blend[0], Dst: tr.Blend[1]})
			}
		}
	}
}

func compareSnapshot(t *testing.T, e *Emitter, toNode geom.Affine, s snapshot, blend render.Blend) {
	var list render.List
	e.Draw(&list, render.Camera{})
	if e.Active() != s.Active || len(list.Vertices) != 4*len(s.Particles) || e.Len() > 0 && list.Batches[0].Blend != blend {
		t.Fatalf("step %d: active %v with batches %v, want %v, %d quads and %v", s.Step, e.Active(), list.Batches, s.Active, len(s.Particles), blend)
	}
	slot := 0
	near := func(what string, tolerance float64, want []float64, got ...float64) {
		for i := range got {
			if !(math.Abs(got[i]-want[i]) <= tolerance) {
				t.Fatalf("step %d, slot %d: %s is %v, want %v", s.Step, slot, what, got, want)
			}
		}
	}
	for p := range e.Particles() {
		want := s.Particles[slot]
		near("state", 0.01, []float64{want.X, want.Y, want.Size, want.Rotation}, p.Offset.X, -p.Offset.Y, p.Size, p.Rotation*180/math.Pi)
		near("colour and life", 0.0001, append(want.Color[:], want.TTL), p.R, p.G, p.B, p.A, p.Life)
		for k, v := range list.Vertices[4*slot:][:4] {
			corner := toNode.Apply(geom.V(float64(v.X), float64(v.Y)))
			near("a corner", 0.01, want.Quad[2*k:], corner.X, -corner.Y)
			near("a vertex colour", 1, want.RGBA8[:], float64(v.R), float64(v.G), float64(v.B), float64(v.A))
		}
		slot++
	}
}
