package orxconf

import (
	"maps"
	"slices"
)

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
		s.rank, s.at = int32(len(st.order)), at
	}
	return s
}

// reserve makes room for more sections, since growing the map is a fifth of a big load.
func (st *store) reserve(more int) {
	roomy := make(map[string]*section, len(st.sections)+more)
	maps.Copy(roomy, st.sections)
	st.sections, st.order = roomy, slices.Grow(st.order, more)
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
		s.rank = int32(i + 1)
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
