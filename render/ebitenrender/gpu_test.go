package ebitenrender

import (
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
)

const (
	insideVariable = "COPRA_TEST_DISPLAY"
	tolerance      = 2 // of 255, in any channel
)

// harness runs the tests inside Ebitengine's loop, where pixels can be read.
type harness struct {
	m    *testing.M
	code int
}

func (h *harness) Update() error               { h.code = h.m.Run(); return ebiten.Termination }
func (h *harness) Draw(*ebiten.Image)          {}
func (h *harness) Layout(w, ht int) (int, int) { return w, ht }

func TestMain(m *testing.M) {
	if os.Getenv(insideVariable) == "" {
		os.Exit(m.Run())
	}
	h := &harness{m: m}
	if err := ebiten.RunGame(h); err != nil {
		panic(err)
	}
	os.Exit(h.code)
}

func TestOnADisplay(t *testing.T) {
	if testenv.Race {
		t.Skip("the renderer starts no goroutine, so the detector would judge only Ebitengine and count its own allocations")
	}
	if os.Getenv(insideVariable) == "" {
		cmd := exec.Command(testenv.Program(t, "xvfb-run"), "-a", os.Args[0], "-test.run=TestOnADisplay", "-test.timeout=2m")
		cmd.Env = append(os.Environ(), insideVariable+"=1")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	t.Run("every blend pair", testBlends)
	t.Run("filters", testFilters)
	t.Run("frame", testFrame)
	t.Run("freeing", testFreeing)
	t.Run("allocation", testAllocation)
}

func drawBoth(t *testing.T, r *Renderer, list *render.List, size image.Point, back color.RGBA) (gpu, cpu *image.RGBA) {
	t.Helper()
	gpu, cpu = image.NewRGBA(image.Rectangle{Max: size}), image.NewRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		cpu.SetRGBA(i%size.X, i/size.X, back)
	}
	dst := ebiten.NewImage(size.X, size.Y)
	dst.WritePixels(cpu.Pix)
	r.Draw(dst, list)
	dst.ReadPixels(gpu.Pix)
	soft.Draw(cpu, list)
	for i := range gpu.Pix {
		if math.Abs(float64(gpu.Pix[i])-float64(cpu.Pix[i])) > tolerance {
			t.Fatalf("pixel %d: Ebitengine has %v and soft %v", i/4, gpu.Pix[i&^3:][:4], cpu.Pix[i&^3:][:4])
		}
	}
	return gpu, cpu
}

func testBlends(t *testing.T) {
	texel, vertex, back := [4]float64{200, 120, 40, 150}, [4]float64{250, 200, 100, 180}, [4]float64{30, 90, 160, 210}
	tex := render.NewTexture(&image.NRGBA{Pix: []byte{200, 120, 40, 150}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
	factors := []render.Factor{0, 1, 768, 769, 770, 771, 772, 773, 774, 775}
	var list render.List
	for i := range 100 {
		quad := list.Quads(render.Material{Texture: tex, Blend: render.Blend{Src: factors[i/10], Dst: factors[i%10]}}, 1)
		for k := range quad {
			quad[k] = render.Vertex{X: float32(i + k%2), Y: float32(k / 2), U: 0.5, V: 0.5, R: 250, G: 200, B: 100, A: 180}
		}
	}
	gpu, cpu := drawBoth(t, new(Renderer), &list, image.Pt(100, 1), color.RGBA{30, 90, 160, 210})
	for at := range 400 {
		i, c := at/4, at%4
		s, sa, d, da := texel[c]*vertex[c]/65025, texel[3]*vertex[3]/65025, back[c]/255, back[3]/255
		weights := []float64{0, 1, s, 1 - s, sa, 1 - sa, da, 1 - da, d, 1 - d}
		want := 255 * min(1, s*weights[i/10]+d*weights[i%10])
		if math.Abs(float64(gpu.Pix[at])-want) > tolerance || math.Abs(float64(cpu.Pix[at])-want) > tolerance {
			t.Errorf("%v, channel %d: Ebitengine %d and soft %d, want %.1f", list.Batches[i].Blend, c, gpu.Pix[at], cpu.Pix[at], want)
		}
	}
}

func lopsided() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 4, 2))
	for i := range img.Pix {
		img.Pix[i] = byte(40 + i*37)
	}
	return img
}

func testFilters(t *testing.T) {
	tex := render.NewTexture(lopsided())
	var list render.List
	list.Image(tex, geom.R(0, 0, 4, 2), geom.Place(geom.V(2, 2), 0, geom.V(8, 8)), render.Style{})
	list.Image(tex, geom.R(0, 0, 4, 2), geom.Place(geom.V(60, 4), math.Pi/2, geom.V(6, 6)), render.Style{Filter: render.Nearest})
	list.Fill(geom.R(10, 10, 45, 20), geom.Identity(), render.Style{Tint: render.RGBA(1, 0.5, 0, 0.4), BlendMode: render.Add})
	drawBoth(t, new(Renderer), &list, image.Pt(64, 40), color.RGBA{20, 30, 40, 255})
}

func testFrame(t *testing.T) {
	page := lopsided()
	frame := &atlas.Frame{W: 2, H: 4, Rotation: atlas.Clockwise, SourceW: 5, SourceH: 6, TrimX: 1, TrimY: 2, Texture: render.NewTexture(page)}
	img := new(Renderer).NewImage(frame)
	got, want := img.At(1, 2).(color.RGBA), color.RGBAModel.Convert(page.At(3, 0)).(color.RGBA)
	if img.Bounds().Size() != image.Pt(5, 6) || img.At(0, 0) != (color.RGBA{}) || got.A != want.A || math.Abs(float64(got.R)-float64(want.R)) > tolerance {
		t.Errorf("the image is %v with %v at its trimmed corner, want 5x6 and %v", img.Bounds(), got, want)
	}
}

func testFreeing(t *testing.T) {
	var r Renderer
	kept, released := render.NewTexture(lopsided()), render.NewTexture(lopsided())
	first := r.upload(kept)
	r.upload(released)
	r.upload(render.NewTexture(lopsided()))
	released.Release()
	runtime.GC()
	r.Draw(ebiten.NewImage(1, 1), &render.List{})
	if len(r.images) != 1 || r.upload(kept) != first {
		t.Errorf("%d images are held, want only the one in use", len(r.images))
	}
	runtime.KeepAlive(released)
}

func testAllocation(t *testing.T) {
	var r Renderer
	var list render.List
	for range 20 {
		list.Fill(geom.R(0, 0, 2, 2), geom.Identity(), render.Style{})
	}
	dst := ebiten.NewImage(8, 8)
	if n := testing.AllocsPerRun(200, func() { r.Draw(dst, &list) }); n > 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}
