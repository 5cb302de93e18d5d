package plist

import "github.com/copra-kit/copra/diag"

// Event is one step through a document: a scalar, or a container's start or end.
type Event struct {
	// Kind is the type of the scalar or container.
	Kind Kind
	// End marks the end of a container.
	End bool
	// Key is the value's key if it stands in a dictionary. An End has none.
	Key string
	// Value gives a scalar's content and any event's place. A container's is
	// empty. Unlike other Values it is valid only until the handler returns.
	Value Value
}

// Scan reads a property list and calls handle for each event, in the manner of
// SAX, without building a tree. It stops at the first error, its own or the
// handler's, so a caller must discard what it gathered when Scan fails. Repeated
// keys are delivered as they occur, without a warning. The strings in events
// share memory with data.
func Scan(name string, data []byte, opts *Options, handle func(Event) error) (warnings diag.List, err error) {
	b := newBuilder(name, opts)
	b.stream = &stream{handle: handle, window: tree{name: name, nodes: make([]node, 1)}}
	if err := b.read(data); err != nil {
		return nil, err
	}
	return b.warnings, nil
}

// A stream turns a builder's nodes into events and then drops them.
type stream struct {
	handle func(Event) error
	// window is a tree of one node: the current event's.
	window tree
}

// flush delivers the waiting nodes, unless they may yet turn out to be a UID.
func (s *stream) flush(b *builder) error {
	if b.holdsUID() {
		return nil
	}
	return s.flushAll(b)
}

func (s *stream) flushAll(b *builder) error {
	key := ""
	for _, n := range b.nodes {
		if n.kind() == kindKey {
			key = b.payload(n)
			continue
		}
		if err := s.send(b, n, Event{Key: key}); err != nil {
			return err
		}
		key = ""
	}
	// A last key belongs to a container that is about to open.
	if last := len(b.nodes) - 1; last >= 0 && b.nodes[last].kind() == kindKey {
		b.nodes = append(b.nodes[:0], b.nodes[last])
	} else {
		b.nodes = b.nodes[:0]
	}
	b.top.start = 0
	return nil
}

func (s *stream) end(b *builder, at int) error {
	if err := s.flushAll(b); err != nil {
		return err
	}
	return s.send(b, makeNode(b.top.kind, at, 1, 0), Event{End: true})
}

func (s *stream) send(b *builder, n node, event Event) error {
	if n.kind().isContainer() {
		n.size = 1
	}
	w := &s.window
	w.src, w.side, w.source, w.nodes[0] = b.src, b.side, b.source, n
	w.format, w.packed = b.format, b.packed
	event.Kind, event.Value = n.kind(), Value{t: w}
	return s.handle(event)
}
