package orxconf

import (
	"strings"

	"github.com/copra-kit/copra/diag"
)

const (
	blanks = " \t"
	bom    = "\ufeff"
)

// A parser reads the lines of one file. Each of its line methods takes the
// offset of the line's first character and returns where to go on.
type parser struct {
	*loader
	file    *file
	text    string
	current *section
}

func (l *loader) parseFile(f *file, current *section, from place) {
	if l.bytes += int64(len(f.text)); l.bytes > l.cfg.opts.MaxBytes {
		l.stop(diag.Errorf(from.pos(), "too-large", "with this include the text passes the limit of %d bytes", l.cfg.opts.MaxBytes))
		return
	}
	l.nesting = append(l.nesting, nested{f, from})
	p := parser{loader: l, file: f, text: f.text, current: current}
	for i := len(f.text) - len(strings.TrimPrefix(f.text, bom)); i < len(p.text) && !l.stopped; {
		i = p.line(i)
	}
	l.nesting = l.nesting[:len(l.nesting)-1]
}

func (p *parser) at(offset int) place { return place{p.file, uint32(offset)} }

func (p *parser) line(i int) int {
	switch p.text[i] {
	case ' ', '\t', '\r', '\n', 0:
		return i + 1
	case ';':
		return lineEnd(p.text, i)
	case '[':
		return p.header(i, false)
	case '@':
		return p.include(i)
	case '%':
		return p.command(i)
	case '!':
		if open := skipBlanks(p.text, i+1); strings.HasPrefix(p.text[open:], "[") {
			return p.header(open, true)
		}
	}
	return p.assignment(i)
}

func (p *parser) header(open int, wipe bool) int {
	end := lineEnd(p.text, open)
	inside, _, closed := strings.Cut(p.text[open+1:end], "]")
	name, _, hasParent := strings.Cut(inside, "@")
	if hasParent {
		name = strings.TrimRight(name, " ")
	}
	switch {
	case !closed:
		p.warn(p.at(open), "unclosed-header", "the header has no ], so the keys below stay in the section before it")
	case name == "":
		p.warn(p.at(open), "empty-section-name", "the header has no name, so the keys below stay in the section before it")
	default:
		if old := p.cfg.sections[name]; wipe && old != nil {
			p.cfg.clear(old)
		}
		p.current = p.lineage(open+1, open+1+len(inside), 0)
		if p.current != nil && !p.current.declared {
			p.current.declared, p.current.at = true, p.at(open+1)
		}
	}
	return end
}

// clear removes a section, or only its keys if others depend on it.
func (c *Config) clear(s *section) {
	if s.children > 0 || s == c.defaultParent {
		s.clearKeys()
	} else {
		c.unlist(s)
	}
}

// lineage reads "S@P@G" and returns S, or nil if there is no name.
func (p *parser) lineage(start, end, depth int) *section {
	name, rest, hasParent := strings.Cut(p.text[start:end], "@")
	if hasParent {
		name = strings.TrimRight(name, " ")
	}
	if name == "" {
		return nil
	}
	if !hasParent {
		return p.cfg.section(name, p.at(start))
	}
	if depth >= p.cfg.opts.MaxDepth {
		p.stop(diag.Errorf(p.at(start).pos(), "too-deep", "the header names more than the limit of %d parents", depth))
		return nil
	}
	rest = strings.TrimLeft(rest, " ")
	parentAt := p.at(end - len(rest))
	parent := p.lineage(end-len(rest), end, depth+1)
	s := p.cfg.section(name, p.at(start))
	switch {
	case parent != nil:
		s.setParent(parent, parentAt)
	case strings.HasPrefix(rest, "@"):
		s.setParent(nil, parentAt)
		s.orphan = true
	case rest == "":
		p.warn(parentAt, "empty-parent", "[%s@] changes nothing; write [%s@@] to remove the parent", name, name)
	}
	return s
}

func (p *parser) command(i int) int {
	end := valueEnd(p.text, i)
	p.run.at = p.at(i)
	if _, ran := p.run.evaluate(p.current, p.text[i+1:end]); p.run.err != nil {
		p.stop(p.run.err)
	} else if !ran {
		p.warn(p.at(i), "command-not-run", "the command is not run: it is unknown, lacks an argument or needs the engine")
	}
	if strings.HasPrefix(p.text[end:], ";") {
		return end
	}
	return p.loseNextLine(end, "end the command above with ;")
}

// loseNextLine skips as the engine does: past one line-end character and on to
// the next, which in a file with LF endings is a whole line.
func (p *parser) loseNextLine(end int, cure string) int {
	if end == len(p.text) {
		return end
	}
	next := lineEnd(p.text, end+1)
	if lost := skipBlanks(p.text, end+1); lost < next && p.text[lost] != ';' {
		p.warn(p.at(lost), "lost-line", "Orx skips this line because of the one above it; %s", cure)
	}
	return next
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

func skipBlanks(text string, i int) int {
	for i < len(text) && isBlank(text[i]) {
		i++
	}
	return i
}

func trimBlanks(text string, start, end int) (from, to int) {
	for start < end && isBlank(text[start]) {
		start++
	}
	for start < end && isBlank(text[end-1]) {
		end--
	}
	return start, end
}

func lineEnd(text string, i int) int { return stopAt(text, i, '\n') }

// valueEnd returns where the comment or else the line end after i is.
func valueEnd(text string, i int) int { return stopAt(text, i, ';') }

func stopAt(text string, i int, stop byte) int {
	for i < len(text) && text[i] != stop && !isLineEnd(text[i]) {
		i++
	}
	return i
}
