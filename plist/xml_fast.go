package plist

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

const (
	everyByte = 0x0101010101010101
	highBits  = 0x8080808080808080

	// Tags as the little-endian words that they start.
	wordKey         = '<' | 'k'<<8 | 'e'<<16 | 'y'<<24 | '>'<<32
	wordDict        = '<' | 'd'<<8 | 'i'<<16 | 'c'<<24 | 't'<<32 | '>'<<40
	wordReal        = '<' | 'r'<<8 | 'e'<<16 | 'a'<<24 | 'l'<<32 | '>'<<40
	wordArray       = '<' | 'a'<<8 | 'r'<<16 | 'r'<<24 | 'a'<<32 | 'y'<<40 | '>'<<48
	wordTrue        = '<' | 't'<<8 | 'r'<<16 | 'u'<<24 | 'e'<<32 | '/'<<40 | '>'<<48
	wordFalse       = '<' | 'f'<<8 | 'a'<<16 | 'l'<<24 | 's'<<32 | 'e'<<40 | '/'<<48 | '>'<<56
	wordString      = '<' | 's'<<8 | 't'<<16 | 'r'<<24 | 'i'<<32 | 'n'<<40 | 'g'<<48 | '>'<<56
	wordEmptyArray  = wordArray&(1<<48-1) | '/'<<48 | '>'<<56
	wordCloseDict   = '<' | '/'<<8 | wordDict>>8<<16
	wordCloseArray  = '<' | '/'<<8 | wordArray>>8<<16
	wordIntegerName = '<' | 'i'<<8 | 'n'<<16 | 't'<<24 | 'e'<<32 | 'g'<<40 | 'e'<<48 | 'r'<<56

	// fastMargin is how near the end of the file runFast goes, so that it can read whole words.
	fastMargin = 32
)

func word(s string, p int) uint64 { return binary.LittleEndian.Uint64(asBytes(s[p : p+8])) }

// runFast reads well-formed elements inside the root, eight bytes at a time. It
// stops before anything unusual, which step then reads, and it reports nothing
// but repeated keys.
func (r *xmlReader) runFast() {
	src, p := r.src, r.p
	limit := len(src) - fastMargin
	for p < limit {
		w := word(src, p)
		if byte(w) != '<' {
			if p = skipIndent(src, p, limit); p >= limit {
				break
			}
			w = word(src, p)
		}
		size := 0
		switch {
		case r.top.kind == KindDict && !r.top.hasKey:
			if w&(1<<40-1) == wordKey {
				if end := plainTextEnd(src, p+5, limit); src[end:end+6] == "</key>" {
					r.addKey(makeNode(kindKey, p, end-p-5, 5))
					size = end + 6 - p
				}
			} else if w&(1<<56-1) == wordCloseDict {
				size = r.fastClose(p, len("</dict>"))
			}
		case w == wordString:
			if end := plainTextEnd(src, p+8, limit); src[end:end+9] == "</string>" {
				r.keep(makeNode(KindString, p, end-p-8, 8))
				size = end + 9 - p
			}
		default:
			size = r.fastValue(w, p, limit)
		}
		if size == 0 {
			break
		}
		p += size
	}
	r.p = p
}

// fastValue reads a tag that is neither a key nor a string, and returns how
// many bytes it took: 0 for one that it leaves to step.
func (r *xmlReader) fastValue(w uint64, p, limit int) int {
	src := r.src
	switch {
	case w&(1<<48-1) == wordDict:
		return r.fastOpen(KindDict, p, len("<dict>"))
	case w == wordFalse:
		r.keep(boolNode(p, false))
		return len("<false/>")
	case w&(1<<56-1) == wordTrue:
		r.keep(boolNode(p, true))
		return len("<true/>")
	case w == wordIntegerName && src[p+8] == '>':
		if end := plainTextEnd(src, p+9, limit); src[end:end+10] == "</integer>" && isShortInteger(src[p+9:end]) {
			r.keep(makeNode(KindInteger, p, end-p-9, 9))
			return end + 10 - p
		}
	case w&(1<<48-1) == wordReal:
		if end := plainTextEnd(src, p+6, limit); src[end:end+7] == "</real>" && isReal(src[p+6:end]) {
			r.keep(makeNode(KindReal, p, end-p-6, 6))
			return end + 7 - p
		}
	case w == wordEmptyArray && len(r.outer) < r.opts.MaxDepth:
		r.keep(makeNode(KindArray, p, 1, 0))
		return len("<array/>")
	case w&(1<<56-1) == wordArray:
		return r.fastOpen(KindArray, p, len("<array>"))
	case w == wordCloseArray && r.top.kind == KindArray:
		return r.fastClose(p, len("</array>"))
	}
	return 0
}

func (r *xmlReader) fastOpen(kind Kind, p, size int) int {
	if r.open(kind, p) != nil {
		return 0
	}
	return size
}

// fastClose leaves the root's close tag to step, which knows what may follow it.
func (r *xmlReader) fastClose(p, size int) int {
	if len(r.outer) == 1 || r.close(p) != nil {
		return 0
	}
	return size
}

// skipIndent passes white space: quickly if it is a line end and a run of spaces or of tabs.
func skipIndent(src string, p, limit int) int {
	if src[p] == '\r' {
		p++
	}
	if src[p] == '\n' {
		p++
	}
	if c := src[p]; c == ' ' || c == '\t' {
		run := uint64(c) * everyByte
		differs := word(src, p) ^ run
		for differs == 0 && p < limit {
			p += 8
			differs = word(src, p) ^ run
		}
		p += bits.TrailingZeros64(differs) >> 3
	}
	if src[p] != '<' {
		return skipXMLSpace(src, p)
	}
	return p
}

// plainTextEnd returns the offset of the first "<", "&" or invalid UTF-8 from p
// on, or one a little past limit.
func plainTextEnd(src string, p, limit int) int {
	for p < limit {
		w := word(src, p)
		// A byte's high bit comes out set if it was set, or the byte is "<" or "&".
		// Borrows can mark only bytes after the first true one.
		stops := ((w ^ '<'*everyByte - everyByte) | (w ^ '&'*everyByte - everyByte) | w) & highBits
		if stops == 0 {
			p += 8
			continue
		}
		p += bits.TrailingZeros64(stops) >> 3
		if src[p] < utf8.RuneSelf {
			break
		}
		_, size := utf8.DecodeRuneInString(src[p:])
		if size == 1 {
			break
		}
		p += size
	}
	return p
}
