package scenekeys

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
)

func text(t *testing.T, pattern string) (all string) {
	files, _ := filepath.Glob(filepath.Join(testenv.ModuleRoot(t), pattern))
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasSuffix(file, "_test.go") {
			all += string(data)
		}
	}
	return all
}

func TestTheTableTheCodeAndTheDocsAgree(t *testing.T) {
	code, docs := text(t, "scene/*.go"), text(t, "docs/scene.md")
	var read []string
	for _, role := range Roles() {
		for _, key := range Keys(role) {
			if !key.Unread {
				read = append(read, key.Name)
			}
			if !key.Unread && !strings.Contains(code, `"`+key.Name+`"`) {
				t.Errorf("package scene never reads %s.%s", role, key.Name)
			}
			if !strings.Contains(docs, "`"+key.Name+"`") || key.Own && !strings.Contains(docs, "**`"+key.Name+"`**") {
				t.Errorf("the docs lack %s.%s", role, key.Name)
			}
		}
	}
	for _, call := range regexp.MustCompile(`[gG]et\("([A-Z]\w+)"\)`).FindAllStringSubmatch(code, -1) {
		if !slices.Contains(read, call[1]) {
			t.Errorf("the table lacks %s", call[1])
		}
	}
}

func TestEveryKeyOfTheEngineIsListed(t *testing.T) {
	var engine struct{ Structures map[string][]string }
	data, err := os.ReadFile(testenv.Corpus(t, "orx", "engine-keys.json"))
	if err != nil || json.Unmarshal(data, &engine) != nil {
		t.Fatal("cannot read the engine's keys: ", err)
	}
	engine.Structures["Font"] = slices.Concat(engine.Structures["BitmapFont"], engine.Structures["TypefaceFont"])
	for _, role := range Roles() {
		for _, name := range engine.Structures[string(role)] {
			if !slices.ContainsFunc(Keys(role), func(k Key) bool { return k.Name == name && !k.Own }) {
				t.Errorf("%s.%s is not listed as Orx's", role, name)
			}
		}
	}
}
