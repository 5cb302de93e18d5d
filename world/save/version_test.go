package save_test

import (
	"bytes"
	"errors"
	"os"
	"testing"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/internal/storetest"
)

// The sample was written by the first release. Never write it again.
func TestVersion1Export(t *testing.T) {
	sample, err := os.ReadFile("testdata/v1.export")
	storetest.Must(t, err)
	store := save.NewMemory()
	storetest.Must(t, save.Import(store, "v1.export", bytes.NewReader(sample), nil))
	storetest.Holds(t, store, "", storetest.Version1())

	later := bytes.Replace(sample, []byte(" 1\n"), []byte(" 12\n"), 1)
	err = save.Import(store, "v12.export", bytes.NewReader(later), nil)
	if !save.SniffExport(later) || !errors.Is(err, errors.ErrUnsupported) || diag.From(err)[0].Code != "unsupported-version" {
		t.Errorf("a later version gave %v", err)
	}
}
