package limits

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/cli"
	"github.com/copra-kit/copra/internal/scen"
)

var commandProbes = []probe{
	{row: "Any A file, or standard input #file", cost: dearWithin, feed: hugeFile("a.plist", "<plist><dict>", "show a.plist")},
	{row: "Any A file, or standard input #standard input", cost: dearWithin, feed: hugeFile("stdin", "<plist><dict>", "show -")},
	{row: "check A file of the game", cost: dearWithin, feed: hugeFile("a.plist", "<plist><dict>", "check . --all")},
	{row: "check A baseline, or a file of ignore rules #baseline", cost: dearWithin, feed: hugeFile("b.json", "", "check . --baseline b.json")},
	{row: "check A baseline, or a file of ignore rules #rules", cost: dearWithin, feed: hugeFile(".copraignore", "", "check .")},

	{row: "render Pixels of --size, or of a text", feed: flagged("render nowhere -o o.png --size %dx1")},
	{row: "render Pixels of --size, or of a text #text", cost: dearWithin, rough: true, feed: func(t *testing.T, n, _ int) func() error {
		return running(t, "render f.fnt -o o.png --text AA", "p.pvr", picture(1), "f.fnt", fontText+fmt.Sprintf("char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=%d\n", n))
	}},
	{row: "render Pixels of a map", cost: dearWithin, feed: flagged("render a.tmx -o o.png --scale 1 --window 0,0,%d,1")},
	{row: "render Pixels of a world", cost: dearWithin, feed: flagged("render a.map -o o.png --scale 0.1 --window 0,0,%d0,1")},
	{row: "render Pixels of all frames together", cost: dearWithin, memory: 4, feed: func(t *testing.T, n, _ int) func() error {
		return running(t, fmt.Sprintf("render e.plist -o o.gif --time 1 --fps 16 --size %dx4096", (n+1<<16-1)>>16))
	}},
	{row: "render Seconds of an effect or object #effect", feed: flagged("render e.plist -o o.png --size 8x8 --time %d")},
	{row: "render Seconds of an effect or object #object", cost: dearWithin, feed: flagged("render a.ini --object A -o o.png --size 8x8 --time %d")},
	{row: "render Frames of a sheet", cost: dearWithin, memory: 192, feed: func(t *testing.T, n, _ int) func() error {
		return running(t, "render a.atlas -o o.png --name 5001-6000", "p.pvr", picture(1), "a.atlas", "p.pvr\n"+numbered("%[1]d\nbounds:0,0,1,1\n", n))
	}},

	{row: "font --size", feed: flagged("font nowhere -o a.fnt --size %d")},
	{row: "font --outline", feed: flagged("font nowhere -o a.fnt --outline %d")},
	{row: "font --max-size", feed: flagged("font nowhere -o a.fnt --max-size %d")},
	{row: "particle stats --runs", feed: flagged("particle stats nowhere --runs %d")},
	{row: "particle stats --steps", feed: flagged("particle stats nowhere --steps %d")},

	{row: "world grid Cells with --json", cost: dearWithin, feed: flagged("world grid a.map --json --window 0,0,%d,1")},
	{row: "world generate Entities for each cell", feed: flagged("world generate -o a.pack --size 1x1 --entities %d")},
	{row: "world path A scenario's file", cost: dearWithin, feed: hugeFile("a.scen", "version 1\n", "world path a.map --scen a.scen")},
	{row: "world path Its queries", small: 9, cost: dearWithin, memory: 128, feed: reading(repeated("version 1\n", "0 a 1 1 0 0 0 0 0\n", ""),
		func(data []byte, limit int) error {
			return failure(scen.Parse("f", data, &scen.Options{MaxQueries: limit}))
		})},
}

// flagged feeds n through a command line.
func flagged(format string) feeder {
	return func(t *testing.T, n, _ int) func() error { return running(t, fmt.Sprintf(format, n)) }
}

func hugeFile(name, start, line string) feeder {
	return func(t *testing.T, n, _ int) func() error {
		work := running(t, line)
		sparse(t, ".", name, start, n)
		return work
	}
}

// folder returns a new one that holds a small file of several kinds, and those given.
func folder(t *testing.T, namesAndTexts ...string) string {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, files(append([]string{
		"stdin", "", "e.plist", effect(1, ""), "a.tmx", mapStart + "<layer/></map>",
		"a.map", "type octile\nheight 1\nwidth 1\nmap\n.\n", "a.ini", "[A]\nGraphic = @\nTexture = pixel\n",
	}, namesAndTexts...)...)))
	return dir
}

var (
	printedCode = regexp.MustCompile(`\[([a-z-]+)\]`)
	statesBound = regexp.MustCompile(`\b(1 to|0 to|at most|limit of) \d`)
)

// running enters a new folder. Its work runs copra there, in this process so that its memory counts.
func running(t *testing.T, line string, namesAndTexts ...string) func() error {
	t.Chdir(folder(t, namesAndTexts...))
	return func() error {
		stdin, err := os.Open("stdin")
		check(t, err)
		defer stdin.Close()
		var stdout, stderr bytes.Buffer
		exit := cli.Run(t.Context(), strings.Fields(line), stdin, &stdout, &stderr)
		printed := append(stdout.Bytes(), stderr.Bytes()...)
		if exit == 2 {
			if !statesBound.Match(printed) {
				t.Fatalf("the command line is wrong: %s", printed)
			}
			return errHeld
		}
		var problems diag.List
		for _, match := range printedCode.FindAllSubmatch(printed, -1) {
			problems = append(problems, diag.Diagnostic{Code: string(match[1]), Message: string(printed)})
		}
		return warned(problems)
	}
}
