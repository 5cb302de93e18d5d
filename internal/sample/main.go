// Sample makes the island game's pictures and the data files that describe them:
//
//	go run ./internal/sample
//
// Its output is committed, so building Copra needs neither it nor the Chinese
// typeface. The game's config files are written by hand, and it leaves them alone.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/copra-kit/copra/internal/safefile"
)

// files maps names in the game's folder to their content.
type files = map[string][]byte

func main() {
	dir := flag.String("o", "examples/island/assets", "the game's folder")
	chinese := flag.String("chinese", "/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc", "Noto Sans CJK Bold, from Debian's fonts-noto-cjk")
	only := flag.String("only", "", "make only these parts, such as fonts,effects")
	flag.Parse()

	for _, part := range []struct {
		name string
		make func() (files, error)
	}{
		{"sheets", sheets},
		{"animations", animations},
		{"world", island},
		{"effects", effects},
		{"fonts", func() (files, error) { return fonts(*dir, *chinese) }},
	} {
		if *only != "" && !strings.Contains(*only, part.name) {
			continue
		}
		if err := write(*dir, part.make); err != nil {
			fmt.Fprintf(os.Stderr, "sample: %s: %v\n", part.name, err)
			os.Exit(1)
		}
	}
}

func write(dir string, makeFiles func() (files, error)) error {
	made, err := makeFiles()
	if err != nil {
		return err
	}
	var all []safefile.File
	for name, data := range made {
		all = append(all, safefile.File{Path: filepath.Join(dir, filepath.FromSlash(name)), Data: data})
	}
	return safefile.WriteAll(all...)
}
