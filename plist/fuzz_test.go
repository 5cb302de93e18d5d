package plist_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/plist"
)

type everyField struct {
	A      string            `plist:"a"`
	B      int8              `plist:"b"`
	C      []float32         `plist:"c"`
	D      map[string]uint16 `plist:"d"`
	E      *everyField       `plist:"e"`
	F      [2]bool           `plist:"f"`
	G      []byte            `plist:"g"`
	H      any               `plist:"h"`
	Time   time.Time
	UID    plist.UID
	Nested []everyField
}

var everyFormat = []plist.Format{plist.XMLFormat, plist.BinaryFormat, plist.OpenStepFormat, plist.GNUStepFormat, plist.JSONFormat}

// FuzzDecodeAndEdit holds Unmarshal, which has readers of its own, to Parse, and edits to what reads back.
func FuzzDecodeAndEdit(f *testing.F) {
	sample := everyField{"é", -3, []float32{1.5}, map[string]uint16{"k": 7}, &everyField{H: 1}, [2]bool{true}, []byte{1}, []any{"x", 2}, time.Unix(9, 0), 4, nil}
	for _, format := range everyFormat {
		data, err := plist.MarshalIndent(sample, format, " ")
		must(f, err)
		f.Add(data, uint8(3), "new")
	}
	for _, c := range loadCases(f, "testdata") {
		f.Add(c.data, uint8(1), "a:b")
	}
	f.Fuzz(func(t *testing.T, data []byte, pick uint8, text string) {
		doc, err := plist.Parse("f", data, &plist.Options{MaxNodes: 10000})
		if err != nil {
			return
		}
		testenv.LimitMemory(t, 256<<20)
		checkUnmarshal[any](t, doc, data)
		checkUnmarshal[everyField](t, doc, data)
		values := slices.Collect(doc.Root().All())
		checkEachEdit(t, doc, values[int(pick)%len(values)].Path(), text)
		for doc.Undo() {
			continue
		}
		if !bytes.Equal(doc.Bytes(), data) {
			t.Fatalf("undoing gives %q", doc.Bytes())
		}
	})
}

func checkUnmarshal[T any](t *testing.T, doc *plist.Document, data []byte) {
	var got, want T
	_, err := plist.Unmarshal(data, &got)
	if wantErr := doc.Root().Decode(&want); (err == nil) != (wantErr == nil) {
		t.Fatalf("Unmarshal gives %v, and Decode %v", err, wantErr)
	}
	a, errA := plist.Marshal(got, plist.BinaryFormat)
	b, errB := plist.Marshal(want, plist.BinaryFormat)
	if err == nil && (!bytes.Equal(a, b) || fmt.Sprint(errA) != fmt.Sprint(errB)) {
		t.Fatalf("Unmarshal gives %#v, and Decode %#v", got, want)
	}
}

// checkEachEdit lets an edit be refused, but what is saved must read as the document says.
func checkEachEdit(t *testing.T, doc *plist.Document, at plist.Path, text string) {
	renamed := append(slices.Clone(at[:max(len(at)-1, 0)]), text)
	for i, edit := range []func() error{
		func() error { return doc.Insert(append(slices.Clone(at), text), text) },
		func() error { return doc.InsertBefore(at, "before", []string{text}) },
		func() error { return doc.Set(at, text) },
		func() error { return doc.Rename(at, text) },
		func() error { return doc.Delete(renamed) },
	} {
		before := doc.Bytes()
		if err := edit(); err != nil {
			if !bytes.Equal(doc.Bytes(), before) {
				t.Fatalf("edit %d failed with %v, and left %q", i, err, doc.Bytes())
			}
			continue
		}
		if saved, err := plist.Parse("f", doc.Bytes(), nil); err != nil || !saved.Root().Equal(doc.Root()) {
			t.Fatalf("edit %d made %q of %q: %v", i, doc.Bytes(), before, err)
		}
		if got := doc.Root().At(at).Text(); i == 2 && got != text {
			t.Fatalf("set %q, and read %q from %q", text, got, doc.Bytes())
		}
	}
}
