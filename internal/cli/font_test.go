package cli

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/copra-kit/copra/label"
	"github.com/copra-kit/copra/orxconf"
)

func TestFontFromALocaleFile(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, data := range map[string][]byte{"sheet.png": nil, "sealed.ini": orxconf.Encrypt([]byte("12"), "secret"), "go.ttf": goregular.TTF, "cut.ttf": goregular.TTF[:300], "fr.strings": []byte(`"key" = "\U00e9t\U00e9 岛";`)} {
		if err := os.WriteFile(name, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args, stderr string
		code         int
	}{
		{"font go.ttf --chars-from fr.strings --chars 12 --size 16 -o ui/我的.fnt", "[missing-glyph]", exitDone},
		{"font go.ttf --chars-from fr.strings --chars-from sealed.ini --config-key secret --size 17 -o ui/我的.fnt", "[missing-glyph]", exitDone},
		{"font go.ttf -o sheet.fnt", "[unsafe-output]", exitProblem},
		{"font cut.ttf -o cut.fnt", "[bad-typeface]", exitProblem},
		{"font go.ttf --size 99999 -o huge.fnt", "--size", exitUsage},
	} {
		var stdout, stderr bytes.Buffer
		if code := newApp(nil, &stdout, &stderr).run(t.Context(), strings.Fields(c.args)); code != c.code || !strings.Contains(stderr.String(), c.stderr) {
			t.Errorf("%s: exit code %d and %s", c.args, code, &stderr)
		}
	}
	font, err := label.Load(os.DirFS("."), "ui/我的.fnt", nil)
	if err != nil {
		t.Fatal(err)
	}
	if missing := string(font.Missing("été 12k")); missing != "k" || len(font.Warnings) > 0 {
		t.Errorf("the font lacks %q and warns %v", missing, font.Warnings)
	}
}
