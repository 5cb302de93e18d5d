package cli

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"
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
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.interactive || total <= 0 || time.Since(t.lastShown) < 80*time.Millisecond {
		return
	}
	const bar = 24
	line := fmt.Sprintf("%s [%-*s] %d/%d", job, bar, strings.Repeat("=", bar*min(done, total)/total), done, total)
	fmt.Fprintf(t.w, "\r%-*s", t.lineWidth, line)
	t.lineWidth, t.lastShown = max(t.lineWidth, len(line)), time.Now()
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
