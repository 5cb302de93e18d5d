package studio

import (
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/copra-kit/copra/internal/testenv/browser"
)

// patience is how long a test waits for the page, on a machine that may be busy.
const patience = 90 * time.Second

// chromium is the one browser that the tests share. Each has its own tab.
var chromium struct {
	ctx      context.Context
	started  time.Time
	tabs     int
	cleanups []func()
}

// outliving makes what a test starts last until all tests have run.
type outliving struct{ testing.TB }

func (outliving) Cleanup(f func()) { chromium.cleanups = append(chromium.cleanups, f) }

func TestMain(m *testing.M) {
	m.Run()
	closeChromium()
}

func closeChromium() {
	for _, cleanup := range slices.Backward(chromium.cleanups) {
		cleanup()
	}
	chromium.cleanups = nil
}

//go:embed testdata/harness.js
var harness string

// serverGone matches what the browser logs when a test has stopped its server, or started another.
var serverGone = regexp.MustCompile(`ERR_(CONNECTION|EMPTY_RESPONSE|SOCKET|CONTENT_LENGTH|INCOMPLETE)|401`)

// tab is the studio in a browser. Its methods wait for the element that they
// name, by a CSS selector or else by its aria-label: "@Save file". Those that
// act as the user first let the page settle, so that no step depends on how fast the last was.
type tab struct {
	*client
	ctx       context.Context
	downloads string
}

// openStudio serves f and opens an address such as "effects/fire.plist?view=source".
// The test fails if the page logs an error or asks anything of another server.
func openStudio(f folder, place string) *tab {
	f.t.Helper()
	p := newTab(newClient(f, nil))
	p.visit(place)
	return p
}

func newTab(c *client) *tab {
	t := c.t
	t.Helper()
	// browser.Start's has a limited life, which must not end in the middle of a test.
	// The tabs of one test share storage, and so a browser.
	if chromium.tabs == 0 && time.Since(chromium.started) > 10*time.Minute {
		closeChromium()
		chromium.ctx, chromium.started = browser.Start(outliving{t}), time.Now()
	}
	ctx, closeTab := chromedp.NewContext(chromium.ctx, chromedp.WithNewWindow(true)) // a tab behind another is never drawn
	chromium.tabs++
	t.Cleanup(func() { chromium.tabs-- })
	p := &tab{client: c, ctx: ctx, downloads: t.TempDir()}
	must(t, chromedp.Do(ctx, chromedp.EmulateViewport(1280, 720))) // the first call's context becomes the tab's
	_, err := chromedp.CallBrowser(ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: p.downloads})
	must(t, err)

	if chromium.tabs == 1 { // an earlier test may have had this port, and so this storage
		_, err = chromedp.Call(ctx, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: "http://" + c.addr.String(), StorageTypes: "local_storage,indexeddb"})
		must(t, err)
	}
	lag, _ := strconv.Atoi(os.Getenv("COPRA_LAG_MS"))
	script := fmt.Sprintf("%s; Object.assign(harness, {lagMs: %d, lastingToasts: %t})", harness, lag, os.Getenv("COPRA_SCREENSHOTS") == "")
	_, err = chromedp.Call(ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	must(t, err)

	var watchers sync.WaitGroup
	messages, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	watchers.Go(func() {
		for m, err := range messages {
			stopped := m.Source == "network" && serverGone.MatchString(m.Text)
			if err == nil && (m.IsException() || m.Type == "error") && !stopped {
				t.Errorf("console: %s (%s:%d)", m.Text, m.URL, m.Line+1)
			}
		}
	})
	watchers.Go(func() {
		for r, err := range requests {
			if err == nil && !strings.HasPrefix(strings.TrimPrefix(r.Request.URL, "blob:"), "http://"+c.addr.String()+"/") && !strings.HasPrefix(r.Request.URL, "data:") {
				t.Errorf("the page asked for %s", r.Request.URL)
			}
		}
	})
	t.Cleanup(func() {
		if t.Failed() {
			p.shoot("failed-" + strings.ReplaceAll(t.Name(), "/", "-"))
		}
		closeTab()
		watchers.Wait()
	})
	return p
}

func (p *tab) visit(place string) { p.t.Helper(); p.open(p.server.URL(p.addr) + "#/" + place) }

func (p *tab) open(address string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, cdppage.Navigate, cdppage.NavigateParams{URL: address})
	must(p.t, err)
	p.see(".tree")
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	must(p.t, chromedp.Do(ctx, steps...))
}

// eval returns the value of a JavaScript expression, which may be a promise.
func eval[T any](p *tab, format string, args ...any) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	must(p.t, err)
	return value
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) //nolint:errchkjson // a string
	return string(quoted)
}

func selector(name string) string {
	if label, ok := strings.CutPrefix(name, "@"); ok {
		return "[aria-label=" + quote(label) + "]"
	}
	return name
}

// element returns the JavaScript for the first element that name selects.
func element(name string) string { return "document.querySelector(" + quote(selector(name)) + ")" }

// until waits for done, and otherwise fails saying what was awaited.
func (p *tab) until(what string, done func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("waited in vain for %s; the page says:\n%.1500s", what, eval[string](p, "[...document.querySelectorAll('dialog, .toast, .offline, main')].map((e) => e.innerText.replaceAll('\\n', ' | ')).join('\\n')"))
		}
	}
}

// wait waits for a JavaScript expression to be true.
func (p *tab) wait(format string, args ...any) {
	p.t.Helper()
	condition := fmt.Sprintf(format, args...)
	p.until(condition, func() bool { return eval[bool](p, "Boolean(%s)", condition) })
}

// settle waits until the page has its answers and has drawn them.
func (p *tab) settle() {
	p.t.Helper()
	p.until("the page to settle", func() bool { return eval[bool](p, "quiet()") })
}

func (p *tab) see(name string)  { p.t.Helper(); p.wait("%s?.checkVisibility()", element(name)) }
func (p *tab) gone(name string) { p.t.Helper(); p.wait("!%s", element(name)) }

// says waits for one of the selected elements to hold text, or to have it as its value.
func (p *tab) says(name, text string) {
	p.t.Helper()
	p.wait("[...document.querySelectorAll(%s)].some((e) => e.matches('input, [data-wraps]') ? e.value === %[2]s : e.textContent.includes(%[2]s))", quote(selector(name)), quote(text))
}

// at returns the point that lies at the given fractions of an element's width and height.
func (p *tab) at(name string, fx, fy float64) (x, y float64) {
	p.t.Helper()
	var box struct{ X, Y, Width, Height float64 }
	p.until(name+" to be ready", func() bool {
		box = eval[struct{ X, Y, Width, Height float64 }](p, `quiet().then((settled, e = %s) => {
			if (!settled || !e?.checkVisibility() || e.disabled) return {Width: -1};
			e.scrollIntoView({block: "nearest"});
			return e.getBoundingClientRect().toJSON();
		})`, element(name))
		return box.Width >= 0
	})
	return box.X + fx*box.Width, box.Y + fy*box.Height
}

func (p *tab) click(name string) { p.t.Helper(); p.do(chromedp.MouseClickXY(p.at(name, 0.5, 0.5))) }

// drag presses in the middle of an element and moves by so many pixels.
func (p *tab) drag(name string, dx, dy float64) {
	p.t.Helper()
	x, y := p.at(name, 0.5, 0.5)
	p.dragFrom(x, y, dx, dy)
}

func (p *tab) dragFrom(x, y, dx, dy float64) {
	p.t.Helper()
	p.do(chromedp.MouseEvent("mouseMoved", x, y), chromedp.MouseEvent("mousePressed", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	for i := 1.0; i <= 3; i++ {
		p.do(chromedp.MouseEvent("mouseMoved", x+dx*i/3, y+dy*i/3, chromedp.ButtonLeft))
	}
	p.do(chromedp.MouseEvent("mouseReleased", x+dx, y+dy, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// press types keys, such as kb.Enter, into whatever has the focus.
func (p *tab) press(keys string) {
	p.t.Helper()
	p.settle()
	p.do(chromedp.KeyEvent(keys))
}

func (p *tab) ctrl(key string) {
	p.t.Helper()
	p.settle()
	p.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(kb.ModifierCtrl)))
}

// fill replaces what a box holds. End text with kb.Enter to commit it.
func (p *tab) fill(name, text string) {
	p.t.Helper()
	p.click(name)
	p.settle()
	eval[any](p, "%s.select()", element(name))
	p.do(chromedp.KeyEvent(text))
}

// pick chooses an option of a select by its text.
func (p *tab) pick(name, text string) {
	p.t.Helper()
	p.says(name, text)
	p.settle()
	eval[any](p, `((e) => { e.selectedIndex = [...e.options].findIndex((o) => o.text === %s); e.dispatchEvent(new Event("change")) })(%s)`, quote(text), element(name))
}

// drop drops a file on the middle of an element.
func (p *tab) drop(name, file string, data []byte) {
	p.t.Helper()
	x, y := p.at(name, 0.5, 0.5)
	eval[any](p, `((dataTransfer) => {
		dataTransfer.items.add(new File([Uint8Array.from(atob(%s), (c) => c.charCodeAt(0))], %s));
		%s.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true, clientX: %v, clientY: %v}));
	})(new DataTransfer())`, quote(base64.StdEncoding.EncodeToString(data)), quote(file), element(name), x, y)
}

// save waits for an edit to arrive, presses Ctrl-S, and waits for the save.
func (p *tab) save() {
	p.t.Helper()
	p.wait("!%s.disabled", element("@Save file"))
	p.ctrl("s")
	p.settle()
	p.wait("%s.disabled", element("@Save file"))
}

// downloaded waits for a download and returns it.
func (p *tab) downloaded(name string) (data []byte) {
	p.t.Helper()
	p.until("the download of "+name, func() bool {
		data, _ = os.ReadFile(filepath.Join(p.downloads, name))
		return len(data) > 0
	})
	return data
}

// shoot writes a screenshot into the folder that COPRA_SCREENSHOTS names, if it is set.
func (p *tab) shoot(name string) {
	if dir := os.Getenv("COPRA_SCREENSHOTS"); dir != "" {
		time.Sleep(700 * time.Millisecond) // for thumbnails and transitions
		ctx, cancel := context.WithTimeout(p.ctx, patience)
		defer cancel()
		data, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
		must(p.t, err)
		folder{p.t, dir}.write(name+".png", string(data))
	}
}

// shootAll is shoot in both themes and at both sizes.
func (p *tab) shootAll(name string) {
	if os.Getenv("COPRA_SCREENSHOTS") == "" {
		return
	}
	for _, height := range []int64{1080, 720} {
		p.do(chromedp.EmulateViewport(height*16/9, height))
		for _, theme := range []string{"light", "dark"} {
			eval[any](p, "document.documentElement.dataset.theme = %s", quote(theme))
			p.shoot(fmt.Sprintf("%s-%d-%s", name, height, theme))
		}
	}
}
