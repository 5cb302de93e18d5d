package cli

import (
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// parsedFlag is a flag whose text a function turns into a value.
type parsedFlag[T any] struct {
	value *T
	parse func(string) (T, error)
	text  string
}

// parsed returns a flag value, for FlagSet.Var, that stores what parse gives in *value.
func parsed[T any](value *T, parse func(string) (T, error)) *parsedFlag[T] {
	return &parsedFlag[T]{value: value, parse: parse}
}

func (f *parsedFlag[T]) String() string { return f.text }
func (f *parsedFlag[T]) Type() string   { return "string" }

func (f *parsedFlag[T]) Set(text string) (err error) {
	f.text = text
	*f.value, err = f.parse(text)
	return err
}

// parseInts reads as many integers as shape has parts, such as "X,Y" or "WxH".
func parseInts(text, shape, separator string) ([]int, error) {
	parts := strings.Split(strings.ToLower(text), separator)
	numbers := make([]int, len(parts))
	for i, part := range parts {
		n, err := strconv.ParseInt(strings.TrimSpace(part), 10, 32)
		if err != nil || len(parts) != strings.Count(shape, separator)+1 {
			return nil, fmt.Errorf("want whole numbers as %s", shape)
		}
		numbers[i] = int(n)
	}
	return numbers, nil
}

// parseSize reads "WxH".
func parseSize(text string) (image.Point, error) {
	n, err := parseInts(text, "WxH", "x")
	if err != nil {
		return image.Point{}, err
	}
	return positiveSize(n[0], n[1])
}

// parseWindow reads "X0,Y0,W,H".
func parseWindow(text string) (image.Rectangle, error) {
	n, err := parseInts(text, "X0,Y0,W,H", ",")
	if err != nil {
		return image.Rectangle{}, err
	}
	size, err := positiveSize(n[2], n[3])
	return image.Rectangle{Max: size}.Add(image.Pt(n[0], n[1])), err
}

func positiveSize(w, h int) (image.Point, error) {
	if w <= 0 || h <= 0 {
		return image.Point{}, errors.New("the width and height must be above 0")
	}
	return image.Pt(w, h), nil
}

// parsePositive reads a finite number above zero.
func parsePositive(text string) (float64, error) {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil || !(v > 0) || math.IsInf(v, 0) {
		return 0, errors.New("want a number above 0")
	}
	return v, nil
}

// parseColor reads a CSS colour name, "transparent", or hex digits as RGB, RRGGBB or RRGGBBAA.
func parseColor(text string) (color.Color, error) {
	text = strings.ToLower(text)
	if named, ok := colornames.Map[text]; ok {
		return named, nil
	}
	if text == "transparent" || text == "none" {
		return color.Transparent, nil
	}
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	c, err := hex.DecodeString(digits)
	if err != nil || len(c) != 4 {
		return nil, errors.New("want a colour such as navy, 1e222b or transparent")
	}
	return color.NRGBA{c[0], c[1], c[2], c[3]}, nil
}
