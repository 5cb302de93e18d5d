package world

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"math"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
)

// Key is a hash of content. Zero means unknown.
type Key [16]byte

// String returns the key as 32 hex digits.
func (k Key) String() string { return hex.EncodeToString(k[:]) }

// MarshalText writes the key as String does.
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// Info describes a world as a whole.
type Info struct {
	// Key identifies the cells and entities. A cache is fresh while it stays the
	// same, and a save notices when it changes. If a source leaves it zero, Bake
	// hashes what it writes and BakeCached always bakes.
	Key Key
	// CellSize is a cell's width and height in pixels. Zero means 10 × 10.
	CellSize geom.Vec
	// Bounds holds every cell that is not land 0, and every entity.
	Bounds Area
	Legend *Legend
	// Kinds says what the kinds of entity mean.
	Kinds map[Kind]KindInfo
	// Art is the pictures of the land, bottom first.
	Art []Art
	// Axes is how the source's own files number cells, for tools that speak to their author.
	Axes Axes
}

// Axes relates the world's rows to a file's. The zero value suits a map whose
// rows count down from 0, as the world's do, and that has no last one.
type Axes struct {
	// Up is set when the file counts rows upward: its row y is the world's -1 - y.
	Up bool
	// Rows is the height of a finite map whose rows count down.
	Rows int32
}

// KindInfo says what a [Kind] of entity means.
type KindInfo struct {
	Name string
	// Object is the scene section that gives its art and collision box.
	Object string
	// Color is its marker's. Zero picks one by the kind's number.
	Color color.NRGBA
}

// Art is one picture of land, in its place.
type Art struct {
	// Image is the picture's name from the world's folder.
	Image string
	// Part is the texels to draw, and Rect the pixels of the world that they fill.
	Part, Rect geom.Rect
}

// Base is what a world holds before anyone plays in it: a [*Pack], or a
// [*Source] whose chunks are then made as they are needed.
type Base interface {
	info() (Info, error)
	read(at ChunkPos) (baked, error)
	summary(at ChunkPos) ([]byte, error)
}

// baked is one chunk as a base holds it.
type baked struct {
	cells    *Cells // nil when every cell holds only
	only     Land
	entities []Entity
}

// Source is a world as Go functions. They are called from several goroutines at
// once, and must give the same answer every time.
type Source struct {
	Info
	// Chunks lists the only chunks that hold anything. Nil means all that Bounds touches.
	Chunks []ChunkPos
	// Cells sets a chunk's cells, which start as 0. Those outside Bounds are put back to 0.
	Cells func(at ChunkPos, cells *Cells) error
	// Entities, if set, returns the entities over a chunk, given its cells. Their IDs are ignored.
	Entities func(at ChunkPos, cells *Cells) []Entity
	// ChunkKey, if set, hashes all that a chunk's cells depend on (Bounds too, if
	// it cuts land off), so that a bake can take them from the previous one.
	ChunkKey func(at ChunkPos) Key
}

func (s *Source) info() (Info, error) { return s.checked() }

// checked returns i with its defaults filled in.
func (i Info) checked() (Info, error) {
	if i.CellSize == (geom.Vec{}) {
		i.CellSize = geom.V(10, 10)
	}
	if size := i.CellSize; !(size.X > 0 && size.Y > 0) || math.IsInf(size.X+size.Y, 0) {
		return i, diag.Errorf(diag.Pos{}, "world-source", "a cell's size must be positive, not %g × %g", size.X, size.Y)
	}
	if b := i.Bounds; int64(b.X)+int64(b.W) > math.MaxInt32 || int64(b.Y)+int64(b.H) > math.MaxInt32 {
		return i, diag.Errorf(diag.Pos{}, "world-source", "the bounds %v pass the last cell, %d", b, math.MaxInt32-1)
	}
	return i, nil
}

func (s *Source) summary(ChunkPos) ([]byte, error) { return nil, nil }

func (s *Source) read(at ChunkPos) (baked, error) {
	if !s.Bounds.chunks().contains(at) {
		return baked{}, nil
	}
	cells := new(Cells)
	if err := s.fill(at, cells); err != nil {
		return baked{}, err
	}
	entities, err := s.populate(at, cells)
	nameBaked(entities)
	return baked{cells: cells, entities: entities}, err
}

// fill sets cells, which must be 0, to a chunk's land.
func (s *Source) fill(at ChunkPos, cells *Cells) error {
	if s.Cells == nil {
		return nil
	}
	if err := s.Cells(at, cells); err != nil {
		return err
	}
	s.clip(at, cells)
	return nil
}

func (s *Source) clip(at ChunkPos, cells *Cells) {
	keep := s.Bounds.within(at)
	if keep.Dx() == ChunkSize && keep.Dy() == ChunkSize {
		return
	}
	for y := range ChunkSize {
		row := cells[y*ChunkSize:][:ChunkSize]
		if y < keep.Min.Y || y >= keep.Max.Y {
			clear(row)
			continue
		}
		clear(row[:keep.Min.X])
		clear(row[keep.Max.X:])
	}
}

// populate returns its own copy of a chunk's entities.
func (s *Source) populate(at ChunkPos, cells *Cells) ([]Entity, error) {
	if s.Entities == nil {
		return nil, nil
	}
	info, err := s.checked()
	if err != nil {
		return nil, err
	}
	entities := append([]Entity(nil), s.Entities(at, cells)...)
	for _, e := range entities {
		if !inRange(e.Position, info.CellSize) || CellAt(e.Position, info.CellSize).Chunk() != at {
			return nil, diag.Errorf(diag.Pos{}, "world-source", "the source puts an entity at %g,%g, which is not over %s", e.Position.X, e.Position.Y, chunkName(at))
		}
	}
	return entities, nil
}

func chunkName(at ChunkPos) string { return fmt.Sprintf("chunk %d,%d", at.X, at.Y) }
