package worldfile

import (
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/intmath"
	"github.com/copra-kit/copra/world"
)

// reach bounds the cells of a world from files, so that the distance between any two fits an int32.
const reach = 1<<30 - 1

// placedLand is a land on the grid.
type placedLand struct {
	index int
	land  world.Land
	image *landImage
	x, y  axis
	key   world.Key // of all that its cells depend on
}

// row returns the image's row, from the top, that a y-up cell samples.
func (p *placedLand) row(cell int64) int { return p.image.size.Y - 1 - p.y.texel(cell) }

// area returns the cells that the land samples, y down.
func (p *placedLand) area() world.Area {
	return world.Area{X: int32(p.x.first), Y: int32(-p.y.first - p.y.n), W: int32(p.x.n), H: int32(p.y.n)}
}

func (p *placedLand) art(name string) world.Art {
	w, h := float64(p.x.size), float64(p.y.size)
	part := geom.Rect{W: float64(p.x.texels), H: float64(p.y.texels)}
	if p.x.rule == Legacy {
		w, h = min(w, part.W), min(h, part.H)
		part = geom.R(0, part.H-h, w, h)
	}
	return world.Art{Image: name, Part: part, Rect: geom.R(float64(p.x.start), float64(-p.y.start)-h, w, h)}
}

// landSource is land.xml and plant.xml indexed by chunk.
type landSource struct {
	builder
	level    *Level
	settings Settings
	over     map[world.ChunkPos][]*placedLand // in document order
	covered  int64
}

func (l *Level) landSource() (*world.Source, error) {
	settings, err := l.Settings.overridden(l.opts, nil)
	if err != nil {
		return nil, err
	}
	side := float64(settings.Cell)
	s := &landSource{builder: newBuilder(geom.V(side, side), settings), level: l, settings: settings, over: map[world.ChunkPos][]*placedLand{}}
	s.Axes.Up = true
	var problems diag.List
	for i, img := range l.readImages(settings.Alpha) {
		problems = append(problems, diag.From(s.addLand(i, img))...)
	}
	for i, plant := range l.Plants.Items() {
		if !s.addEntity(world.Entity{Kind: plant.Type, Position: plant.Position()}) {
			problems = append(problems, *diag.Errorf(l.Plants.Pos(i, ""), "too-large", "the plant is more than %d cells from the origin", reach))
		}
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return s.source(slices.Collect(maps.Keys(s.over)), s.cells, s.chunkKey), nil
}

func (s *landSource) addLand(i int, img *landImage) error {
	lands := s.level.Lands
	land := lands.Items()[i]
	if img.err != nil {
		return diag.List{imageFault(s.level.fsys, lands.Pos(i, "sprite"), img.name, img.err)}
	}
	size, cell := land.Size(img.size), int64(s.settings.Cell)
	if size.X <= 0 || size.Y <= 0 {
		return nil
	}
	p := &placedLand{
		index: i, land: land.Type, image: img,
		x: newAxis(s.settings.Rule, cell, int64(land.X), int64(size.X), int64(img.size.X)),
		y: newAxis(s.settings.Rule, cell, int64(land.Y), int64(size.Y), int64(img.size.Y)),
	}
	if !p.x.inReach() || !p.y.inReach() {
		return diag.Errorf(lands.Pos(i, ""), "too-large", "the land reaches more than %d cells from the origin", reach)
	}
	chunks := p.x.chunks() * p.y.chunks()
	if limit := s.level.opts.MaxChunks; s.covered+chunks > limit {
		return diag.Errorf(lands.Pos(i, ""), "too-large", "this land of %d × %d pixels makes the lands cover %d chunks; the limit (MaxChunks) is %d",
			size.X, size.Y, s.covered+chunks, limit)
	}
	s.covered += chunks
	inputs := appendInts([]byte(s.settings.Rule), int64(img.content()), cell, int64(s.settings.Alpha),
		int64(land.Type), int64(land.X), int64(land.Y), int64(size.X), int64(size.Y))
	p.key = keyOf(inputs)
	s.content.Write(p.key[:])
	s.Art = append(s.Art, p.art(s.level.artName(land.Sprite, img.name)))
	s.Bounds, img.users = s.Bounds.Union(p.area()), append(img.users, p)
	for at := range p.area().Chunks() {
		s.over[at] = append(s.over[at], p)
	}
	return nil
}

func (a axis) inReach() bool { return a.first >= -reach && a.first+a.n <= reach }

func (a axis) chunks() int64 {
	if a.n == 0 {
		return 0
	}
	return intmath.FloorDiv(a.first+a.n-1, world.ChunkSize) - intmath.FloorDiv(a.first, world.ChunkSize) + 1
}

func appendInts(b []byte, numbers ...int64) []byte {
	for _, n := range numbers {
		b = binary.LittleEndian.AppendUint64(b, uint64(n))
	}
	return b
}

// bakeVersion goes into every key. Raise it when a source's cells change for the same files.
const bakeVersion = 1

func keyOf(inputs []byte) world.Key {
	sum := sha256.Sum256(append(inputs, bakeVersion))
	return world.Key(sum[:])
}

func (s *landSource) chunkKey(at world.ChunkPos) world.Key {
	var keys []byte
	for _, p := range s.over[at] {
		keys = append(keys, p.key[:]...)
	}
	return keyOf(keys)
}

func (s *landSource) cells(at world.ChunkPos, cells *world.Cells) error {
	for _, p := range s.over[at] {
		covered, err := p.image.decode()
		if err != nil {
			return diag.List{imageFault(s.level.fsys, s.level.Lands.Pos(p.index, "sprite"), p.image.name, err)}
		}
		p.stamp(at, cells, covered)
	}
	return nil
}

func (p *placedLand) stamp(at world.ChunkPos, cells *world.Cells, covered coverage) {
	origin, area := at.Origin(), p.area()
	left, right := max(area.X-origin.X, 0), min(area.X+area.W-origin.X, world.ChunkSize)
	var columns [world.ChunkSize]int
	for x := left; x < right; x++ {
		columns[x] = p.x.texel(int64(origin.X + x))
	}
	for y := max(area.Y-origin.Y, 0); y < min(area.Y+area.H-origin.Y, world.ChunkSize); y++ {
		row := p.row(-1 - int64(origin.Y+y))
		for x := left; x < right; x++ {
			if covered.has(columns[x], row) {
				cells[y*world.ChunkSize+x] = p.land
			}
		}
	}
}
