package pack

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/atlas"
)

func animationsOf(sheets ...*atlas.Sheet) map[string][]string {
	all := map[string][]string{}
	for _, sheet := range sheets {
		for _, a := range sheet.Animations {
			all[a.Name] = a.Cycle()
		}
	}
	return all
}

// animationsFor returns the animations as far as the sheet has their frames.
func (j *job) animationsFor(sheet *atlas.Sheet) (kept []atlas.Animation) {
	has := map[string]bool{}
	for _, f := range sheet.Frames {
		has[f.Name] = true
	}
	all := map[string][]string{}
	maps.Copy(all, j.carried.Animations)
	if j.Animate && j.Format.Ext() == ".json" {
		maps.Copy(all, numberedRuns(sheet.Frames))
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		frames := slices.DeleteFunc(slices.Clone(all[name]), func(frame string) bool { return !has[frame] })
		if len(frames) > 0 {
			kept = append(kept, atlas.Animation{Name: name, Frames: frames})
		}
	}
	return kept
}

var numberedName = regexp.MustCompile(`^(.*[^0-9])([0-9]{1,9})$`)

// numberedRuns groups frames whose names differ only in a last number, in the order of those numbers.
func numberedRuns(frames []atlas.Frame) map[string][]string {
	runs, numbers := map[string][]string{}, map[string]int{}
	for _, f := range frames {
		if parts := numberedName.FindStringSubmatch(withoutImageExtension(f.Name)); parts != nil {
			stem := strings.TrimRight(parts[1], "_-./ ")
			runs[stem] = append(runs[stem], f.Name)
			numbers[f.Name], _ = strconv.Atoi(parts[2])
		}
	}
	maps.DeleteFunc(runs, func(stem string, names []string) bool { return stem == "" || len(names) < 2 })
	for _, names := range runs {
		slices.SortFunc(names, func(a, b string) int { return cmp.Or(numbers[a]-numbers[b], strings.Compare(a, b)) })
	}
	return runs
}
