package check

import (
	"image"

	"github.com/cespare/xxhash/v2"

	"github.com/copra-kit/copra/texture"
)

const lookSide = 8

// look is enough of a picture to tell whether another is the same.
type look struct {
	size image.Point
	hash uint64
	// blocks holds the mean colours of a coarse grid. They stand in for the
	// hash if isLossy, since one drawing differs slightly in each lossy format.
	blocks  [lookSide * lookSide * 4]uint8
	isLossy bool
}

func lookOf(img *image.NRGBA, stored texture.Info) *look {
	// Premultiplying takes away the colour that packers leave under clear pixels.
	pixels := texture.Premultiplied(img)
	l := &look{size: pixels.Rect.Size(), hash: xxhash.Sum64(pixels.Pix)}
	l.isLossy = stored.Container != texture.PNG && stored.Container != texture.TIFF || stored.PixelFormat == texture.Indexed
	var sums, counts [len(l.blocks)]int
	for y := range l.size.Y {
		for i, sample := range pixels.Pix[y*pixels.Stride:][:4*l.size.X] {
			at := 4*(y*lookSide/l.size.Y*lookSide+i/4*lookSide/l.size.X) + i%4
			sums[at] += int(sample)
			counts[at]++
		}
	}
	for i, sum := range sums {
		l.blocks[i] = uint8(sum / max(counts[i], 1))
	}
	return l
}

func (l *look) isLike(other *look) bool {
	if l.size != other.size || !l.isLossy && !other.isLossy {
		return l.size == other.size && l.hash == other.hash
	}
	const tolerance = 24 // more than the error of four bits a channel
	for i, mean := range l.blocks {
		if max(mean, other.blocks[i])-min(mean, other.blocks[i]) > tolerance {
			return false
		}
	}
	return true
}
