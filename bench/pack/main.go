// Command pack measures layouts against the corpus's recorded rivals, and whole
// folders beside the npm packers (npm install --prefix bench/pack).
package main

import (
	"encoding/csv"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/bench/internal/measure"
)

func main() {
	measure.Main(func(r *measure.Report) {
		scratch := measure.Must(os.MkdirTemp("", "copra-bench-pack"))
		defer os.RemoveAll(scratch)
		r.Part("scaling", func() { scaling(r) })
		if dir := os.Getenv("COPRA_CORPUS"); dir == "" || dir == "none" {
			measure.Check(errors.New("the other measures need the corpus; set COPRA_CORPUS"))
		}
		sets, recorded := readSets(), table("baselines.tsv")
		r.Part("layout/fast", func() { layoutFast(r, sets) })
		r.Part("layout/any", func() { layoutAny(r, sets, recorded) })
		r.Part("layout/pot", func() { layoutPOT(r, sets) })
		r.Part("layout/published", func() { layoutPublished(r, sets) })
		for _, name := range []string{"anim", "mixed", "particles", "ui"} {
			f := folder{name, scratch}
			r.Part("size/"+name, func() { f.againstRecorded(r, recorded) })
			r.Part("race/"+name, func() { f.race(r) })
		}
	})
}

func corpus(parts ...string) string {
	return filepath.Join(os.Getenv("COPRA_CORPUS"), "packing", filepath.Join(parts...))
}

// record is a row of a table, by column name.
type record map[string]string

func (r record) number(column string) int { return measure.Must(strconv.Atoi(r[column])) }

func table(name string) (rows []record) {
	reader := csv.NewReader(strings.NewReader(string(measure.Must(os.ReadFile(corpus(name))))))
	reader.Comma, reader.LazyQuotes = '\t', true
	lines := measure.Must(reader.ReadAll())
	for _, line := range lines[1:] {
		row := record{}
		for i, column := range lines[0] {
			row[column] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// bestRival returns the least value that a released tool reached in a column.
func bestRival(recorded []record, set, task, column string) int {
	least := math.MaxInt
	for _, row := range recorded {
		if row["set"] == set && row["task"] == task && row[column] != "-" && !strings.HasPrefix(row["tool"], "prototype") {
			least = min(least, row.number(column))
		}
	}
	if least == math.MaxInt {
		measure.Check(errors.New("baselines.tsv has no rival for " + set))
	}
	return least
}

// smaller reports a size that must be below the rival's.
func smaller(r *measure.Report, name string, ours, rival int) {
	r.Row(name, strconv.Itoa(ours), strconv.Itoa(rival), strconv.FormatFloat(float64(ours)/float64(rival), 'f', 4, 64), "< 1", ours < rival)
}
