package asset

import (
	"io/fs"
	"reflect"
	"sync/atomic"
)

// Loader is a function such as atlas.Load. It must read through the fsys it is
// given, which is how the store learns what to watch.
type Loader[T, O any] func(fsys fs.FS, name string, opts *O) (T, error)

// Handle holds a loaded value through its reloads.
type Handle[T any] struct {
	store    *Store
	slot     *slot
	released atomic.Bool
}

// Load finds a file and loads it, or shares the value of an earlier or
// concurrent request for that file with the same function and equal options.
// A failure is not cached. Closures of one function literal, and one method of
// different receivers, count as the same function, so put what tells them apart
// in the options.
func Load[T, O any](store *Store, name string, load Loader[T, O], opts *O) (*Handle[T], error) {
	var options O
	if opts != nil {
		options = *opts
		opts = &options // the caller may reuse its own before a reload
	}
	sl, err := store.acquire(name, recipe{
		code: reflect.ValueOf(load).Pointer(), kind: reflect.TypeFor[T](), options: options,
		load: func(fsys fs.FS, file string) (any, error) { return load(fsys, file, opts) },
	})
	if err != nil {
		return nil, err
	}
	return &Handle[T]{store: store, slot: sl}, nil
}

// Get returns the newest version that loaded. It takes no lock and does not
// allocate: call it each frame rather than keeping the value.
func (h *Handle[T]) Get() T {
	value, _ := h.slot.state.Load().value.(T) // a nil interface value is the zero T
	return value
}

// Version starts at 1 and grows with each reload that succeeds.
func (h *Handle[T]) Version() int { return h.slot.state.Load().version }

// Err returns why the latest reload failed, or nil.
func (h *Handle[T]) Err() error { return h.slot.state.Load().err }

// File returns the file that the value was loaded from.
func (h *Handle[T]) File() string { return h.slot.state.Load().file }

// Release gives up this handle. When a value's last handle goes, the value is
// dropped. Releasing again does nothing.
func (h *Handle[T]) Release() {
	if !h.released.Swap(true) {
		h.store.leave(h.slot, false)
	}
}
