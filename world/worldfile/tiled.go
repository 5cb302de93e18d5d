package worldfile

import (
	"hash/fnv"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/tmx"
	"github.com/copra-kit/copra/world"
)

func (l *Level) mapOptions() *tmx.Options {
	return &tmx.Options{
		Encoding: l.opts.Encoding, SearchPaths: l.opts.SearchPaths, Key: l.opts.Key, MaxPixels: l.opts.MaxPixels, MaxBytes: l.opts.MaxBytes,
	}
}

func (l *Level) readMap() (err error) {
	if l.Map, err = tmx.Load(l.fsys, l.Name, l.mapOptions()); err != nil {
		return err
	}
	if l.Map.Orientation != tmx.Orthogonal {
		return diag.Unsupportedf(l.Map.Pos, "map-orientation", "only an orthogonal map can be a world, and this one is %s", l.Map.Orientation)
	}
	l.Warnings, l.tiled = slices.Clone(l.Map.Warnings), &tiledScene{}
	if l.opts.Cell != 0 || l.opts.Alpha != nil || l.opts.Rule != "" {
		l.Warnings = append(l.Warnings, diag.Warningf(l.Map.Pos, "unused-setting", "a map's cells are its tiles, so the cell size, alpha and rule are not used"))
	}
	if !slices.ContainsFunc(l.Map.Tilesets, hasLand) {
		l.Warnings = append(l.Warnings, diag.Warningf(l.Map.Pos, "no-land", "no tile has a landType or solid property, so every cell is type 0"))
	}
	return nil
}

func hasLand(set *tmx.Tileset) bool {
	for _, tile := range set.Tiles {
		if tile.Properties.Get("landType").Exists() || tile.Properties.Get("solid").Exists() {
			return true
		}
	}
	return false
}

// tileLand is what a tile makes of its cell.
type tileLand struct {
	land  world.Land
	typed bool
}

// mapSource is a TMX map indexed by chunk.
type mapSource struct {
	builder
	m        *tmx.Map
	grids    []*tmx.Grid // from the bottom up; only those with a tile that has a type
	lands    map[tmx.GID]tileLand
	chunks   map[world.ChunkPos]bool
	problems diag.List
}

func (l *Level) mapSource() (*world.Source, error) {
	settings, err := l.Settings.overridden(l.opts, nil)
	if err != nil {
		return nil, err
	}
	m := l.Map
	s := &mapSource{
		builder: newBuilder(geom.V(float64(m.TileWidth), float64(m.TileHeight)), settings),
		m:       m, lands: map[tmx.GID]tileLand{}, chunks: map[world.ChunkPos]bool{},
	}
	cells := m.Cells()
	if !cells.Empty() && !cells.In(image.Rect(-reach, -reach, reach, reach)) {
		return nil, diag.Errorf(m.Pos, "too-large", "the map reaches more than %d cells from the origin", reach)
	}
	s.Bounds = world.Area{X: int32(cells.Min.X), Y: int32(cells.Min.Y), W: int32(cells.Dx()), H: int32(cells.Dy())}
	if !m.Infinite {
		s.Axes.Rows = s.Bounds.H
	}
	for _, layer := range m.Leaves() {
		if layer.Grid != nil && !s.addTiles(layer.Grid, l.opts.MaxChunks) {
			return nil, diag.Errorf(layer.Pos, "too-large", "the map's land covers more than %d chunks (MaxChunks)", l.opts.MaxChunks)
		}
	}
	l.tiled.objects = s.addObjects()
	if err := s.problems.Err(); err != nil {
		return nil, err
	}
	return s.source(slices.Collect(maps.Keys(s.chunks)), s.cells, nil), nil
}

// addTiles reports whether the chunks are still within the limit.
func (s *mapSource) addTiles(grid *tmx.Grid, maxChunks int64) bool {
	var buffer [24]byte
	var lastGID tmx.GID
	var tile tileLand
	lastChunk, used := world.ChunkPos{}, false
	for p, gid := range grid.All() {
		if gid != lastGID {
			lastGID, tile = gid, s.landOf(gid.Bare())
		}
		if !tile.typed {
			continue
		}
		s.content.Write(appendInts(buffer[:0], int64(p.X), int64(p.Y), int64(tile.land)))
		if at := (world.Cell{X: int32(p.X), Y: int32(p.Y)}).Chunk(); at != lastChunk || !used {
			s.chunks[at], lastChunk, used = true, at, true
			if int64(len(s.chunks)) > maxChunks {
				return false
			}
		}
	}
	if used {
		s.grids = append(s.grids, grid)
	}
	return true
}

func (s *mapSource) landOf(gid tmx.GID) tileLand {
	result, known := s.lands[gid]
	if known {
		return result
	}
	if tile := s.m.Tile(gid); tile != nil {
		if p := tile.Properties.Get("landType"); p.Exists() {
			result = tileLand{world.Land(s.integer(p, 0, math.MaxUint16)), true}
		} else if tile.Properties.Get("solid").Bool() {
			result = tileLand{world.Wall, true}
		}
	}
	s.lands[gid] = result
	return result
}

func (s *mapSource) integer(p tmx.Property, low, high int64) int64 {
	n, err := strconv.ParseInt(strings.TrimSpace(p.Value), 10, 64)
	if (err != nil || n < low || n > high) && len(s.problems) < maxProblems {
		s.problems = append(s.problems, *diag.Errorf(p.Pos, "out-of-range", "%s must be a whole number from %d to %d, not %.40q", p.Name, low, high, p.Value))
	}
	return n
}

func (s *mapSource) cells(at world.ChunkPos, cells *world.Cells) error {
	origin := at.Origin()
	for _, grid := range s.grids {
		var lastGID tmx.GID
		var tile tileLand
		for i := range cells {
			if gid := grid.At(int(origin.X)+i%world.ChunkSize, int(origin.Y)+i/world.ChunkSize); gid != lastGID {
				lastGID, tile = gid, s.lands[gid.Bare()]
			}
			if tile.typed {
				cells[i] = tile.land
			}
		}
	}
	return nil
}

// placedObject is a map's object as an entity.
type placedObject struct {
	object *tmx.Object
	layer  *tmx.Layer
	foot   geom.Vec
}

// addObjects returns the objects by their entities' Ref, which is their id. One
// from an old map that has no id of its own gets a number that no id can be.
func (s *mapSource) addObjects() map[uint32]placedObject {
	objects := map[uint32]placedObject{}
	for _, layer := range s.m.Leaves() {
		for _, o := range layer.Objects {
			ref := uint32(o.ID)
			if _, taken := objects[ref]; taken || o.ID <= 0 || o.ID > math.MaxInt32 {
				ref = 1<<31 + uint32(len(objects))
			}
			objects[ref] = placedObject{o, layer, s.foot(o).Add(layer.Look().Offset)}
			if !s.addEntity(world.Entity{Kind: s.kindOf(o), Ref: ref, Position: objects[ref].foot}) {
				s.problems = append(s.problems, *diag.Errorf(o.Pos, "too-large", "the object is more than %d cells from the origin", reach))
			}
		}
	}
	return objects
}

// foot returns where an object stands: the middle of a tile's bottom edge, or of a shape's box.
func (s *mapSource) foot(o *tmx.Object) geom.Vec {
	box := s.m.ObjectBox(o)
	p := box.Center()
	if o.GID != 0 {
		p.Y = box.Y + box.H
	}
	return geom.Place(o.Position, o.Rotation, geom.V(1, 1)).Apply(p.Sub(o.Position))
}

// kindOf returns an object's plantType, or else the kind of its class. Both may come from its tile.
func (s *mapSource) kindOf(o *tmx.Object) world.Kind {
	plant, class := o.Properties.Get("plantType"), o.Class
	if tile := s.m.Tile(o.GID); tile != nil {
		if !plant.Exists() {
			plant = tile.Properties.Get("plantType")
		}
		if class == "" {
			class = tile.Class
		}
	}
	if plant.Exists() {
		return world.Kind(s.integer(plant, math.MinInt32, math.MaxInt32))
	}
	kind := ClassKind(class)
	if known, ok := s.Kinds[kind]; class != "" && !ok {
		s.Kinds[kind] = world.KindInfo{Name: class, Object: class}
	} else if class != "" && known.Name != class && known.Name == known.Object && ClassKind(known.Name) == kind {
		s.problems = append(s.problems, *diag.Errorf(o.Pos, "class-clash", "the classes %q and %q hash to one kind; rename one, or give it a plantType", known.Name, class))
	}
	return kind
}

// ClassKind returns the kind of the entities that a Tiled map's objects of a class
// become, unless they have a plantType. It is negative, the same on every map,
// and 0 for no class.
func ClassKind(class string) world.Kind {
	if class == "" {
		return 0
	}
	h := fnv.New32a()
	h.Write([]byte(class))
	return world.Kind(h.Sum32() | 1<<31)
}

// Object returns the Tiled object that an entity was baked from, with its name
// and properties, or nil if there is none.
func (l *Level) Object(e world.Entity) *tmx.Object {
	if l.tiled == nil {
		return nil
	}
	return l.tiled.objects[e.Ref].object
}
