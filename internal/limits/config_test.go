package limits

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"testing"

	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/scene"
)

var configProbes = []probe{
	fileSize("orxconf MaxBytes", "[A]\n", func(fsys fs.FS, limit int64) error {
		return failure(orxconf.Load(fsys, "f", &orxconf.Options{MaxBytes: limit}))
	}),
	{row: "orxconf MaxBytes #included", small: 8 * mib, rough: true, cost: dearWithin, memory: 4, feed: func(_ *testing.T, n, limit int) func() error {
		fsys := files("f", strings.Repeat("@g@\n", n/mib), "g", ";"+strings.Repeat("x", mib-1))
		return func() error { return configProblems(fsys, orxconf.Options{MaxBytes: int64(limit)}) }
	}},
	{row: "orxconf MaxIncludes", small: 9, memory: 8, feed: config(repeated("", "@g@\n", ""), func(o *orxconf.Options) *int { return &o.MaxIncludes })},
	{row: "orxconf MaxAssignment", small: 99, feed: config(func(n int) string { return "[A]\nK=" + strings.Repeat("x", n-2) }, maxAssignment)},
	{row: "orxconf MaxAssignment #command", small: 999, rough: true, feed: config(func(n int) string {
		return "[A]\nK = % >x Return " + strings.Repeat("x", n/8) + ", Return " + strings.Repeat("&x", 8)
	}, maxAssignment)},
	{row: "orxconf MaxItems", small: 9, memory: 32, feed: config(func(n int) string { return "[A]\n" + appending("K", n) }, func(o *orxconf.Options) *int { return &o.MaxItems })},
	{row: "orxconf MaxAppended", small: 20_000, rough: true, cost: dearWithin, memory: 128, feed: config(func(n int) string {
		return "[P]\n" + appending("K", 1000) + numbered("[A%d_%d@P]\nK += x\n", n/1000)
	}, func(o *orxconf.Options) *int { return &o.MaxAppended })},
	{row: "orxconf MaxDepth #references", small: 20, rough: true, feed: config(func(n int) string {
		return "[A]\nK = @.K0\n" + numbered("K%d = @.K%d\n", n) + fmt.Sprintf("K%d = 1", n)
	}, maxDepth)},
	{row: "orxconf MaxDepth #commands", small: 20, rough: true, feed: config(func(n int) string {
		return "[A]\nK = % Get A K0\n" + numbered("K%d = %% Get A K%d\n", n) + fmt.Sprintf("K%d = 1", n)
	}, maxDepth)},
	{row: "orxconf MaxDepth #includes", small: 20, rough: true, memory: 4, feed: func(_ *testing.T, n, limit int) func() error {
		names := []string{"f", "@0@", strconv.Itoa(n), "[A]"}
		for i := range n {
			names = append(names, strconv.Itoa(i), fmt.Sprintf("@%d@", i+1))
		}
		fsys := files(names...)
		return func() error { return configProblems(fsys, orxconf.Options{MaxDepth: limit}) }
	}},
	{row: "orxconf MaxCommands", small: 9, memory: 4, feed: config(repeated("[A]\n", "% Return 1;\n", ""), func(o *orxconf.Options) *int { return &o.MaxCommands })},
	{row: "orxconf Sections that one Decode visits", cost: dearWithin, rough: true, memory: 192, feed: func(t *testing.T, n, _ int) func() error {
		cfg := parseConfig(t, "[A]\nK = B"+strings.Repeat("#B", n/2048-1)+"\n[B]\nK = C"+strings.Repeat("#C", 2047)+"\n[C]")
		return func() error { return cfg.Section("A").Decode(new(struct{ K []struct{ K []struct{} } }), nil) }
	}},
	{row: "orxconf Problems listed", rough: true, feed: func(t *testing.T, n, _ int) func() error {
		return func() error {
			warnings := parseConfig(t, strings.Repeat("stray\r\n", n)).Warnings
			return heldIf(warnings[len(warnings)-1].Code == "more-problems")
		}
	}},

	{row: "scene MaxObjects", small: 5000, cost: dearWithin, feed: creating(func(n int) string {
		return "[A]\nChildList = Row" + strings.Repeat("#Row", (n-1)/1000-1) + strings.Repeat("#Leaf", (n-1)%1000) +
			"\n[Row]\nChildList = Leaf" + strings.Repeat("#Leaf", 998) + "\n[Leaf]"
	}, func(limit int) *scene.Options { return &scene.Options{MaxObjects: limit} })},
	{row: "scene MaxDepth", small: 9, feed: creating(func(n int) string {
		return "[A]\nChildList = S0\n" + numbered("[S%d]\nChildList = S%d\n", n-2) + fmt.Sprintf("[S%d]", n-2)
	},
		func(limit int) *scene.Options { return &scene.Options{MaxDepth: limit} })},
	{row: "scene Tiles that Repeat makes", feed: creating(func(n int) string { return fmt.Sprintf("[A]\nGraphic = @\nTexture = pixel\nRepeat = (%d, 1)", n) },
		func(int) *scene.Options { return nil })},
	{row: "scene An animation or font file", feed: func(t *testing.T, n, _ int) func() error {
		s := scene.New(grown(files("f", ""), n), parseConfig(t, "[A]\nAnimationFile = f\nAnimation = a"), nil)
		return func() error { return failure(s.Create("A")) }
	}},
	{row: "scene A spawner's waves in one step", rough: true, feed: func(t *testing.T, n, _ int) func() error {
		s := scene.New(files(), parseConfig(t, "[A]\nSpawner = S\n[S]\nObject = B\nWaveSize = 1\nWaveDelay = 0.001\nInterpolate = true\n[B]"), nil)
		check(t, failure(s.Create("A")))
		return func() error {
			s.Step(float64(n) / 1000)
			return heldIf(s.Len() < n)
		}
	}},
}

func maxAssignment(o *orxconf.Options) *int { return &o.MaxAssignment }
func maxDepth(o *orxconf.Options) *int      { return &o.MaxDepth }

// appending builds a list of n items, in lines short enough for the engine.
func appending(key string, n int) string {
	return key + " = x" + strings.Repeat("#x", (n-1)%1000) + "\n" + strings.Repeat(key+" += x"+strings.Repeat("#x", 999)+"\n", (n-1)/1000)
}

// config feeds the file "f" under the limit that field picks. It may include "g".
func config(build func(n int) string, field func(*orxconf.Options) *int) feeder {
	return func(_ *testing.T, n, limit int) func() error {
		var opts orxconf.Options
		*field(&opts) = limit
		fsys := files("f", build(n), "g", "[G]")
		return func() error { return configProblems(fsys, opts) }
	}
}

// configProblems loads "f" and reads A.K.
func configProblems(fsys fs.FS, opts orxconf.Options) error {
	cfg, err := orxconf.Load(fsys, "f", &opts)
	if err != nil {
		return err
	}
	if _, set := cfg.Section("A").Assignment("K"); set {
		return failure(cfg.Section("A").Get("K").Text(nil))
	}
	return warned(cfg.Warnings)
}

func parseConfig(t *testing.T, text string) *orxconf.Config {
	cfg, err := orxconf.Parse("f.ini", []byte(text), nil)
	check(t, err)
	return cfg
}

// creating feeds a config, and creates its object A.
func creating(build func(n int) string, opts func(limit int) *scene.Options) feeder {
	return func(t *testing.T, n, limit int) func() error {
		s := scene.New(files(), parseConfig(t, build(n)), opts(limit))
		return func() error { return failure(s.Create("A")) }
	}
}
