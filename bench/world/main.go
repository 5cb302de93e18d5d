// Command world measures baking, starting from a cache, and a camera's crossing
// of a 65,536 × 65,536 world. The first two use big_image from the corpus that
// COPRA_CORPUS names, or an image like it if there is none.
package main

import (
	"flag"
	"os"

	"github.com/copra-kit/copra/bench/internal/measure"
)

func main() {
	side := flag.Int("side", 65536, "the side of the crossed world, in cells")
	keep := flag.String("pack", "", "keep the crossed world's pack in this file, and reuse it")
	measure.Main(func(r *measure.Report) {
		dir := measure.Must(os.MkdirTemp("", "copra-bench-world"))
		defer os.RemoveAll(dir)
		r.Part("bake", func() { bake(r, dir) })
		r.Part("crossing", func() { crossing(r, dir, *keep, int32(*side)) })
	})
}
