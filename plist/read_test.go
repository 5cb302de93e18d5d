package plist_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/plist"
)

func TestCoercion(t *testing.T) {
	for xml, want := range map[string]string{
		"<string> 12.75px</string>":               `" 12.75px" 12 12.75 true`,
		"<string>false</string>":                  `"false" 0 0 false`,
		"<string>NO</string>":                     `"NO" 0 0 true`,
		"<real>-2.9</real>":                       `"-2.9" -2 -2.9 true`,
		"<integer>0x10</integer>":                 `"16" 16 16 true`,
		"<integer>18446744073709551615</integer>": fmt.Sprintf(`"18446744073709551615" %d 1.8446744073709552e+19 true`, math.MaxInt),
		"<true/>": `"true" 1 1 true`,
		"<dict/>": `"" 0 0 false`,
	} {
		v := parse(t, xml).Root()
		if got := fmt.Sprintf("%q %d %v %v", v.Text(), v.Int(), v.Float(), v.Bool()); got != want {
			t.Errorf("%s: got %s, want %s", xml, got, want)
		}
		if missing := v.Get("a").Index(0); missing.Exists() || missing.Int() != 0 || missing.Spelling() != "" || missing.Path() != nil {
			t.Errorf("%s: a failed look-up is not missing", xml)
		}
	}
}

func TestPlacesAndSpelling(t *testing.T) {
	v := parse(t, "<dict>\r\n<key>a&amp;:</key><array><true/>\r <string>x<![CDATA[<]]></string></array></dict>").Root().Get("a&:")
	item := v.Index(1)
	got := fmt.Sprint(item.Pos(), " ", v.KeyPos(), " ", item.Path(), " ", item.Spelling())
	if want := `test.plist:3:2 test.plist:2:1 a&\::1 x<![CDATA[<]]>`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, path := range []plist.Path{nil, {""}, {"", "a", ""}, {`a\`, `:\:`}} {
		if back := plist.ParsePath(path.String()); !slices.Equal(back, path) {
			t.Errorf("the path %q reads back as %q", []string(path), []string(back))
		}
	}
}

func TestLargeContainers(t *testing.T) {
	var text strings.Builder
	for i := range 200 {
		fmt.Fprintf(&text, "k%d = (%s%d);", i%100, strings.Repeat("x,", 40), i)
	}
	doc := parse(t, text.String())
	for i := range 100 {
		path := plist.Path{fmt.Sprint("k", i), "40"}
		if v := doc.Root().At(path); v.Int() != i+100 || !slices.Equal(v.Path(), path) {
			t.Fatalf("%v gives %d at %v", path, v.Int(), v.Path())
		}
	}
	if doc.Root().Len() != 100 || doc.Root().Get("k100").Exists() {
		t.Error("the keys are wrong")
	}
}

func TestLimits(t *testing.T) {
	shared, err := plist.Marshal(slices.Repeat([]string{"0123456789"}, 10), plist.BinaryFormat)
	must(t, err)
	nested, err := plist.Marshal([][][]int{{{}}}, plist.BinaryFormat)
	must(t, err)
	padding := strings.Repeat(" ", 64)
	for _, c := range []struct {
		data       string
		at, beyond plist.Options
		code       string
	}{
		{"(a)", plist.Options{MaxBytes: 3}, plist.Options{MaxBytes: 2}, "too-large"},
		{"((()))", plist.Options{MaxDepth: 3}, plist.Options{MaxDepth: 2}, "too-deep"},
		{"[[[]]]", plist.Options{MaxDepth: 3, JSON: plist.JSONFormat}, plist.Options{MaxDepth: 2, JSON: plist.JSONFormat}, "too-deep"},
		{"<array><array><array/></array></array>" + padding, plist.Options{MaxDepth: 3}, plist.Options{MaxDepth: 2}, "too-deep"},
		{string(nested), plist.Options{MaxDepth: 3}, plist.Options{MaxDepth: 2}, "too-deep"},
		{string(shared), plist.Options{MaxNodes: 11}, plist.Options{MaxNodes: 10}, "too-large"},
		{string(shared), plist.Options{MaxExpandedBytes: 100}, plist.Options{MaxExpandedBytes: 99}, "too-large"},
	} {
		fsys := fstest.MapFS{"f": {Data: []byte(c.data)}}
		_, err := plist.Load(fsys, "f", &c.at)
		must(t, err)
		_, err = plist.Load(fsys, "f", &c.beyond)
		wantCode(t, err, c.code)
		decoder := plist.NewDecoder(strings.NewReader(c.data))
		decoder.Options = c.beyond
		wantCode(t, decoder.Decode(new(any)), c.code)
	}
	doc, err := plist.Parse("f", []byte("<array>"+strings.Repeat("<real/>", 9)+"</array>"), &plist.Options{MaxWarnings: 2})
	must(t, err)
	if w := doc.Warnings(); len(w) != 3 || w[2].Code != "more-warnings" {
		t.Errorf("the warnings are %v", w)
	}
}

func TestRefusals(t *testing.T) {
	for text, code := range map[string]string{
		"<string>&#xD83D;</string>":    "bad-surrogate",
		`"\UD83D"`:                     "bad-surrogate",
		`["\ud83d"]`:                   "bad-surrogate",
		"\xff\xfe\"\x00\x3d\xd8\"\x00": "bad-surrogate",
		"<?xml encoding='shift_jis'?><string>\x82\xff</string>": "invalid-utf8",
		"<array><string>a</string x></array>":                   "mismatched-tag",
		`{"a": 1,}`:                                             "syntax",
		`[18446744073709551616]`:                                "integer-range",
		`{"$date": "soon"}`:                                     "bad-date",
	} {
		_, err := plist.Parse("f", []byte(text), &plist.Options{JSON: plist.JSONFormat})
		wantCode(t, err, code)
	}
	if _, err := plist.Parse("f", []byte("bplist15"), nil); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("a newer binary format gives %v", err)
	}
}

func TestCutFilesGiveNoPartialValue(t *testing.T) {
	for _, c := range loadCases(t, "testdata") {
		whole, err := plist.Parse(c.name, c.data, nil)
		if err != nil || whole.Format() == plist.StringsFormat || len(c.data) > 3000 {
			continue
		}
		// Less than "bplist" is a word, which is a whole OpenStep file.
		for size := len("bplist"); size < len(c.data); size++ {
			cut, err := plist.Parse(c.name, c.data[:size], nil)
			// What comes before the root, a comment or a byte order mark, is an empty .strings file.
			if err == nil && !cut.Root().Equal(whole.Root()) && (cut.Format() != plist.StringsFormat || cut.Root().Len() > 0) {
				t.Fatalf("%s cut at %d gives %v", c.name, size, typed(cut.Root()))
			}
		}
	}
}

func events(v plist.Value, key string) []string {
	list := []string{fmt.Sprint(key, v.Kind(), v.Text(), v.Spelling(), v.Pos())}
	for key, child := range v.Entries() {
		list = append(list, events(child, key)...)
	}
	for _, child := range v.Items() {
		list = append(list, events(child, "")...)
	}
	if v.Kind() == plist.KindDict || v.Kind() == plist.KindArray {
		list = append(list, "end "+v.Kind().String())
	}
	return list
}

// FuzzParse also holds the fast XML path to the plain one, which is all that Scan uses.
func FuzzParse(f *testing.F) {
	for _, c := range loadCases(f, "testdata") {
		f.Add(c.data)
	}
	f.Add([]byte(`{"a": [1, 2.5, {"$dict": {"$uid": 1}}, {"$data": "QUJD"}, "\n"]}`))
	f.Add([]byte(`<dict><key>CF$UID</key><integer>1</integer><key>a</key><dict><key>CF$UID</key><integer>1</integer></dict></dict>`))
	f.Fuzz(func(t *testing.T, data []byte) {
		opts := &plist.Options{JSON: plist.JSONFormat, MaxNodes: 10000}
		doc, err := plist.Parse("f", data, opts)
		var scanned []string
		_, scanErr := plist.Scan("f", data, opts, func(e plist.Event) error {
			if e.End {
				scanned = append(scanned, "end "+e.Kind.String())
			} else {
				scanned = append(scanned, fmt.Sprint(e.Key, e.Kind, e.Value.Text(), e.Value.Spelling(), e.Value.Pos()))
			}
			return nil
		})
		if fmt.Sprint(err) != fmt.Sprint(scanErr) {
			t.Fatalf("Parse gives %v, and Scan %v", err, scanErr)
		}
		if err != nil {
			return
		}
		merged := slices.ContainsFunc(doc.Warnings(), func(d diag.Diagnostic) bool { return d.Code == "duplicate-key" || d.Code == "more-warnings" })
		if want := events(doc.Root(), ""); !merged && !slices.Equal(scanned, want) {
			t.Fatalf("Scan gives %q, want %q", scanned, want)
		}
		checkSaving(t, doc, data)
	})
}

func checkSaving(t *testing.T, doc *plist.Document, data []byte) {
	binary, err := plist.Marshal(doc, plist.BinaryFormat)
	must(t, err)
	if !parse(t, string(binary)).Root().Equal(doc.Root()) {
		t.Fatal("the value changed in binary")
	}
	values := slices.Collect(doc.Root().All())
	if last := values[len(values)-1].Path(); len(last) > 0 {
		must(t, doc.Set(last, []string{"é"}))
		must(t, doc.Insert(append(last, ""), "x"))
		must(t, doc.Delete(last))
	}
	for doc.Undo() {
		continue
	}
	if !bytes.Equal(doc.Bytes(), data) {
		t.Fatalf("saving gives %q", doc.Bytes())
	}
}

func TestScanStopsOnTheHandlersError(t *testing.T) {
	stop, calls := errors.New("stop"), 0
	_, err := plist.Scan("f", []byte("(a, b)"), nil, func(plist.Event) error { calls++; return stop })
	if !errors.Is(err, stop) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

func TestParseScalar(t *testing.T) {
	v, err := plist.ParseScalar(plist.KindInteger, "0x10")
	if err != nil || v.Int() != 16 || v.Spelling() != "" {
		t.Errorf("got %s spelled %q, and %v", v.Text(), v.Spelling(), err)
	}
	_, err = plist.ParseScalar(plist.KindBool, "maybe")
	wantCode(t, err, "bad-bool")
}
