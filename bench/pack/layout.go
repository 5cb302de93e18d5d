package main

import (
	"fmt"
	"image"
	"math"
	"math/bits"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/copra-kit/copra/bench/internal/measure"
	"github.com/copra-kit/copra/internal/binpack"
)

// set is a list of rectangles and what TexturePacker made of them.
type set struct {
	record
	sizes []image.Point
}

func readSets() (sets []set) {
	for _, row := range table("rects/INDEX.tsv") {
		s := set{record: row}
		for pair := range slices.Chunk(strings.Fields(string(measure.Must(os.ReadFile(corpus("rects", row["name"]+".txt"))))), 2) {
			s.sizes = append(s.sizes, image.Pt(measure.Must(strconv.Atoi(pair[0])), measure.Must(strconv.Atoi(pair[1]))))
		}
		sets = append(sets, s)
	}
	return sets
}

// rules are one task's.
type rules struct {
	maxSide, shape, border int
	upright, powerOfTwo    bool
}

// area lays the set out, checks the layout, and returns the sheet's area.
func (s set) area(task rules, work int) int {
	items := make([]binpack.Item, len(s.sizes))
	for i, size := range s.sizes {
		items[i] = binpack.Item{W: size.X + task.shape, H: size.Y + task.shape, MayTurn: !task.upright}
	}
	axis, slack := binpack.Axis{Max: task.maxSide, PowerOfTwo: task.powerOfTwo}, task.shape-2*task.border
	pages, ok := binpack.Pack(items, binpack.Options{Width: axis, Height: axis, Slack: slack, Work: work})
	if !ok {
		return math.MaxInt32
	}
	var taken []image.Rectangle
	for _, at := range pages[0].Places {
		it := items[at.Item]
		if at.Turned {
			it.W, it.H = it.H, it.W
		}
		r := image.Rect(at.X, at.Y, at.X+it.W, at.Y+it.H)
		if !r.In(image.Rect(0, 0, pages[0].W+slack, pages[0].H+slack)) || slices.ContainsFunc(taken, r.Overlaps) {
			measure.Check(fmt.Errorf("%s: %v overlaps another or leaves the sheet", s.record["name"], r))
		}
		taken = append(taken, r)
	}
	measure.Agree("the count of rectangles", len(taken), len(items))
	return binpack.Area(pages)
}

func (s set) occupancy(area int) float64 {
	return 100 * float64(s.number("total_rect_area")) / float64(area)
}

func percent(v float64) string { return fmt.Sprintf("%.2f%%", v) }

func layoutFast(r *measure.Report, sets []set) {
	mean := 0.0
	for _, s := range sets {
		mean += s.occupancy(s.area(rules{maxSide: 4096}, binpack.Fast)) / float64(len(sets))
	}
	r.Row("fast, mean occupancy", percent(mean), "", "", ">= 98.3%", mean >= 98.3)
}

func layoutAny(r *measure.Report, sets []set, recorded []record) {
	var mean, rivalMean float64
	var slowest time.Duration
	for _, s := range sets {
		start := time.Now()
		ours, rival := s.area(rules{maxSide: 4096}, binpack.Best), bestRival(recorded, s.record["name"], "any", "area")
		slowest = max(slowest, time.Since(start))
		r.Row("best, occupancy of "+s.record["name"], percent(s.occupancy(ours)), percent(s.occupancy(rival)), "", ">= rival", ours <= rival)
		mean, rivalMean = mean+s.occupancy(ours)/float64(len(sets)), rivalMean+s.occupancy(rival)/float64(len(sets))
	}
	r.Row("best, mean occupancy", percent(mean), percent(rivalMean), "", ">= 99%", mean >= 99)
	r.Row("best, slowest set (one run)", measure.Duration(slowest), "", "", "about 1s", slowest < 1500*time.Millisecond)
}

func nextPowerOfTwo(n int) int { return 1 << bits.Len(uint(n-1)) }

func layoutPOT(r *measure.Report, sets []set) {
	least := 0
	for _, s := range sets {
		if s.area(rules{maxSide: 4096, powerOfTwo: true}, binpack.Best) == nextPowerOfTwo(s.number("total_rect_area")) {
			least++
		}
	}
	r.Row("best, sets at the least power-of-two area", strconv.Itoa(least), "", "", strconv.Itoa(len(sets)), least == len(sets))
}

func layoutPublished(r *measure.Report, sets []set) {
	won, played := 0, 0
	for _, s := range sets {
		if s.record["origin"] != "texturepacker" {
			continue
		}
		w, h := s.number("sheet_w"), s.number("sheet_h")
		ours := s.area(rules{
			maxSide: nextPowerOfTwo(max(w, h)), shape: s.number("shape_padding"), border: s.number("border_padding"),
			upright: s.number("rotated_rects") == 0, powerOfTwo: s.record["pot"] == "yes",
		}, binpack.Best)
		r.Row("best, area of "+s.record["name"]+" against TexturePacker", strconv.Itoa(ours), strconv.Itoa(w*h), fmt.Sprintf("%.4f", float64(ours)/float64(w*h)), "", true)
		if played++; ours <= w*h {
			won++
		}
	}
	r.Row("best, no larger than TexturePacker's sheet", fmt.Sprint(won, " of ", played), "", "", ">= 11", won >= 11)
}
