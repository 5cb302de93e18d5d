package orxconf

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
)

// A run is the state of one read that meets a command, or of all the commands
// of one load.
type run struct {
	cfg *Config
	rng rand.Source
	// permanent says that writes go to the config; otherwise they go to shadows,
	// each of which stands in front of the section of its name.
	permanent bool
	shadows   map[string]*section
	variables map[string]string

	at       place // of the command being run
	active   []Value
	commands int
	err      error // a cycle or a limit, which ends the run
}

// section returns the named section as the run sees it, or nil. r may be nil.
func (r *run) section(c *Config, name string) *section {
	if s := c.sections[name]; s.exists() {
		return s
	}
	if r != nil {
		return r.shadows[name]
	}
	return nil
}

func (r *run) view(s *section) *section {
	if shadow := r.shadows[s.name]; shadow != nil {
		return shadow
	}
	return s
}

// writable returns the section to which a write goes.
func (r *run) writable(name string) *section {
	if r.permanent {
		return r.cfg.section(name, r.at)
	}
	if r.shadows[name] == nil {
		shadow := &section{name: name}
		if s := r.section(r.cfg, name); s != nil {
			shadow.under, shadow.parent, shadow.orphan = s, s.parent, s.orphan
		}
		if r.shadows == nil {
			r.shadows = map[string]*section{}
		}
		r.shadows[name] = shadow
	}
	return r.shadows[name]
}

// lazy runs the command that is v's item. One that cannot run is its own text.
func (r *run) lazy(v Value, text string) (string, error) {
	v.index = max(v.index, 0)
	same := func(w Value) bool { return w.asked.name == v.asked.name && w.entry == v.entry && w.index == v.index }
	if first := slices.IndexFunc(r.active, same); first >= 0 {
		var links []link
		for _, w := range r.active[first:] {
			links = append(links, link{w.asked.name + "." + w.key, w.place()})
		}
		r.err = cycleError("command-cycle", "commands read each other", links)
	} else if limit := r.cfg.opts.MaxDepth; len(r.active) >= limit {
		r.fail("too-deep", "commands nest deeper than the limit of %d", limit)
	}
	if r.err != nil {
		return "", r.err
	}
	outer := r.at
	r.at, r.active = v.place(), append(r.active, v)
	result, ran := r.evaluate(v.asked, text[1:])
	r.at, r.active = outer, r.active[:len(r.active)-1]
	if r.err != nil {
		return "", r.err
	}
	if !ran {
		return text, nil
	}
	return result, nil
}

func (r *run) fail(code, format string, args ...any) {
	if r.err == nil {
		r.err = diag.Errorf(r.at.pos(), code, format, args...)
	}
}

// A script is a sequence of commands being read and run.
type script struct {
	*run
	asked *section // nil before the first header
	text  string   // what is left
	stack []string
}

// evaluate runs a sequence of commands and returns the last one's result.
func (r *run) evaluate(asked *section, text string) (result string, ran bool) {
	s := script{run: r, asked: asked, text: text}
	for {
		if s.text = strings.TrimLeft(s.text, " \t\r\n,"); s.text == "" {
			return result, ran
		}
		if r.commands++; r.commands > r.cfg.opts.MaxCommands {
			r.fail("too-many-commands", "more than the limit of %d commands were run", r.cfg.opts.MaxCommands)
			return "", false
		}
		if result, ran = s.next(); !ran || r.err != nil {
			return "", false
		}
	}
}

// next runs one command and stores its result where its > marks say.
func (s *script) next() (string, bool) {
	var targets []string // "" is the stack
	for strings.HasPrefix(s.text, ">") {
		s.text = s.text[1:]
		targets = append(targets, s.variableName())
		s.text = strings.TrimLeft(s.text, blanks)
	}
	words, ok := s.words()
	if !ok || len(words) == 0 {
		return "", false
	}
	result, ok := s.call(words[0], words[1:])
	if !ok {
		return "", false
	}
	for _, name := range targets {
		if name == "" {
			s.stack = append(s.stack, result)
		} else if !s.assign(name, result) {
			return "", false
		}
	}
	return result, true
}

// words reads the name and arguments of one command.
func (s *script) words() (words []string, ok bool) {
	for size := 0; ; {
		if s.text = strings.TrimLeft(s.text, blanks); s.text == "" || s.text[0] == ',' || isLineEnd(s.text[0]) {
			return words, true
		}
		word, ok := s.word(s.cfg.opts.MaxAssignment - size)
		if !ok {
			return nil, false
		}
		words, size = append(words, word), size+len(word)+1
	}
}

// word reads one argument of at most room bytes, pasting in < and &name.
func (s *script) word(room int) (string, bool) {
	var word strings.Builder
	quoted, brackets := false, 0
	for s.text != "" {
		c := s.text[0]
		if !quoted && brackets == 0 && (isBlank(c) || isLineEnd(c) || c == ',') {
			break
		}
		s.text = s.text[1:]
		switch {
		case c == '"' && quoted && strings.HasPrefix(s.text, `"`):
			s.text = s.text[1:]
			word.WriteByte(c)
		case c == '"':
			quoted = !quoted
		case c == '^' && !quoted, c == '<' && len(s.stack) == 0:
			return "", false
		case c == '<':
			word.WriteString(s.stack[len(s.stack)-1])
			s.stack = s.stack[:len(s.stack)-1]
		case c == '&':
			word.WriteString(s.variable(s.variableName()))
		default:
			if !quoted {
				brackets = nest(brackets, c)
			}
			word.WriteByte(c)
		}
		if word.Len() > room {
			s.fail("command-too-long", "the command grows past the limit of %d bytes", s.cfg.opts.MaxAssignment)
			return "", false
		}
	}
	return word.String(), true
}

func nest(depth int, c byte) int {
	switch c {
	case '(', '{':
		return depth + 1
	case ')', '}':
		return max(depth-1, 0)
	}
	return depth
}

func (s *script) variableName() string {
	n := strings.IndexAny(s.text, " \t\r\n,\"(){}<>&")
	if n < 0 {
		n = len(s.text)
	}
	name := s.text[:n]
	s.text = s.text[n:]
	return name
}

func (s *script) variable(name string) string {
	if name == "" {
		return "&"
	}
	if section, key, dotted := strings.Cut(name, "."); dotted {
		return s.get(section, key, anyItem)
	}
	return s.variables[name]
}

func (s *script) assign(name, value string) bool {
	if section, key, dotted := strings.Cut(name, "."); dotted {
		return s.set(section, key, value)
	}
	if s.variables == nil {
		s.variables = map[string]string{}
	}
	s.variables[name] = value
	return true
}
