package save_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/internal/storetest"
)

func Example() {
	store := save.NewMemory()
	defer store.Close()

	var batch save.Batch
	batch.Put("player", []byte("12 wood"))
	if err := store.Commit(&batch); err != nil {
		panic(err)
	}
	player, _ := store.Get("player")
	fmt.Printf("%s\n", player)
	// Output: 12 wood
}

func TestMemory(t *testing.T) {
	storetest.Run(t, false, func(*testing.T) storetest.Opener {
		return func() (save.Store, error) { return save.NewMemory(), nil }
	})
}

func exported(t testing.TB) []byte {
	store := save.NewMemory()
	storetest.Put(t, store, map[string]string{"a": "one", "b": "two"})
	var out bytes.Buffer
	storetest.Must(t, save.Export(&out, store))
	return out.Bytes()
}

func TestDamagedExportChangesNothing(t *testing.T) {
	good, store, before := exported(t), save.NewMemory(), map[string]string{"mine": "kept"}
	storetest.Put(t, store, before)
	for bit := range 8 * len(good) {
		flipped := bytes.Clone(good)
		flipped[bit/8] ^= 1 << (bit % 8)
		for _, bad := range [][]byte{flipped, good[:bit/8]} {
			err := save.Import(store, "x", bytes.NewReader(bad), nil)
			if err == nil || !errors.Is(err, save.ErrDamaged) && !slices.Contains([]string{"not-save", "unsupported-version"}, diag.From(err)[0].Code) {
				t.Fatalf("bit %d: got %v", bit, err)
			}
		}
	}
	storetest.Holds(t, store, "", before)
}

func TestLimits(t *testing.T) {
	good := exported(t)
	var huge save.Batch
	huge.Put("k", make([]byte, save.MaxValueBytes+1))
	for name, err := range map[string]error{
		"MaxBytes":      save.Import(save.NewMemory(), "x", bytes.NewReader(good), &save.ImportOptions{MaxBytes: int64(len(good) - 1)}),
		"MaxRecords":    save.Import(save.NewMemory(), "x", bytes.NewReader(good), &save.ImportOptions{MaxRecords: 1}),
		"MaxValueBytes": save.NewMemory().Commit(&huge),
	} {
		if err == nil || diag.From(err)[0].Code != "too-large" {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// FuzzImport hashes its input, or nothing would get as far as the parser.
func FuzzImport(f *testing.F) {
	good := exported(f)
	f.Add(good[:len(good)-sha256.Size])
	f.Fuzz(func(t *testing.T, data []byte) {
		testenv.LimitMemory(t, 64<<20)
		sum, store := sha256.Sum256(data), save.NewMemory()
		err := save.Import(store, "x", bytes.NewReader(append(bytes.Clone(data), sum[:]...)), nil)
		if records, verifyErr := save.Verify(store); verifyErr != nil || err != nil && records > 0 {
			t.Errorf("import: %v; then %d records, %v", err, records, verifyErr)
		}
	})
}
