package cli

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/copra-kit/copra/clock"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/check/report"
	"github.com/copra-kit/copra/internal/cnum"
	"github.com/copra-kit/copra/internal/fontgen"
	"github.com/copra-kit/copra/internal/outname"
	"github.com/copra-kit/copra/internal/scen"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/pack"
	"github.com/copra-kit/copra/plist"
)

// smallSyntaxes are the parsers too small for a target of their own. Each reports whether its promise held.
var smallSyntaxes = map[string]func(text string) bool{
	"a C number is read as Go reads the same bytes": func(text string) bool {
		v, n := cnum.Float(text)
		want, _ := strconv.ParseFloat(strings.TrimSpace(text[:n]), 64)
		i, m := cnum.Int(text)
		return v == want && m <= n && (m < n || math.Abs(v) > 1<<53 || float64(i) == v)
	},
	"a pair reads back": func(text string) bool {
		v, _ := geom.ParseVec(text)
		again, err := geom.ParseVec(v.String())
		return err == nil && again == v
	},
	"a plist path reads back": func(text string) bool {
		path := plist.ParsePath(text)
		return slices.Equal(plist.ParsePath(path.String()), path)
	},
	"a scalar has the kind asked for": func(text string) bool {
		return !slices.ContainsFunc([]plist.Kind{plist.KindInteger, plist.KindReal, plist.KindBool, plist.KindDate, plist.KindData, plist.KindUID},
			func(kind plist.Kind) bool {
				v, err := plist.ParseScalar(kind, text)
				return err == nil && v.Kind() != kind
			})
	},
	"a baseline reads back": func(text string) bool {
		b, err := report.ParseBaseline("b", []byte(text))
		again, _ := report.ParseBaseline("b", b.Bytes())
		return err != nil || maps.Equal(b, again)
	},
	"bad rules give none": func(text string) bool {
		rules, err := report.ParseRules("r", []byte(text))
		return err == nil || rules == nil
	},
	"a bad scenario gives no queries": func(text string) bool {
		queries, err := scen.Parse("s", []byte(text), nil)
		return err == nil || queries == nil
	},
	"a file's characters are text": func(text string) bool {
		chars, err := fontgen.CharsIn("c", []byte(text), "")
		return err != nil || strings.ToValidUTF8(chars, "") == chars
	},
	"a clock steps": func(text string) bool {
		words := strings.Split(text, "#")
		opts, err := clock.ParseOptions(words[0], words[1:])
		return err != nil || opts.Tick >= 0 && !math.IsInf(opts.Tick, 0)
	},
	"an output name stays in its folder": func(text string) bool {
		return !slices.ContainsFunc(strings.Split(outname.Clean(text), "/"), func(part string) bool { return part == "" || part == ".." })
	},
	"a flag leaves a project that can be saved": func(text string) bool {
		flag, value, _ := strings.Cut(text, "=")
		var p pack.Project
		if p.Set(flag, value) != nil {
			return true
		}
		_, err := p.Encode("p.json")
		return err == nil
	},
	"sizes and windows are not empty": func(text string) bool {
		size, sizeErr := parseSize(text)
		window, windowErr := parseWindow(text)
		v, err := parsePositive(text)
		return (sizeErr != nil || size.X > 0 && size.Y > 0) && (windowErr != nil || !window.Empty()) && (err != nil || v > 0)
	},
	"a colour or a cell is read or refused": func(text string) bool {
		c, err := parseColor(text)
		_, _ = parsePathCell(text)
		_, _ = parseWorldLands(text)
		return (c == nil) == (err != nil)
	},
}

func FuzzSmallSyntaxes(f *testing.F) {
	for _, text := range []string{
		" -1.5e3x", "{1,2}", `a:\:\\:`, "2020-01-02T03:04:05Z", "QUJD", "3x4", "1,2,3,4", "#abc", "60#fixed -1#average 3", "../a/CON.png",
		`{"copraBaseline":1,"findings":[{"file":"a","code":"b","count":2}]}`, "missing-file /a/**/*.png name=b? # c", "version 1\n0\ta.map\t9\t9\t1\t2\t3\t4\t2.83\n",
	} {
		f.Add(text)
	}
	for _, flag := range pack.Flags() {
		f.Add(flag.Name + "=0.5,1")
	}
	f.Fuzz(func(t *testing.T, text string) {
		testenv.LimitMemory(t, 64<<20)
		for promise, holds := range smallSyntaxes {
			if !holds(text) {
				t.Errorf("%q breaks the promise that %s", text, promise)
			}
		}
	})
}
