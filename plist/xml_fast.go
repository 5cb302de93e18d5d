package plist

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
	"unsafe"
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
)

const (
	// fastMargin is how near the end of the file runFast goes. Every read of the
	// fast path starts at most 19 bytes past its limit, and so stays in the file.
	fastMargin = 32
	// Close tags, or their first eight bytes.
	wordCloseKey    = '<' | '/'<<8 | wordKey>>8<<16
	wordCloseString = '<' | '/'<<8 | wordString>>8&(1<<48-1)<<16
)

func word(s string, p int) uint64 { return binary.LittleEndian.Uint64(asBytes(s[p : p+8])) }

// wordInMargin is word without the bounds check, for offsets that fastMargin covers.
func wordInMargin(s string, p int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), p))[:])
}

// runFast reads well-formed elements inside the root, eight bytes at a time. It
// stops before anything unusual, which step then reads, and it reports nothing
// but repeated keys.
func (r *xmlReader) runFast() {
	limit := len(r.src) - fastMargin
	for {
		p := r.fastTexts(r.p, limit)
		if r.p = p; p >= limit {
			return
		}
		size := 0
		switch w := word(r.src, p); {
		case r.top.kind != KindDict || r.top.hasKey:
			size = r.fastValue(w, p, limit)
		case w&(1<<56-1) == wordCloseDict:
			size = r.fastClose(p, len("</dict>"))
		case w&(1<<40-1) == wordKey:
			if end := plainTextEnd(r.src, p+5, limit); r.src[end:end+6] == "</key>" {
				r.addKey(makeNode(kindKey, p, end-p-5, 5))
				size = end + 6 - p
			}
		}
		if size == 0 {
			return
		}
		r.p += size
	}
}

// fastTexts reads indentation and ASCII keys and strings, which are most of any
// file, and returns the offset of the first thing that is none of those. It
// calls nothing, so that its state stays in registers.
func (r *xmlReader) fastTexts(p, limit int) int {
	src, b, t := r.src, r.builder, r.tree
	for p < limit && len(t.nodes) < cap(t.nodes) {
		w := wordInMargin(src, p)
		if byte(w) != '<' {
			if uint16(w) == '\r'|'\n'<<8 {
				p += 2
			} else if byte(w) == '\n' {
				p++
			}
			if w = wordInMargin(src, p); byte(w) == ' ' || byte(w) == '\t' {
				run := uint64(byte(w)) * everyByte
				for ; w == run && p < limit; w = wordInMargin(src, p) {
					p += 8
				}
				p += bits.TrailingZeros64(w^run) >> 3
				w = wordInMargin(src, p)
			}
		}
		next := len(t.nodes)
		if b.top.kind == KindDict && !b.top.hasKey {
			if w&(1<<40-1) != wordKey || p >= limit {
				break
			}
			end := asciiTextEnd(src, p+5, limit)
			if wordInMargin(src, end)&(1<<48-1) != wordCloseKey {
				break
			}
			key := makeNode(kindKey, p, end-p-5, 5)
			t.nodes = t.nodes[:next+1]
			t.nodes[next], b.top.key, b.top.hasKey = key, key, true
			p = end + len("</key>")
			continue
		}
		if w != wordString || p >= limit {
			break
		}
		end := asciiTextEnd(src, p+8, limit)
		if wordInMargin(src, end) != wordCloseString || byte(wordInMargin(src, end+8)) != '>' {
			break
		}
		t.nodes = t.nodes[:next+1]
		t.nodes[next], b.top.hasKey = makeNode(KindString, p, end-p-8, 8), false
		b.top.count++
		p = end + len("</string>")
	}
	return skipXMLSpace(src, p)
}

// fastValue reads a tag that is no key, and returns how
// many bytes it took: 0 for one that it leaves to step.
func (r *xmlReader) fastValue(w uint64, p, limit int) int {
	src := r.src
	switch {
	case w&(1<<48-1) == wordDict:
		return r.fastOpen(KindDict, p, len("<dict>"))
	case w == wordString:
		if end := plainTextEnd(src, p+8, limit); src[end:end+9] == "</string>" {
			r.keep(makeNode(KindString, p, end-p-8, 8))
			return end + 9 - p
		}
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

// asciiTextEnd returns the offset of the first "<", "&" or byte beyond ASCII
// from p on, or one less than eight past limit.
func asciiTextEnd(src string, p, limit int) int {
	for ; p < limit; p += 8 {
		w := wordInMargin(src, p)
		// A byte's high bit comes out set if it was set, or the byte is "<" or "&".
		// Borrows can mark only bytes after the first true one.
		if stops := ((w ^ '<'*everyByte - everyByte) | (w ^ '&'*everyByte - everyByte) | w) & highBits; stops != 0 {
			return p + bits.TrailingZeros64(stops)>>3
		}
	}
	return p
}

// plainTextEnd is asciiTextEnd that also passes valid UTF-8.
func plainTextEnd(src string, p, limit int) int {
	for {
		p = asciiTextEnd(src, p, limit)
		_, size := utf8.DecodeRuneInString(src[p:])
		if size == 1 || p >= limit {
			return p
		}
		p += size
	}
}
