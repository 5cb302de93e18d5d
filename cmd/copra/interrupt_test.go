//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// signalWhen starts p, sends it a signal as soon as now holds, and waits for its end.
func (p *process) signalWhen(t *testing.T, sig syscall.Signal, now func() bool) {
	t.Helper()
	must(t, p.Start())
	ended := make(chan error, 1)
	go func() { ended <- p.Wait() }()
	for len(ended) == 0 && !now() {
		time.Sleep(100 * time.Microsecond)
	}
	_ = p.Process.Signal(sig) // it may have finished
	<-ended                   //nolint:errcheck // the callers look at how it ended
}

// checkStopped wants one plain line and death by the signal, which is what makes a shell leave a loop.
func (p *process) checkStopped(t *testing.T, sig syscall.Signal) {
	t.Helper()
	status := p.ProcessState.Sys().(syscall.WaitStatus)
	stopped := status.Signaled() && status.Signal() == sig || signal.Ignored(sig) && status.ExitStatus() == 130
	if message := p.stderr.String(); !stopped || !strings.HasSuffix(message, "copra: interrupted; every file is either as it was or complete\n") || strings.Contains(message, "error") {
		t.Errorf("it ended with %v, and:\n%s", p.ProcessState, message)
	}
}

// firstWrite returns a test of whether anything in dir has changed.
func firstWrite(dir string) func() bool {
	look := func() string {
		var state strings.Builder
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil {
				fmt.Fprintln(&state, info.Name(), info.ModTime())
			}
		}
		return state.String()
	}
	start := look()
	return func() bool { return look() != start }
}

// The signal races with the rest of the writing, and whichever wins the files must be sound.
func (w writer) interrupted(t *testing.T) {
	dir := game(t)
	p := copra(t, dir, "", w.command)
	p.signalWhen(t, syscall.SIGINT, firstWrite(dir))
	if p.ProcessState.ExitCode() == w.code {
		wantTree(t, dir, w.after)
		return
	}
	p.checkStopped(t, syscall.SIGINT)
	w.wantOldOrComplete(t, dir)
}

// This bake would take minutes, so the signal is sure to come in the middle of a file.
func TestSignalInTheMiddleOfAFile(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		for _, out := range []string{"stale.pack", "new/folder/big.pack"} {
			t.Run(fmt.Sprint(sig, " ", out), func(t *testing.T) {
				if sig == syscall.SIGHUP && signal.Ignored(sig) {
					t.Skip("running under nohup")
				}
				dir := game(t)
				before := readTree(t, dir)
				p := copra(t, dir, "", "world generate --size 131072x131072 -o "+out)
				p.signalWhen(t, sig, func() bool {
					temps, _ := fs.Glob(os.DirFS(dir), filepath.Join(filepath.Dir(out), ".copra-*"))
					return len(temps) > 0
				})
				p.checkStopped(t, sig)
				wantTree(t, dir, before)
			})
		}
	}
}

func TestCtrlCStopsALongJob(t *testing.T) {
	effect, err := os.ReadFile(filepath.Join(game(t), "smoke.plist"))
	must(t, err)
	p := copra(t, scratch, "", "particle stats - --runs 100000 --steps 36000")
	input, err := p.StdinPipe()
	must(t, err)
	p.signalWhen(t, syscall.SIGINT, func() bool {
		// More than a pipe holds, so the command is under way once it is all written.
		_, err := input.Write(append(effect, bytes.Repeat([]byte("\n"), 2<<20)...))
		must(t, err)
		must(t, input.Close())
		return true
	})
	p.checkStopped(t, syscall.SIGINT)
}

// A script starts a background job with Ctrl-C ignored, so that signal cannot be what ends it.
func TestSignalToABackgroundJob(t *testing.T) {
	dir := game(t)
	before := readTree(t, dir)
	p := copra(t, dir, "trap '' INT", "world generate --size 131072x131072 -o big.pack")
	p.signalWhen(t, syscall.SIGINT, firstWrite(dir))
	if code := p.ProcessState.ExitCode(); code != 130 {
		t.Errorf("it ended with %v", p.ProcessState)
	}
	wantTree(t, dir, before)
}

// The pack cannot end, since it has no room to say that it has.
func TestCtrlCDoesNotWaitForAWatchedPack(t *testing.T) {
	reader, full, err := os.Pipe()
	must(t, err)
	defer reader.Close()
	defer full.Close()
	for written := 0; written == 0; {
		must(t, full.SetWriteDeadline(time.Now().Add(50*time.Millisecond)))
		written, _ = full.Write(make([]byte, 4<<20))
	}
	dir := game(t)
	p := copra(t, dir, "", "pack pond_pool.png -o watched.plist --watch")
	p.Stdout = full
	p.signalWhen(t, syscall.SIGINT, firstWrite(dir))
	p.checkStopped(t, syscall.SIGINT)
}
