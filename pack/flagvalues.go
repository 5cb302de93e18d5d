package pack

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/respath"
)

// setter applies a flag's text to a project.
type setter func(p *Project, value string) error

func does(change func(*Project)) setter {
	return func(p *Project, _ string) error {
		change(p)
		return nil
	}
}

func pathTo(field func(*Project) *string) setter {
	return func(p *Project, value string) error {
		*field(p) = respath.Slashed(value)
		return nil
	}
}

func adds(field func(*Project) *[]string) setter {
	return func(p *Project, value string) error {
		*field(p) = append(slices.Clip(*field(p)), value)
		return nil
	}
}

// word sets a choice in lower case. Each synonym is "other=ours".
func word[T ~string](field func(*Project) *T, synonyms ...string) setter {
	return func(p *Project, value string) error {
		value = strings.ToLower(value)
		for _, synonym := range synonyms {
			if ours, ok := strings.CutPrefix(synonym, value+"="); ok {
				value = ours
				break
			}
		}
		*field(p) = T(value)
		return nil
	}
}

func integer(least int, store func(*Project, int)) setter {
	return func(p *Project, value string) error {
		n, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || n < least {
			return badSetting("%q is not a whole number of at least %d", value, least)
		}
		store(p, n)
		return nil
	}
}

func parseScale(text string) (float64, error) {
	scale, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(scale > 0) {
		return 0, badSetting("the scale %q is not a number above 0", text)
	}
	return scale, nil
}

// parseNumbers reads so many finite numbers with commas between them.
func parseNumbers(text string, count int) ([]float64, error) {
	var numbers []float64
	for part := range strings.SplitSeq(text, ",") {
		if v, err := strconv.ParseFloat(strings.TrimSpace(part), 64); err == nil && math.Abs(v) < 1e9 {
			numbers = append(numbers, v)
		}
	}
	if len(numbers) != count || strings.Count(text, ",") != count-1 {
		return nil, badSetting("%q is not %d numbers with commas between them", text, count)
	}
	return numbers, nil
}

func parsePoint(text string) (*geom.Vec, error) {
	n, err := parseNumbers(text, 2)
	if err != nil {
		return nil, err
	}
	return new(geom.V(n[0], n[1])), nil
}

func setBackground(p *Project, value string) error {
	digits := strings.TrimPrefix(value, "#")
	n, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		return badSetting("the colour %q is not six hex digits", value)
	}
	p.Background = int(n)
	return nil
}

func setScaleMode(p *Project, value string) error {
	mode := strings.ToLower(value)
	if mode != "smooth" && mode != "fast" {
		return unsupported("the scale mode %q is not supported; choose Smooth or Fast", value)
	}
	p.Nearest = mode == "fast"
	return nil
}

func setOrder(p *Project, value string) error {
	p.Descending = strings.EqualFold(value, "descending")
	return oneOf("an order", strings.ToLower(value), "ascending", "descending")
}

// suffixOf drops the dot with which old scripts end a suffix, as in "-hd.".
func suffixOf(text string) string { return strings.TrimSuffix(text, ".") }

// addVariant reads scale:name[:filter[:allowfraction][:width:height]].
func addVariant(p *Project, value string) (err error) {
	parts := append(strings.Split(value, ":"), "", "")
	v := Variant{Name: parts[1], Filter: parts[2]}
	if v.Scale, err = parseScale(parts[0]); err != nil {
		return err
	}
	rest := parts[min(3, len(parts)-2) : len(parts)-2]
	if len(rest)%2 == 1 && (rest[0] == "" || strings.EqualFold(rest[0], "allowfraction")) {
		v.AllowFraction, rest = rest[0] != "", rest[1:]
	}
	if len(rest) > 0 {
		size, err := parseNumbers(strings.Join(rest, ","), 2)
		if err != nil {
			return badSetting("%q is not of the form scale:name[:filter[:allowfraction][:width:height]]", value)
		}
		v.MaxWidth, v.MaxHeight = max(int(size[0]), 0), max(int(size[1]), 0)
	}
	p.Variants = append(slices.Clip(p.Variants), v)
	return nil
}

// addOldVariant reads scale:suffix[:allowfraction][:width[:height]], which has no filter.
func addOldVariant(p *Project, value string) error {
	scale, rest, _ := strings.Cut(value, ":")
	suffix, rest, _ := strings.Cut(rest, ":")
	parts := []string{scale, suffixOf(suffix), ""}
	more := strings.FieldsFunc(rest, func(r rune) bool { return r == ':' })
	if len(more) > 0 && strings.EqualFold(more[0], "allowfraction") {
		parts, more = append(parts, more[0]), more[1:]
	}
	if len(more) == 1 {
		more = append(more, more[0])
	}
	p.MainSuffix = new(valueOr(p.MainSuffix, ""))
	return addVariant(p, strings.Join(append(parts, more...), ":"))
}
