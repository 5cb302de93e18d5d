package studio

import (
	"encoding/binary"
	"encoding/json"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"unsafe"
	"weak"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

// drawArgs is what the page sends when it asks for frames. An action's arguments embed it.
type drawArgs struct {
	Camera struct{ X, Y, Zoom, Width, Height float64 }
	// Have lists the textures that the page holds.
	Have []uint64
}

// camera returns the page's camera, within bounds that any drawing code can bear.
func (a *drawArgs) camera() render.Camera {
	const maxSide = 16384
	return render.Camera{
		Center: geom.V(a.Camera.X, a.Camera.Y), Zoom: min(max(a.Camera.Zoom, 1e-4), 1e3),
		Size: geom.V(min(max(a.Camera.Width, 1), maxSide), min(max(a.Camera.Height, 1), maxSide)),
	}
}

// frames is an answer of draw lists. It is sent as the texels and vertices as
// they lie in memory, then an index in JSON, then the index's length in four bytes.
type frames struct {
	ids   *textureIDs
	have  []uint64
	data  *[]byte
	index struct {
		Textures []sentTexture `json:"textures"`
		Frames   []sentFrame   `json:"frames"`
	}
}

type sentTexture struct {
	ID     uint64 `json:"id"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Offset int    `json:"offset"`
}

type sentFrame struct {
	Offset   int `json:"offset"`
	Vertices int `json:"vertices"`
	// Batches are texture (0 for none), source factor, destination factor, filter, first vertex and end.
	Batches [][6]uint64 `json:"batches"`
	Info    any         `json:"info"`
}

var frameBuffers = sync.Pool{New: func() any { return new([]byte) }}

// frames starts an answer of draw lists, to be drawn through args.camera().
func (c *call) frames(args *drawArgs) *frames {
	data, _ := frameBuffers.Get().(*[]byte)
	*data = (*data)[:0]
	return &frames{ids: &c.server.textures, have: args.Have, data: data}
}

// add appends a copy of list. Info reaches the page as the frame's info.
func (f *frames) add(list *render.List, info any) *frames {
	frame := sentFrame{Vertices: len(list.Vertices), Batches: make([][6]uint64, len(list.Batches)), Info: info}
	for i, b := range list.Batches {
		frame.Batches[i] = [6]uint64{f.texture(b.Texture), uint64(b.Blend.Src), uint64(b.Blend.Dst), uint64(b.Filter), uint64(b.Start), uint64(b.End)}
	}
	frame.Offset = len(*f.data)
	// The page runs on this machine, so its byte order is ours.
	first := (*byte)(unsafe.Pointer(unsafe.SliceData(list.Vertices)))
	*f.data = append(*f.data, unsafe.Slice(first, len(list.Vertices)*int(unsafe.Sizeof(render.Vertex{})))...)
	f.index.Frames = append(f.index.Frames, frame)
	return f
}

// size returns the bytes so far.
func (f *frames) size() int { return len(*f.data) }

func (f *frames) texture(t *render.Texture) uint64 {
	if t == nil {
		return 0
	}
	id := f.ids.of(t)
	if !slices.Contains(f.have, id) {
		f.have = append(f.have, id)
		f.index.Textures = append(f.index.Textures, sentTexture{ID: id, Width: t.Size().X, Height: t.Size().Y, Offset: len(*f.data)})
		*f.data = append(*f.data, t.Pix()...)
	}
	return id
}

func (f *frames) reply() (reply, error) {
	index, err := json.Marshal(f.index)
	*f.data = binary.LittleEndian.AppendUint32(append(*f.data, index...), uint32(len(index)))
	return reply{blob: blob{"application/octet-stream", *f.data}, sent: func() { frameBuffers.Put(f.data) }}, err
}

// textureIDs numbers textures without keeping them alive.
type textureIDs struct{ known sync.Map }

func (ids *textureIDs) of(t *render.Texture) uint64 {
	key := weak.Make(t)
	// Random, so that a page that outlives a run never mistakes one; 52 bits, which JavaScript holds exactly.
	stored, known := ids.known.LoadOrStore(key, 1+rand.Uint64N(1<<52))
	if !known {
		runtime.AddCleanup(t, func(key weak.Pointer[render.Texture]) { ids.known.Delete(key) }, key)
	}
	id, _ := stored.(uint64)
	return id
}
