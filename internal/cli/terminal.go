package cli

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"github.com/copra-kit/copra/diag"
)

// terminal is standard error, where messages share the screen with a progress
// line. It is safe for concurrent use.
type terminal struct {
	mu          sync.Mutex
	w           io.Writer
	interactive bool
	color       bool
	lineWidth   int // of the progress line now on the screen
	lastShown   time.Time
}

func newTerminal(w io.Writer) *terminal {
	file, ok := w.(*os.File)
	interactive := ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
	// The old Windows console, which sets neither variable, prints colour codes as text.
	understandsColor := os.Getenv("TERM") != "" || os.Getenv("WT_SESSION") != ""
	return &terminal{w: w, interactive: interactive, color: interactive && understandsColor && os.Getenv("NO_COLOR") == ""}
}

// columns returns the width of w if it is a terminal that is wide enough to wrap text in, or else 0.
func columns(w io.Writer) int {
	if file, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width >= 70 {
			return width - 1
		}
	}
	return 0
}

// Write prints a message in place of the progress line.
func (t *terminal) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.lineWidth > 0 {
		fmt.Fprintf(t.w, "\r%*s\r", t.lineWidth, "")
		t.lineWidth = 0
	}
	return t.w.Write(p)
}

// progress shows how far a job is, on a terminal only.
func (t *terminal) progress(job string, done, total int) {
	if t.interactive && total > 0 {
		const bar = 24
		t.status("%s [%-*s] %d/%d", job, bar, strings.Repeat("=", bar*min(done, total)/total), done, total)
	}
}

// counter returns a function to call, from any goroutine, as each part of a job ends.
func (t *terminal) counter(job string, total int) func() {
	var done atomic.Int64
	return func() { t.progress(job, int(done.Add(1)), total) }
}

// busy counts the seconds of a job that cannot tell how far it is, on a terminal only, until stop is called.
func (t *terminal) busy(job string) (stop func()) {
	if !t.interactive {
		return func() {}
	}
	start, ticks, stopped := time.Now(), time.Tick(time.Second), make(chan struct{})
	go func() {
		for {
			select {
			case <-stopped:
				return
			case <-ticks:
				t.status("%s, %.0f s so far; Ctrl-C stops", job, time.Since(start).Seconds())
			}
		}
	}()
	return func() {
		stopped <- struct{}{}
		t.endProgress()
	}
}

// status redraws the progress line, no more often than the eye can follow.
func (t *terminal) status(format string, args ...any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Since(t.lastShown) >= 80*time.Millisecond {
		line := fmt.Sprintf(format, args...)
		fmt.Fprintf(t.w, "\r%-*s", t.lineWidth, line)
		t.lineWidth, t.lastShown = max(t.lineWidth, len(line)), time.Now()
	}
}

// endProgress takes the progress line off the screen.
func (t *terminal) endProgress() { _, _ = t.Write(nil) }

var (
	severityLabel = regexp.MustCompile(`(?m)(^|: )(error|warning|note): `)
	severityColor = map[string]string{"error": "1;31", "warning": "1;33", "note": "1;36"}
)

func (t *terminal) print(d *diag.Diagnostic) {
	text := d.Detail()
	if t.color {
		text = severityLabel.ReplaceAllStringFunc(text, func(match string) string {
			label := strings.Trim(match, ": ")
			return strings.Replace(match, label, "\x1b["+severityColor[label]+"m"+label+"\x1b[0m", 1)
		})
	}
	fmt.Fprint(t, text)
}
