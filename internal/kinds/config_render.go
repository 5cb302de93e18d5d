package kinds

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/copra-kit/copra/asset"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/picture"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/scene"
)

const objectSide = 1200 // the longer side of a picture at most, unless the caller says otherwise

// Render draws the object of the section that opts names.
func (c *Config) Render(opts RenderOptions) ([]picture.Picture, error) {
	f := c.file
	if opts.Name == "" {
		return nil, diag.Errorf(f.Pos(), "no-object", "a config is drawn one section at a time; name it with --object")
	}
	if opts.Time > maxEffectTime {
		return nil, diag.Errorf(f.Pos(), "too-large", "an object is drawn for %d seconds at most", maxEffectTime)
	}
	p := picture.Picture{}
	steps := []int{int(math.Round(cmp.Or(opts.Time, 0.5) * 60))}
	if opts.Motion == Moving {
		delay := 1 / min(cmp.Or(opts.FPS, 20), 60)
		p.Delays, steps = slices.Repeat([]float64{delay}, max(int(math.Round(cmp.Or(opts.Time, 2)/delay)), 1)), nil
		for i := range p.Delays {
			steps = append(steps, int(math.Round(float64(i)*delay*60)))
		}
	}
	// The same seed plays the same scene twice: once to frame it, and once to draw it.
	var area geom.Rect
	most := 0
	err := c.play(opts, steps, render.Camera{}, func(s *scene.Scene, list *render.List) {
		area, most = area.Union(list.Bounds()), max(most, s.Len())
	})
	if err != nil {
		return nil, err
	}
	if area.Empty() || math.IsInf(area.W+area.H, 0) {
		return nil, diag.Errorf(c.Section(opts.Name).Pos(), "empty", "%s shows nothing at that time", opts.Name)
	}
	camera := objectCamera(area.Grow(8), opts)
	if camera.Size.X*camera.Size.Y*float64(len(steps)) > maxEffectPixels {
		return nil, diag.Errorf(f.Pos(), "too-large", "%s of %.0f×%.0f pixels would be too much; lower the size, scale or time",
			human.Count(len(steps), "frame"), camera.Size.X, camera.Size.Y)
	}
	p.Caption = opts.Name + ", " + human.Count(most, "object")
	p.Frames = film(camera.Size, opts.Background, func(see func(*render.List)) {
		err = c.play(opts, steps, camera, func(_ *scene.Scene, list *render.List) { see(list) })
	})
	return []picture.Picture{p}, err
}

// play shows the object at each of some sixtieths of a second.
func (c *Config) play(opts RenderOptions, steps []int, camera render.Camera, see func(*scene.Scene, *render.List)) error {
	f := c.file
	s := scene.New(f.FS, c.Config, &scene.Options{Seed: opts.Seed, Key: f.Key, Assets: asset.Options{SearchPaths: f.SearchPaths}, MaxObjects: 100_000})
	defer s.Close()
	_ = s.TakeProblems() // the config's own, which are known
	if _, err := s.Create(opts.Name); err != nil {
		return err
	}
	var list render.List
	done := 0
	for _, step := range steps {
		for ; done < step; done++ {
			s.Step(1.0 / 60)
		}
		list.Reset()
		s.Draw(&list, camera)
		see(s, &list)
	}
	c.drawing = s.TakeProblems()
	return nil
}

func objectCamera(area geom.Rect, opts RenderOptions) render.Camera {
	area.X, area.Y = math.Floor(area.X), math.Floor(area.Y) // so that texels fall on pixels
	area.W, area.H = math.Ceil(area.W), math.Ceil(area.H)
	if opts.Size == (image.Point{}) {
		opts.Scale = cmp.Or(opts.Scale, min(objectSide/max(area.W, area.H), 1))
	}
	return effectCamera(area, 0, opts)
}
