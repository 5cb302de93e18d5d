package world

import (
	"io/fs"
	"runtime"
	"sync"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/texture"
)

// gallery holds the textures of the land near the cameras.
type gallery struct {
	fsys     fs.FS
	dir      string
	decode   *texture.Options
	images   map[string]*landImage
	problems diag.List
}

type landImage struct {
	load    func() (*render.Texture, error) // decodes once, on whichever goroutine is first
	texture *render.Texture                 // once it has been drawn
	failed  bool
	keep    bool
}

// follow starts decoding the pictures within half a view of this camera, and
// releases those that are over a whole view from every camera.
func (g *gallery) follow(all []Art, view geom.Rect, eyes []eye) {
	reach := func(r geom.Rect, views float64) geom.Rect { return r.Grow(views * max(r.W, r.H)) }
	for _, art := range all {
		img := g.images[art.Image]
		if img == nil && art.Rect.Overlaps(reach(view, 0.5)) {
			img = g.start(art.Image)
		}
		if img == nil || img.keep {
			continue
		}
		img.keep = art.Rect.Overlaps(reach(view, 1))
		for i := 0; i < len(eyes) && !img.keep; i++ {
			img.keep = art.Rect.Overlaps(reach(eyes[i].view, 1))
		}
	}
	for name, img := range g.images {
		if !img.keep && !img.failed {
			img.release()
			delete(g.images, name)
		}
		img.keep = false
	}
}

func (g *gallery) start(name string) *landImage {
	fsys, file, opts := g.fsys, respath.Join(g.dir, name), g.decode
	img := &landImage{load: sync.OnceValues(func() (*render.Texture, error) {
		if fsys == nil {
			return nil, diag.Errorf(diag.Pos{File: file}, "missing-file", "%w: the painter has no file system", fs.ErrNotExist)
		}
		decoded, err := texture.Load(fsys, file, opts)
		if err != nil {
			return nil, err
		}
		return render.NewTexture(decoded.Premultiplied()), nil
	})}
	g.images[name] = img
	// With one thread, decoding early would only stall this frame for a picture that may never show.
	if runtime.GOMAXPROCS(0) > 1 {
		go func() { _, _ = img.load() }()
	}
	return img
}

// texture waits for a picture that follow has started.
func (g *gallery) texture(name string) *render.Texture {
	img := g.images[name]
	if img == nil {
		return nil
	}
	if img.texture == nil && !img.failed {
		var err error
		img.texture, err = img.load()
		img.failed, g.problems = err != nil, append(g.problems, diag.From(err)...)
	}
	return img.texture
}

func (img *landImage) release() {
	if img.texture != nil {
		img.texture.Release()
	}
}

func (g *gallery) release() {
	for _, img := range g.images {
		img.release()
	}
	clear(g.images)
	g.problems = nil
}
