package tmx

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"io"
	"strings"
	"unicode"

	"github.com/klauspost/compress/zstd"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/deflate"
	"github.com/copra-kit/copra/internal/xmltree"
)

var layerKinds = map[string]LayerKind{"layer": TileLayer, "objectgroup": ObjectLayer, "imagelayer": ImageLayer, "group": GroupLayer}

func (r reader) layers(owner *xmltree.Element, parent *Layer) (layers []*Layer) {
	for _, e := range owner.Children {
		if kind, ok := layerKinds[e.Name]; ok {
			layers = append(layers, r.layer(e, kind, parent))
		}
	}
	return layers
}

func (r reader) layer(e *xmltree.Element, kind LayerKind, parent *Layer) *Layer {
	l := &Layer{
		Pos: r.pos(e), Kind: kind, Parent: parent, ID: r.count(e, "id", 0), Name: e.Value("name"), Class: e.Value("class"),
		Visible: r.flag(e, "visible", true), Opacity: r.number(e, "opacity", 1),
		Offset: r.vec(e, "offsetx", "offsety", geom.Vec{}), Parallax: r.vec(e, "parallaxx", "parallaxy", geom.V(1, 1)),
		Tint: r.color(e, "tintcolor", color.NRGBA{255, 255, 255, 255}), Properties: r.properties(e),
	}
	switch kind {
	case TileLayer:
		r.tiles(l, e)
	case ObjectLayer:
		l.TopDown = r.choice(e, "draworder", "topdown", "index") == "topdown"
		for child := range e.All("object") {
			l.Objects = append(l.Objects, r.object(child))
		}
	case ImageLayer:
		l.Image, l.RepeatX, l.RepeatY = r.image(e.Child("image")), r.flag(e, "repeatx", false), r.flag(e, "repeaty", false)
		if l.Offset == (geom.Vec{}) { // before Tiled 0.15
			l.Offset = r.vec(e, "x", "y", l.Offset)
		}
	case GroupLayer:
		l.Layers = r.layers(e, l)
	}
	return l
}

func (r reader) tiles(l *Layer, e *xmltree.Element) {
	data := e.Child("data")
	l.Encoding, l.Compression = r.choice(data, "encoding", "", "csv", "base64"), r.choice(data, "compression", "", "zlib", "gzip", "zstd")
	l.Grid = new(Grid)
	if l.Encoding != strings.TrimSpace(data.Value("encoding")) || l.Compression != strings.TrimSpace(data.Value("compression")) {
		return
	}
	if !r.m.Infinite {
		width, height := r.count(e, "width", r.m.Width), r.count(e, "height", r.m.Height)
		if r.reserve(e, width, height) {
			l.Grid.bounds, l.Grid.cells = image.Rect(0, 0, width, height), r.gids(l, data, width*height)
		}
		return
	}
	l.Grid.chunks = map[image.Point]*chunk{}
	for part := range data.All("chunk") {
		r.chunk(l, part, part)
	}
	if data != nil && data.Child("chunk") == nil && (data.Child("tile") != nil || strings.TrimSpace(data.Text) != "") {
		r.chunk(l, e, data)
	}
}

// chunk reads the tiles in data, whose place and size are attributes of box.
func (r reader) chunk(l *Layer, box, data *xmltree.Element) {
	left, top := r.atLeast(box, "x", -largest, 0), r.atLeast(box, "y", -largest, 0)
	width, height := r.count(box, "width", chunkSide), r.count(box, "height", chunkSide)
	padded := func(start, length int) int { return (start&(chunkSide-1) + length + chunkSide - 1) &^ (chunkSide - 1) }
	before := r.cells - l.Grid.stored()
	if !r.reserve(box, padded(left, width), padded(top, height)) {
		return
	}
	for i, gid := range r.gids(l, data, width*height) {
		l.Grid.Set(left+i%width, top+i/width, gid)
	}
	r.cells = before + max(l.Grid.stored(), r.cells-before-padded(left, width)*padded(top, height)+width*height)
}

// reserve counts cells against the limit before they are allocated.
func (r reader) reserve(e *xmltree.Element, width, height int) bool {
	if int64(width)*int64(height) > int64(r.opts.MaxCells-r.cells) {
		r.errorf(r.pos(e), "too-large", "%dx%d cells take the map past the limit of %d in all", width, height, r.opts.MaxCells)
		return false
	}
	r.cells += width * height
	return true
}

// gids returns want tiles, or nil after reporting why not.
func (r reader) gids(l *Layer, data *xmltree.Element, want int) (gids []GID) {
	ok := true
	switch {
	case data == nil:
		return make([]GID, want)
	case l.Encoding == "csv":
		gids, ok = r.csv(data, want)
	case l.Encoding == "base64":
		gids, ok = r.packed(data, l.Compression, want)
	default:
		for tile := range data.All("tile") {
			gids = append(gids, r.gid(tile))
		}
	}
	if ok && len(gids) != want {
		r.errorf(r.pos(data), "bad-layer-data", "layer %q has %d tiles here, but its size needs %d", l.Name, len(gids), want)
		return nil
	}
	return gids
}

func (r reader) csv(data *xmltree.Element, want int) ([]GID, bool) {
	gids := make([]GID, 0, min(want, len(data.Text)/2+1))
	for field := range strings.FieldsFuncSeq(data.Text, func(c rune) bool { return c == ',' || unicode.IsSpace(c) }) {
		gid, ok := parseGID(field)
		if !ok {
			at := data.Inner.Start + max(0, strings.Index(r.doc.Text[data.Inner.Start:data.Inner.End], field))
			r.errorf(r.doc.Pos(at), "bad-layer-data", "%.20q is not a tile number", field)
			return nil, false
		}
		gids = append(gids, gid)
	}
	return gids, true
}

func (r reader) base64(data *xmltree.Element) ([]byte, bool) {
	raw, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(data.Text), ""), "="))
	if err != nil {
		r.errorf(r.pos(data), "bad-layer-data", "the data is damaged: %v", err)
	}
	return raw, err == nil
}

func (r reader) packed(data *xmltree.Element, compression string, want int) ([]GID, bool) {
	raw, ok := r.base64(data)
	if !ok {
		return nil, false
	}
	raw, err := expand(raw, compression, 4*want)
	if err == nil && len(raw)%4 != 0 {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		r.errorf(r.pos(data), "bad-layer-data", "the data of %d tiles is damaged: %v", want, err)
		return nil, false
	}
	gids := make([]GID, len(raw)/4)
	for i := range gids {
		gids[i] = GID(binary.LittleEndian.Uint32(raw[4*i:]))
	}
	return gids, true
}

// expand stops at size bytes.
func expand(packed []byte, compression string, size int) ([]byte, error) {
	switch {
	case compression == "":
		return packed, nil
	case compression == "zstd":
		return unzstd(packed, size)
	case bytes.HasPrefix(packed, []byte("\x1f\x8b")): // Tiled and cocos take either under both names
		return deflate.Gunzip(packed, size)
	case !deflate.CanHold(len(packed), size):
		return nil, errors.New("it is too short")
	}
	raw := make([]byte, size)
	n, err := deflate.Unzlib(raw, packed)
	return raw[:n], err
}

func unzstd(packed []byte, size int) ([]byte, error) {
	const usualWindow = 8 << 20
	decoder, err := zstd.NewReader(bytes.NewReader(packed), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(uint64(max(2*size, usualWindow))))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	raw, err := io.ReadAll(io.LimitReader(decoder, int64(size)+1))
	if len(raw) > size {
		return nil, deflate.ErrTooLong
	}
	return raw, err
}
