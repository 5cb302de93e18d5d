package kinds

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/picture"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
)

const (
	effectSide      = 400     // the longer side of a picture, unless the caller says otherwise
	maxEffectTime   = 600     // seconds
	maxEffectPixels = 1 << 28 // in all frames together
	effectFill      = 1 << 28 // the pixels of all quads together, past which the picture shrinks
)

// effectShot is what to film of an effect: its moments, in sixtieths of a second.
type effectShot struct {
	def   *particle.Def
	seed  uint64
	steps []int
}

// planEffect films an endless effect once it has filled up, and any other from start to end.
func planEffect(def *particle.Def, opts RenderOptions) (shot effectShot, delay float64) {
	shot = effectShot{def: def, seed: opts.Seed}
	life := def.Life.Value + math.Abs(def.Life.Variance)
	start, length := min(life, 60), cmp.Or(opts.Time, 2)
	if def.Duration != particle.Forever {
		start, length = 0, cmp.Or(opts.Time, min(max(def.Duration, 0)+life+0.1, 6))
	}
	step := func(t float64) int { return max(int(math.Round(t*60)), 1) }
	if opts.Motion == Still {
		moment := max(start, 0.5)
		if def.Duration != particle.Forever {
			moment = min(max(def.Duration*0.9, life*0.3), 60)
		}
		shot.steps = []int{step(cmp.Or(opts.Time, moment))}
		return shot, 0
	}
	delay = 1 / min(cmp.Or(opts.FPS, 20), 60)
	for i := range max(int(math.Round(length/delay)), 1) {
		shot.steps = append(shot.steps, step(start+float64(i+1)*delay))
	}
	return shot, delay
}

func (s effectShot) each(camera render.Camera, see func(*render.List)) {
	e, done := particle.NewEmitter(s.def, s.seed), 0
	var list render.List
	for _, step := range s.steps {
		for ; done < step; done++ {
			e.Step(1.0 / 60)
		}
		list.Reset()
		e.Draw(&list, camera)
		see(&list)
	}
}

// bounds frames the visible particles, but for the few strays that would make the rest tiny.
// It also estimates the area that all the frames' quads cover.
func (s effectShot) bounds() (view geom.Rect, fill float64) {
	var xs, ys, sizes []float64
	s.each(render.Camera{}, func(list *render.List) {
		// An odd stride visits all four corners.
		for i, stride := 0, len(list.Vertices)*len(s.steps)/200_000|1; i < len(list.Vertices); i += stride {
			v, next := list.Vertices[i], list.Vertices[i^1]
			size := math.Hypot(float64(next.X-v.X), float64(next.Y-v.Y))
			if !(math.Abs(float64(v.X))+math.Abs(float64(v.Y))+size < 1e9) {
				continue
			}
			if fill += size * size * float64(stride) / 4; v.A > 4 {
				xs, ys, sizes = append(xs, float64(v.X)), append(ys, float64(v.Y)), append(sizes, size)
			}
		}
	})
	if len(xs) == 0 {
		return geom.R(-32, -32, 64, 64), fill
	}
	slices.Sort(sizes)
	reach := max(512, 50*sizes[len(sizes)/2]) // any wider, and particles would be specks
	var r geom.Rect
	r.X, r.W = effectSpan(xs, reach)
	r.Y, r.H = effectSpan(ys, reach)
	return r.Grow(4 + 0.04*max(r.W, r.H)), fill
}

// effectSpan returns the stretch of at most reach that holds the most values, leaving out the extremes.
func effectSpan(values []float64, reach float64) (start, length float64) {
	slices.Sort(values)
	values = values[len(values)/400 : len(values)-len(values)/400]
	low, most := 0, -1
	for high, v := range values {
		for low < high && v-values[low] > reach {
			low++
		}
		if high-low > most {
			most, start, length = high-low, values[low], v-values[low]
		}
	}
	return start, length
}

func effectCamera(view geom.Rect, fill float64, opts RenderOptions) render.Camera {
	size := geom.V(float64(opts.Size.X), float64(opts.Size.Y))
	if opts.Size != (image.Point{}) {
		return render.Camera{Center: view.Center(), Size: size, Zoom: cmp.Or(opts.Scale, min(size.X/view.W, size.Y/view.H))}
	}
	zoom := cmp.Or(opts.Scale, min(effectSide/max(view.W, view.H), 2, math.Sqrt(effectFill/fill)))
	return render.Camera{Center: view.Center(), Size: geom.V(max(math.Ceil(view.W*zoom), 32), max(math.Ceil(view.H*zoom), 32)), Zoom: zoom}
}

func (s effectShot) film(camera render.Camera, background color.Color) []image.Image {
	return film(camera.Size, background, func(see func(*render.List)) { s.each(camera, see) })
}

// film draws each list that play shows it, as a screen would.
func film(size geom.Vec, background color.Color, play func(see func(*render.List))) (frames []image.Image) {
	if background == nil {
		background = picture.Paper
	}
	_, _, _, alpha := background.RGBA()
	var painters errgroup.Group
	painters.SetLimit(runtime.GOMAXPROCS(0))
	play(func(reused *render.List) {
		list := render.List{Vertices: slices.Clone(reused.Vertices), Batches: slices.Clone(reused.Batches)}
		img := picture.Canvas(image.Pt(int(size.X), int(size.Y)), background)
		frames = append(frames, img)
		painters.Go(func() error {
			soft.Draw(img, &list)
			// A screen ignores the alpha that blending leaves, and a file cannot hold light above its alpha.
			for p := img.Pix; len(p) >= 4; p = p[4:] {
				p[3] = max(p[0], p[1], p[2], p[3], byte(alpha>>8))
			}
			return nil
		})
	})
	_ = painters.Wait() // none fails
	return frames
}

func (a *effectAsset) Render(opts RenderOptions) ([]picture.Picture, error) {
	if opts.Time > maxEffectTime {
		return nil, diag.Errorf(a.file.Pos(), "too-large", "an effect is drawn for %d seconds at most", maxEffectTime)
	}
	if err := a.def.LoadTexture(a.file.FS); err != nil {
		return nil, err
	}
	def := *a.def
	if opts.Mirror {
		def.Mirror()
	}
	shot, delay := planEffect(&def, opts)
	view, fill := shot.bounds()
	camera := effectCamera(view, fill, opts)
	if camera.Size.X*camera.Size.Y*float64(len(shot.steps)) > maxEffectPixels {
		return nil, diag.Errorf(a.file.Pos(), "too-large", "%d frames of %.0f×%.0f pixels are too many; lower the size, scale or time",
			len(shot.steps), camera.Size.X, camera.Size.Y)
	}
	p := picture.Picture{Caption: human.Count(a.def.MaxParticles, "particle") + ", " + a.def.Mode.String() + " mode", Frames: shot.film(camera, opts.Background)}
	if opts.Motion != Still {
		p.Delays = slices.Repeat([]float64{delay}, len(p.Frames))
	}
	return []picture.Picture{p}, nil
}

// effectsSideBySide draws two effects with one seed and one camera.
func effectsSideBySide(before, after *particle.Def) image.Image {
	opts := RenderOptions{Motion: Still, Seed: 1}
	left, _ := planEffect(before, opts)
	right, _ := planEffect(after, opts)
	leftView, leftFill := left.bounds()
	rightView, rightFill := right.bounds()
	camera := effectCamera(leftView.Union(rightView), leftFill+rightFill, opts)
	half := image.Rect(0, 0, int(camera.Size.X), int(camera.Size.Y))
	both := image.NewRGBA(image.Rect(0, 0, 2*half.Dx(), half.Dy()))
	for i, shot := range []effectShot{left, right} {
		draw.Draw(both, half.Add(image.Pt(i*half.Dx(), 0)), shot.film(camera, nil)[0], image.Point{}, draw.Src)
	}
	return both
}

// EffectBounds returns what a moving picture of an effect shows, around an emitter at the origin.
func EffectBounds(def *particle.Def) geom.Rect {
	shot, _ := planEffect(def, RenderOptions{FPS: 10})
	view, _ := shot.bounds()
	return view
}
