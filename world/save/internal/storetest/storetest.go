// Package storetest is the suite that every save store must pass.
package storetest

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/copra-kit/copra/world/save"
)

// Opener opens one and the same save each time it is called.
type Opener func() (save.Store, error)

// Run tests a kind of store. fresh gives the way to open a new, empty save.
// A lasting store keeps its records when closed, and can be open only once.
func Run(t *testing.T, lasting bool, fresh func(*testing.T) Opener) {
	tests := map[string]func(*testing.T, Opener){
		"agrees with a map": agreesWithMap, "copies values": copiesValues, "refuses a bad batch whole": refusesBadBatch,
		"stops iterating": stopsIterating, "closes": closes, "never shows half a batch": isolatesBatches, "exports and imports": exports,
	}
	if lasting {
		tests["lasts"], tests["refuses a second opener"] = lasts, refusesSecondOpener
	}
	for _, name := range slices.Sorted(maps.Keys(tests)) {
		t.Run(name, func(t *testing.T) { tests[name](t, fresh(t)) })
	}
}

// Must ends the test if err is not nil.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Open opens a store that closes when the test ends.
func Open(t testing.TB, open Opener) save.Store {
	t.Helper()
	store, err := open()
	Must(t, err)
	t.Cleanup(func() { _ = store.Close() })
	return store
}

// Put commits records in one batch.
func Put(t testing.TB, store save.Store, records map[string]string) {
	t.Helper()
	var batch save.Batch
	for key, value := range records {
		batch.Put(key, []byte(value))
	}
	Must(t, store.Commit(&batch))
}

// Holds checks that under prefix the store has want's records, in order, and no others.
func Holds(t testing.TB, store save.Store, prefix string, want map[string]string) {
	t.Helper()
	var got []string
	Must(t, store.Iterate(prefix, func(key string, value []byte) error {
		if got = append(got, key); string(value) != want[key] {
			return fmt.Errorf("record %q is %.40q, want %.40q", key, value, want[key])
		}
		return nil
	}))
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(want)), func(key string) bool { return !strings.HasPrefix(key, prefix) })
	if !slices.Equal(got, keys) {
		t.Fatalf("keys under %q are %.20q, want %.20q", prefix, got, keys)
	}
}

func agreesWithMap(t *testing.T, open Opener) {
	store, model := Open(t, open), map[string]string{}
	random := rand.New(rand.NewPCG(1, 2))
	word := func(length int) string {
		letters := make([]byte, length)
		for i := range letters {
			letters[i] = "\x00a\x80\xff"[random.IntN(4)]
		}
		return string(letters)
	}
	for range 25 {
		var batch save.Batch
		for range random.IntN(30) {
			key, value := word(1+random.IntN(4)), word(random.IntN(3)*random.IntN(3000))
			if random.IntN(3) == 0 {
				batch.Delete(key)
				delete(model, key)
			} else {
				batch.Put(key, []byte(value))
				model[key] = value
			}
		}
		Must(t, store.Commit(&batch))
		Holds(t, store, word(random.IntN(3)), model)
		for range 4 {
			key := word(random.IntN(3))
			want, exists := model[key]
			if got, err := store.Get(key); string(got) != want || exists && err != nil || !exists && !errors.Is(err, save.ErrNotFound) {
				t.Fatalf("Get(%q) = %.20q, %v; want %.20q, exists %v", key, got, err, want, exists)
			}
		}
	}
}

func copiesValues(t *testing.T, open Opener) {
	store, value := Open(t, open), []byte("wood")
	Must(t, store.Commit(&save.Batch{Changes: []save.Change{{Key: "bag", Value: value}}}))
	clear(value)
	value, err := store.Get("bag")
	Must(t, err)
	clear(value)
	Must(t, store.Iterate("", func(_ string, value []byte) error { clear(value); return nil }))
	Holds(t, store, "", map[string]string{"bag": "wood"})
}

func refusesBadBatch(t *testing.T, open Opener) {
	store, before := Open(t, open), map[string]string{"a": "1", strings.Repeat("\xff", save.MaxKeyBytes): "longest"}
	Put(t, store, before)
	for _, key := range []string{"", strings.Repeat("k", save.MaxKeyBytes+1)} {
		var batch save.Batch
		batch.Delete("a")
		batch.Put(key, nil)
		if store.Commit(&batch) == nil {
			t.Errorf("a key of %d bytes was accepted", len(key))
		}
		Holds(t, store, "", before)
	}
}

func stopsIterating(t *testing.T, open Opener) {
	store, enough, visits := Open(t, open), errors.New("enough"), 0
	Put(t, store, map[string]string{"a": "", "b": ""})
	if err := store.Iterate("", func(string, []byte) error { visits++; return enough }); !errors.Is(err, enough) || visits != 1 {
		t.Errorf("got %v after %d visits", err, visits)
	}
}

func closes(t *testing.T, open Opener) {
	store := Open(t, open)
	Must(t, store.Close())
	Must(t, store.Close())
	_, getErr := store.Get("a")
	_, iterateErr := save.Verify(store)
	for _, err := range []error{getErr, iterateErr, store.Commit(&save.Batch{})} {
		if !errors.Is(err, save.ErrClosed) {
			t.Errorf("got %v, want ErrClosed", err)
		}
	}
}

func isolatesBatches(t *testing.T, open Opener) {
	store := Open(t, open)
	var writers sync.WaitGroup
	for writer := range 4 {
		writers.Go(func() {
			for round := range 5 {
				var batch save.Batch
				batch.Put("from", []byte{byte(writer), byte(round)})
				batch.Put("to", []byte{byte(writer), byte(round)})
				var seen [][]byte
				err := errors.Join(store.Commit(&batch), store.Iterate("", func(_ string, value []byte) error {
					seen = append(seen, value)
					return nil
				}))
				if err != nil || len(seen) != 2 || !bytes.Equal(seen[0], seen[1]) {
					t.Errorf("saw %v, %v", seen, err)
				}
			}
		})
	}
	writers.Wait()
}

func exports(t *testing.T, open Opener) {
	records := map[string]string{"empty": "", "\x00\xff": "binary", "large": strings.Repeat("x", 1<<20)}
	for i := range 1100 {
		records[fmt.Sprint("chunk/", i)] = fmt.Sprint(i)
	}
	source, store := save.NewMemory(), Open(t, open)
	Put(t, source, records)
	Put(t, store, map[string]string{"stale": "gone", "empty": "replaced"})
	var in, out bytes.Buffer
	Must(t, save.Export(&in, source))
	Must(t, save.Import(store, "export", bytes.NewReader(in.Bytes()), nil))
	Holds(t, store, "", records)
	Must(t, save.Export(&out, store))
	if !bytes.Equal(in.Bytes(), out.Bytes()) {
		t.Error("the same records gave a different export")
	}
}

func lasts(t *testing.T, open Opener) {
	records := map[string]string{}
	for i := range 3 {
		store := Open(t, open)
		Holds(t, store, "", records)
		records[fmt.Sprint("day", i)] = "survived"
		Put(t, store, records)
		Must(t, store.Close())
	}
}

func refusesSecondOpener(t *testing.T, open Opener) {
	first := Open(t, open)
	if _, err := open(); !errors.Is(err, save.ErrLocked) {
		t.Fatalf("got %v, want ErrLocked", err)
	}
	Put(t, first, map[string]string{"a": "1"})
	Must(t, first.Close())
	Holds(t, Open(t, open), "", map[string]string{"a": "1"})
}
