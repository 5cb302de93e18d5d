package orxconf

import (
	"maps"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
)

// A file is decrypted text. Values that code sets live in nameless files.
type file struct {
	name      string
	text      string
	encrypted bool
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
	hash       uint32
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

// hashKey is cheap rather than strong: it only spares most string comparisons
// in sections too small to have an index.
func hashKey(key string) uint32 {
	n := len(key)
	if n == 0 {
		return 0
	}
	return (uint32(key[0]) | uint32(key[n/2])<<8 | uint32(key[n-1])<<16 | uint32(n)<<24) * 0x9E3779B1
}

// indexedKeys is the size from which a section keeps a map of its keys.
const indexedKeys = 32

type section struct {
	// filter has a bit for each key's hash, so that a look-up passes most
	// parents without touching their entries.
	filter  uint64
	entries []entry
	parent  *section
	// under holds keys that are found but not listed, such as built-in colours.
	under *section
	index map[string]int

	name     string
	at       place // the first header, or else the first mention as a parent
	parentAt place
	children int
	rank     int  // 1 + its index in the store's order; 0 when not listed
	orphan   bool // [S@@]: not even the default parent
	declared bool
}

func filterBit(hash uint32) uint64 { return 1 << (hash >> 26) }

// own returns the section's own entry for a key, or nil.
func (s *section) own(key string, hash uint32) *entry {
	if s.filter&filterBit(hash) == 0 {
		return nil
	}
	if s.index != nil {
		if i, ok := s.index[key]; ok {
			return &s.entries[i]
		}
		return nil
	}
	for i := range s.entries {
		if e := &s.entries[i]; e.hash == hash && e.name() == key {
			return e
		}
	}
	return nil
}

// find is own, but also sees the unlisted keys.
func (s *section) find(key string, hash uint32) *entry {
	for ; s != nil; s = s.under {
		if e := s.own(key, hash); e != nil {
			return e
		}
	}
	return nil
}

// put stores an entry. A key that is assigned again keeps its position.
func (s *section) put(e *entry) {
	if old := s.own(e.name(), e.hash); old != nil {
		*old = *e
		return
	}
	s.filter |= filterBit(e.hash)
	s.entries = append(s.entries, *e)
	if s.index != nil {
		s.index[e.name()] = len(s.entries) - 1
	} else if len(s.entries) >= indexedKeys {
		s.index = make(map[string]int, 2*indexedKeys)
		for i := range s.entries {
			s.index[s.entries[i].name()] = i
		}
	}
}

func (s *section) clearKeys() { s.entries, s.index, s.filter = nil, nil, 0 }

func (s *section) setParent(parent *section, at place) {
	if s.parent != nil {
		s.parent.children--
	}
	if parent != nil {
		parent.children++
	}
	s.parent, s.parentAt, s.orphan = parent, at, false
}

// A store is everything that loading produces. A load fills a copy, so that
// one that fails changes nothing.
type store struct {
	sections      map[string]*section
	order         []*section // may have nil holes while loading
	defaultParent *section
	files         []*file
	includes      []Include
}

// section returns the named section, creating and listing it if need be.
func (st *store) section(name string, at place) *section {
	s := st.sections[name]
	if s == nil {
		s = &section{name: name}
		st.sections[name] = s
	}
	if s.rank == 0 {
		st.order = append(st.order, s)
		s.rank, s.at = len(st.order), at
	}
	return s
}

// unlist empties a section that has no children and takes it out of the order.
func (st *store) unlist(s *section) {
	if s.rank > 0 {
		st.order[s.rank-1] = nil
	}
	s.setParent(nil, place{})
	*s = section{name: s.name, under: s.under}
}

func (st *store) compact() {
	st.order = slices.DeleteFunc(st.order, func(s *section) bool { return s == nil })
	for i, s := range st.order {
		s.rank = i + 1
	}
}

func (st *store) clone() store {
	out := *st
	out.files, out.includes = slices.Clone(st.files), slices.Clone(st.includes)
	out.rehome(func(s *section) *section {
		twin := *s
		twin.entries, twin.index = slices.Clone(s.entries), maps.Clone(s.index)
		return &twin
	})
	return out
}

// rehome moves every section to where home says, and mends the links between them.
func (st *store) rehome(home func(*section) *section) {
	homes := make(map[string]*section, len(st.sections))
	for name, s := range st.sections {
		homes[name] = home(s)
	}
	st.sections, st.order = homes, slices.Clone(st.order)
	for i, s := range st.order {
		st.order[i] = homes[s.name]
	}
	for _, s := range homes {
		if s.parent != nil {
			s.parent = homes[s.parent.name]
		}
	}
	if st.defaultParent != nil {
		st.defaultParent = homes[st.defaultParent.name]
	}
}

// adopt takes next's content, keeping the address of each section so that the
// Section values that callers hold stay good.
func (st *store) adopt(next store) {
	for name, s := range st.sections {
		if next.sections[name] == nil {
			next.sections[name] = &section{name: s.name}
		}
	}
	next.rehome(func(s *section) *section {
		old := st.sections[s.name]
		if old == nil {
			return s
		}
		*old = *s
		return old
	})
	*st = next
}
