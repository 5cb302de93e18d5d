package worldfile

import (
	"cmp"
	"errors"
	"image"
	"io"
	"io/fs"
	"math/bits"
	"path"
	"path/filepath"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/parallel"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/texture"
)

// landImage is one distinct image of a land file. It is hashed at once, and
// decoded only if a chunk under it has to be baked.
type landImage struct {
	name   string
	hash   uint64
	twin   uint64 // the hash of the file that holds an ETC1 image's alpha, or 0
	size   image.Point
	err    error
	users  []*placedLand
	decode func() (coverage, error)
}

// content is the hash of all that the image's cells depend on.
func (img *landImage) content() uint64 { return img.hash ^ bits.RotateLeft64(img.twin, 1) }

// spriteFile returns the file of a land's sprite: the one beside land.xml, or else the first in a search path.
func (l *Level) spriteFile(sprite string) string {
	beside := respath.Beside(l.Lands.Name, sprite)
	if len(l.opts.SearchPaths) == 0 || respath.IsFile(l.fsys, beside) {
		return beside
	}
	for _, dir := range l.opts.SearchPaths {
		if name := respath.Join(dir, sprite); respath.IsFile(l.fsys, name) {
			return name
		}
	}
	return beside
}

// artName returns the name, from land.xml's folder, of the file that a sprite was found in.
func (l *Level) artName(sprite, file string) string {
	if file != respath.Beside(l.Lands.Name, sprite) {
		if relative, err := filepath.Rel(path.Dir(l.Lands.Name), file); err == nil {
			sprite = relative
		}
	}
	return respath.Slashed(sprite)
}

// readImages returns the image of each land, with the same one for the same file.
func (l *Level) readImages(threshold uint8) []*landImage {
	lands := l.Lands.Items()
	byLand, byName := make([]*landImage, len(lands)), map[string]*landImage{}
	var distinct []*landImage
	for i, land := range lands {
		name := l.spriteFile(land.Sprite)
		if byName[name] == nil {
			img := &landImage{name: name}
			img.decode = sync.OnceValues(func() (coverage, error) { return img.readCoverage(l.fsys, threshold, l.opts.forTexture()) })
			byName[name], distinct = img, append(distinct, img)
		}
		byLand[i] = byName[name]
	}
	parallel.Each(len(distinct), func(i int) { distinct[i].err = distinct[i].readHeader(l.fsys, l.opts.forTexture()) })
	l.images = make(map[string]uint64, len(distinct))
	for _, img := range distinct {
		l.images[img.name] = img.content()
	}
	return byLand
}

func imageLimits(opts *texture.Options) (bytes, pixels int64) {
	return cmp.Or(opts.MaxBytes, 3<<29), cmp.Or(int64(opts.MaxPixels), 16384*16384)
}

func readImageFile(fsys fs.FS, name string, opts *texture.Options) ([]byte, error) {
	limit, _ := imageLimits(opts)
	return respath.Read(fsys, name, limit)
}

// readHeader sets the image's size and hash.
func (img *landImage) readHeader(fsys fs.FS, opts *texture.Options) error {
	maxBytes, maxPixels := imageLimits(opts)
	if !img.streamPNG(fsys, maxBytes) {
		data, err := readImageFile(fsys, img.name, opts)
		if err != nil {
			return err
		}
		info, err := texture.DecodeInfo(img.name, data, opts)
		if err != nil {
			return err
		}
		img.hash, img.size = xxhash.Sum64(data), image.Pt(info.Width, info.Height)
		if twin := img.name + texture.AlphaSuffix; info.PixelFormat == texture.ETC1 && respath.IsFile(fsys, twin) {
			if data, err = readImageFile(fsys, twin, opts); err != nil {
				return err
			}
			img.twin = xxhash.Sum64(data)
		}
	}
	if int64(img.size.X)*int64(img.size.Y) > maxPixels {
		return diag.Errorf(diag.Pos{File: img.name}, "too-large", "it is %d × %d; the limit (MaxPixels) is %d pixels", img.size.X, img.size.Y, maxPixels)
	}
	return nil
}

// streamPNG is readHeader for an ordinary PNG, without holding the file, since
// this is most of a warm start. It leaves anything else to the general reader.
func (img *landImage) streamPNG(fsys fs.FS, maxBytes int64) bool {
	if info, err := fs.Stat(fsys, img.name); err != nil || !info.Mode().IsRegular() || info.Size() > maxBytes {
		return false
	}
	file, err := fsys.Open(img.name)
	if err != nil {
		return false
	}
	defer file.Close()
	buffer, digest := make([]byte, 32<<10), xxhash.New()
	n, _ := io.ReadAtLeast(file, buffer, pngHeadSize)
	size, isPNG := pngSize(buffer[:n])
	if !isPNG {
		return false
	}
	_, _ = digest.Write(buffer[:n]) // a hash takes every write
	_, err = io.CopyBuffer(digest, io.LimitReader(file, maxBytes), buffer)
	img.hash, img.size = digest.Sum64(), size
	return err == nil
}

// readCoverage reads the file again, since holding every image's bytes for a
// bake that needs few of them would cost far more.
func (img *landImage) readCoverage(fsys fs.FS, threshold uint8, opts *texture.Options) (coverage, error) {
	data, err := readImageFile(fsys, img.name, opts)
	if err != nil {
		return nil, err
	}
	if xxhash.Sum64(data) != img.hash {
		return nil, diag.Errorf(diag.Pos{File: img.name}, "io", "the file changed during the bake; bake again")
	}
	wanted := make([]bool, img.size.Y)
	for _, land := range img.users {
		for cell := land.y.first; cell < land.y.first+land.y.n; cell++ {
			wanted[land.row(cell)] = true
		}
	}
	if img.twin != 0 {
		decoded, err := texture.Load(fsys, img.name, opts)
		if err != nil {
			return nil, err
		}
		return coverageOf(decoded, img.size, wanted, threshold), nil
	}
	return readCoverage(img.name, data, img.size, wanted, threshold, opts)
}

// imageFault moves what is wrong with an image to the place that names it.
func imageFault(fsys fs.FS, at diag.Pos, name string, err error) diag.Diagnostic {
	if !errors.Is(err, fs.ErrNotExist) {
		cause := diag.From(err)[0]
		fault := diag.Errorf(at, "bad-texture", "cannot read the land's image %s: %s", name, cause.Message)
		if fault.Err = err; cause.Code == "too-large" || cause.Code == "outside-root" {
			fault.Code = cause.Code
		}
		return *fault
	}
	fault := diag.Errorf(at, "missing-texture", "the land's image %s does not exist", name)
	fault.Err = err
	if spelled, ok := respath.FindFold(fsys, name); ok {
		fault.Notes = append(fault.Notes, diag.Notef(diag.Pos{}, "", "did you mean %q? Letter case matters on most systems", spelled))
	}
	return *fault
}
