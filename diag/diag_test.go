package diag_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/copra-kit/copra/diag"
)

func Example() {
	source := diag.NewSource("hero.plist", "<array>\n  <string>run_7.png</string>\n</array>")
	d := diag.Errorf(source.Pos(18), "missing-frame", "no sheet has a frame %q", "run_7.png")
	d.Notes = append(d.Notes, diag.Notef(diag.Pos{}, "", "did you mean %q?", "run_07.png"))
	fmt.Print(d.Detail())
	// Output:
	// hero.plist:2:11: error: no sheet has a frame "run_7.png" [missing-frame]
	//     2 |   <string>run_7.png</string>
	//       |           ^
	// note: did you mean "run_07.png"?
}

func TestPos(t *testing.T) {
	long := strings.Repeat("岛", 5000)
	for text, want := range map[string]string{
		"@": "f:1:1", "\ufeffa@": "f:1:2", "a\nb\r\nc\r岛@": "f:4:2", "a\n" + long + "@" + long: "f:2:5001",
		strings.Repeat("a", 1023) + "\n@": "f:2:1",
	} {
		pos := diag.NewSource("f", text).Pos(strings.Index(text, "@"))
		if pos.String() != want || pos.Excerpt[pos.Caret] != '@' || len(pos.Excerpt) > 200 {
			t.Errorf("got %s in %q, want %s", pos, pos.Excerpt, want)
		}
	}
	for _, text := range []string{"", "\ufeff", "a\r\n", strings.Repeat("a", 1024)} {
		for offset := -1; offset < len(text)+2; offset++ {
			if d := diag.Errorf(diag.NewSource("f", text).Pos(offset), "", ""); d.Line < 1 || d.Col < 1 || d.Detail() == "" {
				t.Errorf("offset %d of %q is at %s", offset, text, d.Pos)
			}
		}
	}
}

func TestControlCharactersStayText(t *testing.T) {
	d := diag.Errorf(diag.NewSource("a\nb", "\x1b[2J").Pos(0), "c", "%s", "\x1b[31m")
	if got := d.Detail(); strings.Contains(got, "\x1b") || strings.Count(got, "\n") != 3 {
		t.Errorf("got %q", got)
	}
}

func TestFromAndIs(t *testing.T) {
	unsupported := diag.Unsupportedf(diag.Pos{File: "a"}, "codec", "no")
	missing := &fs.PathError{Op: "open", Path: "b", Err: fs.ErrNotExist}
	list := diag.From(errors.Join(fmt.Errorf("loading: %w", unsupported), missing, errors.New("plain")))
	if len(list) != 3 || list[0].Code != "codec" || list[1].Code != "missing-file" || list[1].File != "b" || list[2].Message != "plain" {
		t.Errorf("got %#v", list)
	}
	if !errors.Is(list, errors.ErrUnsupported) || !errors.Is(list, fs.ErrNotExist) || errors.Is(list[1:], errors.ErrUnsupported) {
		t.Error("errors.Is does not see the causes")
	}
	if diag.From(nil) != nil || (diag.List{diag.Warningf(diag.Pos{}, "", "")}).Err() != nil {
		t.Error("no error became one")
	}
}

func TestAWarningPrintsWhole(t *testing.T) {
	if got, want := fmt.Sprint(diag.Warningf(diag.Pos{File: "f", Line: 1}, "c", "m")), "f:1: warning: m [c]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJSON(t *testing.T) {
	got, err := json.Marshal(diag.Warningf(diag.Pos{File: "f", Line: 1, Col: 2, Excerpt: "x"}, "c", "m"))
	if want := `{"severity":"warning","code":"c","file":"f","line":1,"col":2,"message":"m"}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
