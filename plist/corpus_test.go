package plist_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"math"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/plist"
)

// A conformanceCase is an input and the verdict that the JSON file beside it gives.
type conformanceCase struct {
	name                   string
	data                   []byte
	Verdict, Format, Cause string
	Line                   int
	Value                  json.RawMessage
	WithEncoding           *struct {
		Name  string
		Value json.RawMessage
	} `json:"with_encoding"`
}

func loadCases(t testing.TB, dir string) (cases []conformanceCase) {
	t.Helper()
	fsys := os.DirFS(dir)
	must(t, fs.WalkDir(fsys, ".", func(name string, _ fs.DirEntry, err error) error {
		input, isVerdict := strings.CutSuffix(name, ".json")
		if err != nil || !isVerdict {
			return err
		}
		c := conformanceCase{name: input, data: readFile(t, dir+"/"+input)}
		must(t, json.Unmarshal(readFile(t, dir+"/"+name), &c))
		cases = append(cases, c)
		return nil
	}))
	if len(cases) == 0 {
		t.Fatalf("no cases in %s", dir)
	}
	return cases
}

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("unexpected error: %v", err)
	}
}

func readFile(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	must(t, err)
	return data
}

func parse(t failer, text string) *plist.Document {
	t.Helper()
	doc, err := plist.Parse("test.plist", []byte(text), nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return doc
}

func wantCode(t failer, err error, code string) diag.Diagnostic {
	t.Helper()
	all := diag.From(err)
	if len(all) == 0 || all[0].Code != code {
		t.Fatalf("got the error %v, want the code %s", err, code)
	}
	return all[0]
}

// typed returns v as encoding/json decodes the typed form, without using our JSON writer.
func typed(v plist.Value) any {
	var content any = v.Text()
	children := []any{}
	switch v.Kind() {
	case plist.KindDict:
		for key, child := range v.Entries() {
			children = append(children, []any{key, typed(child)})
		}
		content = children
	case plist.KindArray:
		for _, child := range v.Items() {
			children = append(children, typed(child))
		}
		content = children
	case plist.KindBool:
		content = v.Bool()
	}
	return map[string]any{v.Kind().String(): content}
}

// sameTyped compares typed forms: reals by bits, and dates to the given precision.
func sameTyped(a, b any, precision time.Duration) bool {
	return reflect.DeepEqual(normalized(a, "", precision), normalized(b, "", precision))
}

func normalized(v any, kind string, precision time.Duration) any {
	switch v := v.(type) {
	case map[string]any:
		for kind, content := range v {
			return []any{kind, normalized(content, kind, precision)}
		}
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = normalized(item, "", precision)
		}
		return items
	case string:
		if f, err := strconv.ParseFloat(v, 64); err == nil && kind == "real" {
			return math.Float64bits(f)
		}
		if when, err := time.Parse(time.RFC3339, v); err == nil && kind == "date" {
			return when.Round(time.Microsecond).Truncate(precision).String()
		}
	}
	return v
}

func wantValue(t *testing.T, got plist.Value, expected json.RawMessage, precision time.Duration) {
	t.Helper()
	var want any
	must(t, json.Unmarshal(expected, &want))
	if !sameTyped(want, typed(got), precision) {
		t.Errorf("got  %v\nwant %v", typed(got), want)
	}
}

func TestConformance(t *testing.T) { runCases(t, "testdata") }

func TestCorpusConformance(t *testing.T) { runCases(t, testenv.Corpus(t, "plist")) }

func runCases(t *testing.T, dir string) {
	for _, c := range loadCases(t, dir) {
		t.Run(c.name, c.run)
	}
}

func (c conformanceCase) run(t *testing.T) {
	doc, err := plist.Parse(c.name, c.data, nil)
	_, strictErr := plist.Parse(c.name, c.data, &plist.Options{Strict: true})
	if c.Verdict == "ok" {
		must(t, strictErr)
	} else if d := wantCode(t, strictErr, c.Cause); d.Line != c.Line {
		t.Errorf("%v: want line %d", &d, c.Line)
	}
	if c.WithEncoding != nil {
		named, err := plist.Parse(c.name, c.data, &plist.Options{Encoding: c.WithEncoding.Name})
		must(t, err)
		wantValue(t, named.Root(), c.WithEncoding.Value, time.Microsecond)
	}
	if c.Verdict == "refuse" {
		wantCode(t, err, c.Cause)
		return
	}
	must(t, err)
	if warned := len(doc.Warnings()) > 0; warned != (c.Verdict == "warn") {
		t.Errorf("verdict %s, but the warnings are %v", c.Verdict, doc.Warnings())
	}
	if f := doc.Format(); f.String() != c.Format && (c.Format != "text" || f < plist.OpenStepFormat) {
		t.Errorf("format %v, want %s", f, c.Format)
	}
	wantValue(t, doc.Root(), c.Value, time.Microsecond)
	if !bytes.Equal(doc.Bytes(), c.data) {
		t.Error("saving without edits changed the file")
	}
	c.roundTrip(t, doc)
}

func (c conformanceCase) roundTrip(t *testing.T, doc *plist.Document) {
	for format, precision := range map[plist.Format]time.Duration{
		plist.XMLFormat: time.Second, plist.GNUStepFormat: time.Second,
		plist.BinaryFormat: time.Microsecond, plist.JSONFormat: time.Microsecond, plist.TypedJSONFormat: time.Microsecond,
	} {
		data, err := plist.Marshal(doc, format)
		must(t, err)
		opts := &plist.Options{Strict: true}
		if format >= plist.JSONFormat {
			opts.JSON = format
		}
		back, err := plist.Parse(format.String(), data, opts)
		must(t, err)
		wantValue(t, back.Root(), c.Value, precision)
		if format == plist.TypedJSONFormat {
			wantValue(t, doc.Root(), data, precision)
		}
	}
}

func TestAppleStyle(t *testing.T) {
	for _, name := range []string{"all-types", "sheet"} {
		doc := parse(t, string(readFile(t, "testdata/write/"+name+".in.plist")))
		got, _, err := plist.Encode(doc, &plist.EncodeOptions{Apple: true})
		must(t, err)
		if want := readFile(t, "testdata/write/"+name+".apple.plist"); !bytes.Equal(got, want) {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}
