// Package save is where a game's saves are kept: a small ordered store of
// records that changes one atomic batch at a time.
//
//	store := save.NewMemory() // or local.Open("island", "slot1") in a game
//	defer store.Close()
//
//	var batch save.Batch
//	batch.Put("player", data)
//	err := store.Commit(&batch)
//	data, err = store.Get("player")
//
// Every record carries a CRC-32C of its key and value, and a store reports
// [ErrDamaged] sooner than return bytes that it was not given. Package
// boltstore keeps saves in a file, idbstore in a browser, and local picks the
// one that suits the platform.
package save

import (
	"errors"

	"github.com/copra-kit/copra/diag"
)

// Store holds records in order of their keys' bytes. A key may hold any bytes.
// Stores are safe for concurrent use. A game may bring its own.
type Store interface {
	// Get returns a copy of a record's value, or ErrNotFound.
	Get(key string) ([]byte, error)
	// Iterate visits, in order, the records whose keys start with prefix, as
	// they were at one moment. It stops at visit's first error and returns it.
	// visit may keep value, and must not call the store.
	Iterate(prefix string, visit func(key string, value []byte) error) error
	// Commit makes all of a batch's changes or none. Once it has returned nil
	// they survive a crash.
	Commit(batch *Batch) error
	// Close releases the store for other programs. A second Close does nothing.
	Close() error
}

// The errors of every store. Test for them with [errors.Is].
var (
	ErrNotFound = errors.New("no such record")
	ErrDamaged  = errors.New("the save is damaged")
	ErrLocked   = errors.New("the save is already open")
	ErrClosed   = errors.New("the save is closed")
)

// The sizes, in bytes, that every store can hold.
const (
	MaxKeyBytes   = 1024
	MaxValueBytes = 64 << 20
)

// Change is one step of a batch: it sets a record, or deletes it.
type Change struct {
	Key    string
	Value  []byte
	Delete bool
}

// Batch is a list of changes. Of two changes to one key the later wins. The
// zero value is empty.
type Batch struct{ Changes []Change }

// Put sets a record. The caller must leave value alone until the batch is committed.
func (b *Batch) Put(key string, value []byte) {
	b.Changes = append(b.Changes, Change{Key: key, Value: value})
}

// Delete removes a record, if there is one.
func (b *Batch) Delete(key string) {
	b.Changes = append(b.Changes, Change{Key: key, Delete: true})
}

// Validate reports an empty key, or a key or value past the limits. A store calls
// it before changing anything.
func (b *Batch) Validate() error {
	for _, c := range b.Changes {
		if c.Key == "" || len(c.Key) > MaxKeyBytes {
			return diag.Errorf(diag.Pos{}, "save-key", "a record's key must have 1 to %d bytes, not %d", MaxKeyBytes, len(c.Key))
		}
		if len(c.Value) > MaxValueBytes {
			return diag.Errorf(diag.Pos{}, "too-large", "record %q has %d bytes; the limit is %d", c.Key, len(c.Value), MaxValueBytes)
		}
	}
	return nil
}

// Verify reads every record of a store and returns how many there are.
func Verify(store Store) (records int, err error) {
	err = store.Iterate("", func(string, []byte) error {
		records++
		return nil
	})
	return records, err
}
