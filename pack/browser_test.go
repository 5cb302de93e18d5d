package pack_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/internal/testenv/browser"
)

const webCell = 40

func TestWebEnginesDrawTheSourcePixels(t *testing.T) {
	if _, err := os.Stat("testdata/web/node_modules/phaser"); err != nil {
		testenv.Missing(t, "pixi.js and Phaser (npm ci --prefix pack/testdata/web)")
	}
	all := assorted(14)
	all["twin.png"], all["clear.png"] = all["s05.png"], blank(9, 9)
	names := slices.Sorted(maps.Keys(all))
	g := newGame(t, all)
	// The narrow sheet forces some sprites to turn.
	for _, flags := range []string{"data=pixi.json format=pixijs max-width=17", "data=spaced.json extrude=1 inner-padding=1 max-width=21"} {
		if !slices.ContainsFunc(g.packed(flags).Frames, func(f atlas.Frame) bool { return f.Rotation != atlas.Upright }) {
			t.Fatalf("with %s no frame is rotated, so rotation would go untested", flags)
		}
	}
	g.pack("data=phaser.json format=phaser")
	g.pack("data=array.json format=json-array disable-rotation extrude=1")
	if pages := g.packed("data=multi.json format=phaser multipack max-size=64 padding=8").Pages; len(pages) < 2 {
		t.Fatal("the multi-atlas has one page")
	}

	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir("testdata/web")))
	mux.Handle("/game/", http.StripPrefix("/game", http.FileServerFS(g.fsys)))
	server := httptest.NewServer(mux)
	defer server.Close()
	ctx := browser.Start(t)
	g.must(chromedp.Do(ctx, chromedp.Navigate(server.URL)))

	list, _ := json.Marshal(names)
	for sheet, engine := range map[string]string{"pixi": "Pixi", "spaced": "Pixi", "phaser": "Phaser", "array": "Phaser", "multi": "Phaser"} {
		call := fmt.Sprintf(`drawWith%s("/game/%s.json", "/game/%[2]s.png", %s, %d)`, engine, sheet, list, webCell)
		url, err := chromedp.Run(ctx, chromedp.Evaluate[string](call, chromedp.EvalAwaitPromise))
		g.must(err)
		_, encoded, _ := strings.Cut(url, ",")
		got, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
		g.must(err)
		for i, name := range names {
			if at, differs := firstDifference(got, i*webCell, all[name]); differs {
				t.Errorf("%s draws %s of %s.json wrongly at %v", engine, name, sheet, at)
			}
		}
	}
}

// firstDifference compares a cell with a source laid on black, allowing for the GPU's rounding.
func firstDifference(got image.Image, left int, source image.Image) (image.Point, bool) {
	want := image.NewRGBA(image.Rect(0, 0, webCell, webCell))
	draw.Draw(want, want.Rect, source, image.Point{}, draw.Over)
	for i := range webCell * webCell {
		x, y := i%webCell, i/webCell
		r, g, b, _ := got.At(left+x, y).RGBA()
		for c, v := range []uint32{r, g, b} {
			if d := int(v>>8) - int(want.Pix[4*i+c]); max(d, -d) > 2 {
				return image.Pt(x, y), true
			}
		}
	}
	return image.Point{}, false
}
