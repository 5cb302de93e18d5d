package plist

import (
	"sort"
	"strconv"
	"strings"
)

// Path leads from the root to a value. Each step is a dictionary's key, or an
// array's index in decimal. The empty path is the root.
type Path []string

// ParsePath reads a path such as "frames:hero.png:offset". A leading colon is
// optional. Within a step, `\:` is a colon and `\\` a backslash.
func ParsePath(s string) Path {
	if s == "" {
		return nil
	}
	s = strings.TrimPrefix(s, ":")
	var path Path
	var step []byte
	for i := 0; i < len(s); i++ {
		switch {
		case s[i] == ':':
			path, step = append(path, string(step)), step[:0]
			continue
		case strings.HasPrefix(s[i:], `\:`), strings.HasPrefix(s[i:], `\\`):
			i++
		}
		step = append(step, s[i])
	}
	return append(path, string(step))
}

// String returns the text that [ParsePath] reads.
func (p Path) String() string {
	var b strings.Builder
	for i, step := range p {
		if i > 0 || step == "" {
			b.WriteByte(':')
		}
		b.WriteString(strings.ReplaceAll(strings.ReplaceAll(step, `\`, `\\`), ":", `\:`))
	}
	return b.String()
}

// brief is String for diagnostics: a copy, with the middle of a long path left out.
func (p Path) brief() string {
	const reach = 8
	if len(p) > 2*reach {
		return p[:reach].String() + ":...:" + p[len(p)-reach:].String()
	}
	return p.String()
}

// arrayIndex reads a step as an index, or returns -1.
func arrayIndex(step string) int {
	i, err := strconv.ParseUint(step, 10, 31)
	if err != nil {
		return -1
	}
	return int(i)
}

// At returns the value that path leads to from v, or the missing value.
func (v Value) At(path Path) Value {
	for _, step := range path {
		if v.Kind() == KindArray {
			v = v.Index(arrayIndex(step))
		} else {
			v = v.Get(step)
		}
	}
	return v
}

// Path returns the path from the document's root to v.
func (v Value) Path() Path {
	var path Path
	for at := (Value{t: v.t}); at.i != v.i; {
		position, child := at.childHolding(v.i)
		if at.Kind() == KindDict {
			path = append(path, child.Key())
		} else {
			path = append(path, strconv.Itoa(position))
		}
		at = child
	}
	return path
}

func (v Value) childHolding(target uint32) (position int, child Value) {
	if v.Len() > indexAbove {
		values := v.index().values
		position = sort.Search(len(values), func(i int) bool { return values[i] > target }) - 1
		return position, Value{v.t, values[position]}
	}
	for i, candidate := range v.children() {
		if candidate.i <= target {
			position, child = i, candidate
		}
	}
	return position, child
}

// Find is [Value.At] with an error that says which step failed, and why.
func (d *Document) Find(path Path) (Value, error) {
	found := d.Root().At(path)
	if found.Exists() {
		return found, nil
	}
	return found, d.Edit(func(b *Batch) error {
		_, _, err := b.entry(path)
		return err
	})
}
