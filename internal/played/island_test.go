package played

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/copra-kit/copra/examples/island/assets"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/internal/testenv/browser"
	"github.com/copra-kit/copra/internal/testenv/display"
	"github.com/copra-kit/copra/world/save/boltstore"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func build(t *testing.T, pkg, out string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds programs")
	}
	testenv.Build(t, pkg, out)
	return out
}

// share returns the part of a picture whose colours pass a test.
func share(img image.Image, passes func(r, g, b int) bool) float64 {
	count, all := 0, 0
	for y := 0; y < img.Bounds().Dy(); y += 4 {
		for x := 0; x < img.Bounds().Dx(); x += 4 {
			c := color.RGBAModel.Convert(img.At(x, y)).(color.RGBA)
			if all++; passes(int(c.R), int(c.G), int(c.B)) {
				count++
			}
		}
	}
	return float64(count) / float64(all)
}

func isGrass(r, g, b int) bool { return g > r+20 && g > b+50 }
func isSea(r, g, b int) bool   { return b > r+60 }
func isSand(r, g, b int) bool  { return r > 190 && r > g && g > b+20 }

func showsIsland(img image.Image) bool {
	return share(img, isGrass) > 0.1 && share(img, isSea) > 0.1 && share(img, isSand) > 0.05
}

func await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

func TestIslandInAWindow(t *testing.T) {
	screen, dir := display.Start(t, "1152x648"), t.TempDir()
	data := filepath.Join(dir, "data")
	must(t, os.CopyFS(data, assets.FS))
	var log bytes.Buffer
	island := screen.Command(build(t, "./examples/island", filepath.Join(dir, "island")), data)
	island.Env, island.Stderr = append(island.Env, "XDG_CONFIG_HOME="+dir), &log
	must(t, island.Start())
	await(t, "the island", func() bool { return showsIsland(screen.Picture()) })

	screen.Do("mousemove", "500", "300", "keydown", "l", "keydown", "Down")
	await(t, "the walk to the sea", func() bool { return share(screen.Picture(), isSea) > 0.5 })
	screen.Do("keyup", "l", "keyup", "Down")

	config := filepath.Join(data, "config", "game.ini")
	text, err := os.ReadFile(config)
	must(t, err)
	must(t, os.WriteFile(config, append(text, "\n[Rules]\nDaylight = Red\n"...), 0o600))
	await(t, "the edited daylight", func() bool {
		return share(screen.Picture(), func(r, g, b int) bool { return r > 20 && g+b == 0 }) > 0.4
	})

	screen.Do("keydown", "Escape")
	if err := island.Wait(); err != nil {
		t.Fatalf("%v: %s", err, &log)
	}
	store, err := boltstore.Open(filepath.Join(dir, "copra-island", "island.save"), nil)
	must(t, err)
	defer store.Close()
	record, err := store.Get("island/progress")
	must(t, err)
	var progress struct {
		Hero     geom.Vec
		Language string
	}
	must(t, json.Unmarshal(record, &progress))
	if progress.Hero.Y < 60 || progress.Language != "Chinese" {
		t.Errorf("the save holds %s", record)
	}
}

// serveIsland follows the recipe in the island's README, and returns the page's address.
func serveIsland(t *testing.T) string {
	web := t.TempDir()
	t.Setenv("GOOS", "js")
	t.Setenv("GOARCH", "wasm")
	build(t, "./examples/island", filepath.Join(web, "island.wasm"))
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	must(t, err)
	for _, file := range []string{
		filepath.Join(string(bytes.TrimSpace(goroot)), "lib", "wasm", "wasm_exec.js"),
		filepath.Join(testenv.ModuleRoot(t), "examples", "island", "index.html"),
	} {
		data, err := os.ReadFile(file)
		must(t, err)
		must(t, os.WriteFile(filepath.Join(web, filepath.Base(file)), data, 0o600))
	}
	server := httptest.NewServer(http.FileServer(http.Dir(web)))
	t.Cleanup(server.Close)
	return server.URL
}

func TestIslandInABrowser(t *testing.T) {
	page := serveIsland(t)
	ctx := browser.Start(t)
	must(t, chromedp.Do(ctx, chromedp.Navigate(page)))
	// The game logs its faults and plays on, so show them where the page shows its own.
	_, err := chromedp.Run(ctx, chromedp.Evaluate[bool](`!!(console.log = (text) => {
		document.getElementById("status").textContent = "The game logged " + text;
	})`))
	must(t, err)
	await(t, "the island", func() bool {
		status, err := chromedp.Run(ctx, chromedp.Evaluate[string](`document.getElementById("status").textContent`))
		if err != nil || strings.HasPrefix(status, "The game") {
			t.Fatalf("%v: %s", err, status)
		}
		shot, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
		must(t, err)
		img, err := png.Decode(bytes.NewReader(shot))
		must(t, err)
		return status == "" && showsIsland(img)
	})
}
