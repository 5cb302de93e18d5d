package tmx

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"io/fs"
	"maps"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/pixel"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/texture"
)

// View is a map with its images, ready to draw. It reads the map as it draws,
// so a changed cell, object or layer shows at once.
type View struct {
	Map *Map
	// Time is the seconds that tile animations have run.
	Time float64
	// Filter samples the tiles when they are scaled. It starts as Nearest, since
	// Linear shows seams unless the tileset has spacing with extruded edges.
	Filter render.Filter
	// NoParallax draws every layer as if it moved with the map.
	NoParallax bool
	Warnings   diag.List

	textures map[*Image]*render.Texture
	// overhang is how far a tile can reach out of its cell's box, in pixels.
	overhang float64
	objects  []*Object // kept between frames for its memory
}

// Images returns every picture that the map names: the tilesets', then the layers'.
func (m *Map) Images() (images []*Image) {
	for _, set := range m.Tilesets {
		images = append(images, set.Image)
		for _, id := range slices.Sorted(maps.Keys(set.Tiles)) {
			images = append(images, set.Tiles[id].Image)
		}
	}
	for _, l := range m.Leaves() {
		images = append(images, l.Image)
	}
	return slices.DeleteFunc(images, func(img *Image) bool { return img == nil })
}

// Find returns the file that holds the picture, looking in the search paths
// and then for another letter case, with a warning or error if there is cause.
// An embedded picture has none.
func (img *Image) Find(fsys fs.FS, opts *Options) (string, diag.List) {
	if img.File == "" {
		return "", nil
	}
	return locate(fsys, img.File, img.Source, opts.withDefaults().SearchPaths, img.Pos)
}

// NewView reads the images of a map, each file once. If some cannot be read it
// returns their errors together with a view that draws the rest.
func NewView(fsys fs.FS, m *Map, opts *Options) (*View, error) {
	type key struct {
		file        string
		transparent color.NRGBA
	}
	v := &View{Map: m, Filter: render.Nearest, textures: map[*Image]*render.Texture{}}
	loaded := map[key]*render.Texture{}
	repeats := pixel.Repeats{Limit: opts.withDefaults().MaxPixels}
	var failures diag.List
	for _, img := range m.Images() {
		t, known := loaded[key{img.File, img.Transparent}]
		if !known || img.File == "" {
			var err error
			t, err = v.load(fsys, img, opts, &repeats)
			loaded[key{img.File, img.Transparent}], failures = t, append(failures, diag.From(err)...)
		}
		if t != nil {
			v.textures[img] = t
		}
	}
	for _, set := range m.Tilesets {
		v.overhang = max(v.overhang, v.largestSide(set)+set.Offset.Len())
	}
	return v, failures.Err()
}

func (v *View) load(fsys fs.FS, img *Image, opts *Options, repeats *pixel.Repeats) (*render.Texture, error) {
	file, problems := img.Find(fsys, opts)
	err := cmp.Or(problems.Err(), repeats.Admit(file, img.Pos))
	var decoded *texture.Image
	switch {
	case err != nil:
	case file == "":
		decoded, err = texture.Decode(img.Pos.File, img.Data, opts.forTexture())
	default:
		decoded, err = texture.Load(fsys, file, opts.forTexture())
	}
	if err != nil {
		return nil, err
	}
	repeats.Note(file, decoded.Width*decoded.Height)
	v.Warnings = append(append(v.Warnings, problems...), decoded.Warnings...)
	if img.Width > 0 && img.Height > 0 && (img.Width != decoded.Width || img.Height != decoded.Height) {
		v.Warnings = append(v.Warnings, diag.Warningf(img.Pos, "image-size", "the image is %dx%d, but was %dx%d when this file was saved",
			decoded.Width, decoded.Height, img.Width, img.Height))
	}
	if c := img.Transparent; c.A != 0 {
		for texel := range slices.Chunk(decoded.Stored().Pix, 4) {
			if bytes.Equal(texel, []byte{c.R, c.G, c.B, 255}) {
				clear(texel)
			}
		}
	}
	if decoded.IsPVR() && decoded.LooksPremultiplied() {
		decoded.SetPremultiplied(true)
	}
	return render.NewTexture(decoded.Premultiplied()), nil
}

func (v *View) largestSide(set *Tileset) float64 {
	side := max(set.TileWidth, set.TileHeight, v.Map.TileWidth, v.Map.TileHeight)
	for id := range set.Tiles {
		_, part := set.source(id, v.sizeOf)
		side = max(side, part.Dx(), part.Dy())
	}
	return float64(side)
}

func (v *View) sizeOf(img *Image) image.Point {
	if t := v.textures[img]; t != nil {
		return t.Size()
	}
	return image.Point{}
}

// Step advances the tile animations by dt seconds.
func (v *View) Step(dt float64) { v.Time += dt }

// Release tells back ends to free their copies of the view's textures.
func (v *View) Release() {
	for _, t := range v.textures {
		t.Release()
	}
}

// art is the picture of a tile at this moment.
type art struct {
	set     *Tileset
	texture *render.Texture
	part    geom.Rect
	// size is the tile's own, to which Tiled stretches every frame of its animation.
	size geom.Vec
}

// art reports false if there is nothing to draw.
func (v *View) art(gid GID) (art, bool) {
	set, id := v.Map.Lookup(gid)
	if set == nil {
		return art{}, false
	}
	img, part := set.source(id, v.sizeOf)
	size := part.Size()
	if tile := set.Tiles[id]; tile != nil && len(tile.Animation) > 0 {
		img, part = set.source(tile.FrameAt(v.Time), v.sizeOf)
	}
	t := v.textures[img]
	if t == nil || part.Empty() || !part.In(image.Rectangle{Max: t.Size()}) {
		return art{}, false
	}
	size = cmp.Or(size, part.Size())
	return art{
		set: set, texture: t, size: geom.V(float64(size.X), float64(size.Y)),
		part: geom.R(float64(part.Min.X), float64(part.Min.Y), float64(part.Dx()), float64(part.Dy())),
	}, true
}
