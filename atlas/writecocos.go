package atlas

import (
	"image"
	"path"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/geom"
)

// encodeCocos writes the keys that TexturePacker does, in its order.
func (s *Sheet) encodeCocos(frames []Frame, format Format) []byte {
	number, _ := format.CocosNumber()
	page := &s.Pages[0]
	var entries fields
	for i := range frames {
		entries.add(frames[i].Name, frames[i].cocosEntry(format))
	}
	var metadata fields
	metadata.add("format", number)
	if page.PixelFormat != "" {
		metadata.add("pixelFormat", page.PixelFormat)
	}
	if page.Premultiplied || format == Cocos3 {
		metadata.add("premultiplyAlpha", page.Premultiplied)
	}
	metadata.add("realTextureFileName", path.Base(page.Image))
	metadata.add("size", pair(page.Size.X, page.Size.Y))
	if s.Stamp != "" {
		metadata.add("smartupdate", s.Stamp)
	}
	metadata.add("textureFileName", page.Image)
	var root fields
	root.add("frames", entries)
	root.add("metadata", metadata)
	return root.document()
}

func (f *Frame) cocosEntry(format Format) fields {
	var d fields
	offset := f.Offset()
	offset = geom.V(tidy(offset.X), tidy(offset.Y))
	switch format {
	case Cocos0:
		d.add("height", f.H)
		d.add("offsetX", offset.X)
		d.add("offsetY", offset.Y)
		d.add("originalHeight", f.SourceH)
		d.add("originalWidth", f.SourceW)
		d.add("width", f.W)
		d.add("x", f.X)
		d.add("y", f.Y)
	case Cocos1, Cocos2:
		d.add("frame", rect(f.X, f.Y, f.W, f.H))
		d.add("offset", offset.String())
		if format == Cocos2 {
			d.add("rotated", f.Rotation != Upright)
		}
		d.add("sourceColorRect", rect(f.TrimX, f.TrimY, f.W, f.H))
		d.add("sourceSize", pair(f.SourceW, f.SourceH))
	default:
		d.addFormat3(f, offset)
	}
	return d
}

func (d *fields) addFormat3(f *Frame, offset geom.Vec) {
	d.add("aliases", f.Aliases) // cocos2d-x crashes without it
	if f.Anchor != nil {
		d.add("anchor", geom.V(tidy(f.Anchor.X), tidy(1-f.Anchor.Y)).String())
	}
	if f.Shift != (geom.Vec{}) {
		d.add("spriteColorRect", rect(f.TrimX, f.TrimY, f.W, f.H)) // which way the half pixel rounds
	}
	d.add("spriteOffset", offset.String())
	d.add("spriteSize", pair(f.W, f.H))
	d.add("spriteSourceSize", pair(f.SourceW, f.SourceH))
	d.add("textureRect", rect(f.X, f.Y, f.W, f.H))
	d.add("textureRotated", f.Rotation != Upright)
	if f.Mesh != nil {
		d.add("triangles", joinIntegers(f.Mesh.Triangles))
		d.add("vertices", joinPoints(f.Mesh.Vertices))
		d.add("verticesUV", joinPoints(f.Mesh.UV))
	}
}

func pair(x, y int) string { return geom.V(float64(x), float64(y)).String() }

func rect(x, y, w, h int) string { return "{" + pair(x, y) + "," + pair(w, h) + "}" }

func joinIntegers(list []int) string {
	words := make([]string, len(list))
	for i, n := range list {
		words[i] = strconv.Itoa(n)
	}
	return strings.Join(words, " ")
}

func joinPoints(points []image.Point) string {
	list := make([]int, 0, 2*len(points))
	for _, p := range points {
		list = append(list, p.X, p.Y)
	}
	return joinIntegers(list)
}
