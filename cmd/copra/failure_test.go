//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// A limit on the size of files fails a write as a full disk does, for root too.
const (
	noRoom     = "ulimit -f 0"
	littleRoom = "ulimit -f 1" // one block, so that the write fails part of the way through
)

// plainRefusal is one line that names the file and the cause, and perhaps a count of the others.
var plainRefusal = regexp.MustCompile(`^\S+: error: cannot [^:\n]+: (file too large|permission denied) \[io\]\n(note: \d+ more files? .*\n)?$`)

func checkRefusal(t *testing.T, p *process) {
	t.Helper()
	code := p.exitCode(t)
	if message := p.stderr.String(); code != 1 || !plainRefusal.MatchString(message) || strings.Contains(message, ".tmp") {
		t.Errorf("exit code %d, and:\n%s", code, message)
	}
}

func TestWriters(t *testing.T) {
	before := readTree(t, game(t))
	for _, command := range writers {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			dir := game(t)
			code := copra(t, dir, "", command).exitCode(t)
			w := writer{command, code, before, readTree(t, dir)}
			if len(w.before.differences(w.after)) == 0 {
				t.Fatal("the command wrote nothing, so this would test nothing")
			}
			t.Run("full disk", w.fullDisk)
			t.Run("nearly full disk", w.nearlyFullDisk)
			t.Run("read-only folder", w.readOnlyFolder)
			t.Run("closed pipe", w.closedPipe)
			t.Run("Ctrl-C", w.interrupted)
		})
	}
}

// writer is a command, and what it does when nothing goes wrong.
type writer struct {
	command       string
	code          int
	before, after tree
}

func wantTree(t *testing.T, dir string, want tree) {
	t.Helper()
	if names := readTree(t, dir).differences(want); len(names) > 0 {
		t.Errorf("these are not as they should be: %v", names)
	}
}

// wantOldOrComplete allows no third state of a file, no stray one, and no sheet without its texture.
func (w writer) wantOldOrComplete(t *testing.T, dir string) {
	t.Helper()
	got := readTree(t, dir)
	changed := got.differences(w.before)
	if !writesMany(w.command) && len(changed) > 0 {
		changed = append(changed, w.after.differences(w.before)...)
	}
	for _, name := range changed {
		if want, ok := w.after[name]; !ok || got[name] != want {
			t.Errorf("%s is neither as it was nor complete", name)
		}
	}
}

func (w writer) fullDisk(t *testing.T) {
	dir := game(t)
	checkRefusal(t, copra(t, dir, noRoom, w.command))
	wantTree(t, dir, w.before)
}

func (w writer) nearlyFullDisk(t *testing.T) {
	dir := game(t)
	p := copra(t, dir, littleRoom, w.command)
	if code := p.exitCode(t); len(readTree(t, dir).differences(w.after)) > 0 && (code != 1 || !plainRefusal.Match(p.stderr.Bytes())) {
		t.Errorf("it did not finish, but gave exit code %d, and:\n%s", code, &p.stderr)
	}
	w.wantOldOrComplete(t, dir)
}

func (w writer) readOnlyFolder(t *testing.T) {
	dir := game(t)
	setModes(t, dir, 0o555, 0o666)
	p := copra(t, dir, "", w.command)
	p.SysProcAttr = boundByModes(t)
	checkRefusal(t, p)
	wantTree(t, dir, w.before)
}

// boundByModes says how to start a process that file modes bind, as they do not bind root.
func boundByModes(t *testing.T) *syscall.SysProcAttr {
	if os.Geteuid() != 0 {
		return nil
	}
	const nobody = 65534
	trial := copra(t, scratch, "", "version")
	trial.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	if err := trial.Run(); err != nil {
		t.Skipf("this needs a second user who can enter %s: %v", scratch, err)
	}
	return trial.SysProcAttr
}

func closedPipe(t *testing.T) *os.File {
	reader, pipe, err := os.Pipe()
	must(t, err)
	must(t, reader.Close())
	t.Cleanup(func() { _ = pipe.Close() })
	// A process that another test is just starting holds the reader too, for a moment.
	for err == nil {
		_, err = pipe.WriteString("anyone?")
	}
	return pipe
}

// Nobody reads what the command says, and yet it does all of its work.
func (w writer) closedPipe(t *testing.T) {
	dir := game(t)
	p := copra(t, dir, "", w.command)
	p.Stdout = closedPipe(t)
	p.Stderr = p.Stdout
	if code := p.exitCode(t); code != w.code && code != 141 {
		t.Errorf("it ended with %v", p.ProcessState)
	}
	wantTree(t, dir, w.after)
}

func TestPrinters(t *testing.T) {
	dir := game(t)
	must(t, os.Remove(filepath.Join(dir, "miscased.plist"))) // leaves nothing to warn of
	for _, command := range printers {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			p := copra(t, dir, "", command)
			p.Stdout = closedPipe(t)
			if code := p.exitCode(t); code != 141 || p.stderr.Len() > 0 {
				t.Errorf("a closed pipe gave exit code %d, and:\n%s", code, &p.stderr)
			}

			file, err := os.Create(filepath.Join(t.TempDir(), "out"))
			must(t, err)
			defer file.Close()
			p = copra(t, dir, noRoom, command)
			p.Stdout = file
			if code := p.exitCode(t); code != 1 || p.stderr.String() != "error: cannot write to standard output: file too large [io]\n" {
				t.Errorf("a full disk gave exit code %d, and:\n%s", code, &p.stderr)
			}
		})
	}
}
