package particle

import (
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/plist"
)

type plistKeys struct{ root plist.Value }

func (o *origin) parsePlist() (*plist.Document, error) {
	return plist.Parse(o.name, o.data, &plist.Options{Encoding: o.opts.Encoding, MaxBytes: len(o.data) + o.opts.MaxBytes + defaultMaxBytes})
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
