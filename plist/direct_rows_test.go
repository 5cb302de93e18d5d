package plist_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/plist"
)

type rowName string

type rowPoint struct{ X, Y int }

type wideRow struct {
	Points []rowPoint
	Name   rowName `plist:"name"`
	hidden int
	On     bool
	Count  int
	Small  int8
	Note   string
	Scale  float32
	At     rowPoint
	Data   []byte
	Last   string
}

// A Dict around a value sends it through the tree.
func TestRowsMatchTheTree(t *testing.T) {
	texts := rapid.OneOf(textGen, rapid.StringMatching(`[ab<>&{},]{0,20}`))
	row := rapid.Custom(func(t *rapid.T) wideRow {
		count := rapid.OneOf(rapid.Int(), rapid.Just(math.MinInt)).Draw(t, "count")
		return wideRow{
			slices.Repeat([]rowPoint{{count, 1}}, rapid.IntRange(0, 10).Draw(t, "points")), rowName(texts.Draw(t, "name")), 7, rapid.Bool().Draw(t, "on"),
			count, int8(count), texts.Draw(t, "note"), 0.1, rowPoint{1, count}, []byte("data"), texts.Draw(t, "last"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		opts := &plist.EncodeOptions{
			Indent: rapid.SampledFrom([]string{"", "    "}).Draw(t, "indent"), Compact: rapid.Bool().Draw(t, "compact"),
			MaxDepth: rapid.SampledFrom([]int{0, 0, 0, 2, 3, 4, 5}).Draw(t, "depth"),
		}
		for _, rows := range []any{rapid.SliceOfN(row, 7, 12).Draw(t, "list"), rapid.MapOfN(texts, row, 7, 12).Draw(t, "map")} {
			direct, _, directErr := plist.Encode(struct{ Rows any }{rows}, opts)
			viaTree, _, treeErr := plist.Encode(plist.Dict{{Key: "Rows", Value: rows}}, opts)
			if !bytes.Equal(direct, viaTree) || (directErr == nil) != (treeErr == nil) {
				t.Fatalf("got  %q, %v\nwant %q, %v", direct, directErr, viaTree, treeErr)
			}
		}
	})
}

func TestRowsRefuseTextThatIsNotUTF8(t *testing.T) {
	if _, err := plist.Marshal(slices.Repeat([]wideRow{{Note: "caf\xe9"}}, 20), plist.XMLFormat); err == nil {
		t.Error("no error")
	}
}
