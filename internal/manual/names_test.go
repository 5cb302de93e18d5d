package manual

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
)

var quoted = regexp.MustCompile("`([^`]+)`")

func (p page) quotes() (all []string) {
	for _, match := range quoted.FindAllStringSubmatch(p.prose, -1) {
		all = append(all, match[1])
	}
	return all
}

func TestLinksLeadSomewhere(t *testing.T) {
	link, heading, punctuation := regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`), regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\w -]`)
	anchors, linked := map[string][]string{}, map[string]bool{}
	for _, p := range pages(t) {
		for _, match := range heading.FindAllStringSubmatch(p.prose, -1) {
			anchors[p.path] = append(anchors[p.path], strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
		}
	}
	for _, p := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(quoted.ReplaceAllString(p.prose, ""), -1) {
			target := filepath.Join(filepath.Dir(p.path), match[1])
			if match[1] == "" {
				target = p.path
			}
			if !exists(target) || match[2] != "" && !slices.Contains(anchors[target], match[2]) {
				t.Errorf("%s: %s leads nowhere", p.path, match[0])
			}
			linked[target] = linked[target] || p.name == "readme"
		}
	}
	for _, p := range pages(t) {
		if filepath.Base(filepath.Dir(p.path)) == "docs" && !linked[p.path] {
			t.Errorf("the README does not list %s", p.path)
		}
	}
}

func TestJSONIsValid(t *testing.T) {
	for _, p := range pages(t) {
		for _, b := range p.shown("json") {
			if !json.Valid([]byte(b.text)) {
				t.Errorf("%s:%d: this is not JSON", p.path, b.line)
			}
		}
	}
}

func TestQuotedCommandsAndFlagsExist(t *testing.T) {
	copra, helps := filepath.Join(buildCopra(t), "copra"), map[string]string{}
	command, flag := regexp.MustCompile(`^copra((?: [a-z]+\b(?: |$)?)?[a-z]*)`), regexp.MustCompile(`(?:^| )(--[a-z][a-z0-9-]*[a-z0-9])\b`)
	for _, p := range pages(t) {
		for _, quote := range p.quotes() {
			if !strings.HasPrefix(quote, "copra ") {
				continue
			}
			words := command.FindStringSubmatch(quote)[1]
			if helps[words] == "" {
				out, err := exec.Command(copra, append(strings.Fields(words), "--help")...).CombinedOutput()
				if helps[words] = string(out); err != nil {
					t.Errorf("%s: `%s`: %s", p.path, quote, out)
				}
			}
			for _, match := range flag.FindAllStringSubmatch(quote, -1) {
				if match[1] != "--help" && !regexp.MustCompile(match[1]+`\b`).MatchString(helps[words]) {
					t.Errorf("%s: `%s`: the command's help has no %s", p.path, quote, match[1])
				}
			}
		}
	}
}

// A quoted atlas.Sheet, Sheet.Cut or atlas.Sheet.Cut must be in the API's snapshot.
func TestQuotedGoNamesExist(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(testenv.ModuleRoot(t), "api", "snapshot", "*.txt"))
	must(t, err)
	if len(files) == 0 {
		t.Skip("a downloaded module has no snapshot")
	}
	outlines, all := map[string]string{}, ""
	for _, file := range files {
		text := read(t, file)
		outlines[strings.Fields(text)[1]], all = text, all+text
	}
	name := regexp.MustCompile(`^[*&]?(\w+)((?:\.[A-Z]\w*)+)(?:$|[({])`)
	for _, p := range pages(t) {
		for _, quote := range p.quotes() {
			match := name.FindStringSubmatch(quote)
			if match == nil {
				continue
			}
			within := outlines[match[1]]
			if strings.Contains(all, "type "+match[1]+" ") {
				within = all
			}
			for _, part := range strings.Split(match[2], ".")[1:] {
				if within != "" && !regexp.MustCompile(`\b`+part+`\b`).MatchString(within) {
					t.Errorf("%s: `%s`: there is no %s", p.path, quote, part)
				}
			}
		}
	}
}
