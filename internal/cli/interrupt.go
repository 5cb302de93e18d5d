package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/copra-kit/copra/internal/safefile"
)

// interrupts is how a run answers Ctrl-C.
type interrupts struct {
	// byContext is set by a command that runs until it is stopped, such as a
	// server: the first Ctrl-C then only cancels its context.
	byContext atomic.Bool
}

// watchInterrupts makes Ctrl-C, a kill or a closed terminal end the process at
// once, but never in the middle of replacing a file.
func (a *app) watchInterrupts() context.Context {
	// Otherwise printing to a closed pipe would end the process, whatever it was writing.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	wasIgnored := signal.Ignored(os.Interrupt) // as it is for a script's background job
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		defer cancel()
		received := <-signals
		if a.stop.byContext.Load() {
			cancel()
			received = <-signals
		}
		safefile.Shutdown()
		die := func() {
			if received != os.Interrupt || !wasIgnored {
				dieOf(received)
			}
			os.Exit(exitInterrupted)
		}
		// Standard error may be a full pipe that nobody reads, as under a pager.
		time.AfterFunc(2*time.Second, die)
		fmt.Fprintln(a.term, "copra: interrupted; every file is either as it was or complete")
		die()
	}()
	return ctx
}

// dieOf ends the process by the signal itself where the system can, because
// only then does a shell stop the loop or script that was running the command.
func dieOf(received os.Signal) {
	signal.Reset(received)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(received) == nil {
		time.Sleep(10 * time.Second) // it is delivered on another thread, which a busy machine may keep waiting
	}
}
