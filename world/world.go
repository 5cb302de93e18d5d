package world

import (
	"cmp"
	"container/list"
	"sync"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world/save"
)

// Options adjusts a world. Nil means the defaults.
type Options struct {
	// Legend says what the land types mean. Nil means the base's own.
	Legend *Legend
	// Store keeps the player's changes. With none they stay in memory. The world
	// uses the keys that start with "world/", and does not close it.
	Store save.Store
	// OnSave, if set, adds the game's own records to every save, so that they and
	// the world's are kept together or not at all.
	OnSave func(batch *save.Batch)
	// ManualSave stops Step from saving when unsaved changes to unloaded chunks
	// fill a quarter of the budget.
	ManualSave bool
	// Budget is the bytes that chunks, entities and unsaved changes may take.
	// Chunks that no camera holds are kept only within three quarters of it. Zero
	// means 64 MiB.
	Budget int64
	// Margin is how many chunks are kept loaded beyond what a camera sees. Zero
	// means 1, and a negative number none.
	Margin int
	// LoadsPerStep bounds the work of one Step. Zero means 16 chunks.
	LoadsPerStep int
	// Background reads and decodes chunks on another goroutine, and Step takes in
	// those that are ready. Without it, the same steps load the same chunks.
	Background bool
	// MaxViewChunks limits the side of the square of chunks that one camera keeps
	// loaded, however far out it zooms. Zero means 64.
	MaxViewChunks int
}

// World is a base and the changes made to it, of which only the chunks near the
// cameras are in memory. One goroutine changes it. While that one does not, any
// number may call the methods that do not load.
type World struct {
	opts Options
	loader
	chunks  map[ChunkPos]*resident
	idle    list.List // of the *resident that no camera holds, longest unused first
	bytes   int64
	classes []*Legend

	revision uint64
	streamer
	population
	journal
}

// resident is a chunk in memory.
type resident struct {
	content
	at      ChunkPos
	classes []*Chunk      // the chunk under each of World.classes
	idle    *list.Element // nil while a camera holds it
	waking  int           // how many of its entities are awake
	bytes   int64
	dirty   bool // changed since it was last staged for a save
	busy    bool // in use by the call under way, so not to be evicted
}

// loader is all that reading a chunk needs. It never changes, so workers take a copy.
type loader struct {
	base    Base
	info    Info
	store   save.Store
	uniform *sync.Map // of Land to *Chunk, so that an ocean costs one chunk
	// summarized is false when the base's summaries were made from other solid lands.
	summarized bool
}

// New returns the world of base, with the changes that opts.Store holds. Nothing
// is loaded until a camera looks or a cell is touched. The world does not close base.
func New(base Base, opts *Options) (*World, error) {
	w := &World{chunks: map[ChunkPos]*resident{}}
	if opts != nil {
		w.opts = *opts
	}
	w.opts.Budget = cmp.Or(w.opts.Budget, 64<<20)
	w.opts.Margin = min(max(cmp.Or(w.opts.Margin, 1), 0), 1024)
	w.opts.LoadsPerStep = max(cmp.Or(w.opts.LoadsPerStep, 16), 1)
	w.opts.MaxViewChunks = min(max(cmp.Or(w.opts.MaxViewChunks, 64), 1), lastChunk)
	w.homes, w.awake = map[ID]*resident{}, map[ID]bool{}
	w.failed = map[ChunkPos]bool{}
	var err error
	if w.loader, err = newLoader(base, &w.opts); err != nil {
		return nil, err
	}
	if err := w.openJournal(); err != nil {
		return nil, err
	}
	return w, nil
}

func newLoader(base Base, opts *Options) (loader, error) {
	info, err := base.info()
	if info.Legend == nil {
		info.Legend = NewLegend(nil)
	}
	l := loader{base: base, info: info, store: opts.Store, uniform: new(sync.Map), summarized: true}
	if opts.Legend != nil {
		l.info.Legend, l.summarized = opts.Legend, opts.Legend.solid == info.Legend.solid
	}
	return l, err
}

// load reads a chunk from the base and lays the player's changes over it.
func (l *loader) load(at ChunkPos, changes changes) (content, error) {
	b, err := l.base.read(at)
	if err != nil {
		return content{}, err
	}
	c := content{baked: b.entities}
	if b.cells != nil {
		c.original = NewChunk(b.cells, l.info.Legend)
	} else if shared, ok := l.uniform.Load(b.only); ok {
		c.original = shared.(*Chunk)
	} else {
		shared, _ = l.uniform.LoadOrStore(b.only, uniformChunk(b.only, l.info.Legend))
		c.original = shared.(*Chunk)
	}
	c.chunk = c.original
	delta, err := changes.read(l.store, at)
	if err == nil && delta != nil && !c.apply(delta, at, l.info.CellSize) {
		err = damagedSave("the record of " + chunkName(at))
	}
	return c, err
}

// Info describes the world as it was baked, with the legend in use. Do not change its map or slice.
func (w *World) Info() Info { return w.info }

// CellSize returns a cell's width and height in pixels.
func (w *World) CellSize() geom.Vec { return w.info.CellSize }

// Legend returns the table of land types.
func (w *World) Legend() *Legend { return w.info.Legend }

// Bounds returns an area outside which every cell is land 0. Edits can widen it.
func (w *World) Bounds() Area { return w.info.Bounds.Union(w.editedBounds) }

// Chunk returns the chunk at a place, or nil if it is not loaded.
func (w *World) Chunk(at ChunkPos) *Chunk {
	if r := w.chunks[at]; r != nil {
		return r.chunk
	}
	return nil
}

// Land returns what a cell holds, and false if its chunk is not loaded.
func (w *World) Land(c Cell) (Land, bool) {
	chunk := w.Chunk(c.Chunk())
	if chunk == nil {
		return 0, false
	}
	return chunk.At(c.Offset()), true
}

// Solid reports whether a cell stops movement, as one that is not loaded does.
func (w *World) Solid(c Cell) bool {
	land, known := w.Land(c)
	return !known || w.Legend().Solid(land)
}

// Load returns the chunk at a place, and waits for it if it is not loaded. It
// stays loaded for as long as the budget has room.
func (w *World) Load(at ChunkPos) (*Chunk, error) {
	r, err := w.need(at)
	if err != nil {
		return nil, err
	}
	return r.chunk, nil
}

// Peek is Load without keeping the chunk, so it changes nothing.
func (w *World) Peek(at ChunkPos) (*Chunk, error) {
	if chunk := w.Chunk(at); chunk != nil {
		return chunk, nil
	}
	c, err := w.load(at, w.changesOf(at))
	if err != nil {
		return nil, err
	}
	return c.chunk, nil
}

// Summary returns what [BakeOptions.Summarize] made of a chunk, without loading
// it. It returns nil if there is none, or if edits or another legend outdate it.
func (w *World) Summary(at ChunkPos) ([]byte, error) {
	if !w.summarized || w.isEdited(at) {
		return nil, nil
	}
	return w.base.summary(at)
}

// Revision returns a number that rises whenever a cell or the base changes.
func (w *World) Revision() uint64 { return w.revision }

// Rebase swaps the base for a new bake, and keeps every change made to the
// world. The chunks that cameras hold are loaded again before it returns. The
// size of a cell must stay the same.
func (w *World) Rebase(base Base) error {
	next, err := newLoader(base, &w.opts)
	if err != nil {
		return err
	}
	if next.info.CellSize != w.info.CellSize {
		return cellSizeChanged(w.info.CellSize, next.info.CellSize)
	}
	w.syncAll()
	w.cancelLoads()
	for _, r := range w.chunks {
		w.evict(r)
	}
	w.loader, w.unsaved = next, true
	w.revision++
	clear(w.failed)
	w.unsettled = append(w.unsettled, w.awakeIDs()...)
	return w.Settle()
}

func cellSizeChanged(old, now geom.Vec) error {
	return diag.Errorf(diag.Pos{}, "save-cell-size",
		"the world's changes were made on cells of %g × %g pixels, but the bake's are %g × %g; they are kept, and need a bake of their own size",
		old.X, old.Y, now.X, now.Y)
}
