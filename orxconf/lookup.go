package orxconf

import "strings"

// above returns the section in which a key that s lacks is looked for next.
func (c *Config) above(s *section) *section {
	if s.parent != nil || s.orphan || s == c.defaultParent {
		return s.parent
	}
	return c.defaultParent
}

// A cursor is the state of a look-up: the key wanted, and where to look next.
type cursor struct {
	section *section
	key     string
}

// follow returns where a reference other than a lone @ leads.
func (c *Config) follow(asked *section, e *entry, key string, r *run) cursor {
	name, other, dotted := strings.Cut(e.raw()[1:], ".")
	if dotted {
		key = other
	}
	if name == "" {
		return cursor{asked, key}
	}
	if s := r.section(c, name); s != nil {
		return cursor{s, key}
	}
	// The engine creates an unknown section, which then has the default parent.
	return cursor{c.defaultParent, key}
}

func (e *entry) isSelf() bool { return e.form == FormReference && e.value.end-e.value.start == 1 }

// resolve returns the entry that holds a key's items, or nil. Within a command,
// r has that command's own writes.
func (c *Config) resolve(asked *section, key string, r *run) (found *entry, endless bool) {
	s, hash := asked, hashKey(key)
	for hops := c.opts.MaxDepth; s != nil; hops-- {
		if hops < 0 {
			return nil, true
		}
		view := s
		if r != nil {
			view = r.view(s)
		}
		switch e := view.find(key, hash); {
		case e == nil:
			if view.parent == nil && s == c.defaultParent {
				return nil, false
			}
			s = c.above(view)
		case e.form != FormReference || e.isSelf():
			return e, false
		default:
			next := c.follow(asked, e, key, r)
			s, key, hash = next.section, next.key, hashKey(next.key)
		}
	}
	return nil, false
}
