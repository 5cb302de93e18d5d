package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
)

func TestCampfireHasTheIslandsFiles(t *testing.T) {
	examples := os.DirFS(filepath.Join(testenv.ModuleRoot(t), "examples"))
	names, _ := fs.Glob(examples, "campfire/assets/*/*")
	if len(names) == 0 {
		t.Fatal("the camp fire has no files")
	}
	for _, name := range names {
		original := strings.Replace(name, "campfire", "island", 1)
		got, err := fs.ReadFile(examples, name)
		want, wantErr := fs.ReadFile(examples, original)
		if err != nil || wantErr != nil || !bytes.Equal(got, want) {
			t.Errorf("examples/%s is not a copy of examples/%s (%v, %v)", name, original, err, wantErr)
		}
	}
}
