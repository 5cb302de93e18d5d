//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/copra-kit/copra/internal/testenv"
)

// scratch holds the built command and the tests' games, where any user can reach them.
var scratch string

func TestMain(m *testing.M) {
	if testenv.Race {
		fmt.Println("skipped: all that runs is in other processes, which the race detector does not see")
		return
	}
	if err := build(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		_ = os.RemoveAll(scratch)
		os.Exit(1)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

func build() (err error) {
	if scratch, err = os.MkdirTemp("", "copra-test-"); err != nil {
		return err
	}
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary(), ".").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return errors.Join(os.Chmod(scratch, 0o755), os.Chmod(binary(), 0o755))
}

func binary() string { return filepath.Join(scratch, "copra") }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// process is one run of the built command.
type process struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
}

// copra prepares a run in dir, after a line of shell that sets its limits. One that hangs is killed.
func copra(t *testing.T, dir, limits, args string) *process {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	p := &process{Cmd: exec.CommandContext(ctx, "sh", "-ec", limits+"\nexec \"$0\" "+args, binary())}
	p.Dir, p.Stdout, p.Stderr = dir, &p.stdout, &p.stderr
	p.Env = append(os.Environ(), "TMPDIR="+dir, "COPRA_KEY=")
	return p
}

// exitCode runs p to its end.
func (p *process) exitCode(t *testing.T) int {
	t.Helper()
	if err := p.Run(); p.ProcessState == nil {
		t.Fatal(err)
	}
	return p.ProcessState.ExitCode()
}

func (p *process) mustSucceed(t *testing.T) string {
	t.Helper()
	if code := p.exitCode(t); code != 0 {
		t.Fatalf("%v: exit code %d: %s", p.Args, code, &p.stderr)
	}
	return p.stdout.String()
}

// A tree is the content of everything under a folder, by name.
type tree map[string]string

const aFolder = "(a folder)"

func readTree(t *testing.T, dir string) tree {
	t.Helper()
	all := tree{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir():
			all[name] = aFolder
		case strings.HasSuffix(name, ".save"): // its records count, not the pages that are free
			all[name] = copra(t, dir, "", "world export "+name+" -o -").mustSucceed(t)
		default:
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			all[name] = string(data)
		}
		return err
	}))
	return all
}

// differences returns the names that are not the same in both trees.
func (a tree) differences(b tree) []string {
	both := maps.Clone(a)
	maps.Copy(both, b)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(name string) bool {
		first, inFirst := a[name]
		second, inSecond := b[name]
		return inFirst == inSecond && first == second
	})
}

// setModes gives a mode to every folder under dir, and to every file.
func setModes(t *testing.T, dir string, folders, files fs.FileMode) {
	t.Helper()
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return os.Chmod(path, folders)
		case strings.HasSuffix(path, ".save"): // it is changed in place, which only its own mode can forbid
			return os.Chmod(path, files&folders)
		}
		return os.Chmod(path, files)
	}))
}
