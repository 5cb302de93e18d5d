package pack

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/plist"
)

// plistMerge makes edits in a document, and remembers the first that fails.
type plistMerge struct {
	root  plist.Value // as it was before the edits
	batch *plist.Batch
	err   error
}

func (m *plistMerge) set(value any, path ...string) { m.err = cmp.Or(m.err, m.batch.Set(path, value)) }

// update sets a key only if the file has it.
func (m *plistMerge) update(value any, path ...string) {
	if m.root.At(path).Exists() {
		m.set(value, path...)
	}
}

func splicePlist(v versions, after *atlas.Sheet) ([]byte, error) {
	doc, err := plist.Parse(v.name, v.file, &plist.Options{Encoding: v.encoding})
	was, errWas := plist.Parse(v.name, v.was, nil)
	want, errWant := plist.Parse(v.name, v.want, nil)
	if err := cmp.Or(err, errWas, errWant); err != nil {
		return nil, err
	}
	err = doc.Edit(func(b *plist.Batch) error {
		m := &plistMerge{root: doc.Root(), batch: b}
		m.mergeFrames(was.Root().Get("frames"), want.Root().Get("frames"), after)
		m.mergeMetadata(was.Root().Get("metadata"), want.Root().Get("metadata"), &after.Pages[0])
		return m.err
	})
	return doc.Bytes(), err
}

func (m *plistMerge) mergeFrames(before, now plist.Value, after *atlas.Sheet) {
	m.mergeDict(plist.Path{"frames"}, before, now)
	for i := range after.Frames {
		if f := &after.Frames[i]; !before.Get(f.Name).Equal(now.Get(f.Name)) {
			// Other packers' keys, which no engine reads but other tools do.
			box := fmt.Sprintf("{{%d,%d},{%d,%d}}", f.TrimX, f.TrimY, f.W, f.H)
			m.update(box, "frames", f.Name, "spriteColorRect")
			m.update(box, "frames", f.Name, "sourceColorRect")
			m.update(f.Trimmed(), "frames", f.Name, "spriteTrimmed")
		}
	}
}

func (m *plistMerge) mergeMetadata(before, now plist.Value, page *atlas.Page) {
	if m.root.Get("metadata").Exists() {
		m.mergeDict(plist.Path{"metadata"}, before, now)
	} else if page.Image != before.Get("textureFileName").Text() {
		m.set(now, "metadata")
	}
	if !before.Get("size").Equal(now.Get("size")) {
		m.update(page.Size.X, "texture", "width")
		m.update(page.Size.Y, "texture", "height")
	}
}

// mergeDict makes, in the dictionary at path, the changes that lead from was to want.
func (m *plistMerge) mergeDict(path plist.Path, was, want plist.Value) {
	has := m.root.At(path)
	for key := range was.Keys() {
		if !want.Get(key).Exists() && has.Get(key).Exists() {
			m.err = cmp.Or(m.err, m.batch.Delete(append(slices.Clip(path), key)))
		}
	}
	for key, value := range want.Entries() {
		at := append(slices.Clip(path), key)
		switch old := was.Get(key); {
		case old.Equal(value):
		case old.Kind() == plist.KindDict && has.Get(key).Kind() == plist.KindDict:
			m.mergeDict(at, old, value)
		default:
			m.set(value, at...)
		}
	}
}
