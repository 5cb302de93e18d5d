package orxconf

import (
	"encoding"
	"errors"
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"time"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
)

// Decode fills the exported fields of the struct that dst points to from the
// keys of the same names. A field whose key is missing keeps its value, so set
// defaults first. The error is a [diag.List] with every key that did not parse.
//
// A tag such as `orx:"LifeTime,required"` renames a field or insists on its key,
// and `orx:"-"` skips it. Fields may be strings, bools, integers, floats,
// [Vector], [geom.Vec], [color.NRGBA], [time.Duration] (written in seconds),
// an [encoding.TextUnmarshaler], or a [Value] to read later. A slice takes every
// item of a list. A pointer stays nil if the key is missing. A [Section] or any
// other struct is the section that the key names; an embedded struct reads
// this section.
func (s Section) Decode(dst any, rng rand.Source) error {
	target := reflect.ValueOf(dst)
	if target.Kind() != reflect.Pointer || target.Elem().Kind() != reflect.Struct {
		return fmt.Errorf("orxconf: Decode needs a pointer to a struct, not %T", dst)
	}
	if !s.Exists() {
		return s.Get("").Err()
	}
	d := decoder{rng: rng}
	d.fields(s, target.Elem())
	return d.problems.Err()
}

// maxDecoded stops lists of sections that name lists of sections from multiplying for ever.
const maxDecoded = 1 << 20

type decoder struct {
	rng      rand.Source
	problems diag.List
	open     []opened
	count    int
}

// opened is a section being decoded into a type, and the item that named it.
type opened struct {
	link
	into reflect.Type
}

func (d *decoder) note(err error) {
	if len(d.problems) < maxReports {
		d.problems = append(d.problems, diag.From(err)...)
	}
}

func (d *decoder) fields(s Section, dst reflect.Value) {
	for field, value := range dst.Fields() {
		key, option, _ := strings.Cut(field.Tag.Get("orx"), ",")
		switch {
		case key == "-":
		case field.Anonymous && key == "" && value.Kind() == reflect.Struct:
			d.fields(s, value)
		case field.IsExported():
			if key == "" {
				key = field.Name
			}
			if v := s.Get(key); v.Len() > 0 {
				d.note(d.value(v, value))
			} else if v.Exists() || option == "required" {
				d.note(v.Err())
			}
		}
	}
}

func (d *decoder) value(v Value, dst reflect.Value) error {
	if known, err := d.knownType(v, dst.Addr().Interface()); known {
		return err
	}
	switch dst.Kind() {
	case reflect.Pointer:
		if dst.IsNil() {
			dst.Set(reflect.New(dst.Type().Elem()))
		}
		return d.value(v, dst.Elem())
	case reflect.Slice:
		n := v.Len()
		if n == 1 && v.Literal() == "" {
			n = 0 // "Key =" is how a file empties a list
		}
		dst.Set(reflect.MakeSlice(dst.Type(), n, n))
		for i := range n {
			d.note(d.value(v.Index(i), dst.Index(i)))
		}
		return nil
	case reflect.Struct:
		return d.nested(v, dst)
	}
	return d.scalar(v, dst)
}

func (d *decoder) knownType(v Value, dst any) (known bool, err error) {
	switch dst := dst.(type) {
	case *Value:
		*dst = v
	case *Section:
		section, err := v.Section(d.rng)
		return true, storeUnless(err, dst, section)
	case *Vector:
		vector, err := v.Vector(d.rng)
		return true, storeUnless(err, dst, vector)
	case *geom.Vec:
		vector, err := v.Vector(d.rng)
		return true, storeUnless(err, dst, vector.XY())
	case *color.NRGBA:
		rgb, err := v.Color(d.rng)
		channel := func(f float64) uint8 { return uint8(math.Round(min(max(f, 0), 255))) }
		return true, storeUnless(err, dst, color.NRGBA{channel(rgb.X), channel(rgb.Y), channel(rgb.Z), 255})
	case *time.Duration:
		seconds, err := v.Float(d.rng)
		ticks := math.Round(seconds * float64(time.Second))
		if err == nil && !(math.Abs(ticks) < math.MaxInt64) {
			err = v.badValue(v.Literal(), "within the range of a duration")
		}
		return true, storeUnless(err, dst, time.Duration(ticks))
	case encoding.TextUnmarshaler:
		text, err := v.take(d.rng, nil)
		if err != nil {
			return true, err
		}
		if err := dst.UnmarshalText([]byte(text)); err != nil {
			return true, diag.Errorf(v.Pos(), "bad-value", "%s.%s: %w", v.asked.name, v.key, err)
		}
	default:
		return false, nil
	}
	return true, nil
}

// storeUnless leaves a field its default when its key did not parse.
func storeUnless[T any](err error, dst *T, value T) error {
	if err == nil {
		*dst = value
	}
	return err
}

func (d *decoder) scalar(v Value, dst reflect.Value) error {
	v = v.Index(pick(v.Len(), d.rng))
	var got any
	var err error
	fits := true
	switch {
	case dst.Kind() == reflect.String:
		got, err = v.Text(d.rng)
	case dst.Kind() == reflect.Bool:
		got, err = v.Bool(d.rng)
	case dst.CanFloat():
		got, err = v.Float(d.rng)
	case dst.CanInt():
		// The low 32 bits of the generator, so that a range draws as Int does.
		n, readErr := readInteger(v, d.rng, scanInt64, 1<<32-1)
		got, err, fits = n, readErr, !dst.OverflowInt(n)
	case dst.CanUint():
		n, readErr := readInteger(v, d.rng, scanUint64, 1<<32-1)
		got, err, fits = n, readErr, !dst.OverflowUint(n)
	default:
		return diag.Errorf(v.Pos(), "bad-field", "cannot decode %s into a field of type %s: %w", v.key, dst.Type(), errors.ErrUnsupported)
	}
	if err != nil {
		return err
	}
	if !fits {
		return v.badValue(v.Literal(), "within the range of "+dst.Kind().String())
	}
	dst.Set(reflect.ValueOf(got).Convert(dst.Type()))
	return nil
}

func (d *decoder) nested(v Value, dst reflect.Value) error {
	v = v.Index(pick(v.Len(), d.rng))
	s, err := v.Section(d.rng)
	if err != nil {
		return err
	}
	if d.count++; d.count > maxDecoded || len(d.open) >= v.cfg.opts.MaxDepth {
		d.count = maxDecoded
		return diag.Errorf(v.Pos(), "too-deep", "the sections named here nest deeper than %d or number more than %d", v.cfg.opts.MaxDepth, maxDecoded)
	}
	for first, o := range d.open {
		if o.name == s.name && o.into == dst.Type() {
			return sectionCycle(d.open[first:], v.place())
		}
	}
	d.open = append(d.open, opened{link{s.name, v.place()}, dst.Type()})
	d.fields(s, dst)
	d.open = d.open[:len(d.open)-1]
	return nil
}

func sectionCycle(open []opened, closing place) error {
	links := make([]link, len(open))
	for i, o := range open {
		links[i] = link{o.name, closing}
		if i+1 < len(open) {
			links[i].at = open[i+1].at
		}
	}
	return cycleError("section-cycle", "sections contain each other", links)
}

// Section reads an item as the name of a section. If there is none of that
// name, the error points at the item and suggests the nearest.
func (v Value) Section(rng rand.Source) (Section, error) {
	name, err := v.take(rng, nil)
	if err != nil {
		return Section{}, err
	}
	s := v.cfg.Section(name)
	if !s.Exists() {
		d := diag.Errorf(v.Pos(), "missing-section", "there is no section %q", name)
		d.Key, d.Notes = v.asked.name+"."+v.key, v.cfg.hints.Notes(name, v.cfg.SectionNames())
		return s, d
	}
	return s, nil
}
