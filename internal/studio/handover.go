package studio

import (
	"context"
	"sync"
)

// handover lets a stopping server wait until each page has copied its own last edit.
type handover struct {
	mu       sync.Mutex
	stopping bool
	editing  int
	// behind holds the pages that have edited since they last copied the drafts.
	behind map[string]bool
	// settled is closed once the server is stopping and has nothing to wait for.
	settled chan struct{}
	settle  func()
}

func newHandover() *handover {
	h := &handover{behind: map[string]bool{}, settled: make(chan struct{})}
	h.settle = sync.OnceFunc(func() { close(h.settled) })
	return h
}

func (h *handover) update(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
	if h.stopping && h.editing == 0 && len(h.behind) == 0 {
		h.settle()
	}
}

// edit runs a page's edit, unless it comes too late to be copied.
func (h *handover) edit(page string, run func()) (ran bool) {
	h.update(func() {
		if ran = !h.stopping; ran {
			h.editing++
		}
	})
	if ran {
		defer h.update(func() { h.editing, h.behind[page] = h.editing-1, true })
		run()
	}
	return ran
}

// copying is called before the drafts are read for a page, so that they hold every edit that it forgets.
func (h *handover) copying(page string) { h.update(func() { delete(h.behind, page) }) }

// stop refuses further edits, and waits for the copies or for the end of ctx.
func (h *handover) stop(ctx context.Context) {
	h.update(func() { h.stopping = true })
	select {
	case <-h.settled:
	case <-ctx.Done():
	}
}
