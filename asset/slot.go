package asset

import (
	"io"
	"io/fs"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/copra-kit/copra/diag"
)

// A recipe is a loader with its options. Requests for one file share a value if
// their recipes are the same.
type recipe struct {
	code    uintptr
	kind    reflect.Type
	options any
	load    func(fsys fs.FS, file string) (any, error)
}

func (r recipe) same(other recipe) bool {
	return r.code == other.code && r.kind == other.kind && reflect.DeepEqual(r.options, other.options)
}

// run keeps a loader's panic from ending the game, or stranding those who wait for it.
func (r recipe) run(fsys fs.FS, file string) (value any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = diag.Errorf(diag.Pos{File: file}, "loader-panic", "the loader panicked: %v", cause)
		}
	}()
	return r.load(fsys, file)
}

// A slot is one cached value, through all its versions.
type slot struct {
	name    string
	recipe  recipe
	serial  int
	ready   chan struct{} // closed when the first load has ended
	failure error         // of the first load
	state   atomic.Pointer[state]

	// The store's lock guards these.
	file    string
	holders int
	dropped bool
}

// A state never changes; a reload publishes another.
type state struct {
	value   any
	file    string
	version int
	err     error // of the latest reload
	reads   *recorder
}

// acquire returns the loaded slot for a request, with one more holder.
func (s *Store) acquire(name string, r recipe) (*slot, error) {
	reads := s.newRecorder()
	file, err := s.find(reads, name)
	if err != nil {
		return nil, err
	}
	sl, first := s.join(name, file, r)
	if sl == nil {
		return nil, closedError(name)
	}
	if first {
		value, err := r.run(reads, file)
		if err != nil {
			sl.failure = err
			s.drop(sl)
		} else if !s.publish(sl, &state{value: value, file: file, version: 1, reads: reads}) {
			sl.failure = closedError(name)
			release(value)
		}
		close(sl.ready)
	}
	<-sl.ready
	return sl, sl.failure
}

func closedError(name string) error {
	return diag.Errorf(diag.Pos{File: name}, "store-closed", "the store is closed: %w", fs.ErrClosed)
}

func (s *Store) join(name, file string, r recipe) (sl *slot, first bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, false
	}
	for _, sl := range s.slots[file] {
		if sl.recipe.same(r) {
			sl.holders++
			return sl, false
		}
	}
	s.serial++
	sl = &slot{name: name, recipe: r, serial: s.serial, ready: make(chan struct{}), file: file, holders: 1}
	s.slots[file] = append(s.slots[file], sl)
	return sl, true
}

// publish makes next the slot's state, unless the slot was dropped meanwhile.
func (s *Store) publish(sl *slot, next *state) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if sl.dropped {
		return false
	}
	if next.file != sl.file {
		s.unlist(sl)
		sl.file = next.file
		s.slots[sl.file] = append(s.slots[sl.file], sl)
	}
	sl.state.Store(next)
	return true
}

func (s *Store) unlist(sl *slot) {
	s.slots[sl.file] = slices.DeleteFunc(s.slots[sl.file], func(other *slot) bool { return other == sl })
	if len(s.slots[sl.file]) == 0 {
		delete(s.slots, sl.file)
	}
}

func (s *Store) drop(sl *slot) { s.leave(sl, true) }

// leave takes a holder from the slot, and drops it with the last or when forced.
func (s *Store) leave(sl *slot, force bool) {
	s.mu.Lock()
	sl.holders--
	last := !sl.dropped && (force || sl.holders == 0)
	if last {
		sl.dropped = true
		s.unlist(sl)
	}
	s.mu.Unlock()
	if current := sl.state.Load(); last && current != nil {
		release(current.value)
	}
}

func release(value any) {
	switch v := value.(type) {
	case interface{ Release() }:
		v.Release()
	case io.Closer:
		_ = v.Close() // it was only read
	}
}
