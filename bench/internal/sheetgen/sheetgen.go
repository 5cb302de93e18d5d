// Package sheetgen makes sprite sheets shaped like a packer's, for benchmarks.
package sheetgen

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/copra-kit/copra/bench/internal/measure"
	"github.com/copra-kit/copra/plist"
)

// Sheet is a cocos sheet of format 2.
type Sheet struct {
	Frames   map[string]Frame `plist:"frames"`
	Metadata Metadata         `plist:"metadata"`
}

// Frame is one sprite's entry.
type Frame struct {
	Frame           string `plist:"frame"`
	Offset          string `plist:"offset"`
	Rotated         bool   `plist:"rotated"`
	SourceColorRect string `plist:"sourceColorRect"`
	SourceSize      string `plist:"sourceSize"`
}

// Metadata describes the texture.
type Metadata struct {
	Format              int    `plist:"format"`
	RealTextureFileName string `plist:"realTextureFileName"`
	Size                string `plist:"size"`
	TextureFileName     string `plist:"textureFileName"`
}

// New returns a sheet of count frames. The same arguments give the same sheet.
func New(count int, seed uint64) *Sheet {
	rng := rand.New(rand.NewPCG(seed, 0))
	between := func(low, high int) int { return low + rng.IntN(high-low+1) }
	side := 1024
	for side*side < count*12000 {
		side *= 2
	}
	sheet := &Sheet{map[string]Frame{}, Metadata{2, "sheet.png", pair(side, side), "sheet.png"}}
	x, y, row := 2, 2, 0
	for i := range count {
		sourceW, sourceH := between(24, 160), between(24, 160)
		w, h := between(sourceW/2, sourceW), between(sourceH/2, sourceH)
		left, top := between(0, sourceW-w), between(0, sourceH-h)
		rotated := rng.Float64() < 0.3
		packedW, packedH := w, h
		if rotated {
			packedW, packedH = h, w
		}
		if x+packedW+2 > side {
			x, y, row = 2, y+row+2, 0
		}
		sheet.Frames[frameName(i)] = Frame{
			Frame: rect(x, y, w, h), Rotated: rotated, SourceColorRect: rect(left, top, w, h), SourceSize: pair(sourceW, sourceH),
			Offset: pair(float64(2*left+w-sourceW)/2, float64(sourceH-2*top-h)/2),
		}
		x, row = x+packedW+2, max(row, packedH)
	}
	return sheet
}

// frameName gives one animation in fifty a Chinese name, so that such text is timed too.
func frameName(i int) string {
	actors := []string{"hero", "slime", "archer", "boss_dragon", "ui/button", "fx/spark", "tiles/grass"}
	actions := []string{"idle", "walk", "attack", "hurt", "die", "cast"}
	group := i / 12
	actor := actors[group%len(actors)]
	if group%50 == 7 {
		actor = "怪物"
	}
	return fmt.Sprintf("%s_%04d_%s_%02d.png", actor, group, actions[group%len(actions)], i%12)
}

func pair[T int | float64](a, b T) string { return fmt.Sprintf("{%v,%v}", a, b) }

func rect(x, y, w, h int) string { return "{" + pair(x, y) + "," + pair(w, h) + "}" }

// XML writes the sheet one element a line. As packers do, it indents the root too.
func (s *Sheet) XML(indent, lineEnd string) []byte {
	lines := strings.Split(string(measure.Must(plist.MarshalIndent(s, plist.XMLFormat, indent))), "\n")
	const header, footer = 3, 2
	for i := header; i < len(lines)-footer; i++ {
		lines[i] = indent + lines[i]
	}
	return []byte(strings.Join(lines, lineEnd))
}

// Binary writes the sheet as a binary property list.
func (s *Sheet) Binary() []byte { return measure.Must(plist.Marshal(s, plist.BinaryFormat)) }
