//go:build js

package idbstore

import (
	"errors"
	"syscall/js"
	"testing"

	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/internal/record"
	"github.com/copra-kit/copra/world/save/internal/storetest"
)

func fresh(t *testing.T) storetest.Opener {
	return func() (save.Store, error) { return Open(t.Name()) }
}

func TestConformance(t *testing.T) { storetest.Run(t, true, fresh) }

func TestDamagedRecord(t *testing.T) {
	s := storetest.Open(t, fresh(t)).(*store)
	flipped := record.Seal("a", []byte("wood"))
	flipped[1] ^= 4
	for _, bad := range []any{toJS(flipped), toJS(flipped[:2]), toJS(record.Seal("b", nil)), "text", nil} {
		storetest.Must(t, s.transact("readwrite", "write", func(records js.Value) { records.Call("put", bad, toJS([]byte("a"))) }))
		_, getErr := s.Get("a")
		if _, err := save.Verify(s); !errors.Is(getErr, save.ErrDamaged) || !errors.Is(err, save.ErrDamaged) {
			t.Errorf("%v: got %v and %v", bad, getErr, err)
		}
	}
}

func TestFailedTransactionLeavesNothing(t *testing.T) {
	s := storetest.Open(t, fresh(t)).(*store)
	key := toJS([]byte("a"))
	for name, fail := range map[string]func(records js.Value){
		"thrown":  func(records js.Value) { records.Call("put", 1, nil) },
		"refused": func(records js.Value) { records.Call("add", 1, key) },
	} {
		err := s.transact("readwrite", "write", func(records js.Value) {
			records.Call("put", toJS(record.Seal("a", nil)), key)
			fail(records)
		})
		if err == nil {
			t.Errorf("%s: no error", name)
		}
		storetest.Holds(t, s, "", nil)
	}
}
