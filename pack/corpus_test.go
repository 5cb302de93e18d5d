package pack_test

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/pack"
)

// corpusGame copies a case into memory, and returns the name of its sheet.
func corpusGame(t *testing.T, expected string) (*game, string) {
	g := newGame(t, nil)
	data, err := os.ReadFile(expected)
	g.must(err)
	var c struct{ Sheet, Key string }
	g.must(json.Unmarshal(data, &c))
	if c.Key != "" {
		g.key = c.Key
	}
	files, err := filepath.Glob(testenv.Corpus(t, "sheets", path.Dir(c.Sheet)) + "/*")
	g.must(err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		g.must(err)
		g.write(filepath.Base(file), string(data))
	}
	return g, path.Base(c.Sheet)
}

func TestOtherPackersSheets(t *testing.T) {
	cases, err := filepath.Glob(testenv.Corpus(t, "sheets", "expected") + "/*.json")
	if err != nil || len(cases) == 0 {
		t.Fatal("no cases", err)
	}
	for _, expected := range cases {
		if strings.Contains(expected, "pvrtc") {
			continue
		}
		t.Run(filepath.Base(expected), func(t *testing.T) {
			t.Parallel()
			g, name := corpusGame(t, expected)
			before := g.unpack(name)
			pristine := maps.Clone(g.fsys)
			changed, img := before.Frames[0].Name, solid(before.Frames[0].SourceW+6, 9, yellow)
			check := func(result *pack.Result) {
				t.Helper()
				after := g.load(name)
				wantUntouched(t, before, after, changed)
				wantSprite(t, after, changed, img)
				wantEqual(t, "the format and texture", string(after.Format)+after.Pages[0].File, string(before.Format)+before.Pages[0].File)
				if hasCode(result.Warnings, "rewritten") {
					t.Error("the data file was not spliced")
				}
			}
			check(g.save(pack.Replace(g.fsys, name, changed, img, &pack.ReplaceOptions{Sheet: atlas.Options{Key: g.key}})))

			g.fsys = pristine
			fresh := g.packed("data=fresh/a.plist")
			for _, f := range before.Frames {
				wantSprite(t, fresh, f.Name, before.Cut(&f))
			}

			g.draw(unpackedName(changed), img)
			p := g.project("")
			p.Data = name
			check(g.save(pack.Build(context.Background(), g.fsys, p)))
		})
	}
}
