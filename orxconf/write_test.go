package orxconf_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/orxconf"
)

func TestSetAndSave(t *testing.T) {
	cfg := orxconf.New(nil)
	for _, pair := range []struct {
		key   string
		value any
	}{
		{"Semicolon", "a;b"}, {"Holes", []string{"a", "", "b", ""}}, {"List", "1 ~ 2#3"}, {"Tiny", 1e-7}, {"Quote", `"x`},
		{"Vector", orxconf.Vector{X: 1, Y: 2.5}}, {"Flags", []bool{true, false}}, {"Name", orxconf.Text("%@#")}, {"Secret", 1}, {"Gone", 1},
	} {
		expect(t, "<nil>", cfg.Set("A", pair.key, pair.value))
	}
	expect(t, "<nil> <nil> <nil> true false", cfg.SetParent("A", "@"), cfg.Set("Hidden", "K", 1), cfg.Set("Cleared", "K", 1), cfg.Delete("A", "Gone"), cfg.Delete("A", "Gone"))
	cfg.Clear("Cleared")
	saved := cfg.Encode(&orxconf.EncodeOptions{CRLF: true, Filter: func(section, key string) bool { return section != "Hidden" && key != "Secret" }})
	expect(t, `[A@@]|Semicolon = "a;b"|Holes = a #  # b ##|List = 1 ~ 2 # 3|Tiny = 0.0000001|Quote = ""x|Vector = (1, 2.5, 0)|Flags = true # false|Name = "%%@#"||`,
		strings.ReplaceAll(string(saved), "\r\n", "|"))
	expect(t, "[0:bad-name] [0:bad-name] [0:bad-value] [0:bad-value]", failure(0, cfg.Set("A]", "K", 1)), failure(0, cfg.Set("A", "K=", 1)),
		failure(0, cfg.Set("A", "K", []string{"a#", "b"})), failure(0, cfg.Set("A", "K", orxconf.Raw("1\n[B]"))))
}

func TestTextStaysText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("\"#;@~%[]= \t\r\n木a1"))).Draw(t, "text")
		cfg := must(orxconf.Parse("a.ini", []byte("[A]\nK = 1 ; note\nNext = 2\n"), nil))
		edited := must(cfg.Edit("A", "K", orxconf.Text(text))).Data
		if err := cfg.Set("A", "K", orxconf.Text(text)); err != nil {
			t.Fatal(err)
		}
		for _, data := range [][]byte{edited, cfg.Encode(nil)} {
			s := must(orxconf.Parse("a.ini", data, nil)).Section("A")
			if must(s.Get("K").Text(nil)) != text || s.Get("K").Varies() || s.Get("Next").Literal() != "2" {
				t.Fatalf("written as %q", data)
			}
		}
	})
}

func TestEditSplices(t *testing.T) {
	for _, test := range []struct{ before, value, after string }{
		{"\ufeff[A]\r\n  K\t=  1  ; c\r\n", "2", "\ufeff[A]\r\n  K\t=  2  ; c\r\n"},
		{"[A]\nK=1\nK=2", "3", "[A]\nK=1\nK=3"},
		{"[A]\nK = a#b", "a # b", "[A]\nK = a#b"},
		{"[A]\nK =; c", "1", "[A]\nK = 1 ; c"},
		{"[A]\nK = a\nK += b\n", "c # d", "[A]\nK = a\nK = c # d\n"},
		{"[A]\nK = a # ; one\n    b ; two\n", "x # y # z", "[A]\nK = x # ; one\n    y # z ; two\n"},
		{"[A]\n K = a # ; one\n  b ; two\n", "x", "[A]\n ; one\n K = x ; two\n"},
		{"[A]\nK = \"a;\nb\" tail\nL = 1", "x", "[A]\nK = x ; tail\nL = 1"},
		{"[A]\nK = 1 ; c", "a;b", "[A]\nK = \"a;b\" ; c"},
		{"[A]\r\n Long   = 1 ; c\r\n\r\n[B]", "2", "[A]\r\n Long   = 1 ; c\r\n K      = 2\r\n\r\n[B]"},
		{"[P]\nK = 1\n[A@P]", "2", "[P]\nK = 1\n[A@P]\nK = 2"},
		{"[B@A]\nL = 1", "2", "[B@A]\nL = 1\n\n[A]\nK = 2\n"},
		{"[A]\n% Set A K 1;\n", "2", "[A]\n% Set A K 1;\n\n[A]\nK = 2\n"},
		{"", "2", "[A]\nK = 2\n"},
	} {
		expect(t, test.after, string(must(parse(t, test.before).Edit("A", "K", test.value)).Data))
	}
	expect(t, "[A]\r\n; why\r\nL = 2", string(must(parse(t, "[A]\r\nK = 1 ; why\r\nL = 2").EditDelete("A", "K")).Data))
}

func TestEditGoesWhereTheKeyLives(t *testing.T) {
	fsys := files("a.ini", "[A]\nK = 1\n@b.ini@", "b.ini", string(orxconf.Encrypt([]byte("K = 2\nL = 3"), "key")))
	cfg := must(orxconf.Load(fsys, "a.ini", &orxconf.Options{Key: "key"}))
	edit := must(must(cfg.Edit("A", "K", 5)).Config.Edit("A", "L", 6))
	expect(t, "b.ini K = 5\nL = 6 2", edit.File, string(must(orxconf.Decrypt("", edit.Data, "key"))), cfg.Section("A").Get("K").Literal())
	fsys["a.ini"].Data = []byte("; changed\n[A]\n@b.ini@")
	expect(t, "[0:stale-file]", failure(cfg.Edit("A", "K", 5)))
}

func TestEditRefusesWhatWouldNotBeRead(t *testing.T) {
	expect(t, "[0:cannot-edit]", failure(parse(t, "[B]\nK = \"open").Edit("A", "K", 1)))
}

func TestSaveContinuesALongList(t *testing.T) {
	cfg := parse(t, "[A]\n"+strings.Repeat("K += one # # \"two\n", 3000)+"Last = 1")
	again := parse(t, string(cfg.Encode(nil)))
	expect(t, "[] [] 9000", codes(again.Warnings), orxconf.Diff(cfg, again), again.Section("A").Get("K").Len())
}
