package kinds

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/plist"
)

// ShowPlist writes a value as an indented outline.
func ShowPlist(w io.Writer, v plist.Value) error {
	out := bufio.NewWriter(w)
	if v.Len() == 0 {
		fmt.Fprintln(out, plistBrief(v))
	}
	showPlistChildren(out, v, "")
	return out.Flush()
}

func showPlistChildren(w io.Writer, parent plist.Value, indent string) {
	show := func(name string, v plist.Value) {
		fmt.Fprintf(w, "%s%s: %s\n", indent, name, plistBrief(v))
		showPlistChildren(w, v, indent+"  ")
	}
	for key, v := range parent.Entries() {
		if key == "" {
			key = `""`
		}
		show(human.Name(key), v)
	}
	for i, v := range parent.Items() {
		show(strconv.Itoa(i), v)
	}
}

// plistBrief describes a value on one line, so that its type shows.
func plistBrief(v plist.Value) string {
	const mostCharacters, mostBytes = 200, 16
	switch v.Kind() {
	case plist.KindDict:
		return "{" + human.Count(v.Len(), "key") + "}"
	case plist.KindArray:
		return "[" + human.Count(v.Len(), "item") + "]"
	case plist.KindString:
		if text := []rune(v.Text()); len(text) > mostCharacters {
			return fmt.Sprintf("%q... (%s)", string(text[:mostCharacters/4]), human.Count(len(text), "character"))
		}
		return strconv.Quote(v.Text())
	case plist.KindData:
		if data := v.Data(); len(data) > mostBytes {
			return fmt.Sprintf("<%x...> (%s)", data[:mostBytes], human.Count(len(data), "byte"))
		}
		return fmt.Sprintf("<%x>", v.Data())
	case plist.KindUID:
		return "uid " + v.Text()
	case plist.KindReal:
		if !strings.ContainsAny(v.Text(), ".en") {
			return v.Text() + ".0"
		}
	}
	return v.Text()
}

// DiffPlists lists how two values differ, by key path. The order of keys does not count.
func DiffPlists(older, newer plist.Value) []Change { return appendPlistChanges(nil, older, newer) }

func appendPlistChanges(changes []Change, older, newer plist.Value) []Change {
	switch {
	case !newer.Exists():
		return append(changes, Change{Op: "removed", Name: plistChangeName(older), Old: plistBrief(older)})
	case !older.Exists():
		return append(changes, Change{Op: "added", Name: plistChangeName(newer), New: plistBrief(newer)})
	case older.Kind() == plist.KindDict && newer.Kind() == plist.KindDict:
		for key, v := range older.Entries() {
			changes = appendPlistChanges(changes, v, newer.Get(key))
		}
		for key, v := range newer.Entries() {
			if !older.Get(key).Exists() {
				changes = appendPlistChanges(changes, plist.Value{}, v)
			}
		}
	case older.Kind() == plist.KindArray && newer.Kind() == plist.KindArray:
		return appendItemChanges(changes, older, newer)
	case !older.Equal(newer):
		return append(changes, Change{Op: "changed", Name: plistChangeName(newer), Old: plistBrief(older), New: plistBrief(newer)})
	}
	return changes
}

// appendItemChanges leaves out the arrays' common tail, so that one inserted item is one change.
func appendItemChanges(changes []Change, older, newer plist.Value) []Change {
	m, n := older.Len(), newer.Len()
	for older.Len() != newer.Len() && m > 0 && n > 0 && older.Index(m-1).Equal(newer.Index(n-1)) {
		m, n = m-1, n-1
	}
	itemBefore := func(array plist.Value, i, end int) plist.Value {
		if i >= end {
			return plist.Value{}
		}
		return array.Index(i)
	}
	for i := range max(m, n) {
		changes = appendPlistChanges(changes, itemBefore(older, i, m), itemBefore(newer, i, n))
	}
	return changes
}

func plistChangeName(v plist.Value) string {
	if path := v.Path(); len(path) > 0 {
		return path.String()
	}
	return "(root)"
}
