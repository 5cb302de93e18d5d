package xmltree

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/testenv"
)

const sample = "\r\n<?xml version=\"1.1\" encoding=\"CHARSET\"?>\r\n<!-- c -->\r\n<a>\r\n <b x = '草&amp;' y=12 z/>\r\n <c>one<![CDATA[<]]></c>\r\n</a>\r\n"

func TestEncodingsSurviveAnEdit(t *testing.T) {
	for charset, enc := range map[string]encoding.Encoding{
		"utf-8": unicode.UTF8BOM, "GB2312": simplifiedchinese.GBK, "utf-16": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		text := strings.Replace(sample, "CHARSET", charset, 1)
		data, _ := enc.NewEncoder().Bytes([]byte(text))
		doc, err := Parse("a.xml", data, nil)
		if err != nil {
			t.Fatal(charset, err)
		}
		b, c := doc.Root.Child("b"), doc.Root.Child("c")
		if pos := doc.Pos(b.Attr("y").Span.Start); b.Value("x") != "草&" || c.Text != "one<" || pos.Line != 5 || pos.Col != 20 || RootName(data) != "a" {
			t.Errorf("%s: got %+v, %q, %v", charset, b, c.Text, pos)
		}
		got, err := doc.Splice(doc.SetInner(b, "in"), doc.SetAttr(b, "x", "木'"), doc.SetAttr(b, "y", "1.5"), doc.SetAttr(b, "z", "2"), doc.SetAttr(c, "n", "<"))
		text = strings.NewReplacer("草&amp;' y=12 z/>", `木&#39;' y="1.5" z="2">in</b>`, "<c>", `<c n="&lt;">`).Replace(text)
		if want, _ := enc.NewEncoder().Bytes([]byte(text)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: got %q, %v", charset, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, code := range map[string]string{
		"": "xml-syntax", "<a>": "xml-syntax", "<a></b>": "xml-syntax", "<a/><b/>": "xml-syntax", "x<a/>": "xml-syntax", `<a b="`: "xml-syntax",
		"<a>\xb2\xdd</a>": "invalid-utf8", `<?xml encoding="elvish"?><a/>`: "unknown-encoding",
		"<a><a><a/></a></a>": "too-deep", "<a><b/><b/><b/></a>": "too-large",
	} {
		_, err := Parse("a.xml", []byte(text), &Options{MaxDepth: 2, MaxElements: 3})
		if d := diag.From(err); len(d) != 1 || d[0].Code != code || d[0].Line != 1 {
			t.Errorf("%q: got %v, want %s", text, err, code)
		}
	}
}

func TestRootNameOfACutHead(t *testing.T) {
	for head, want := range map[string]string{`<map version="1`: "map", "<!-- long": "", "hello <a>": "", "\x89PNG": ""} {
		if got := RootName([]byte(head)); got != want {
			t.Errorf("%q: got %q, want %q", head, got, want)
		}
	}
}

func TestAnyValueReadsBack(t *testing.T) {
	doc, _ := Parse("a.xml", []byte(`<a v='0'/>`), nil)
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringOf(rapid.RuneFrom([]rune("a<>&\"' \t\r\n草"))).Draw(t, "value")
		data, _ := doc.Splice(doc.SetAttr(doc.Root, "v", value), doc.SetInner(doc.Root, Escape(value)))
		if again, err := Parse("a.xml", data, nil); err != nil || again.Root.Value("v") != value || again.Root.Text != value {
			t.Fatalf("%q: %v", data, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(strings.Replace(sample, "CHARSET", "utf-8", 1)))
	f.Fuzz(func(t *testing.T, data []byte) {
		testenv.LimitMemory(t, 64<<20)
		RootName(data)
		if doc, err := Parse("a.xml", data, nil); err == nil && doc.encoding == nil {
			if got, err := doc.Splice(); err != nil || !bytes.Equal(got, data) {
				t.Errorf("saving without edits gave %q, %v", got, err)
			}
		}
	})
}

func TestUnescapedNamesAsAdobeAnimateWritesThem(t *testing.T) {
	doc, err := Parse("a.xml", []byte("<a>\n<b name=\"<0\" x=\"1\"/>\n<b name=\"&0\"/></a>"), nil)
	if err != nil {
		t.Fatal(err)
	}
	if first, second := doc.Root.Children[0], doc.Root.Children[1]; first.Value("name") != "<0" || first.Value("x") != "1" || second.Value("name") != "&0" {
		t.Errorf("got %v and %v", first.Attrs, second.Attrs)
	}
	if _, err := Parse("a.xml", []byte(`<a><b name="lost/><b name="next"/></a>`), nil); err == nil {
		t.Error("a lost quote was read as part of a name")
	}
}
