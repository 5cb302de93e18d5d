//go:build js

package idbstore

import (
	"errors"
	"syscall/js"
	"testing"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/world/save/internal/storetest"
)

// plant makes a database by hand, as a release of that version would have left it.
func plant(t *testing.T, version int) {
	request := js.Global().Get("indexedDB").Call("open", "copra-save:"+t.Name(), version)
	fill := js.FuncOf(func(js.Value, []js.Value) any {
		records := request.Get("result").Call("createObjectStore", "records")
		records.Call("put", toJS([]byte("12 wood\x93\x6f\xe7\x0d")), toJS([]byte("player")))
		return nil
	})
	defer fill.Release()
	request.Set("onupgradeneeded", fill)
	storetest.Must(t, await(request, "success", "error"))
	request.Get("result").Call("close")
}

func TestVersion1Database(t *testing.T) {
	plant(t, 1)
	storetest.Holds(t, storetest.Open(t, fresh(t)), "", map[string]string{"player": "12 wood"})
}

func TestLaterVersionIsRefused(t *testing.T) {
	plant(t, 2)
	if _, err := Open(t.Name()); !errors.Is(err, errors.ErrUnsupported) || diag.From(err)[0].Code != "unsupported-version" {
		t.Errorf("got %v", err)
	}
}
