package particle

import (
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/plist"
)

type plistKeys struct{ root plist.Value }

func (o *origin) parsePlist() (*plist.Document, error) {
	return plist.Parse(o.name, o.data, &plist.Options{Encoding: o.opts.Encoding, MaxBytes: int64(len(o.data)) + o.opts.MaxBytes + defaultMaxBytes})
}

func openPlist(o *origin) (keyReader, diag.List, error) {
	doc, err := o.parsePlist()
	if err != nil {
		return nil, nil, err
	}
	if !doc.Root().Get(keyMaxParticles).Exists() {
		return nil, nil, doc.Root().Errorf("not-effect", "this is not a particle effect: it has no %s key", keyMaxParticles)
	}
	return plistKeys{doc.Root()}, doc.Warnings(), nil
}

func (k plistKeys) number(p *Property) (float64, bool) {
	v := k.root.Get(p.Key)
	switch {
	case p.Type == "bool" && v.Bool():
		return 1, true
	case p.Type == "bool":
		return 0, v.Exists()
	case p.Type == "integer" && v.Kind() == plist.KindString: // "1e3" is 1 to atoi
		return float64(v.Int()), true
	}
	return v.Float(), v.Exists()
}

func (k plistKeys) text(key string) string { return k.root.Get(key).Text() }

func (k plistKeys) pos(key string) diag.Pos { return k.root.Get(key).Pos() }

func newPlist(entries []entry) ([]byte, error) {
	var root plist.Dict
	for _, e := range entries {
		root.Add(e.key, e.value)
	}
	data, _, err := plist.Encode(root, &plist.EncodeOptions{Format: plist.XMLFormat, NoExponents: true})
	return data, err
}

// splicePlist edits a document of its own, so that the origin stays as it was loaded.
func (o *origin) splicePlist(changed []entry) ([]byte, error) {
	doc, err := o.parsePlist()
	if err != nil {
		return nil, err
	}
	root := doc.Root()
	err = doc.Edit(func(b *plist.Batch) error {
		b.NoExponents = true
		for _, e := range changed {
			// Editors write counts as <real>; a key keeps its type.
			if n, ok := e.value.(int); ok && root.Get(e.key).Kind() == plist.KindReal {
				e.value = float64(n)
			}
			if err := b.Set(plist.Path{e.key}, e.value); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return doc.Bytes(), nil
}
