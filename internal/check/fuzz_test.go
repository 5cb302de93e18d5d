package check_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/copra-kit/copra/examples/island/assets"
	"github.com/copra-kit/copra/internal/check"
)

// FuzzRun checks a game of one file, which passes through every kind's sniffer and then its own kind's rules.
func FuzzRun(f *testing.F) {
	err := fs.WalkDir(assets.FS, ".", func(name string, _ fs.DirEntry, err error) error {
		if data, err := fs.ReadFile(assets.FS, name); err == nil && len(data) < 8<<10 {
			f.Add(name, data)
		}
		return err
	})
	if err != nil {
		f.Fatal(err)
	}
	f.Add("a.lua", []byte(`cc.Sprite:create("a" .. n .. ".png")`))
	f.Add("a.ini", []byte("[Fade]\nSlotList = In\n[In]\nEndValue = 3\n= a key with no name\n"))
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		if !fs.ValidPath(name) || name == "." || len(name) > 100 {
			return
		}
		report, err := check.Run(t.Context(), fstest.MapFS{name: {Data: data}}, ".", nil)
		if err != nil {
			return
		}
		for _, found := range report.Findings {
			if found.Code == "" || found.Message == "" {
				t.Errorf("%+v lacks a code or a message", found)
			}
		}
	})
}
