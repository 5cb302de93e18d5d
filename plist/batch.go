package plist

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/suggest"
)

// Batch gathers changes for [Document.Edit]. Each sees the result of those
// before it, and one that fails changes nothing. Values are anything that
// [Marshal] takes, a [Value] of any document included.
type Batch struct {
	// NoExponents writes reals in full, as [EncodeOptions.NoExponents] does.
	NoExponents bool

	doc     *Document
	root    draft
	changed bool
}

// Set replaces the value at path, or adds it as [Batch.Insert] does if only the
// last step is missing. Setting a value to what it is leaves its spelling alone.
func (b *Batch) Set(path Path, value any) error {
	target := &b.root
	if len(path) > 0 {
		parent, err := b.parent(path)
		if err != nil {
			return err
		}
		if target = parent.child(path[len(path)-1]); target == nil {
			return b.Insert(path, value)
		}
	}
	v, err := b.valueOf(path, value)
	if err == nil && (target.children != nil || !target.value.Equal(v)) {
		target.value, target.children, b.changed = v, nil, true
	}
	return err
}

// Insert adds a value. In an array it goes before the item that the last step
// names, or at the end if that is the length or empty. In a dictionary the last
// step is a new key, which goes at the end.
func (b *Batch) Insert(path Path, value any) error {
	parent, err := b.parent(path)
	if err != nil {
		return err
	}
	step := path[len(path)-1]
	if parent.value.Kind() == KindDict {
		return b.insertKey(parent, nil, path, step, value)
	}
	c := parent.children
	i := arrayIndex(step)
	if step == "" {
		i = c.length()
	}
	if i < 0 || i > c.length() {
		return b.missing(parent, path)
	}
	v, err := b.valueOf(path, value)
	if err == nil {
		c.insertItem(i, &draft{value: v})
		b.changed = true
	}
	return err
}

// InsertBefore adds key to a dictionary, just before the entry at path.
func (b *Batch) InsertBefore(path Path, key string, value any) error {
	parent, next, err := b.entry(path)
	if err != nil {
		return err
	}
	return b.insertKey(parent, next, path, key, value)
}

func (b *Batch) insertKey(parent, next *draft, path Path, key string, value any) error {
	if err := b.checkNewKey(parent, path, key); err != nil {
		return err
	}
	v, err := b.valueOf(path, value)
	if err == nil {
		parent.children.insertEntry(next, &draft{key: key, value: v})
		b.changed = true
	}
	return err
}

// Delete removes the value at path, with its key and every repeat of that key.
func (b *Batch) Delete(path Path) error {
	parent, target, err := b.entry(path)
	if err != nil {
		return err
	}
	if parent.value.Kind() == KindDict {
		delete(parent.children.byKey, target.key)
	} else {
		parent.children.removeItem(arrayIndex(path[len(path)-1]))
	}
	target.removed, b.changed = true, true
	return nil
}

// Rename changes the last key of path, which keeps its place. The new key must be free.
func (b *Batch) Rename(path Path, key string) error {
	parent, target, err := b.entry(path)
	if err != nil || parent.value.Kind() == KindDict && key == target.key {
		return err
	}
	if err := b.checkNewKey(parent, path, key); err != nil {
		return err
	}
	delete(parent.children.byKey, target.key)
	parent.children.byKey[key], target.key, b.changed = target, key, true
	return nil
}

func (b *Batch) checkNewKey(parent *draft, path Path, key string) error {
	switch {
	case parent.value.Kind() != KindDict:
		return b.errorf(parent, path, "wrong-type", "an array's items have no keys")
	case !utf8.ValidString(key):
		return b.errorf(parent, path, "invalid-utf8", "the key %q is not UTF-8", key)
	case parent.child(key) != nil:
		return b.errorf(parent.child(key), path, "key-exists", "there is already a key %q", key)
	}
	return nil
}

func (b *Batch) valueOf(path Path, value any) (Value, error) {
	v, err := valueOf(value, b.doc.Format(), b.doc.opts.MaxDepth)
	if err != nil {
		d := diag.From(err)[0]
		d.File, d.Key = b.doc.Name(), slices.Concat(path, ParsePath(d.Key)).brief()
		return v, &d
	}
	return v, nil
}

// parent returns the opened container that the last step of path looks into.
func (b *Batch) parent(path Path) (*draft, error) {
	at := &b.root
	if len(path) == 0 {
		return nil, b.errorf(at, path, "bad-edit", "the root can only be replaced")
	}
	for i := 0; ; i++ {
		if kind := at.value.Kind(); !kind.isContainer() {
			return nil, b.errorf(at, path[:i], "wrong-type", "this is %s, which cannot hold %q", kind.withArticle(), path[i])
		}
		at.open()
		if i == len(path)-1 {
			return at, nil
		}
		child := at.child(path[i])
		if child == nil {
			d := b.missing(at, path[:i+1])
			if key := strings.Join(path[i:], ":"); at.child(key) != nil {
				d.Notes = diag.List{diag.Notef(diag.Pos{}, "", "there is a key %q, which a path spells %s", key, Path{key})}
			}
			return nil, d
		}
		at = child
	}
}

func (b *Batch) entry(path Path) (parent, target *draft, err error) {
	if parent, err = b.parent(path); err != nil {
		return nil, nil, err
	}
	if target = parent.child(path[len(path)-1]); target == nil {
		return nil, nil, b.missing(parent, path)
	}
	return parent, target, nil
}

func (b *Batch) missing(parent *draft, path Path) *diag.Diagnostic {
	step, within := path[len(path)-1], path[:len(path)-1]
	if parent.value.Kind() == KindArray {
		return b.errorf(parent, within, "no-such-path", "there is no item %q in an array of %d", step, parent.children.length())
	}
	d := b.errorf(parent, within, "no-such-path", "there is no key %q", step)
	d.Notes = suggest.Notes(step, maps.Keys(parent.children.byKey))
	return d
}

func (b *Batch) errorf(at *draft, path Path, code, format string, args ...any) *diag.Diagnostic {
	d := diag.Errorf(at.origin.Pos(), code, format, args...)
	d.File, d.Key = b.doc.Name(), path.brief()
	return d
}
