package plist

import (
	"math"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/diag"
)

// A builder gathers the nodes that a reader finds, whatever the syntax, and
// keeps what is needed to report a problem.
type builder struct {
	*tree
	opts Options
	// top is the innermost open container, and outer those around it. Outside
	// the root, top has KindMissing.
	top      frame
	outer    []frame
	keys     keyTable
	unlisted int // warnings beyond MaxWarnings
	// stream, if set, takes the nodes as they come, and no tree is kept.
	stream *stream
}

// A frame is an open container.
type frame struct {
	kind   Kind
	hasKey bool // key is waiting for its value
	start  uint32
	count  uint32
	key    node
}

func (b *builder) addKey(key node) {
	b.top.key, b.top.hasKey = key, true
	b.nodes = append(b.nodes, key)
}

// dropKey forgets a key that turned out to have no value.
func (b *builder) dropKey() {
	b.top.hasKey = false
	b.nodes = b.nodes[:len(b.nodes)-1]
}

// keep is add for when there is no stream.
func (b *builder) keep(scalar node) {
	b.nodes = append(b.nodes, scalar)
	b.top.hasKey = false
	b.top.count++
}

func (b *builder) add(scalar node) error {
	b.keep(scalar)
	if b.stream != nil {
		return b.stream.flush(b)
	}
	return nil
}

func (b *builder) open(kind Kind, at int) error {
	if len(b.outer) >= b.opts.MaxDepth {
		return b.tooDeep(at)
	}
	if b.stream != nil {
		if err := b.stream.flushAll(b); err != nil {
			return err
		}
	}
	b.outer = append(b.outer, b.top)
	b.top = frame{kind: kind, start: uint32(len(b.nodes))}
	b.nodes = append(b.nodes, makeNode(kind, at, 0, 0))
	return nil
}

func (b *builder) tooDeep(at int) *diag.Diagnostic {
	return diag.Errorf(b.pos(at), "too-deep", "containers nest more than %d deep", b.opts.MaxDepth)
}

// close ends the innermost container, whose end is at the given offset.
func (b *builder) close(at int) error {
	if b.top.count > maxExtra {
		return b.errorf(at, "too-large", "a container has more than %d values", maxExtra)
	}
	var err error
	switch {
	case b.holdsUID():
		b.collapseUID()
	case b.stream != nil:
		err = b.stream.end(b, at)
	default:
		b.seal()
	}
	b.pop()
	if err == nil && b.stream != nil {
		return b.stream.flush(b)
	}
	return err
}

func (b *builder) seal() {
	start := b.top.start
	if b.top.kind == KindDict && b.hasRepeatedKey(start, int(b.top.count)) {
		b.mergeRepeatedKeys()
	}
	b.nodes[start] = makeNode(b.top.kind, int(b.nodes[start].at), len(b.nodes)-int(start), int(b.top.count))
}

func (b *builder) pop() {
	last := len(b.outer) - 1
	b.top, b.outer = b.outer[last], b.outer[:last]
	b.top.hasKey = false
	b.top.count++
}

// holdsUID reports whether the open container is, so far, a UID spelled as a dictionary.
func (b *builder) holdsUID() bool {
	if b.top.count != 1 || b.top.kind != KindDict || b.format != XMLFormat && b.format != GNUStepFormat {
		return false
	}
	held := b.nodes[b.top.start:]
	if len(held) < 3 || held[2].kind() != KindInteger || b.payload(held[1]) != uidKey {
		return false
	}
	n := b.integer(held[2])
	return !n.negative && n.bits <= math.MaxUint32
}

func (b *builder) collapseUID() {
	held := b.nodes[b.top.start:]
	b.nodes = append(b.nodes[:b.top.start], b.packedNode(KindUID, int(held[0].at), b.integer(held[2]).bits))
}

// path returns the key path of the value being read.
func (b *builder) path() Path {
	var path Path
	for _, f := range append(b.outer[:len(b.outer):len(b.outer)], b.top) {
		if f.kind == KindArray {
			path = append(path, strconv.Itoa(int(f.count)))
		} else if f.hasKey {
			path = append(path, b.payload(f.key))
		}
	}
	return path
}

func (b *builder) errorf(at int, code, format string, args ...any) *diag.Diagnostic {
	d := diag.Errorf(b.pos(at), code, format, args...)
	d.Key = b.path().brief()
	return d
}

// warnf reports whether the warning was listed, and not only counted.
func (b *builder) warnf(at int, code, format string, args ...any) (listed bool) {
	if len(b.warnings) >= b.opts.MaxWarnings {
		b.unlisted++
		return false
	}
	d := b.errorf(at, code, format, args...)
	d.Severity = diag.Warning
	b.warnings = append(b.warnings, *d)
	return true
}

// lastInk returns the offset of the last character that is not white space.
func (b *builder) lastInk() int { return max(len(strings.TrimRight(b.src, " \t\r\n"))-1, 0) }

func (b *builder) truncated() error {
	return b.errorf(b.lastInk(), "truncated", "the file ends before the property list does")
}

// finish puts the warnings in order and, in strict mode, returns them as errors.
func (b *builder) finish() error {
	b.warnings.Sort()
	if b.unlisted > 0 {
		b.warnings = append(b.warnings,
			diag.Warningf(diag.Pos{File: b.name}, "more-warnings", "%d more warnings are not listed", b.unlisted))
	}
	if !b.opts.Strict {
		return nil
	}
	for i := range b.warnings {
		b.warnings[i].Severity = diag.Error
	}
	return b.warnings.Err()
}

// clip shortens a piece of the file for a message.
func clip(s string) string {
	const most = 40
	if len(s) <= most {
		return s
	}
	return strings.ToValidUTF8(s[:most], "") + "..."
}
