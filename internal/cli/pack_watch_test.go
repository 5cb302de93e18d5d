package cli

import (
	"bufio"
	"context"
	"image"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/texture"
)

func TestWatchPacksEachChangeAndOutlivesABadImage(t *testing.T) {
	t.Chdir(t.TempDir())
	png, err := texture.Encode(image.NewNRGBA(image.Rect(0, 0, 4, 4)), nil)
	if err != nil {
		t.Fatal(err)
	}
	save := func(name string, data []byte) {
		if err := safefile.Write(name, data); err != nil {
			t.Fatal(err)
		}
	}
	save("art/a.png", png)

	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	output, input := io.Pipe()
	exit := make(chan int, 1)
	go func() {
		exit <- newApp(nil, input, input).run(ctx, []string{"pack", "art", "-o", "a.plist", "--watch"})
		input.Close()
	}()
	lines := bufio.NewScanner(output)
	await := func(text string) {
		for lines.Scan() {
			if strings.Contains(lines.Text(), text) {
				return
			}
		}
		t.Fatalf("the command never said %q", text)
	}
	await("1 frame on")
	save("art/b.png", png[:20])
	await("art/b.png")
	save("art/b.png", png)
	await("2 frames on")
	stop()
	_, _ = io.Copy(io.Discard, output)
	if code := <-exit; code != 0 {
		t.Errorf("the exit code is %d, want 0", code)
	}
}
