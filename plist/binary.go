package plist

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strconv"

	"github.com/copra-kit/copra/diag"
)

const (
	binaryMagic = "bplist"
	headerSize  = 8
	trailerSize = 32
)

// A binaryReader reads in two passes. The first checks each object once and
// adds up what sharing would expand to, so that a cycle or a bomb is refused
// before any of it is built. The second only copies.
type binaryReader struct {
	*builder
	file                []byte
	offsetSize, refSize int
	table               int // where the objects end and their offsets start
	objects             []object
	used, budget        expansion
	// sizes holds what each container expands to.
	sizes []expansion
	// trail is the path to a fault, innermost step first.
	trail Path
}

type expansion struct{ nodes, bytes int64 }

// An object is a checked scalar's node. For a container, node's size is the
// offset of its references and its extra field their count.
type object struct {
	node
	// weight is a scalar's bytes, or a container's place in sizes.
	weight uint32
}

// stillOpen is the weight of a container that is being checked.
const stillOpen = math.MaxUint32

func (b *builder) readBinary() error {
	b.format, b.packed, b.src = BinaryFormat, true, asString(b.raw)
	r := binaryReader{builder: b, file: b.raw}
	r.budget.nodes = min(cmp.Or(int64(b.opts.MaxNodes), max(1<<20, 4*int64(len(b.raw)))), sizeCeiling)
	r.budget.bytes = min(cmp.Or(b.opts.MaxExpandedBytes, max(64<<20, 64*int64(len(b.raw)))), sizeCeiling)
	root, err := r.readTrailer()
	if err != nil {
		return err
	}
	if fault := r.check(root, len(b.src)-trailerSize, 0); fault != nil {
		slices.Reverse(r.trail)
		fault.Key = r.trail.brief()
		return fault
	}
	if b.stream == nil {
		b.nodes = make([]node, 0, r.used.nodes)
	}
	return r.expand(r.objects[root].node)
}

func (r *binaryReader) readTrailer() (root uint64, err error) {
	src := r.src
	if len(src) > len(binaryMagic) && src[len(binaryMagic)] != '0' {
		return 0, diag.Unsupportedf(r.pos(len(binaryMagic)), "unsupported-version",
			"the binary format %q is not supported, only bplist00", src[:min(len(src), headerSize)])
	}
	at := len(src) - trailerSize
	if at < headerSize+2 {
		return 0, r.errorf(len(src), "bad-trailer", "the binary file is cut short: it has no trailer")
	}
	r.offsetSize, r.refSize = int(src[at+6]), int(src[at+7])
	count, table := bigEndian(src[at+8:at+16]), bigEndian(src[at+24:])
	root = bigEndian(src[at+16 : at+24])
	if r.offsetSize < 1 || r.offsetSize > 8 || r.refSize < 1 || r.refSize > 8 || root >= count ||
		count > uint64(at) || table <= headerSize || table > uint64(at) || table+count*uint64(r.offsetSize) != uint64(at) {
		return 0, r.errorf(at, "bad-trailer", "the trailer does not fit the file, which was cut, added to or changed as text")
	}
	r.table, r.objects = int(table), make([]object, count)
	r.sizes = make([]expansion, 0, count/4)
	return root, nil
}

func (r *binaryReader) ref(at int) uint64 { return uintAt(r.file, at, r.refSize) }

// uintAt reads a big-endian number before the trailer, where a whole word can always be loaded.
func uintAt(file []byte, at, width int) uint64 {
	return binary.BigEndian.Uint64(file[at:at+8]) >> (uint(64-8*width) & 63)
}

// check validates the object that the reference at offset from names, and charges one use of it.
func (r *binaryReader) check(id uint64, from, depth int) *diag.Diagnostic {
	if id >= uint64(len(r.objects)) {
		return r.errorf(from, "bad-reference", "object %d is named, but there are only %d", id, len(r.objects))
	}
	o := &r.objects[id]
	if o.kind() == KindMissing {
		var fault *diag.Diagnostic
		if *o, fault = r.readObject(int(id)); fault != nil {
			return fault
		}
		if o.kind().isContainer() {
			return r.checkContainer(o, depth)
		}
	}
	switch {
	case !o.kind().isContainer():
		return r.charge(from, expansion{1, int64(o.weight)})
	case o.weight == stillOpen:
		return r.errorf(int(o.at), "cycle", "this %s contains itself", o.kind())
	}
	return r.charge(from, r.sizes[o.weight])
}

func (r *binaryReader) charge(at int, cost expansion) *diag.Diagnostic {
	r.used.nodes += cost.nodes
	r.used.bytes += cost.bytes
	if r.used.nodes > r.budget.nodes || r.used.bytes > r.budget.bytes {
		return r.overBudget(at)
	}
	return nil
}

func (r *binaryReader) overBudget(at int) *diag.Diagnostic {
	if r.used.nodes > r.budget.nodes {
		return r.errorf(at, "too-large", "the file expands to more than %d keys and values", r.budget.nodes)
	}
	return r.errorf(at, "too-large", "the file expands to more than %d bytes of strings and data", r.budget.bytes)
}

func (r *binaryReader) checkContainer(o *object, depth int) *diag.Diagnostic {
	if depth >= r.opts.MaxDepth {
		return r.tooDeep(int(o.at))
	}
	before := r.used
	o.weight = stillOpen
	keys, values := r.refLists(o.node)
	for i := range o.extra() {
		keyAt, valueAt := keys+i*r.refSize, values+i*r.refSize
		if o.kind() == KindDict && !r.chargeKnownString(r.ref(keyAt)) {
			if fault := r.checkKey(keyAt, depth+1); fault != nil {
				return fault
			}
		}
		if fault := r.check(r.ref(valueAt), valueAt, depth+1); fault != nil {
			step := strconv.Itoa(i)
			if o.kind() == KindDict {
				step = r.payload(r.objects[r.ref(keyAt)].node)
			}
			r.trail = append(r.trail, step)
			return fault
		}
	}
	o.weight = uint32(len(r.sizes))
	r.sizes = append(r.sizes, expansion{r.used.nodes - before.nodes + 1, r.used.bytes - before.bytes})
	return r.charge(int(o.at), expansion{nodes: 1})
}

// chargeKnownString is the short way for the usual key, one met before. The
// charge for its value tests the budget.
func (r *binaryReader) chargeKnownString(id uint64) bool {
	if id >= uint64(len(r.objects)) || r.objects[id].kind() != KindString {
		return false
	}
	r.used.nodes++
	r.used.bytes += int64(r.objects[id].weight)
	return true
}

func (r *binaryReader) checkKey(at, depth int) *diag.Diagnostic {
	id := r.ref(at)
	if fault := r.check(id, at, depth); fault != nil {
		return fault
	}
	if key := r.objects[id]; key.kind() != KindString {
		return r.errorf(int(key.at), "non-string-key", "a key is %s, not a string", key.kind().withArticle())
	}
	return nil
}

// refLists returns the offsets of a container's references to keys and to values.
func (r *binaryReader) refLists(container node) (keys, values int) {
	keys = int(container.size)
	if container.kind() == KindDict {
		return keys, keys + container.extra()*r.refSize
	}
	return keys, keys
}

func (r *binaryReader) expand(n node) error {
	if !n.kind().isContainer() {
		return r.add(n)
	}
	if err := r.open(n.kind(), int(n.at)); err != nil {
		return err
	}
	keys, values := r.refLists(n)
	for i := range n.extra() {
		if n.kind() == KindDict {
			r.addKey(r.objects[r.ref(keys+i*r.refSize)].as(kindKey))
		}
		if value := r.objects[r.ref(values+i*r.refSize)].node; !value.kind().isContainer() && r.stream == nil {
			r.keep(value)
		} else if err := r.expand(value); err != nil {
			return err
		}
	}
	return r.close(int(n.at))
}
