package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/copra-kit/copra/internal/testenv"
)

// packageIn writes a module of the given files, each holding its own name, and returns its package a/b.
func packageIn(t *testing.T, importPath string, names ...string) []linkedPackage {
	t.Helper()
	root, files := t.TempDir(), fstest.MapFS{"a/b/b.go": {}}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte("text of " + name)}
	}
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	return []linkedPackage{{ImportPath: importPath, Dir: filepath.Join(root, "a", "b"), Root: root, Module: &linkedModule{Path: "example.com/m"}}}
}

func TestOnlyTheLicencesAboveALinkedPackageAreTaken(t *testing.T) {
	text, err := thirdPartyLicences(packageIn(t, "example.com/m/a/b", "LICENSE", "NOTICE", "a/COPYING", "a/b/license.go", "other/LICENSE"))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{"LICENSE": true, "NOTICE": true, "a/COPYING": true, "a/b/license.go": false, "other/LICENSE": false} {
		if got := strings.Contains(string(text), "text of "+name); got != want {
			t.Errorf("%s is included: %v, want %v", name, got, want)
		}
	}
}

func TestAMissingLicenceStopsTheRelease(t *testing.T) {
	for name, packages := range map[string][]linkedPackage{
		"a module's":         packageIn(t, "example.com/m/a/b", "PATENTS", "other/LICENSE"),
		"an embedded font's": packageIn(t, "golang.org/x/image/font/gofont/goregular", "LICENSE"),
	} {
		if _, err := thirdPartyLicences(packages); err == nil {
			t.Errorf("%s was not missed", name)
		}
	}
}

func TestEveryLibraryOfThePageIsListed(t *testing.T) {
	libraries, err := fs.Glob(os.DirFS(testenv.ModuleRoot(t)), "internal/studio/page/lib/*")
	if err != nil || len(libraries) == 0 {
		t.Fatalf("found %v, %v", libraries, err)
	}
	for _, dir := range libraries {
		if !slices.ContainsFunc(embeddedWorks, func(w embeddedWork) bool { return strings.HasPrefix(w.licence, dir+"/") }) {
			t.Errorf("embeddedWorks names no licence in %s", dir)
		}
	}
}
