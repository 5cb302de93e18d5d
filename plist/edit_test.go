package plist_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/plist"
)

func TestEditsKeepTheLayout(t *testing.T) {
	set := func(path string, value any) func(*plist.Document) error {
		return func(d *plist.Document) error { return d.Set(plist.ParsePath(path), value) }
	}
	remove := func(d *plist.Document) error { return d.Delete(plist.Path{"a"}) }
	const gbk = `<?xml version="1.0" encoding="GBK"?><!-- ` + "\xff\x80" + ` --><array><string>`
	for name, c := range map[string]struct {
		before string
		edit   func(*plist.Document) error
		after  string
	}{
		"same value": {"<dict><key>a</key><real>1.50</real></dict>", set("a", 1.5), "<dict><key>a</key><real>1.50</real></dict>"},
		"new key after a remark": {
			"<dict>\r\n  <key>a</key>\r\n  <true/> <!-- why -->\r\n</dict>", set("b", []int{1}),
			"<dict>\r\n  <key>a</key>\r\n  <true/> <!-- why -->\r\n  <key>b</key>\r\n  <array>\r\n    <integer>1</integer>\r\n  </array>\r\n</dict>",
		},
		"empty dict opens": {
			"<array>\n\t<dict/>\n</array>", set("0:k", true),
			"<array>\n\t<dict>\n\t\t<key>k</key>\n\t\t<true/>\n\t</dict>\n</array>",
		},
		"one line stays one": {"<array><true/></array>", set("1", []int{}), "<array><true/><array/></array>"},
		"every repeat goes": {
			"<dict>\n <key>a</key>\n <true/>\n <!-- b -->\n <key>b</key><true/>\n <key>a</key><false/>\n</dict>", remove,
			"<dict>\n <!-- b -->\n <key>b</key><true/>\n</dict>",
		},
		"openstep item":           {"(\n  a,\n  b // last\n)", set("2", "c d"), "(\n  a,\n  b, // last\n  \"c d\"\n)"},
		"strings":                 {"/* hi */\n\"a\" = \"b\";\n", set("c", "d"), "/* hi */\n\"a\" = \"b\";\n\"c\" = \"d\";\n"},
		"repeated shorthand":      {"a; a;", set("a", "b"), "a; a = \"b\";"},
		"shorthand after a value": {"{a = x; a;}", set("a", "b"), "{a = x; a = b;}"},
		"last of strings":         {"a = b;", remove, "\n"},
		"utf-16":                  {"\xff\xfe(\x00a\x00)\x00", set("0", "英"), "\xff\xfe(\x00\"\x00\xf1\x82\"\x00)\x00"},
		"gbk":                     {gbk + "x</string></array>", set("0", "英🗡"), gbk + "\xd3\xa2&#x1F5E1;</string></array>"},
		"gbk that is utf8":        {`<?xml encoding="GBK"?><string/>`, set("", "英"), `<?xml encoding="GBK"?><string>&#x82F1;</string>`},
	} {
		t.Run(name, func(t *testing.T) {
			doc := parse(t, c.before)
			must(t, c.edit(doc))
			if got := string(doc.Bytes()); got != c.after {
				t.Errorf("got  %q\nwant %q", got, c.after)
			}
		})
	}
}

func TestFailedEditsChangeNothing(t *testing.T) {
	const text = "{a = (x); b = y;}"
	doc, err := plist.Parse("test", []byte(text), &plist.Options{MaxDepth: 2})
	must(t, err)
	for code, err := range map[string]error{
		"no-such-path":      doc.Set(plist.Path{"a", "5"}, "z"),
		"wrong-type":        doc.Set(plist.Path{"b", "c"}, "z"),
		"key-exists":        doc.Rename(plist.Path{"a"}, "b"),
		"bad-edit":          doc.Delete(nil),
		"invalid-utf8":      doc.Set(plist.Path{"\xff"}, "z"),
		"unsupported-value": doc.Set(plist.Path{"b"}, nil),
		"too-deep":          doc.Set(plist.Path{"a", "0"}, []string{}),
		"":                  doc.Edit(func(b *plist.Batch) error { return errors.Join(b.Delete(plist.Path{"a"}), errors.New("stop")) }),
	} {
		wantCode(t, err, code)
	}
	if string(doc.Bytes()) != text || doc.Undo() {
		t.Errorf("the document changed: %s", doc.Bytes())
	}
}

func TestCorpusSavesUnchangedAndSetsOneLine(t *testing.T) {
	fsys, opened := os.DirFS(testenv.Corpus(t)), 0
	must(t, fs.WalkDir(fsys, ".", func(name string, _ fs.DirEntry, err error) error {
		if ext := path.Ext(name); err != nil || ext != ".plist" && ext != ".strings" {
			return err
		}
		data := readFile(t, testenv.Corpus(t, name))
		if doc, err := plist.Load(fsys, name, nil); err == nil {
			opened++
			if !bytes.Equal(doc.Bytes(), data) {
				t.Errorf("%s: saving changed it", name)
			}
			checkOneLineChanges(t, doc)
		} else if !strings.HasPrefix(name, "plist/") {
			t.Log(err)
		}
		return nil
	}))
	if opened == 0 {
		t.Fatal("no files")
	}
	t.Logf("%d files", opened)
}

func checkOneLineChanges(t *testing.T, doc *plist.Document) {
	values := slices.DeleteFunc(slices.Collect(doc.Root().All()), func(v plist.Value) bool {
		return v.Spelling() == "" || strings.ContainsAny(v.Spelling(), "\r\n")
	})
	// In that file the tags themselves span lines.
	if len(values) == 0 || path.Base(doc.Name()) == "attributes-and-spaces.plist" {
		return
	}
	before := bytes.Split(doc.Bytes(), []byte("\n"))
	must(t, doc.Set(values[len(values)/2].Path(), "changed"))
	after, changed := bytes.Split(doc.Bytes(), []byte("\n")), 0
	for i := range min(len(before), len(after)) {
		if !bytes.Equal(before[i], after[i]) {
			changed++
		}
	}
	if changed != 1 || len(before) != len(after) {
		t.Errorf("%s: one set changed %d lines, and %d lines became %d", doc.Name(), changed, len(before), len(after))
	}
}
