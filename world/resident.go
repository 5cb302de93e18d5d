package world

// What things cost against the budget, in bytes. The figures include the maps
// and lists that point at them, and the allocator's rounding.
const (
	residentCost = 320
	chunkCost    = 576
	cellsCost    = 2 * chunkCells
	maskCost     = 8 * ChunkSize
	entityCost   = 112
	pendingCost  = 96
)

// need returns a chunk's resident, loading it at once if it must.
func (w *World) need(at ChunkPos) (*resident, error) {
	if r := w.chunks[at]; r != nil {
		if r.idle != nil {
			w.idle.MoveToBack(r.idle)
		}
		return r, nil
	}
	c, err := w.load(at, w.changesOf(at))
	if err != nil {
		return nil, err
	}
	r := w.admit(at, c)
	r.busy = true
	w.trim()
	r.busy = false
	return r, nil
}

// admit makes loaded content resident.
func (w *World) admit(at ChunkPos, c content) *resident {
	w.loading.forget(at)
	delete(w.failed, at)
	r := &resident{content: c, at: at}
	r.idle = w.idle.PushBack(r)
	w.chunks[at] = r
	for _, entities := range [][]Entity{r.baked, r.own} {
		for i := range entities {
			w.house(&entities[i], r)
		}
	}
	w.chunkChanged(r)
	w.loads++
	return r
}

// chunkChanged brings what is derived from r's cells up to date.
func (w *World) chunkChanged(r *resident) {
	r.classes = r.classes[:0]
	for _, legend := range w.classes {
		r.classes = append(r.classes, r.chunk.under(legend))
	}
	size := int64(residentCost + chunkCost*len(r.classes))
	if r.original.cells != nil {
		size += chunkCost + cellsCost
	}
	if r.edited != nil {
		size += chunkCost + cellsCost + maskCost
	}
	w.bytes += size - r.bytes
	r.bytes = size
}

// trim unloads the chunks that were used longest ago. It leaves a quarter of the
// budget free, so that the next step's loads and edits fit in it too.
func (w *World) trim() {
	keep := w.opts.Budget - w.opts.Budget/4
	for e := w.idle.Front(); e != nil && w.bytes+w.pendingBytes > keep; {
		r := e.Value.(*resident)
		if e = e.Next(); r.waking == 0 && !r.busy {
			w.evict(r)
		}
	}
}

// evict unloads a chunk. Its changes wait in memory for the next save: written
// alone, they could lose or double an entity that crossed a border.
func (w *World) evict(r *resident) {
	w.stage(r)
	for _, entities := range [][]Entity{r.baked, r.own} {
		for i := range entities {
			w.unhouse(&entities[i], r)
		}
	}
	if r.idle != nil {
		w.idle.Remove(r.idle)
	}
	w.bytes -= r.bytes
	delete(w.chunks, r.at)
}

// Stats says how streaming is going.
type Stats struct {
	// Chunks and Entities count those in memory, and Awake the entities near a camera.
	Chunks, Entities, Awake int
	// Missing counts the chunks that the cameras wanted and lacked at the last Step.
	Missing int
	// Loads counts every time that a chunk was loaded.
	Loads int64
	// Bytes is what counts against the budget. Pending is the part of it that is
	// unsaved changes, which only a save frees.
	Bytes, Pending int64
	// OverBudget is set when the cameras hold, and unsaved changes take, more than
	// the budget. They are kept all the same.
	OverBudget bool
}

// Stats returns the figures of the moment.
func (w *World) Stats() Stats {
	bytes := w.bytes + w.pendingBytes
	return Stats{
		Chunks: len(w.chunks), Entities: len(w.homes), Awake: len(w.awake), Missing: len(w.wanted), Loads: w.loads,
		Bytes: bytes, Pending: w.pendingBytes, OverBudget: bytes > w.opts.Budget,
	}
}
