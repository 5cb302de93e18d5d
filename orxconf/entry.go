package orxconf

import (
	"strings"

	"github.com/copra-kit/copra/diag"
)

// A file is decrypted text. Values that code sets live in nameless files.
type file struct {
	name      string
	text      string
	encrypted bool
	notUTF8   bool
	source    *diag.Source // nil when nameless
	origin    place        // of a nameless file: the load-time command that made it
}

// A place is a byte of a file. The zero place is nowhere.
type place struct {
	file   *file
	offset uint32
}

func (p place) pos() diag.Pos {
	if p.file == nil {
		return diag.Pos{}
	}
	if p.file.source == nil {
		return p.file.origin.pos()
	}
	return p.file.source.Pos(int(p.offset))
}

type span struct{ start, end uint32 }

func spanOf(start, end int) span { return span{uint32(start), uint32(end)} }

func (f *file) slice(s span) string { return f.text[s.start:s.end] }

type item struct {
	text string
	at   place
}

// An entry is one key of a section. A big config has hundreds of thousands, so
// it is only offsets into its file, and short lists are split when they are read.
type entry struct {
	file *file
	// items is set when the items are not simply the value's text cut at each
	// '#', or are too many to find by scanning.
	items      *[]item
	key, value span // value is as written, quotes and all
	hash       uint8
	form       Form
	isList     bool
	ranged     bool // '~' makes ranges in this value
	appended   bool // last written by +=
}

func (e *entry) name() string { return e.file.slice(e.key) }

func (e *entry) raw() string { return e.file.slice(e.value) }

func (e *entry) keyPlace() place { return place{e.file, e.key.start} }

func (e *entry) len() int {
	switch {
	case e.items != nil:
		return len(*e.items)
	case e.isList:
		return strings.Count(e.raw(), "#") + 1
	}
	return 1
}

// item returns item i, which must exist.
func (e *entry) item(i int) item {
	if e.items != nil {
		return (*e.items)[i]
	}
	start, end := int(e.value.start), int(e.value.end)
	if e.isList {
		for ; i > 0; i-- {
			start += strings.IndexByte(e.file.text[start:end], '#') + 1
		}
		if n := strings.IndexByte(e.file.text[start:end], '#'); n >= 0 {
			end = start + n
		}
	}
	return e.file.item(start, end)
}

// allItems returns the items in a slice that may be the entry's own.
func (e *entry) allItems() []item {
	if e.items != nil {
		return *e.items
	}
	return e.file.appendItems(nil, int(e.value.start), int(e.value.end))
}

func (f *file) item(start, end int) item {
	start, end = trimBlanks(f.text, start, end)
	return item{f.text[start:end], place{f, uint32(start)}}
}

func (f *file) appendItems(items []item, start, end int) []item {
	for {
		n := strings.IndexByte(f.text[start:end], '#')
		if n < 0 {
			return append(items, f.item(start, end))
		}
		items = append(items, f.item(start, start+n))
		start += n + 1
	}
}
