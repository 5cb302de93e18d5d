//go:build !wasm

package idbstore_test

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/internal/testenv/browser"
	"github.com/copra-kit/copra/world/save/internal/storetest"
)

// TestInChromium runs this package's js/wasm tests.
func TestInChromium(t *testing.T) {
	testenv.Unwatched(t)
	ctx := browser.Start(t)
	page := browser.ServeWasm(t, "test", "-c", "-vet=off", ".")
	storetest.Must(t, chromedp.Do(ctx, chromedp.Navigate(page+"?arg=-test.v")))
	output, err := chromedp.Run(ctx, chromedp.Poll[string](`window.exitCode !== undefined && window.output + "exit " + window.exitCode`,
		chromedp.WithPollingInterval(100*time.Millisecond), chromedp.WithPollingTimeout(2*time.Minute)))
	if err != nil || !strings.HasSuffix(output, "exit 0") || !strings.Contains(output, "--- PASS: TestConformance/lasts") {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Log(output)
}
