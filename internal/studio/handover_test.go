package studio

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chromedp/chromedp/kb"
)

func TestStoppingWaitsForThePageThatEdited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, finish, stopped := newHandover(), make(chan struct{}), make(chan struct{})
		stillWaits := func(why string) {
			synctest.Wait()
			select {
			case <-stopped:
				t.Fatalf("it stopped %s", why)
			default:
			}
		}
		go h.edit("a", func() { <-finish })
		synctest.Wait()
		go func() {
			h.stop(t.Context())
			close(stopped)
		}()
		h.copying("a")
		stillWaits("during an edit")
		h.edit("b", func() { t.Error("an edit was made too late") })
		close(finish)
		stillWaits("on a copy from before the edit")
		h.copying("b")
		stillWaits("on another page's copy")
		h.copying("a")
		<-stopped
	})
}

func TestStoppingGivesUpOnAClosedPage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, start := newHandover(), time.Now()
		h.edit("a", func() {})
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if h.stop(ctx); time.Since(start) != time.Second {
			t.Errorf("it waited %v", time.Since(start))
		}
	})
}

func TestAnEditJustBeforeTheStopReachesThePage(t *testing.T) {
	p := openEffect(campfireFolder(t), campfire)
	eval[any](p, `((send, gate) => {
		window.fetch = async (url, options) => (url.includes("/drafts") && await gate.promise, send(url, options));
		window.letCopy = gate.resolve;
	})(fetch, Promise.withResolvers())`)
	p.fill("@Speed", "444"+kb.Enter)
	p.see(".tab .unsaved-mark")

	p.server.grace = patience
	go p.stop()
	p.until("the server to be stopping", func() (stopping bool) {
		p.server.handover.update(func() { stopping = p.server.handover.stopping })
		return stopping
	})
	eval[any](p, "letCopy()")
	p.stop()
	p.click("@Download " + campfire)
	if changed := changedLines(p.read(campfire), string(p.downloaded("campfire.plist"))); len(changed) != 1 {
		t.Errorf("the download differs in %q", changed)
	}
}
