//go:build !wasm

package boltstore_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/boltstore"
	"github.com/copra-kit/copra/world/save/internal/storetest"
)

// playedSave rewrites its records several times, so that its free pages hold older, intact ones.
func playedSave(t testing.TB, count int) (path string, file []byte, records map[string]string) {
	path, records = filepath.Join(t.TempDir(), "a.save"), map[string]string{}
	store := storetest.Open(t, opener(path, &boltstore.Options{NoBackup: true}))
	for round := range 4 {
		for i := range count {
			size := 20
			if i == 7 {
				size = 700 // more than a page
			}
			records[fmt.Sprintf("chunk/%03d", i)] = strings.Repeat(fmt.Sprintf("%03d-%d ", i, round), size)
		}
		storetest.Put(t, store, records)
	}
	storetest.Must(t, store.Close())
	file, err := os.ReadFile(path)
	storetest.Must(t, err)
	return path, file, records
}

// reportedOrHarmless fails unless the save is refused as damaged or gives back
// every record. With write set, it must also still take a commit.
func reportedOrHarmless(t *testing.T, path, damage string, records map[string]string, write bool) (reported bool) {
	t.Helper()
	options := &boltstore.Options{ReadOnly: !write, NoBackup: true}
	store, err := boltstore.Open(path, options)
	if errors.Is(err, save.ErrDamaged) {
		return true
	}
	defer func() {
		if t.Failed() {
			t.Log("after", damage)
		}
	}()
	storetest.Must(t, err)
	defer store.Close()
	storetest.Holds(t, store, "", records)
	for key, want := range records {
		if got, err := store.Get(key); string(got) != want {
			t.Fatalf("Get(%q) = %.20q, %v", key, got, err)
		}
	}
	if write {
		records = maps.Clone(records)
		records["chunk/001"], records["new"] = "changed", "added"
		storetest.Put(t, store, records)
		storetest.Must(t, store.Close())
		return reportedOrHarmless(t, path, damage, records, false)
	}
	return false
}

// TestFlippedBits flips every bit of both headers and of the start of each
// page, where bbolt keeps its own numbers, and a sample of the rest.
func TestFlippedBits(t *testing.T) {
	for _, count := range []int{3, 30} { // a small save lives inside its bucket's header
		path, good, records := playedSave(t, count)
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		storetest.Must(t, err)
		defer file.Close()
		random, flips, reports := rand.New(rand.NewPCG(3, 4)), 0, 0
		for bit := range 8 * len(bytes.TrimRight(good, "\x00")) {
			at, offset := bit/8, bit/8%os.Getpagesize()
			inHeader := at < 2*os.Getpagesize() && offset >= 16 && offset < 80
			if !inHeader && offset >= 48 && random.IntN(400) > 0 {
				continue
			}
			_, err := file.WriteAt([]byte{good[at] ^ 1<<(bit%8)}, int64(at))
			storetest.Must(t, err)
			flips++
			write := flips%400 == 0
			reported := reportedOrHarmless(t, path, fmt.Sprint("flipping bit ", bit), records, write)
			if reported {
				reports++
			} else if inHeader {
				t.Fatalf("bit %d, in a header, went unreported", bit)
			}
			if write {
				_, err = file.WriteAt(good, 0)
			} else {
				_, err = file.WriteAt(good[at:at+1], int64(at))
			}
			storetest.Must(t, err)
		}
		t.Logf("%d records: %d of %d flips reported, the rest in unused bytes", count, reports, flips)
	}
}

// TestLostWrites gives each page in turn the content it had some commits ago.
func TestLostWrites(t *testing.T) {
	path, old, records := playedSave(t, 60)
	store := storetest.Open(t, opener(path, &boltstore.Options{NoBackup: true}))
	for _, mark := range []string{"!", "?"} {
		for key, value := range records {
			records[key] = mark + value[1:]
		}
		storetest.Put(t, store, records)
	}
	storetest.Must(t, store.Close())
	good, err := os.ReadFile(path)
	storetest.Must(t, err)
	reports := 0
	for size, at := os.Getpagesize(), 2*os.Getpagesize(); at < len(old); at += size {
		mixed := bytes.Clone(good)
		copy(mixed[at:], old[at:at+size])
		storetest.Must(t, os.WriteFile(path, mixed, 0o666))
		if reportedOrHarmless(t, path, fmt.Sprint("an old page at ", at), records, false) {
			reports++
		}
	}
	if reports == 0 {
		t.Error("no old page replaced one in use")
	}
}

func TestCutFile(t *testing.T) {
	path, good, records := playedSave(t, 30)
	for size := len(good) - 1; size > -509; size -= 509 {
		storetest.Must(t, os.Truncate(path, int64(max(size, 0))))
		reported := reportedOrHarmless(t, path, fmt.Sprint("cutting to ", size), records, false)
		if !reported && size < len(bytes.TrimRight(good, "\x00")) {
			t.Fatalf("cutting to %d bytes went unreported", size)
		}
	}
	if !reportedOrHarmless(t, path, "emptying", records, true) {
		t.Error("an empty file was taken for a new save")
	}
}

func TestDamageWhileOpen(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file be cut")
	}
	for name, damage := range map[string]func(good []byte) []byte{
		"changed": func(good []byte) []byte { return bytes.ReplaceAll(good, []byte("005-3"), []byte("005-2")) },
		"cut":     func(good []byte) []byte { return good[:2*os.Getpagesize()] },
		"emptied": func([]byte) []byte { return nil },
	} {
		path, good, records := playedSave(t, 30)
		store := storetest.Open(t, opener(path, nil))
		storetest.Must(t, os.WriteFile(path, damage(good), 0o666))
		_, getErr := store.Get("chunk/005")
		_, verifyErr := save.Verify(store)
		commitErr := store.Commit(&save.Batch{Changes: []save.Change{{Key: "chunk/005"}}})
		for _, err := range []error{getErr, verifyErr, commitErr} {
			if !errors.Is(err, save.ErrDamaged) {
				t.Errorf("%s: got %v, want ErrDamaged", name, err)
			}
		}
		_ = store.Close()
		storetest.Holds(t, storetest.Open(t, opener(path+".bak", &boltstore.Options{ReadOnly: true})), "", records)
	}
}

func FuzzOpen(f *testing.F) {
	_, good, records := playedSave(f, 30)
	f.Add(uint32(8200), []byte{0xff, 0xff})
	f.Fuzz(func(t *testing.T, at uint32, patch []byte) {
		testenv.LimitMemory(t, 64<<20)
		path, bad := filepath.Join(t.TempDir(), "a.save"), bytes.Clone(good)
		copy(bad[int(at%uint32(len(bad))):], patch)
		storetest.Must(t, os.WriteFile(path, bad, 0o666))
		reportedOrHarmless(t, path, "the patch", records, true)
	})
}
