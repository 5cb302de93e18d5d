package kinds

import (
	"cmp"
	"errors"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/plist"
)

// ParsePlistKind reads a type's name, in our spelling or in plutil's.
func ParsePlistKind(name string) (plist.Kind, error) {
	aliases := map[string]string{"int": "integer", "float": "real", "boolean": "bool", "dictionary": "dict"}
	for kind := plist.KindDict; kind <= plist.KindUID; kind++ {
		if kind.String() == cmp.Or(aliases[name], name) {
			return kind, nil
		}
	}
	return 0, errors.New("want string, integer, real, bool, date, data, uid, dict or array")
}

// SetPlistText sets the value at path from what a person typed. With no kind,
// a value keeps its type and a new one is a string. A container is typed as JSON.
func SetPlistText(doc *plist.Document, path plist.Path, kind plist.Kind, text string) (diag.List, error) {
	old := doc.Root().At(path)
	value, err := plistFromText(cmp.Or(kind, old.Kind(), plist.KindString), text)
	if err != nil {
		d := diag.From(err)[0]
		d.Pos, d.Key = old.Pos(), path.String()
		d.File = doc.Name()
		if kind == plist.KindMissing {
			d.Notes = append(d.Notes, diag.Notef(diag.Pos{}, "", "the value keeps its type unless --type names another"))
		}
		return nil, &d
	}
	err = doc.Edit(func(b *plist.Batch) error {
		b.NoExponents = !strings.ContainsAny(text, "eE")
		return b.Set(path, value)
	})
	if stored := doc.Root().At(path); err == nil && stored.Exists() && !stored.Equal(value) {
		return diag.List{stored.Warningf("lost", "the %s format cannot hold this value exactly", doc.Format())}, nil
	}
	return nil, err
}

func plistFromText(kind plist.Kind, text string) (plist.Value, error) {
	empty, isContainer := map[plist.Kind]string{plist.KindDict: "{}", plist.KindArray: "[]"}[kind]
	if !isContainer {
		return plist.ParseScalar(kind, text)
	}
	doc, err := plist.Parse("", []byte(cmp.Or(text, empty)), &plist.Options{JSON: plist.JSONFormat})
	if err != nil {
		return plist.Value{}, err
	}
	if doc.Root().Kind() != kind {
		return plist.Value{}, diag.Errorf(diag.Pos{}, "wrong-type", "%q is no %s; write one as JSON, such as %s", text, kind, empty)
	}
	return doc.Root(), nil
}
