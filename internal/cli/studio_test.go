package cli

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// visitStudio runs the command, hands visit the folder and the address that it prints, and stops it.
func visitStudio(t *testing.T, visit func(dir, url string)) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	output, stdout := io.Pipe()
	exit := make(chan int, 1)
	go func() {
		defer stdout.Close()
		exit <- newApp(nil, stdout, io.Discard).run(ctx, []string{"studio", "--no-open"})
	}()
	var dir string
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if rest, ok := strings.CutPrefix(lines.Text(), "Copra Studio is editing "); ok {
			dir = rest
		} else if url := strings.TrimSpace(lines.Text()); strings.HasPrefix(url, "http://127.0.0.1:") {
			visit(dir, url)
			stop()
		}
	}
	if code := <-exit; code != exitDone || dir == "" {
		t.Fatalf("exit code %d, folder %q", code, dir)
	}
}

func TestStudioServesACopyOfTheSampleAndKeepsItOnlyIfChanged(t *testing.T) {
	for _, change := range []bool{false, true} {
		var effect string
		visitStudio(t, func(dir, url string) {
			t.Cleanup(func() { _ = os.RemoveAll(dir) })
			effect = filepath.Join(dir, "effects", "campfire.plist")
			response, err := http.Get(url)
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			if _, err := os.Stat(effect); err != nil || response.StatusCode != http.StatusOK {
				t.Errorf("status %d, %v", response.StatusCode, err)
			}
			if change {
				_ = os.WriteFile(effect, []byte("changed"), 0o666)
			}
		})
		if _, err := os.Stat(effect); (err == nil) != change {
			t.Errorf("changed %v: afterwards %v", change, err)
		}
	}
}
