package browser_test

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/copra-kit/copra/internal/testenv/browser"
)

func TestWebGLDraws(t *testing.T) {
	pixel, err := chromedp.Run(browser.Start(t), chromedp.Evaluate[[]int](`(() => {
		const gl = document.createElement("canvas").getContext("webgl2");
		gl.clearColor(1, 0, 1, 1);
		gl.clear(gl.COLOR_BUFFER_BIT);
		const pixel = new Uint8Array(4);
		gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
		return [...pixel];
	})()`))
	if want := []int{255, 0, 255, 255}; err != nil || !slices.Equal(pixel, want) {
		t.Errorf("got %v, %v; want %v", pixel, err, want)
	}
}
