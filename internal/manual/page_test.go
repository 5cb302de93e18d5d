package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
)

type page struct {
	name, path string
	// prose is the text outside the blocks.
	prose  string
	blocks []block
}

type block struct {
	language, text string
	line           int
}

var fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return strings.ReplaceAll(string(data), "\r", "")
}

func pages(t *testing.T) (all []page) {
	root := testenv.ModuleRoot(t)
	paths, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	must(t, err)
	for _, path := range append(paths, filepath.Join(root, "README.md"), filepath.Join(root, "CONTRIBUTING.md"), filepath.Join(root, "examples", "island", "README.md")) {
		text := read(t, path)
		p := page{name: strings.ToLower(strings.TrimSuffix(filepath.Base(path), ".md")), path: path, prose: fenced.ReplaceAllString(text, "")}
		if filepath.Base(filepath.Dir(path)) == "island" {
			p.name = "island"
		}
		for _, at := range fenced.FindAllStringSubmatchIndex(text, -1) {
			p.blocks = append(p.blocks, block{text[at[2]:at[3]], text[at[4]:at[5]], 1 + strings.Count(text[:at[4]], "\n")})
		}
		all = append(all, p)
	}
	return all
}

// shown returns the blocks that these tests run. Package played follows the tutorial, window and all.
func (p page) shown(languages ...string) []block {
	return slices.DeleteFunc(slices.Clone(p.blocks), func(b block) bool { return p.name == "tutorial" || !slices.Contains(languages, b.language) })
}

func TestNoCommandHidesFromTheTests(t *testing.T) {
	indented := regexp.MustCompile(`(?m)^ {2,}(copra |go |` + "```" + `).*`)
	for _, p := range pages(t) {
		if line := indented.FindString(p.prose); line != "" {
			t.Errorf("%s: put this in a fenced block at the margin: %s", p.path, line)
		}
		for _, b := range p.shown("", "text", "bash", "shell") {
			if b.language != "text" || strings.HasPrefix(b.text, "$ ") || strings.HasPrefix(b.text, "copra ") {
				t.Errorf("%s:%d: name the block's language; commands are sh, or console with their output", p.path, b.line)
			}
		}
	}
}
