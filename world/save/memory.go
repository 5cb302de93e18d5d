package save

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/world/save/internal/record"
)

// NewMemory returns an empty store that lasts until it is closed, for tests and tools.
func NewMemory() Store { return &memory{records: map[string][]byte{}} }

type memory struct {
	mu      sync.RWMutex
	records map[string][]byte // nil once closed
}

func (m *memory) Get(key string) ([]byte, error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if m.records == nil {
		return nil, ErrClosed
	}
	return m.read(key)
}

func (m *memory) read(key string) ([]byte, error) {
	stored, found := m.records[key]
	if !found {
		return nil, ErrNotFound
	}
	value, ok := record.Unseal([]byte(key), stored)
	if !ok {
		return nil, diag.Errorf(diag.Pos{}, "save-damaged", "%w: record %.80q fails its checksum", ErrDamaged, key)
	}
	return bytes.Clone(value), nil
}

func (m *memory) Iterate(prefix string, visit func(key string, value []byte) error) error {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if m.records == nil {
		return ErrClosed
	}
	var keys []string
	for key := range m.records {
		if strings.HasPrefix(key, prefix) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	for _, key := range keys {
		value, err := m.read(key)
		if err == nil {
			err = visit(key, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *memory) Commit(batch *Batch) error {
	if err := batch.Validate(); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.records == nil {
		return ErrClosed
	}
	for _, c := range batch.Changes {
		if c.Delete {
			delete(m.records, c.Key)
		} else {
			m.records[c.Key] = record.Seal(c.Key, c.Value)
		}
	}
	return nil
}

func (m *memory) Close() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.records = nil
	return nil
}
