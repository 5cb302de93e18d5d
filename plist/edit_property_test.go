package plist_test

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/plist"
)

var textGen = rapid.OneOf(
	rapid.SampledFrom([]string{"", "a", "b", "v", "英雄", "表", "é", "R&D <b>", "a\r\nb", `"\`, "//", "]]>", "🗡", " ", "$date", "a:b"}),
	rapid.StringN(0, 12, -1))

// drawValue draws a plain model: a Dict, an []any or a scalar. An untyped one has only what OpenStep has.
func drawValue(t *rapid.T, depth int, untyped bool) any {
	switch choice := rapid.IntRange(0, 7).Draw(t, "kind"); {
	case choice == 1 && depth > 0:
		dict := plist.Dict{}
		for _, key := range rapid.SliceOfNDistinct(textGen, 0, 4, rapid.ID).Draw(t, "keys") {
			dict.Add(key, drawValue(t, depth-1, untyped))
		}
		return dict
	case choice == 2 && depth > 0:
		items := make([]any, rapid.IntRange(0, 3).Draw(t, "items"))
		for i := range items {
			items[i] = drawValue(t, depth-1, untyped)
		}
		return items
	case choice == 3:
		return rapid.SliceOfN(rapid.Byte(), 0, 70).Draw(t, "data")
	case choice == 0 || untyped:
		return textGen.Draw(t, "text")
	}
	return rapid.OneOf(rapid.Int64().AsAny(), rapid.Uint64().AsAny(), rapid.Float64().AsAny(), rapid.Bool().AsAny()).Draw(t, "scalar")
}

// editBoth makes one random edit somewhere in the model and in the batch, and returns the new model.
func editBoth(t *rapid.T, b *plist.Batch, model any, path plist.Path, untyped bool) any {
	op := rapid.SampledFrom([]string{"descend", "descend", "descend", "insert", "append", "delete", "rename", "set"}).Draw(t, "op")
	dict, isDict := model.(plist.Dict)
	items, isArray := model.([]any)
	if !isDict && !isArray || op == "set" && len(path) > 0 {
		value := drawValue(t, 2, untyped)
		must(t, b.Set(path, value))
		return value
	}
	length := len(dict) + len(items)
	i := length
	if length == 0 {
		op = "append"
	} else if op != "append" {
		i = rapid.IntRange(0, length-1).Draw(t, "index")
	}
	at := func(step string) plist.Path { return append(slices.Clip(path), step) }
	if isArray {
		switch op {
		case "insert", "append":
			value := drawValue(t, 2, untyped)
			must(t, b.Insert(at(strconv.Itoa(i)), value))
			return slices.Insert(items, i, value)
		case "delete":
			must(t, b.Delete(at(strconv.Itoa(i))))
			return slices.Delete(items, i, i+1)
		}
		items[i] = editBoth(t, b, items[i], at(strconv.Itoa(i)), untyped)
		return items
	}
	key := textGen.Draw(t, "key")
	for slices.ContainsFunc(dict, func(e plist.Entry) bool { return e.Key == key }) {
		key += "+"
	}
	switch op {
	case "insert", "append":
		value := drawValue(t, 2, untyped)
		if op == "insert" {
			must(t, b.InsertBefore(at(dict[i].Key), key, value))
		} else {
			must(t, b.Set(at(key), value))
		}
		return slices.Insert(dict, i, plist.Entry{Key: key, Value: value})
	case "delete":
		must(t, b.Delete(at(dict[i].Key)))
		return slices.Delete(dict, i, i+1)
	case "rename":
		must(t, b.Rename(at(dict[i].Key), key))
		dict[i].Key = key
	default:
		dict[i].Value = editBoth(t, b, dict[i].Value, at(dict[i].Key), untyped)
	}
	return dict
}

func modelOf(t failer, v plist.Value) any {
	if v.Kind() == plist.KindArray {
		items := []any{}
		for _, item := range v.Items() {
			items = append(items, modelOf(t, item))
		}
		return items
	}
	if v.Kind() != plist.KindDict {
		return v
	}
	dict := plist.Dict{}
	for key, value := range v.Entries() {
		dict.Add(key, modelOf(t, value))
	}
	return dict
}

func wantModel(t failer, doc *plist.Document, model any) {
	t.Helper()
	got, err := plist.Marshal(doc, plist.TypedJSONFormat)
	must(t, err)
	want, err := plist.Marshal(model, plist.TypedJSONFormat)
	must(t, err)
	if !bytes.Equal(got, want) {
		t.Fatalf("got %s\nwant %s\nin %s", got, want, doc.Bytes())
	}
}

func TestEditsMatchAModel(t *testing.T) {
	inputs := []string{
		`{a; b = (); c = (x, y); d = {}; /* c */ e = (x /* , */ , ) ; a = 2; f; }`,
		"\"a\" = \"b\"; // no line end",
		"<dict >\r\n <key>a</key> <dict/> <!-- x -->\r\n <key>lost</key> <key>b</key>\r\n <array></array>\r\n <key>a</key><array />\r\n</dict>",
	}
	for _, c := range loadCases(t, "testdata") {
		if c.Verdict != "refuse" && !strings.Contains(c.name, "depth") && !strings.Contains(c.name, "uid") {
			inputs = append(inputs, string(c.data))
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		for _, input := range rapid.SliceOfN(rapid.SampledFrom(inputs), 4, 4).Draw(t, "inputs") {
			checkEdits(t, input)
		}
	})
}

func checkEdits(t *rapid.T, input string) {
	doc := parse(t, input)
	model := modelOf(t, doc.Root())
	for range rapid.IntRange(1, 3).Draw(t, "batches") {
		must(t, doc.Edit(func(b *plist.Batch) error {
			for range rapid.IntRange(1, 6).Draw(t, "edits") {
				model = editBoth(t, b, model, nil, doc.Format() >= plist.OpenStepFormat)
			}
			return nil
		}))
		wantModel(t, doc, model)
	}
	steps := 0
	for doc.Undo() {
		steps++
	}
	if string(doc.Bytes()) != input {
		t.Fatalf("undoing everything gave %q, want %q", doc.Bytes(), input)
	}
	for range steps {
		doc.Redo()
	}
	wantModel(t, doc, model)
}

func TestWrittenValuesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for format := plist.XMLFormat; format <= plist.TypedJSONFormat; format++ {
			model := plist.Dict{{Key: "root", Value: drawValue(t, 3, format == plist.OpenStepFormat || format == plist.StringsFormat)}}
			data, _, err := plist.Encode(model, &plist.EncodeOptions{
				Format: format, Compact: rapid.Bool().Draw(t, "compact"), NoExponents: rapid.Bool().Draw(t, "plain"),
			})
			must(t, err)
			doc, err := plist.Parse("written", data, &plist.Options{Strict: true, JSON: format})
			must(t, err)
			wantModel(t, doc, model)
		}
	})
}
