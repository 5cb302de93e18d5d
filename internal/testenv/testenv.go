// Package testenv finds what some tests need beyond Go. A test skips when the
// thing is missing, and fails instead when CI=true.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Corpus returns a path in the corpus of other games' files, named by COPRA_CORPUS.
// COPRA_CORPUS=none skips the test even in CI.
func Corpus(t testing.TB, parts ...string) string {
	t.Helper()
	root := os.Getenv("COPRA_CORPUS")
	if root == "none" {
		t.Skip("running without the corpus")
	}
	if root == "" {
		Missing(t, "the corpus (set COPRA_CORPUS)")
	}
	return filepath.Join(append([]string{root}, parts...)...)
}

// Program returns the path of a program on PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, "the program "+name)
	}
	return path
}

// Missing ends a test that cannot run without what it names.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("this test needs %s", what)
}

// Unwatched skips, under the race detector, a test whose subject is a program that is built without it.
func Unwatched(t testing.TB) {
	t.Helper()
	if Race {
		t.Skip("all that runs is in other processes, which the race detector does not see")
	}
}

// Build compiles one of the module's programs to out, which is a file, or a folder ending in a separator.
func Build(t testing.TB, pkg, out string) {
	t.Helper()
	Unwatched(t)
	if text, err := exec.Command("go", "build", "-C", ModuleRoot(t), "-buildvcs=false", "-o", out, pkg).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
}

// ModuleRoot returns the folder that holds go.mod.
func ModuleRoot(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for err == nil {
		if _, statErr := os.Stat(filepath.Join(dir, "go.mod")); statErr == nil {
			return dir
		}
		if filepath.Dir(dir) == dir {
			break
		}
		dir = filepath.Dir(dir)
	}
	t.Fatal("no go.mod above the test's folder", err)
	return ""
}
