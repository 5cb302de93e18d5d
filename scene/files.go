package scene

import (
	"errors"
	"io/fs"
	"reflect"
	"slices"

	"github.com/copra-kit/copra/asset"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/texture"
)

// library holds one handle for each file that the scene has loaded, until it closes.
type library struct {
	store *asset.Store
	dir   string // the config's folder
	held  map[fileKey]any
}

type fileKey struct {
	kind reflect.Type
	name string
}

// find looks in the folders that [Resource] lists for a group, then in the
// config's own, then in the search paths.
func (c *compiler) find(name, group string) (string, error) {
	files := &c.scene.files
	var tries []string
	for _, folder := range c.cfg.Section("Resource").Get(group).Literals() {
		tries = append(tries, respath.Join(respath.Join(files.dir, folder), name))
	}
	var best error
	for _, try := range slices.Compact(append(tries, respath.Join(files.dir, name), name)) {
		_, err := files.store.Find(try)
		if err == nil {
			return try, nil
		}
		if best == nil || len(diag.From(best)[0].Notes) == 0 && len(diag.From(err)[0].Notes) > 0 {
			best = err
		}
	}
	return "", best
}

// open loads the file that an item names. Its faults point at the item too.
func open[T, O any](c *compiler, item orxconf.Value, group string, load asset.Loader[T, O], opts *O) (value T, ok bool) {
	name, err := item.Text(nil)
	if !c.ok(err) {
		return value, false
	}
	file, err := c.find(name, group)
	if err != nil {
		d := diag.Errorf(item.Pos(), "missing-file", "there is no file %q", name)
		d.Notes, d.Err = diag.From(err)[0].Notes, fs.ErrNotExist
		return value, c.ok(d)
	}
	return hold(c, file, item.Pos(), load, opts)
}

func hold[T, O any](c *compiler, file string, namedAt diag.Pos, load asset.Loader[T, O], opts *O) (value T, ok bool) {
	files, key := &c.scene.files, fileKey{reflect.TypeFor[T](), file}
	if handle, held := files.held[key].(*asset.Handle[T]); held {
		return handle.Get(), true
	}
	handle, err := asset.Load(files.store, file, load, opts)
	if err != nil {
		problems := diag.From(err)
		if errors.Is(err, fs.ErrNotExist) && problems[0].Line == 0 {
			problems[0].Message, problems[0].Pos = problems[0].File+": "+problems[0].Message, namedAt
		} else {
			problems[0].Notes = append(problems[0].Notes, diag.Notef(namedAt, "", "the file is named here"))
		}
		return value, c.ok(problems)
	}
	files.held[key] = handle
	return handle.Get(), true
}

func loadTexture(fsys fs.FS, name string, opts *texture.Options) (*render.Texture, error) {
	img, err := texture.Load(fsys, name, opts)
	if err != nil {
		return nil, err
	}
	return render.NewTexture(img.Premultiplied()), nil
}

// maxFileBytes limits the files that the scene reads for a parser.
const maxFileBytes = 64 << 20

// localized returns the value that an item such as $Key stands for, or else the item.
func (c *compiler) localized(item orxconf.Value, group string) orxconf.Value {
	if text := item.Literal(); len(text) > 1 && text[0] == '$' && text[1] != '$' {
		v := c.cfg.Section(c.scene.Locale.Language(group)).Get(text[1:])
		if !v.Exists() {
			d := diag.Errorf(item.Pos(), "missing-string", "language %q has no key %q", c.scene.Locale.Language(group), text[1:])
			d.Notes = diag.From(v.Err())[0].Notes
			c.ok(d)
		}
		return v
	}
	return item
}
