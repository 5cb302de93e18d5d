package plist

import (
	"strings"
)

const xmlSpace = " \t\r\n"

// An xmlReader reads XML in one pass. Its step method takes one token of any
// sort and holds every rule; runFast takes only the common ones, in bulk.
type xmlReader struct {
	*builder
	p int
	// wrapperAt is the offset of <plist>, or -1.
	wrapperAt int
	done      bool
}

func (b *builder) readXML(start int) error {
	b.format = XMLFormat
	r := xmlReader{builder: b, p: start, wrapperAt: -1}
	if b.stream != nil {
		return r.run(false)
	}
	// Most nodes have two tags, and none is shorter than seven bytes.
	b.nodes = make([]node, 0, min(estimateTags(b.src)/8*5, len(b.src)/7)+8)
	return r.run(true)
}

// estimateTags counts the tags of a small file. In a large one it counts evenly
// spread samples, since counting all would read the file from memory twice.
func estimateTags(src string) int {
	const samples, sampleSize = 64, 2048
	stride := len(src) / samples
	if stride <= sampleSize {
		return strings.Count(src, "<")
	}
	tags := 0
	for i := range samples {
		tags += strings.Count(src[i*stride:][:sampleSize], "<")
	}
	return int(int64(tags) * int64(stride) / sampleSize)
}

func (r *xmlReader) run(fast bool) error {
	for !r.done {
		if fast && len(r.outer) > 0 {
			r.runFast()
		}
		if err := r.step(); err != nil {
			return err
		}
	}
	return nil
}

func (r *xmlReader) hasRoot() bool { return len(r.outer) == 0 && r.top.count > 0 }

func (r *xmlReader) step() error {
	r.p = skipXMLSpace(r.src, r.p)
	if r.p == len(r.src) {
		return r.endOfFile()
	}
	tok := lexXML(r.src, r.p)
	if r.hasRoot() && (r.wrapperAt < 0 && !tok.opensValue() || tok.kind == tokenCut) {
		return r.epilogue()
	}
	r.p = tok.end
	switch tok.kind {
	case tokenOpen, tokenEmpty:
		return r.element(tok)
	case tokenClose:
		return r.closeTag(tok)
	case tokenText, tokenCDATA:
		r.warnf(tok.at, "stray-text", "the text %q is outside any value", clip(strings.TrimSpace(r.src[tok.at:tok.end])))
	case tokenDoctype:
		if len(r.outer) > 0 {
			return r.errorf(tok.at, "bad-tag", "a DOCTYPE cannot stand inside a value")
		}
	}
	return r.tokenError(tok)
}

// tokenError returns the error for a malformed token, and nil for any other.
func (r *xmlReader) tokenError(tok xmlToken) error {
	switch tok.kind {
	case tokenCut:
		return r.truncated()
	case tokenUnterminated:
		return r.errorf(tok.at, "unterminated", "this %s never ends", tok.name)
	case tokenSubset:
		return r.errorf(tok.at, "dtd-subset", "the DOCTYPE declares entities or elements of its own, which is not supported")
	case tokenBad:
		if strings.HasPrefix(r.src[tok.at:], "<<<<<<<") {
			return r.errorf(tok.at, "bad-tag", "this is the marker of an unresolved merge conflict")
		}
		return r.errorf(tok.at, "bad-tag", `this "<" starts no well-formed tag; in text, write it as &lt;`)
	}
	return nil
}

func (r *xmlReader) endOfFile() error {
	if !r.hasRoot() {
		return r.truncated()
	}
	return r.epilogue()
}

// epilogue reads what follows the property list.
func (r *xmlReader) epilogue() error {
	r.done = true
	if r.wrapperAt >= 0 {
		r.warnf(r.lastInk(), "unclosed-plist", "</plist> is missing")
		return nil
	}
	for r.p = skipXMLSpace(r.src, r.p); r.p < len(r.src); r.p = skipXMLSpace(r.src, r.p) {
		tok := lexXML(r.src, r.p)
		if tok.kind != tokenComment {
			r.warnf(r.p, "trailing-content", "what follows the property list is ignored")
			break
		}
		r.p = tok.end
	}
	return nil
}

func elementKind(name string) Kind {
	switch name {
	case "key":
		return kindKey
	case "string":
		return KindString
	case "dict":
		return KindDict
	case "array":
		return KindArray
	case "integer":
		return KindInteger
	case "real":
		return KindReal
	case "true", "false":
		return KindBool
	case "date":
		return KindDate
	case "data":
		return KindData
	}
	return KindMissing
}

func (r *xmlReader) element(tag xmlToken) error {
	kind := elementKind(tag.name)
	switch {
	case kind == KindMissing:
		return r.otherElement(tag)
	case kind == kindKey:
		return r.key(tag)
	case r.hasRoot():
		return r.errorf(tag.at, "second-root", "a property list has one root value, and this is a second")
	case r.top.kind == KindDict && !r.top.hasKey:
		return r.errorf(tag.at, "missing-key", "this <%s> has no <key> before it", tag.name)
	case kind.isContainer():
		if err := r.open(kind, tag.at); err != nil || tag.kind == tokenOpen {
			return err
		}
		return r.close(tag.at)
	}
	scalar, err := r.scalar(kind, tag)
	if err != nil {
		return err
	}
	return r.add(scalar)
}

func (r *xmlReader) key(tag xmlToken) error {
	if r.top.kind != KindDict {
		return r.errorf(tag.at, "misplaced-key", "a <key> belongs in a <dict>")
	}
	r.dropWaitingKey()
	key, err := r.content(kindKey, tag)
	if err == nil {
		r.addKey(key)
	}
	return err
}

func (r *xmlReader) dropWaitingKey() {
	if r.top.hasKey {
		r.warnf(int(r.top.key.at), "missing-value", "the key %q has no value and is dropped", clip(r.payload(r.top.key)))
		r.dropKey()
	}
}

// otherElement reads the <plist> wrapper, or skips an element that is no value.
func (r *xmlReader) otherElement(tag xmlToken) error {
	if len(r.outer) == 0 && !r.hasRoot() {
		if tag.name != "plist" || r.wrapperAt >= 0 {
			return r.errorf(tag.at, "not-plist", "this is not a property list: its root is <%s>", clip(tag.name))
		}
		r.wrapperAt = tag.at
		if tag.kind == tokenEmpty {
			return r.closeTag(tag)
		}
		return nil
	}
	last := lastXMLToken(r.src, tag)
	if err := r.tokenError(last); err != nil {
		return err
	}
	if last.name != tag.name {
		return r.mismatch(last, tag.name)
	}
	r.p = last.end
	r.warnf(tag.at, "unknown-element", "<%s> is no property list element and is skipped", clip(tag.name))
	return nil
}

func (r *xmlReader) closeTag(tag xmlToken) error {
	if len(r.outer) > 0 {
		if elementKind(tag.name) != r.top.kind {
			return r.mismatch(tag, r.top.kind.String())
		}
		r.dropWaitingKey()
		return r.close(tag.at)
	}
	switch {
	case tag.name != "plist" || r.wrapperAt < 0:
		return r.mismatch(tag, "plist")
	case !r.hasRoot():
		return r.errorf(r.wrapperAt, "empty", "<plist> holds no value")
	}
	r.wrapperAt = -1
	return r.epilogue()
}

func (r *xmlReader) mismatch(tag xmlToken, wanted string) error {
	return r.errorf(tag.at, "mismatched-tag", "found </%s> where </%s> should be", clip(tag.name), clip(wanted))
}
