package orxconf_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/orxconf"
)

func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return fsys
}

// problems returns all that loading and checking report.
func problems(cfg *orxconf.Config, err error) diag.List {
	if err != nil {
		return diag.From(err)
	}
	return append(cfg.Check(), cfg.Warnings...)
}

func TestFilesThatCrashTheEngine(t *testing.T) {
	for name, want := range map[string][2]string{
		"cmd-cycle":                  {"[2:command-cycle]", "A.Key -> A.Key"},
		"default-parent-with-parent": {"[3:parent-cycle]", "Base -> Top -> Base"},
		"include-cycle":              {"[2:include-cycle]", "include-cycle.ini -> include-cycle.ini"},
		"key-before-section":         {"[1:key-outside-section]", "Key"},
		"parent-cycle":               {"[2:parent-cycle]", "B -> A -> B"},
		"parent-self":                {"[1:parent-cycle]", "A -> A"},
		"ref-cycle":                  {"[2:reference-cycle]", "A.X -> A.Y -> A.X"},
		"ref-to-itself":              {"[2:reference-cycle]", "A.Key -> A.Key"},
	} {
		list := problems(orxconf.Load(os.DirFS("testdata/hostile"), name+".ini", nil))
		expect(t, want[0]+" true", codes(list), strings.Contains(fmt.Sprint(list.Err()), want[1]))
	}
}

func TestWarnings(t *testing.T) {
	for name, want := range map[string]string{
		"lex-no-equals": "[2:no-equals 3:lost-line]", "lex-no-equals-crlf": "[2:no-equals]", "cmd-load-time": "[4:lost-line 6:lost-line]",
		"parent-empty-name": "[4:empty-parent]", "list-continued-at-eof": "[3:unclosed-list]", "append-block-replaces": "[3:append-replaces]",
		"append-random": "[3:append-not-random]", "random-reversed": "[2:reversed-range 3:reversed-range]", "limit-too-long": "[3:value-too-long]",
		"list-swallows-line": "[3:swallowed-line 5:swallowed-line]", "block-unclosed": "[3:unclosed-block]", "include-missing": "[2:missing-include]",
		"section-unclosed": "[2:unclosed-header]", "section-empty-name": "[2:empty-section-name]", "include-unclosed": "[2:unclosed-include]",
		"append-refused": "[7:append-refused 8:append-refused 9:append-refused 11:append-refused]", "lex-bom-utf16": "[0:unsupported-encoding]",
		"list-multiline": "[]", "ref-dangling": "[]",
	} {
		expect(t, want, codes(problems(orxconf.Load(os.DirFS("testdata/cases"), name+".ini", nil))))
	}
}

func TestInvisibleFaults(t *testing.T) {
	cfg := parse(t, "[A] ; caf\xe9\nK\u00a0= 1\n\u3000L = 1\nM =\u00a01\nN = \xc4\xbe\xb2\xc4\n木 = \u3000材 ; caf\xe9")
	expect(t, "[2:odd-space 3:odd-space 4:odd-space 5:invalid-utf8]", codes(cfg.Warnings))
}

func TestLimits(t *testing.T) {
	chain := func(format string, n int) (text string) {
		for i := range n {
			text += fmt.Sprintf(format, i, i+1)
		}
		return text
	}
	doubling := files()
	for i := range 40 {
		doubling[fmt.Sprint(i)] = &fstest.MapFile{Data: fmt.Appendf(nil, "@%d@\n@%[1]d@\n", i+1)}
	}
	for _, test := range []struct {
		code string
		opts orxconf.Options
		fsys fstest.MapFS
	}{
		{"too-large", orxconf.Options{MaxBytes: 4}, files("0", "[Big]")},
		{"too-large", orxconf.Options{MaxBytes: 20}, files("0", "@1@\n@1@\n", "1", "[Twice]\n")},
		{"too-many-includes", orxconf.Options{}, doubling},
		{"too-deep", orxconf.Options{MaxDepth: 5}, doubling},
		{"too-deep", orxconf.Options{}, files("0", "["+chain("A%d_%d@", 300)+"Z]")},
		{"too-deep", orxconf.Options{MaxDepth: 9}, files("0", "[A]\n"+chain("K%d = @.K%d\n", 20))},
		{"too-deep", orxconf.Options{MaxDepth: 9}, files("0", "[A]\n"+chain("K%d = %% Get A K%d\n", 20))},
		{"value-too-long", orxconf.Options{MaxAssignment: 9}, files("0", "[A]\nK = 1 #\n2 #\n3")},
		{"too-many-items", orxconf.Options{MaxItems: 2}, files("0", "[A]\nK = 1#2#3")},
		{"too-many-items", orxconf.Options{}, files("0", "[A]\n"+strings.Repeat("@1@\n", 70), "1", "K += "+strings.Repeat("x#", 999)+"x")},
		{"too-many-appends", orxconf.Options{MaxAppended: 100}, files("0", "[S0]\nK = x\n"+chain("[S%[2]d@S%[1]d]\nK += x\n", 20))},
		{"too-many-commands", orxconf.Options{MaxCommands: 99}, files("0", "[A]\n"+chain("K%d = %% + &.K%d &.K%[2]d\n", 40))},
		{"command-too-long", orxconf.Options{}, files("0", "[A]\nK = % >x Return ab"+strings.Repeat(", >x Return &x&x", 60))},
	} {
		got := codes(problems(orxconf.Load(test.fsys, "0", &test.opts)))
		if !strings.Contains(fmt.Sprint(got), ":"+test.code) {
			t.Errorf("want %s, got %.200v", test.code, got)
		}
	}
	expect(t, "201", len(parse(t, strings.Repeat("stray\r\n", 999)).Warnings))
}

func TestIncludes(t *testing.T) {
	cfg := must(orxconf.Load(files(
		"game/bin/main.ini", "[A]\n@..\\data\\图 1.ini@\n@extra.ini@\n@Sealed.INI@\n@android?phone.ini@\n@../../../out.ini@",
		"game/data/图 1.ini", "K += up", "mods/extra.ini", "K += searched", "game/bin/phone.ini", "K += disk",
		"game/bin/sealed.ini", string(orxconf.Encrypt([]byte("K += sealed"), "")),
	), "game/bin/main.ini", &orxconf.Options{
		SearchPaths: []string{"mods"}, System: map[string]string{"Platform": "android"},
		Overlay: map[string][]byte{"game/bin/phone.ini": []byte("K += unsaved")},
	}))
	expect(t, "[up searched sealed unsaved] [4:wrong-case 6:outside-root] {game/bin/sealed.ini true}",
		cfg.Section("A").Get("K").Literals(), codes(cfg.Warnings), cfg.Files()[3])
}

func TestLayersAndReload(t *testing.T) {
	fsys := files("a.ini", "[P]\nX = 1\nGone = 1\n[C@P]\n[Old]", "b.ini", "[C]\nY = 2", "bad.ini", "[P]\nX = 9\n[P@C]")
	cfg := must(orxconf.Load(fsys, "a.ini", nil))
	c, old := cfg.Section("C"), cfg.Section("Old")
	expect(t, "<nil> [3:parent-cycle] 1 2", cfg.Load(fsys, "b.ini"), failure(0, cfg.Load(fsys, "bad.ini")), c.Get("X").Literal(), c.Get("Y").Literal())
	expect(t, "<nil> <nil> <nil>", cfg.Set("Mine", "K", 1), cfg.SetParent("Mine", "P"), cfg.Set("C", "Y", 5))
	expect(t, "[0:parent-cycle] 1", failure(0, cfg.SetParent("P", "Mine")), c.Get("X").Literal())

	fsys["a.ini"].Data = []byte("[P@P]")
	expect(t, "[1:parent-cycle] 5", failure(cfg.Reload()), c.Get("Y").Literal())
	fsys["a.ini"].Data = []byte("[P]\nX = 3\n[C@P]\n[New]\nN =")
	var changes []string
	for _, change := range must(cfg.Reload()) {
		changes = append(changes, fmt.Sprint(change.Kind[:1], ":", change.Section, ".", change.Key))
	}
	expect(t, "[c:P.X r:P.Gone c:C.Y c:C.X r:C.Gone r:Old. c:Mine.X r:Mine.Gone a:New. a:New.N]", changes)
	expect(t, "3 2 1 false []", c.Get("X").Literal(), c.Get("Y").Literal(), cfg.Section("Mine").Get("K").Literal(), old.Exists(), must(cfg.Reload()))
}

// exercise reads, saves and edits whatever loads. None of it may panic, and what
// is saved must mean the same.
func exercise(t interface{ Fatalf(string, ...any) }, text string) {
	cfg, err := orxconf.Parse("x.ini", []byte(text), &orxconf.Options{MaxCommands: 100})
	if err != nil {
		return
	}
	_ = cfg.Check()
	rng := orxconf.NewRand(1)
	for s := range cfg.Sections() {
		for key := range s.Keys() {
			v := s.Get(key)
			_, _ = v.Int(rng)
			_, _ = v.Uint64(rng)
			_, _ = v.Float(rng)
			_, _ = v.Color(rng)
			s.Explain(key)
			_, _ = cfg.Edit(s.Name(), key, "a # b")
			_, _ = cfg.EditDelete(s.Name(), key)
		}
	}
	again, err := orxconf.Parse("saved.ini", cfg.Encode(nil), nil)
	if strings.Contains(text, "\x00") {
		return // may be taken for binary
	}
	if err != nil {
		t.Fatalf("%q saved as %q: %v", text, cfg.Encode(nil), err)
	}
	if diff := cmp.Diff(resolved(cfg), resolved(again)); diff != "" {
		t.Fatalf("%q saved as %q:\n%s", text, cfg.Encode(nil), diff)
	}
}

func TestAnyTextSurvives(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"\n", "\n", "\r\n", "\nK = ", "\nK += ", "\nL=", "\n[A]\n", "\n[B@A]\n", "\n![A]\n", " ", "#", "#", "##", "\"", "\"\"", "@", "@.L", "@B",
		";", "~", "1", "x", "%", "% Get A K", "% Set B L 2", "(1,2)", "=", "<", "> ", "&.K", "[", "]", "Red",
	})
	rapid.Check(t, func(t *rapid.T) {
		exercise(t, "[A]\nK = "+strings.Join(rapid.SliceOfN(pieces, 0, 30).Draw(t, "pieces"), ""))
	})
}

func FuzzParse(f *testing.F) {
	for _, name := range must(filepath.Glob("testdata/*/*.ini")) {
		if data := readFile(f, name); len(data) < 500 {
			f.Add(string(data))
		}
	}
	f.Fuzz(func(t *testing.T, text string) { exercise(t, text) })
}
