//go:build !wasm

package boltstore

import (
	"bytes"
	"errors"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	bolt "go.etcd.io/bbolt"

	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/internal/fault"
	"github.com/copra-kit/copra/world/save/internal/record"
)

// The file has one bucket. Its sequence number is the sum of its records'
// fingerprints, which shows up a record that is missing or out of date.
const bucketName = "copra-save-1"

// laterBucket starts the name of a later version's bucket, as in "copra-save-v2". No
// flipped bit makes it of bucketName, so damage is never taken for a newer format.
const laterBucket = "copra-save-v"

const headerDestroyed = "its header was destroyed while it was open"

type store struct {
	Options
	path string
	mu   sync.RWMutex // held for writing only to close
	db   *bolt.DB     // nil once closed
	// jammed is set when bbolt has panicked while holding its locks, so that any call on it would hang.
	jammed atomic.Bool
}

// guard turns bbolt's panics, and faults in a mapped file that was cut while open, into errors.
func (s *store) guard(do func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		problem := recover()
		if own, ok := problem.(callerPanic); ok {
			panic(own.value)
		}
		if problem != nil {
			err = fault.Damaged(s.path, "its pages are unreadable (%v)", problem)
		}
	}()
	return do()
}

// callerPanic carries a panic in the caller's own code past guard.
type callerPanic struct{ value any }

// transact avoids bbolt's Update, which after a panic would walk the damaged
// pages again on a goroutine that guard cannot reach.
func (s *store) transact(write bool, do func(*bolt.Bucket) error) error {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.db == nil {
		return save.ErrClosed
	}
	tx, err := s.begin(write)
	if err != nil {
		return err
	}
	return s.guard(func() error {
		defer func() { _ = tx.Rollback() }()
		if err := do(tx.Bucket([]byte(bucketName))); err != nil || !write {
			return err
		}
		return tx.Commit()
	})
}

func (s *store) begin(write bool) (tx *bolt.Tx, err error) {
	if s.jammed.Load() {
		return nil, fault.Damaged(s.path, headerDestroyed)
	}
	err = s.guard(func() (err error) {
		tx, err = s.db.Begin(write)
		return err
	})
	if errors.Is(err, save.ErrDamaged) {
		s.jammed.Store(true)
	}
	return tx, err
}

func (s *store) unseal(key, stored []byte) ([]byte, error) {
	value, ok := record.Unseal(key, bytes.Clone(stored))
	if !ok {
		return nil, fault.BadRecord(s.path, key)
	}
	return value, nil
}

func (s *store) Get(key string) (value []byte, err error) {
	err = s.transact(false, func(b *bolt.Bucket) (err error) {
		stored := b.Get([]byte(key))
		if stored == nil {
			return save.ErrNotFound
		}
		value, err = s.unseal([]byte(key), stored)
		return err
	})
	return value, err
}

func (s *store) Iterate(prefix string, visit func(key string, value []byte) error) error {
	return s.transact(false, func(b *bolt.Bucket) error {
		var sum uint64
		start, cursor := []byte(prefix), b.Cursor()
		for key, stored := cursor.Seek(start); key != nil && bytes.HasPrefix(key, start); key, stored = cursor.Next() {
			value, err := s.unseal(key, stored)
			if err == nil {
				err = callOut(visit, string(key), value)
			}
			if err != nil {
				return err
			}
			sum += fingerprint(stored)
		}
		if prefix == "" && sum != b.Sequence() {
			return fault.Damaged(s.path, recordsLost)
		}
		return nil
	})
}

func callOut(visit func(string, []byte) error, key string, value []byte) error {
	defer func() {
		if problem := recover(); problem != nil {
			panic(callerPanic{problem})
		}
	}()
	return visit(key, value)
}

func (s *store) Commit(batch *save.Batch) error {
	if err := batch.Validate(); err != nil {
		return err
	}
	err := s.transact(true, func(b *bolt.Bucket) error {
		sum := b.Sequence()
		for _, c := range inKeyOrder(batch.Changes) {
			delta, err := s.change(b, c)
			if err != nil {
				return err
			}
			sum += delta
		}
		return b.SetSequence(sum)
	})
	if err == nil || errors.Is(err, save.ErrClosed) || errors.Is(err, save.ErrDamaged) {
		return err
	}
	return fault.IO(s.path, "write", cause(err))
}

// inKeyOrder keeps a large batch from taking quadratic time: bbolt splits a
// page only on commit, and until then every insertion shifts the keys after it.
func inKeyOrder(changes []save.Change) []save.Change {
	sorted := slices.Clone(changes)
	slices.SortStableFunc(sorted, func(a, b save.Change) int { return strings.Compare(a.Key, b.Key) })
	last := sorted[:0]
	for i, c := range sorted {
		if i+1 == len(sorted) || sorted[i+1].Key != c.Key {
			last = append(last, c)
		}
	}
	return last
}

// change makes one change and returns what it adds to the sum of fingerprints.
func (s *store) change(b *bolt.Bucket, c save.Change) (delta uint64, err error) {
	key := []byte(c.Key)
	if old := b.Get(key); old != nil {
		if _, ok := record.Unseal(key, old); !ok {
			return 0, fault.BadRecord(s.path, key)
		}
		delta -= fingerprint(old)
	}
	if c.Delete {
		return delta, b.Delete(key)
	}
	stored := record.Seal(c.Key, c.Value)
	return delta + fingerprint(stored), b.Put(key, stored)
}

func (s *store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.db == nil {
		return nil
	}
	if s.jammed.Load() {
		s.db = nil
		return fault.Damaged(s.path, headerDestroyed)
	}
	var err error
	if !s.ReadOnly && !s.NoBackup && !backupIsCurrent(s.path) {
		if err = checkFile(s.path); err == nil {
			err = s.writeBackup()
		}
	}
	if closeErr := s.db.Close(); closeErr != nil && err == nil {
		err = fault.IO(s.path, "close", closeErr)
	}
	s.db = nil
	return err
}
