package scene_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"testing"
	"testing/fstest"
	"time"

	"github.com/copra-kit/copra/event"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
	"github.com/copra-kit/copra/scene"
)

var (
	red   = color.RGBA{255, 0, 0, 255}
	green = color.RGBA{0, 255, 0, 255}
	blue  = color.RGBA{0, 0, 255, 255}
	white = color.RGBA{255, 255, 255, 255}
	black = color.RGBA{0, 0, 0, 255}
)

// stripes returns a PNG of squares side by side.
func stripes(side int, colors ...color.RGBA) string {
	img := image.NewRGBA(image.Rect(0, 0, side*len(colors), side))
	for i, c := range colors {
		draw.Draw(img, image.Rect(i*side, 0, (i+1)*side, side), image.NewUniform(c), image.Point{}, draw.Src)
	}
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		panic(err)
	}
	return out.String()
}

const sheet = `{"frames": {
	"run_1.png": {"frame": {"x": 0, "y": 0, "w": 10, "h": 10}},
	"run_2.png": {"frame": {"x": 10, "y": 0, "w": 10, "h": 10}}}, "meta": {"image": "art.png"}}`

const animations = `{animations = {jump = {delayPerUnit = 0.1; loops = 1; frames = (
	{spriteframe = "run_1.png"; delayUnits = 1;},
	{spriteframe = "run_2.png"; delayUnits = 1; notification = {event = land;};});};};
	properties = {format = 2; spritesheets = ("sheet.json");};}`

func effect(particles int) string {
	return fmt.Sprintf(`{maxParticles = %d; duration = 1; particleLifespan = 1; startParticleSize = 4; finishParticleSize = 4;
		startColorAlpha = 1; finishColorAlpha = 1; blendFuncSource = 770; blendFuncDestination = 1; emitterType = 0;}`, particles)
}

// stage is a scene over files in memory.
type stage struct {
	testing.TB
	*scene.Scene
	files fstest.MapFS
	saves int64
}

func newStage(t testing.TB, config string, opts *scene.Options) *stage {
	t.Helper()
	s := &stage{TB: t, files: fstest.MapFS{}}
	for name, text := range map[string]string{
		"game.ini": config, "art.png": stripes(10, red, green), "sheet.json": sheet, "moves.plist": animations, "fire.plist": effect(10),
	} {
		s.write(name, text)
	}
	var err error
	if s.Scene, err = scene.Load(s.files, "data/game.ini", opts); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func (s *stage) write(name, text string) {
	s.saves++
	s.files["data/"+name] = &fstest.MapFile{Data: []byte(text), ModTime: time.Unix(s.saves, 0)}
}

func (s *stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *stage) create(name string) *scene.Object {
	s.Helper()
	o, err := s.Create(name)
	s.must(err)
	return o
}

// run steps in hundredths of a second.
func (s *stage) run(seconds float64) {
	for range int(math.Round(seconds * 100)) {
		s.Step(0.01)
	}
}

func (s *stage) all(name string) (found []*scene.Object) {
	for o := range s.Objects() {
		if o.Name() == name {
			found = append(found, o)
		}
	}
	return found
}

// log records events as text, until the test reads and empties it.
func (s *stage) log() func() string {
	var text string
	s.Events.Add(func(id event.ID, e scene.Event) bool {
		text += [...]string{"created", "deleted", "notified", "ended", "touched", "parted", "reloaded"}[id]
		for _, o := range []*scene.Object{e.Object, e.Other} {
			if o != nil {
				text += " " + o.Name()
			}
		}
		if e.Asleep {
			text += " asleep"
		}
		text += "; "
		return true
	})
	return func() (so string) {
		so, text = text, ""
		return so
	}
}

func (s *stage) list() *render.List {
	var list render.List
	s.Draw(&list, render.Camera{})
	return &list
}

// shows checks pixels of a list drawn on black, given as x, y and colour in turn.
func shows(t testing.TB, list *render.List, want ...any) {
	t.Helper()
	img := image.NewRGBA(image.Rect(0, 0, 100, 100))
	draw.Draw(img, img.Rect, image.NewUniform(black), image.Point{}, draw.Src)
	soft.Draw(img, list)
	for ; len(want) > 0; want = want[3:] {
		if got := img.RGBAAt(want[0].(int), want[1].(int)); got != want[2] {
			t.Errorf("the pixel at %v, %v is %v, not %v", want[0], want[1], got, want[2])
		}
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, not %v", what, got, want)
	}
}

func near(t testing.TB, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-3) {
		t.Errorf("%s is %v, not %v", what, got, want)
	}
}

func nearVec(t testing.TB, what string, got geom.Vec, x, y float64) {
	t.Helper()
	near(t, what+" x", got.X, x)
	near(t, what+" y", got.Y, y)
}

// stands checks a world pose, with its rotation in degrees.
func stands(t testing.TB, o *scene.Object, x, y, z, degrees, scaleX, scaleY float64) {
	t.Helper()
	p := o.WorldPose()
	nearVec(t, o.Name()+"'s position", p.Position, x, y)
	near(t, o.Name()+"'s z", p.Z, z)
	near(t, o.Name()+"'s rotation", p.Rotation*180/math.Pi, degrees)
	nearVec(t, o.Name()+"'s scale", p.Scale, scaleX, scaleY)
}
