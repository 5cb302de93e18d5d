// Package browser starts headless Chromium for tests.
//
//	ctx := browser.Start(t)
//	err := chromedp.Do(ctx, chromedp.Navigate(server.URL))
//	title, err := chromedp.Run(ctx, chromedp.Title())
package browser

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/copra-kit/copra/internal/testenv"
)

// patience ends a test whose page hangs, well before go test's own limit would hide the cause.
const patience = 25 * time.Minute

// Start opens a 1280 x 800 tab in a new browser with an empty profile, which
// closes when the test ends. WebGL is drawn in software. COPRA_CHROMIUM names
// the program; otherwise it is looked for on PATH.
func Start(t testing.TB, extra ...chromedp.ExecAllocatorOption) context.Context {
	t.Helper()
	options := append([]chromedp.ExecAllocatorOption{}, chromedp.DefaultExecAllocatorOptions[:]...)
	options = append(options,
		chromedp.ExecPath(program(t)),
		chromedp.WindowSize(1280, 800),
		chromedp.WSURLReadTimeout(3*time.Minute),       // a busy machine can need more than the default to start it
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to run as root with one
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"),
		// The address bar is itself a web page, which would cost seconds to start and is never seen.
		chromedp.Flag("disable-features", "site-per-process,Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI"),
		chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("enable-unsafe-swiftshader", true),
	)
	ctx, stopClock := context.WithTimeout(context.Background(), patience)
	t.Cleanup(stopClock)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, append(options, extra...)...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	return ctx
}

func program(t testing.TB) string {
	t.Helper()
	if name := os.Getenv("COPRA_CHROMIUM"); name != "" {
		return testenv.Program(t, name)
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testenv.Missing(t, "Chromium (on PATH, or set COPRA_CHROMIUM)")
	return ""
}
