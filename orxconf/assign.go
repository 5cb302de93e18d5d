package orxconf

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/copra-kit/copra/diag"
)

// scannedList is the most bytes of a list whose items are found by scanning.
const scannedList = 256

func (p *parser) assignment(start int) int {
	equals := stopAt(p.text, start, '=')
	if equals == len(p.text) || p.text[equals] != '=' {
		p.warn(p.at(start), "no-equals", "the line has no =, so it is skipped%s", commentHint(p.text[start:equals]))
		return p.loseNextLine(equals, "give that line a =, or make it a comment with ;")
	}
	e := entry{file: p.file, appended: equals > start && p.text[equals-1] == '+'}
	keyEnd := equals
	if e.appended {
		keyEnd--
	}
	e.key = spanOf(trimBlanks(p.text, start, keyEnd))
	e.hash = hashKey(e.name())

	next, complete := p.value(&e, skipBlanks(p.text, equals+1))
	switch limit := p.cfg.opts.MaxAssignment; {
	case !complete:
	case int(e.value.end)-start > limit:
		p.warn(p.at(start), "value-too-long", "the assignment passes the limit of %d bytes, so it and the rest of the file are dropped", limit)
		return len(p.text)
	case p.current == nil:
		p.report(diag.Error, p.at(start), "key-outside-section", "key %q comes before any [section] header", e.name())
	default:
		p.warnInvisible(&e)
		p.assign(&e)
	}
	return next
}

// warnInvisible points out what looks right in an editor and is not.
func (p *parser) warnInvisible(e *entry) {
	const noBreak, ideographic = "\u00a0", "\u3000"
	key, raw := e.name(), e.raw()
	if p.file.notUTF8 && !utf8.ValidString(key+" "+e.format()) {
		p.warn(e.keyPlace(), "invalid-utf8", "the text is not UTF-8, so Orx will draw it wrongly; save the file as UTF-8")
	}
	wideEnd := key != "" && key[0]|key[len(key)-1] >= utf8.RuneSelf
	if wideEnd && strings.Trim(key, noBreak+ideographic) != key || strings.HasPrefix(raw, noBreak) {
		p.warn(e.keyPlace(), "odd-space", "a no-break or full-width space here is no blank to Orx, but part of the key or value")
	}
}

func commentHint(line string) string {
	if strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") {
		return "; only ; starts a comment"
	}
	return ""
}

// value reads the value that starts at i into e.
func (p *parser) value(e *entry, i int) (next int, complete bool) {
	if rest := p.text[i:]; strings.HasPrefix(rest, `"`) {
		if !strings.HasPrefix(rest, `""`) || strings.HasPrefix(rest, `"""`) {
			return p.block(e, i)
		}
		next, complete = p.plain(e, i+1)
		e.items = new(e.allItems())
		e.value.start--
		return next, complete
	}
	return p.plain(e, i)
}

func (p *parser) block(e *entry, open int) (next int, complete bool) {
	for i := open + 1; ; i++ {
		n := strings.IndexByte(p.text[i:], '"')
		if n < 0 {
			p.warn(p.at(open), "unclosed-block", "the quote is never closed, so this key and the rest of the file are dropped")
			return len(p.text), false
		}
		if i += n + 1; !strings.HasPrefix(p.text[i:], `"`) {
			e.form, e.value = FormBlock, spanOf(open, i)
			e.items = &[]item{{strings.ReplaceAll(p.text[open+1:i-1], `""`, `"`), p.at(open + 1)}}
			return lineEnd(p.text, i), true
		}
	}
}

func (p *parser) plain(e *entry, start int) (next int, complete bool) {
	next = valueEnd(p.text, start)
	_, end := trimBlanks(p.text, start, next)
	e.value = spanOf(start, end)
	text := p.text[start:end]
	e.ranged = strings.IndexByte(text, '~') >= 0
	e.isList = strings.IndexByte(text, '#') >= 0
	complete = true
	if e.isList && (text[len(text)-1] == '#' || len(text) > scannedList) {
		next, complete = p.list(e, start)
	}
	if strings.HasPrefix(text, "@") && !strings.HasPrefix(text, "@@") {
		e.form = FormReference
	}
	return next, complete
}

// list splits a list, following it over as many lines as end in '#'.
func (p *parser) list(e *entry, i int) (next int, complete bool) {
	var items []item
	for first := true; i < len(p.text); first = false {
		next = valueEnd(p.text, i)
		start, end := trimBlanks(p.text, i, next)
		line := p.text[start:end]
		i = lineEnd(p.text, next) + 1
		if line == "" {
			continue
		}
		if e.value.end = uint32(end); end-int(e.key.start) > p.cfg.opts.MaxAssignment {
			return next, true // the caller refuses it
		}
		if !first && looksLikeStatement(line) {
			p.warn(p.at(start), "swallowed-line", "this line becomes an item of %q, whose list ends in #", e.name())
		}
		e.ranged = e.ranged || strings.Contains(line, "~")
		open := strings.HasSuffix(line, "#")
		if open {
			end--
		}
		items = p.file.appendItems(items, start, end)
		if !open || strings.HasSuffix(line, "##") {
			e.items = &items
			return next, true
		}
	}
	p.warn(e.keyPlace(), "unclosed-list", "the list still ends in # at the end of the file, so key %q is dropped", e.name())
	return len(p.text), false
}

// looksLikeStatement reports whether a line was probably not meant as an item.
func looksLikeStatement(line string) bool {
	if line[0] == '[' || line[0] == '@' {
		return strings.HasSuffix(line, "]") || len(line) > 2 && strings.HasSuffix(line, "@")
	}
	key, value, found := strings.Cut(line, "=")
	key = strings.TrimRight(key, " \t+")
	return found && key != "" && !strings.ContainsAny(key, " \t%#\"") && !strings.HasPrefix(value, "=")
}

func (p *parser) assign(e *entry) {
	if e.appended && !p.join(e) {
		return
	}
	if e.form == FormReference {
		e.items, e.isList, e.ranged = nil, false, false
	}
	if limit := p.cfg.opts.MaxItems; e.isList && (e.items != nil || len(e.raw()) >= limit) && e.len() > limit {
		p.stop(diag.Errorf(e.keyPlace().pos(), "too-many-items", "the list passes the limit of %d items", limit))
		return
	}
	if e.ranged && !e.appended {
		p.warnReversed(e)
	}
	p.put(p.current, e)
}

// join puts the items that the key has so far in front of e's, and reports
// whether e is to be stored.
func (p *parser) join(e *entry) bool {
	old, owner := p.inherited(e)
	switch {
	case old == nil:
		return true
	case old.form != FormPlain:
		p.warn(e.keyPlace(), "append-refused", "+= is ignored, because %q holds a %s", e.name(), old.form)
		return false
	case e.form == FormBlock:
		p.warn(e.keyPlace(), "append-replaces", "+= with a quoted value replaces %q instead of adding to it", e.name())
		return true
	case e.ranged && !old.ranged:
		p.warn(e.keyPlace(), "append-not-random", "~ is no range here, because the value that it is added to has none")
	}
	items, added := old.allItems(), e.allItems()
	if owner != p.current {
		items = slices.Clip(items)
		p.appended += len(items)
	}
	if p.appended += len(added); p.appended > p.cfg.opts.MaxAppended {
		p.stop(diag.Errorf(e.keyPlace().pos(), "too-many-appends", "+= has added or copied more than the limit of %d items", p.cfg.opts.MaxAppended))
		return false
	}
	e.items = new(append(items, added...))
	e.form, e.isList, e.ranged = FormPlain, true, old.ranged
	return true
}

// inherited finds e's key in the current section or its parents so far.
func (p *parser) inherited(e *entry) (*entry, *section) {
	s := p.current
	for hops := 0; s != nil && hops <= p.cfg.opts.MaxDepth; hops++ {
		if old := s.own(e.name(), e.hash); old != nil {
			return old, s
		}
		s = p.cfg.above(s)
	}
	return nil, nil
}

// warnReversed points out ranges of whole numbers that run backwards.
func (p *parser) warnReversed(e *entry) {
	for i := range e.len() {
		it := e.item(i)
		if strings.Contains(it.text, ".") {
			continue
		}
		if r, ok := parseRange(it.text, true, scanInt64); ok && r.random && r.low > r.high {
			p.warn(it.at, "reversed-range", "the range %q runs backwards: it can be read as a float, but not as an integer", it.text)
		}
	}
}
