package cli

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const packPollInterval = 250 * time.Millisecond

// keepPacking packs, and again after each change. A bad input is reported and
// waited out, because an artist is probably still saving it.
func (r *packRun) keepPacking(ctx context.Context, args []string) error {
	r.stop.byContext.Store(true)
	ticks := time.Tick(packPollInterval)
	packed, seen := "", r.packState(args)
	for {
		// Waiting for two equal looks lets a batch of exports finish.
		if now := r.packState(args); now != seen {
			seen = now
		} else if now != packed {
			r.stop.byContext.Store(false) // a large texture takes long to compress, and Ctrl-C must not wait for it
			err := r.packOnce(ctx, args)
			r.stop.byContext.Store(true)
			if errors.Is(err, context.Canceled) {
				return nil
			}
			if _, wrongUsage := errors.AsType[usageError](err); wrongUsage && packed == "" {
				return err
			}
			r.reportErr(err)
			if r.reportRefusals(); packed == "" {
				fmt.Fprintln(r.term, "watching for changes; Ctrl-C stops")
			}
			packed, r.failed = now, err != nil
		}
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
		}
	}
}

// packState is a text that changes with the project or any of its images.
func (r *packRun) packState(args []string) string {
	fsys, p, _, err := r.project(args)
	if err != nil {
		return err.Error()
	}
	settings, err := p.Encode("project.json")
	return fmt.Sprint(string(settings), err, p.Fingerprint(fsys))
}
