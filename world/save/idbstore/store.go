//go:build js

package idbstore

import (
	"errors"
	"strings"
	"sync"
	"syscall/js"

	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/internal/fault"
	"github.com/copra-kit/copra/world/save/internal/record"
)

const (
	namePrefix = "copra-save:"
	table      = "records"
	version    = 1   // of the database, and so of its records
	pageSize   = 512 // records that Iterate fetches at once
)

type store struct {
	name   string
	mu     sync.RWMutex
	db     js.Value
	unlock func() // nil once closed
}

// Open opens the save of that name for this site, creating it if need be. It
// fails with save.ErrLocked if another tab has it open.
func Open(name string) (save.Store, error) {
	unlock, ok := lock(namePrefix + name)
	if !ok {
		return nil, fault.Locked(name, "another tab, or elsewhere in this one")
	}
	s := &store{name: name, unlock: unlock}
	if err := try(s.connect); err != nil {
		unlock()
		if strings.HasPrefix(err.Error(), "VersionError:") {
			return nil, fault.Newer(name)
		}
		return nil, fault.IO(name, "open", err)
	}
	return s, nil
}

func (s *store) connect() error {
	factory := js.Global().Get("indexedDB")
	if !factory.Truthy() {
		return errors.New("this browser has no IndexedDB")
	}
	request := factory.Call("open", namePrefix+s.name, version)
	create := js.FuncOf(func(js.Value, []js.Value) any {
		request.Get("result").Call("createObjectStore", table)
		return nil
	})
	defer create.Release()
	request.Set("onupgradeneeded", create)
	if err := await(request, "success", "error"); err != nil {
		return err
	}
	s.db = request.Get("result")
	return nil
}

// transact lets queue make requests, and waits until all have succeeded or been undone.
func (s *store) transact(mode, doing string, queue func(records js.Value)) error {
	if s.unlock == nil {
		return save.ErrClosed
	}
	err := try(func() error {
		tx := s.db.Call("transaction", table, mode, map[string]any{"durability": "strict"})
		err := try(func() error {
			queue(tx.Call("objectStore", table))
			return nil
		})
		if err != nil {
			tx.Call("abort") // or the requests made so far would commit
			return err
		}
		return await(tx, "complete", "abort")
	})
	if err != nil {
		return fault.IO(s.name, doing, err)
	}
	return nil
}

func (s *store) unseal(key []byte, stored js.Value) ([]byte, error) {
	value, ok := record.Unseal(key, fromJS(stored))
	if !ok {
		return nil, fault.BadRecord(s.name, key)
	}
	return value, nil
}

func (s *store) Get(key string) ([]byte, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	var request js.Value
	err := s.transact("readonly", "read", func(records js.Value) { request = records.Call("get", toJS([]byte(key))) })
	if err != nil {
		return nil, err
	}
	stored := request.Get("result")
	if stored.IsUndefined() {
		return nil, save.ErrNotFound
	}
	return s.unseal([]byte(key), stored)
}

func (s *store) Iterate(prefix string, visit func(key string, value []byte) error) error {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for from := prefix; ; {
		keys, values, err := s.page(from, prefix)
		if err != nil {
			return err
		}
		for i := range keys.Length() {
			key := fromJS(keys.Index(i))
			value, err := s.unseal(key, values.Index(i))
			if err == nil {
				err = visit(string(key), value)
			}
			if err != nil {
				return err
			}
			from = string(key) + "\x00"
		}
		if keys.Length() < pageSize {
			return nil
		}
	}
}

// page fetches the first records at or after from whose keys start with prefix.
func (s *store) page(from, prefix string) (keys, values js.Value, err error) {
	end := prefix + strings.Repeat("\xff", save.MaxKeyBytes+1)
	err = s.transact("readonly", "read", func(records js.Value) {
		span := js.Global().Get("IDBKeyRange").Call("bound", toJS([]byte(from)), toJS([]byte(end)))
		keys, values = records.Call("getAllKeys", span, pageSize), records.Call("getAll", span, pageSize)
	})
	if err != nil {
		return keys, values, err
	}
	return keys.Get("result"), values.Get("result"), nil
}

func (s *store) Commit(batch *save.Batch) error {
	if err := batch.Validate(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.transact("readwrite", "write", func(records js.Value) {
		for _, c := range batch.Changes {
			if key := toJS([]byte(c.Key)); c.Delete {
				records.Call("delete", key)
			} else {
				records.Call("put", toJS(record.Seal(c.Key, c.Value)), key)
			}
		}
	})
}

func (s *store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unlock != nil {
		s.db.Call("close")
		s.unlock()
		s.unlock = nil
	}
	return nil
}
