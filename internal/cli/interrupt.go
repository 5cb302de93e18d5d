package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"

	"github.com/copra-kit/copra/internal/safefile"
)

// interrupts is how a run answers Ctrl-C.
type interrupts struct {
	// byContext is set by a command that runs until it is stopped, such as a
	// server: the first Ctrl-C then only cancels its context.
	byContext atomic.Bool
}

// watchInterrupts makes Ctrl-C end the process at once, but never in the middle of replacing a file.
func (a *app) watchInterrupts() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		defer cancel()
		<-signals
		if a.stop.byContext.Load() {
			cancel()
			<-signals
		}
		safefile.Shutdown()
		fmt.Fprintln(a.term, "copra: interrupted; every file is either as it was or complete")
		os.Exit(exitInterrupted)
	}()
	return ctx
}
