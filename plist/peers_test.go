package plist_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/plist"
)

const plistlibCopy = `import plistlib, sys
with open(sys.argv[1], "rb") as f: value = plistlib.load(f)
with open(sys.argv[2], "wb") as f: plistlib.dump(value, f, fmt=plistlib.FMT_BINARY, sort_keys=False)`

// TestPeersReadWhatWeWrite has each peer copy our file into a format of its own writing.
func TestPeersReadWhatWeWrite(t *testing.T) {
	many := plist.Dict{}
	for i := range 300 {
		many.Add(fmt.Sprint("key", i), i*i*i*i)
	}
	value := plist.Dict{{Key: "many", Value: many}, {Key: "R&D <英雄>", Value: []any{
		"", " a\tb\n🗡 ", -1, int64(-1 << 63), uint64(1<<64 - 1), 0.1, 270.0, 1e-9, true, false,
		time.Date(2016, 6, 29, 11, 30, 15, 0, time.UTC), make([]byte, 200), []int{}, plist.Dict{},
	}}}
	for _, program := range []string{"plistutil", "python3"} {
		t.Run(program, func(t *testing.T) {
			for format, other := range map[plist.Format]string{plist.XMLFormat: "bin", plist.BinaryFormat: "xml"} {
				in, out := filepath.Join(t.TempDir(), "in"), filepath.Join(t.TempDir(), "out")
				data, err := plist.Marshal(value, format)
				must(t, err)
				must(t, os.WriteFile(in, data, 0o600))
				args := []string{"-i", in, "-o", out, "-f", other}
				if program == "python3" {
					args = []string{"-c", plistlibCopy, in, out}
				}
				if said, err := exec.Command(testenv.Program(t, program), args...).CombinedOutput(); err != nil {
					t.Fatalf("%v: %v\n%s", format, err, said)
				}
				wantModel(t, parse(t, string(readFile(t, out))), value)
			}
		})
	}
}
