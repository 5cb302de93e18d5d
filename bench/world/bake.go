package main

import (
	"context"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/copra-kit/copra/bench/internal/measure"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/worldfile"
)

const cell = 10

func bake(r *measure.Report, dir string) {
	folder, label := bigImage(dir)
	fsys := os.DirFS(folder)
	opts := worldfile.Options{Rule: worldfile.Legacy}
	open := func(opts worldfile.Options) *worldfile.Level { return measure.Must(worldfile.Load(fsys, ".", &opts)) }

	level := open(opts)
	land := level.Lands.Items()[0]
	plain := func() [][]world.Land { return plainBake(filepath.Join(folder, land.Sprite), land) }
	for y, row := range plain() {
		for x, want := range row {
			c := level.FromFile(world.Cell{X: land.X/cell + int32(x), Y: land.Y/cell + int32(y)})
			measure.Agree("a cell", measure.Must(level.World.Load(c.Chunk())).At(c.Offset()), want)
		}
	}
	cpu := measure.Medians(cpuOf(func() { open(opts).Close() }), cpuOf(func() { plain() }))
	measure.AtMost(r, "bake "+label+", CPU, against image/png", cpu[0], cpu[1], measure.Duration, 0.6)

	// A start ends with the world open and its first chunk loaded.
	start := func(cache string, wantBaked bool) {
		opts := opts
		opts.Cache = filepath.Join(dir, cache)
		level := measure.Must(worldfile.Open(fsys, ".", &opts))
		measure.Agree("whether it baked", measure.Must(level.Bake(context.Background())).Baked > 0, wantBaked)
		measure.Must(level.World.Load(world.ChunkPos{X: 1, Y: -2}))
		measure.Check(level.Close())
	}
	start("warm.pack", true)
	times := measure.Race(func() { start("warm.pack", false) }, func() {
		start("cold.pack", true)
		measure.Check(os.Remove(filepath.Join(dir, "cold.pack")))
	})
	r.Faster("warm start of "+label+", against a cold one", times[0], times[1], 50)
}

// plainBake is the obvious bake: decode the image and sample it. Row 0 is the lowest.
func plainBake(path string, land worldfile.Land) [][]world.Land {
	file := measure.Must(os.Open(path))
	defer file.Close()
	img := measure.Must(png.Decode(file)).(*image.NRGBA)
	size := land.Size(img.Rect.Size())
	grid := make([][]world.Land, size.Y/cell)
	for y := range grid {
		grid[y] = make([]world.Land, size.X/cell)
		for x := range grid[y] {
			if img.NRGBAAt(x*cell+cell/2, img.Rect.Dy()-1-y*cell-cell/2).A > 0 {
				grid[y][x] = land.Type
			}
		}
	}
	return grid
}

// cpuOf returns a sampler of the processor time, on all cores, that job takes.
func cpuOf(job func()) func() time.Duration {
	const calls = 4
	used := func() time.Duration {
		var usage syscall.Rusage
		measure.Check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return func() time.Duration {
		before := used()
		for range calls {
			job()
		}
		return (used() - before) / calls
	}
}

func bigImage(dir string) (folder, label string) {
	folder = filepath.Join(os.Getenv("COPRA_CORPUS"), "world", "land", "big_image")
	if _, err := os.Stat(folder); err == nil {
		return folder, "big_image"
	}
	const side = 3000
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			dx, dy := float64(x-side/2), float64(y-side/2)
			if depth := 1200 + 200*math.Sin(7*math.Atan2(dy, dx)) - math.Hypot(dx, dy); depth > 0 {
				img.SetNRGBA(x, y, color.NRGBA{112, 168, 88, uint8(min(depth*8, 255))})
			}
		}
	}
	file := measure.Must(os.Create(filepath.Join(dir, "land.png")))
	measure.Check(png.Encode(file, img))
	measure.Check(file.Close())
	var lands worldfile.LandFile
	lands.Add(worldfile.Land{Type: 1, Sprite: "land.png"})
	measure.Check(os.WriteFile(filepath.Join(dir, "land.xml"), measure.Must(lands.Bytes()), 0o644))
	return dir, "a made 3000² island"
}
