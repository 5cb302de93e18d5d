// Command unpack measures "copra unpack" on a generated game, beside the plain
// way: howett.net/plist, image/png and one goroutine.
package main

import (
	"fmt"
	"hash/crc32"
	"image"
	"image/draw"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/copra-kit/copra/bench/internal/artgen"
	"github.com/copra-kit/copra/bench/internal/measure"
)

func main() {
	measure.Main(func(r *measure.Report) {
		dir := measure.Must(os.MkdirTemp("", "copra-unpack"))
		defer os.RemoveAll(dir)
		copra := filepath.Join(dir, "copra")
		measure.BuildCopra(copra)
		r.Part("speed", func() { speed(r, copra, dir) })
		r.Part("memory", func() { memory(r, copra, dir) })
	})
}

func speed(r *measure.Report, copra, dir string) {
	game, ours, plain := filepath.Join(dir, "game"), filepath.Join(dir, "ours"), filepath.Join(dir, "plain")
	const sheets = 8
	for i := range sheets {
		artgen.WriteSheet(game, fmt.Sprint("sheet", i), 1024, 1, uint64(i))
	}
	timed := func(out string, run func()) func() time.Duration {
		return func() time.Duration {
			measure.Check(os.RemoveAll(out))
			start := time.Now()
			run()
			return time.Since(start)
		}
	}
	times := measure.Medians(timed(ours, func() { unpack(copra, game, ours) }), timed(plain, func() { unpackPlainly(game, plain) }))
	a, b := survey(ours), survey(plain)
	measure.Agree("sprites", a.sprites, b.sprites)
	measure.Agree("pixels", a.checksum, b.checksum)
	measure.AtMost(r, fmt.Sprintf("%d sprites on %d cores, time", a.sprites, runtime.GOMAXPROCS(0)), times[0], times[1], measure.Duration, 0.4)
	measure.AtMost(r, "bytes written", a.bytes, b.bytes, measure.Bytes, 1)
}

// memory compares a large game with a small one. Its sheets are links to one,
// in folders of their own, and name few of its sprites, so that it takes seconds.
func memory(r *measure.Report, copra, dir string) {
	const side = 512
	model := filepath.Join(dir, "model")
	artgen.WriteSheet(model, "sheet", side, 6, 1)
	peak := func(sheets int) int64 {
		game := filepath.Join(dir, fmt.Sprint("game", sheets))
		for i := range sheets {
			folder := filepath.Join(game, fmt.Sprint(i))
			measure.Check(os.MkdirAll(folder, 0o777))
			for _, name := range []string{"sheet.plist", "sheet.png"} {
				measure.Check(os.Link(filepath.Join(model, name), filepath.Join(folder, name)))
			}
		}
		defer os.RemoveAll(game + "-out")
		return unpack(copra, game, game+"-out")
	}
	small, large := peak(25), peak(2500)
	measure.AtMost(r, "peak memory, 2,500 sheets against 25", large, small, measure.Bytes, 2)
}

// unpack runs the command and returns its peak memory in bytes.
func unpack(copra, game, out string) int64 {
	cmd := exec.Command(copra, "unpack", game, "-o", out)
	cmd.Stderr = os.Stderr
	measure.Check(cmd.Run())
	usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	if runtime.GOOS == "darwin" {
		return usage.Maxrss
	}
	return usage.Maxrss << 10
}

type totals struct {
	sprites  int
	bytes    int64
	checksum uint32
}

func survey(dir string) (t totals) {
	measure.Check(filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(file) != ".png" {
			return err
		}
		img := readPNG(file)
		pixels := image.NewNRGBA(img.Bounds())
		draw.Draw(pixels, pixels.Rect, img, image.Point{}, draw.Src)
		t.sprites++
		t.bytes += measure.Must(entry.Info()).Size()
		t.checksum = crc32.Update(t.checksum, crc32.IEEETable, pixels.Pix)
		return nil
	}))
	return t
}
