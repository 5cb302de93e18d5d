package scene

import (
	"fmt"
	"io/fs"
	"maps"
	"strings"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/suggest"
	"github.com/copra-kit/copra/orxconf"
)

// frameBook is the frames and animations that a section's Sheet and AnimationFile keys offer.
type frameBook struct {
	frames atlas.Set
	hints  suggest.Budget
	clips  map[string]*anim.Clip
	delay  float64 // of numbered frames
}

// frameBook returns nil if one of the files cannot be loaded.
func (c *compiler) frameBook(section orxconf.Section) *frameBook {
	sheets, files := section.Get("Sheet"), section.Get("AnimationFile")
	delay := c.number(section.Get("KeyDuration"), 0.1).first
	key := fmt.Sprintf("%q%q%g", sheets.Literals(), files.Literals(), delay)
	if known := c.books[key]; known != nil {
		return known
	}
	b, whole := &frameBook{clips: map[string]*anim.Clip{}, delay: delay}, true
	opts := &atlas.Options{Key: c.scene.opts.Key, SearchPaths: c.scene.opts.Assets.SearchPaths}
	add := func(sheet *atlas.Sheet, ok bool) {
		if whole = whole && ok; ok {
			c.scene.report(sheet.Warnings)
			b.frames.Add(sheet)
			b.addClips(anim.FromSheet(sheet))
		}
	}
	for _, item := range c.items(sheets) {
		add(open(c, item, "Texture", loadSheet, opts))
	}
	for _, item := range c.items(files) {
		file, ok := open(c, item, "Texture", loadAnimations, nil)
		if whole = whole && ok; !ok {
			continue
		}
		for _, ref := range file.Sheets {
			add(hold(c, c.sheetOf(file, ref), ref.Pos, loadSheet, opts))
		}
		if whole {
			c.scene.report(file.Bind(&b.frames))
			b.addClips(file.Clips)
		}
	}
	if !whole {
		return nil
	}
	c.books[key] = b
	return b
}

// sheetOf finds a sheet beside the animation file that names it, or else as the config's files are found.
func (c *compiler) sheetOf(file *anim.File, ref anim.SheetRef) string {
	beside := respath.Beside(file.Name, ref.Name)
	if _, err := c.scene.files.store.Find(beside); err != nil {
		if found, err := c.find(ref.Name, "Texture"); err == nil {
			return found
		}
	}
	return beside
}

func (b *frameBook) addClips(clips []*anim.Clip) {
	for _, clip := range clips {
		b.clips[clip.Name] = clip
	}
}

// clip returns an animation by name, or the numbered frames of a pattern.
func (b *frameBook) clip(name string) (*anim.Clip, error) {
	if clip := b.clips[name]; clip != nil {
		return clip, nil
	}
	if !strings.Contains(name, "%") {
		d := diag.Errorf(diag.Pos{}, "missing-animation", "neither the Sheet nor the AnimationFile has an animation %q", name)
		d.Notes = b.hints.Notes(name, maps.Keys(b.clips))
		return nil, d
	}
	clip, err := anim.Numbered(&b.frames, name, b.delay)
	if err == nil {
		b.clips[name] = clip
	}
	return clip, err
}

func loadSheet(fsys fs.FS, name string, opts *atlas.Options) (*atlas.Sheet, error) {
	sheet, err := atlas.Load(fsys, name, opts)
	if err != nil {
		return nil, err
	}
	for i := range sheet.Pages {
		sheet.Pages[i].Pixels = nil // the textures are all that drawing needs
	}
	return sheet, nil
}

// loadAnimations leaves the sheets to the store, so that each is loaded once for all who name it.
func loadAnimations(fsys fs.FS, name string, opts *anim.Options) (*anim.File, error) {
	data, err := respath.Read(fsys, name, maxFileBytes)
	if err != nil {
		return nil, err
	}
	return anim.Parse(name, data, opts)
}
