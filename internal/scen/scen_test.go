package scen_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/scen"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/world"
)

const good = "\nversion 1\n0\tmy maps/地图.map\t9\t9\t1\t2\t3\t4\t2.83\n"

func TestParse(t *testing.T) {
	want := []scen.Query{{From: world.Cell{X: 1, Y: 2}, To: world.Cell{X: 3, Y: 4}, Length: 2.83, Line: 3}}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(good)
	for _, text := range []string{good, "\ufeff" + good, wide, strings.ReplaceAll(good, "\n", "\r\n"), strings.ReplaceAll(good, "\n", "\r")} {
		if got, err := scen.Parse("a.scen", []byte(text), nil); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]diag.Diagnostic{
		"":                                       {Code: "bad-scenario"},
		"type octile":                            {Code: "bad-scenario", Pos: diag.Pos{Line: 1}},
		"version 1\n0 m 9 9 1 2 3 4":             {Code: "bad-scenario", Pos: diag.Pos{Line: 2}},
		"version 1\n0 m 9 9 1 2 3 99999999999 5": {Code: "bad-scenario", Pos: diag.Pos{Line: 2}},
		"version 1\n0 m 9 9 1 2 3 4 far":         {Code: "bad-scenario", Pos: diag.Pos{Line: 2}},
		good + "0 m 9 9 1 2 3 4 5":               {Code: "too-large", Pos: diag.Pos{Line: 4}},
	} {
		_, err := scen.Parse("a.scen", []byte(text), &scen.Options{MaxQueries: 1})
		if got := diag.From(err); len(got) != 1 || got[0].Code != want.Code || got[0].Line != want.Line {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(good))
	f.Fuzz(func(t *testing.T, data []byte) {
		testenv.LimitMemory(t, 64<<20)
		if queries, err := scen.Parse("a.scen", data, nil); err != nil && (queries != nil || diag.From(err)[0].File != "a.scen") {
			t.Errorf("got %v, %v", queries, err)
		}
	})
}
