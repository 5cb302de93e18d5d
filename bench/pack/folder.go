package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing/fstest"
	"time"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/bench/internal/measure"
	"github.com/copra-kit/copra/pack"
)

// folder is one of the corpus's sprite folders, packed by whole programs.
type folder struct{ name, scratch string }

// outcome is what a packer left in its output folder.
type outcome struct {
	time                time.Duration
	area, bytes, frames int
}

func run(command ...string) {
	if text, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
		measure.Check(fmt.Errorf("%v: %w\n%s", command, err, text))
	}
}

func (f folder) out() string { return filepath.Join(f.scratch, "out") }

func (f folder) packWith(command ...string) (o outcome) {
	measure.Check(os.RemoveAll(f.out()))
	measure.Check(os.Mkdir(f.out(), 0o777))
	start := time.Now()
	run(command...)
	o.time = time.Since(start)
	for _, name := range measure.Must(filepath.Glob(filepath.Join(f.out(), "*.json"))) {
		sheet := measure.Must(atlas.Load(os.DirFS(f.out()), filepath.Base(name), nil))
		page := sheet.Pages[0]
		o.area, o.frames = o.area+page.Size.X*page.Size.Y, o.frames+len(sheet.Frames)
		o.bytes += int(measure.Must(os.Stat(filepath.Join(f.out(), page.File))).Size())
	}
	return o
}

func (f folder) copra(mode string) outcome {
	program := filepath.Join(f.scratch, "copra.exe")
	if _, err := os.Stat(program); err != nil {
		measure.BuildCopra(program)
	}
	return f.packWith(program, "pack", corpus("sprites", f.name), "-o", filepath.Join(f.out(), "sheet.json"),
		"--padding", "0", "--max-size", "4096", "--pack-mode", mode)
}

func (f folder) againstRecorded(r *measure.Report, recorded []record) {
	best := f.copra("best")
	smaller(r, f.name+", best: area against the best recorded rival", best.area, bestRival(recorded, f.name, "folder", "area"))
	smaller(r, f.name+", best: PNG bytes against the best recorded rival", best.bytes, bestRival(recorded, f.name, "folder", "png_bytes"))
	r.Row(f.name+", best: time (one run)", measure.Duration(best.time), "", "", "", true)
}

func (f folder) race(r *measure.Report) {
	rivals := []string{"free-tex-packer-core", "@assetpack/core"}
	results := make([]outcome, 1+len(rivals))
	samplers := []func() time.Duration{func() time.Duration { results[0] = f.copra("good"); return results[0].time }}
	for i, tool := range rivals {
		samplers = append(samplers, func() time.Duration {
			results[i+1] = f.packWith("node", "rivals.mjs", tool, corpus("sprites", f.name), f.out())
			return results[i+1].time
		})
	}
	times := measure.Medians(samplers...)
	for i, tool := range rivals {
		ours, rival := results[0], results[i+1]
		measure.Agree("the count of frames", ours.frames, rival.frames)
		r.Faster(f.name+", good: time against "+tool, times[0], times[i+1], 2)
		smaller(r, f.name+", good: area against "+tool, ours.area, rival.area)
		smaller(r, f.name+", good: PNG bytes against "+tool, ours.bytes, rival.bytes)
	}
}

// scaling packs 1,000 and 10,000 distinct sprites of the same kind.
func scaling(r *measure.Report) {
	job := func(count int) func() {
		fsys := randomSprites(count)
		return func() {
			measure.Must(pack.Build(context.Background(), fsys, &pack.Project{Inputs: []string{"."}, Data: "out/a.plist", MaxWidth: 8192, MaxHeight: 8192}))
		}
	}
	times := measure.Race(job(10_000), job(1_000))
	measure.AtMost(r, "good: 10,000 sprites against 1,000", times[0], times[1], measure.Duration, 15)
}

func randomSprites(count int) fstest.MapFS {
	random, fsys := rand.New(rand.NewPCG(1, 1)), fstest.MapFS{}
	for i := range count {
		img := image.NewNRGBA(image.Rect(0, 0, 8+random.IntN(64), 8+random.IntN(64)))
		colour := []byte{byte(i), byte(i >> 8), 0, 255}
		for at := 0; at < len(img.Pix); at += 4 {
			colour[2] = byte(at / img.Stride * 4)
			copy(img.Pix[at:], colour)
		}
		var file bytes.Buffer
		measure.Check(png.Encode(&file, img))
		fsys[fmt.Sprint(i, ".png")] = &fstest.MapFile{Data: file.Bytes()}
	}
	return fsys
}
