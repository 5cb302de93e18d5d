package anim

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/suggest"
)

var numberPattern = regexp.MustCompile(`^((?:[^%]|%%)*)%(0?\d{0,2})[diu]((?:[^%]|%%)*)$`)

// Numbered returns an endless clip of every frame that a pattern such as
// "run_%02d.png" names, in the order of their numbers, each for delay seconds.
func Numbered(frames *atlas.Set, pattern string, delay float64) (*Clip, error) {
	parts := numberPattern.FindStringSubmatch(pattern)
	if parts == nil {
		return nil, diag.Errorf(diag.Pos{}, "bad-pattern", "%q must hold one number, as in run_%%02d.png", pattern)
	}
	prefix, suffix := strings.ReplaceAll(parts[1], "%%", "%"), strings.ReplaceAll(parts[3], "%%", "%")
	nameOf := func(n int) string { return prefix + fmt.Sprintf("%"+parts[2]+"d", n) + suffix }
	found := map[int]string{}
	for name := range frames.Names() {
		digits := strings.TrimSuffix(strings.TrimPrefix(name, prefix), suffix)
		if n, err := strconv.Atoi(strings.TrimLeft(digits, " ")); err == nil && n >= 0 && nameOf(n) == name {
			found[n] = name
		}
	}
	if len(found) == 0 {
		err := diag.Errorf(diag.Pos{}, "missing-frame", "no sheet has a frame named like %q", pattern)
		err.Notes = suggest.Notes(nameOf(1), frames.Names())
		return nil, err
	}
	var names []string
	for _, n := range slices.Sorted(maps.Keys(found)) {
		names = append(names, found[n])
	}
	return Sequence(frames, pattern, names, delay)
}

// Sequence returns an endless clip of the named frames, each for delay seconds.
func Sequence(frames *atlas.Set, clipName string, names []string, delay float64) (*Clip, error) {
	keys := make([]Key, len(names))
	for i, name := range names {
		sprite, err := frames.Sprite(name)
		if err != nil {
			return nil, err
		}
		keys[i] = Key{Name: name, Frame: sprite.Frame, Duration: delay}
	}
	clip := &Clip{Name: clipName, Loops: Forever, Unit: delay}
	clip.setKeys(keys)
	return clip, nil
}

var lastNumber = regexp.MustCompile(`^(.*?)(\d{1,9})(\D*)$`)

// Patterns returns the patterns, for [Numbered], of the runs of two or more
// numbered frames in a sheet, sorted.
func Patterns(sheet *atlas.Sheet) []string {
	type run struct{ frames, width int }
	runs := map[[2]string]run{}
	for i := range sheet.Frames {
		if parts := lastNumber.FindStringSubmatch(sheet.Frames[i].Name); parts != nil {
			around := [2]string{parts[1], parts[3]}
			r := runs[around]
			runs[around] = run{r.frames + 1, min(cmp.Or(r.width, len(parts[2])), len(parts[2]))}
		}
	}
	var patterns []string
	escape := strings.NewReplacer("%", "%%").Replace
	for around, r := range runs {
		verb := "%d"
		if r.width > 1 {
			verb = fmt.Sprintf("%%0%dd", r.width)
		}
		if r.frames > 1 {
			patterns = append(patterns, escape(around[0])+verb+escape(around[1]))
		}
	}
	slices.Sort(patterns)
	return patterns
}
