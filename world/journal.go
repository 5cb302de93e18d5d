package world

import (
	"cmp"
	"maps"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/world/save"
)

// journal tracks how the world differs from its base, and how much of that the store has.
type journal struct {
	savedKey     Key // of the bake that the store was last saved with
	lastID       ID
	ledger       map[region]*ledgerPage
	editedBounds Area

	dirty        map[ChunkPos]*resident
	pending      map[ChunkPos]*pendingRecord
	pendingBytes int64
	failedBytes  int64 // pendingBytes when a save last failed, so that Step does not retry every frame
	unsaved      bool
	saving       *saveJob
}

// ledgerPage says which chunks of a region have a record, which spares asking
// the store about the rest, and which of those have changed cells.
type ledgerPage struct{ recorded, edited slotSet }

// pendingRecord is a chunk's record that the store lacks. Nil data deletes the record.
type pendingRecord struct{ data []byte }

// changes says where a chunk's record is: in memory, in the store, or nowhere.
type changes struct {
	pending *pendingRecord
	stored  bool
}

type saveJob struct {
	records map[ChunkPos]*pendingRecord
	key     Key
	err     error
	done    chan struct{}
}

func (w *World) openJournal() error {
	w.dirty, w.pending = map[ChunkPos]*resident{}, map[ChunkPos]*pendingRecord{}
	w.ledger, w.savedKey = map[region]*ledgerPage{}, w.info.Key
	if w.store == nil {
		return nil
	}
	header, ledger, err := readSave(w.store)
	if err != nil || header == nil {
		return err
	}
	if header.cellSize != w.CellSize() {
		return cellSizeChanged(header.cellSize, w.CellSize())
	}
	w.savedKey, w.lastID, w.ledger = header.bake, header.lastID, ledger
	for _, at := range w.Edited() {
		w.editedBounds = w.editedBounds.Union(at.Area())
	}
	return nil
}

// BakeChanged reports whether the save was made with another bake than the
// present one, until it is next saved. The player's changes still lie over the
// new land, but the game may want to check that nobody now stands in a wall.
func (w *World) BakeChanged() bool { return w.savedKey != w.info.Key }

// Unsaved reports whether anything has changed since the last save began, or that save failed.
func (w *World) Unsaved() bool { return w.unsaved }

func (w *World) page(at ChunkPos) *ledgerPage {
	page := w.ledger[at.region()]
	if page == nil {
		page = new(ledgerPage)
		w.ledger[at.region()] = page
	}
	return page
}

func (w *World) isEdited(at ChunkPos) bool {
	page := w.ledger[at.region()]
	return page != nil && page.edited.has(at.slot())
}

func (w *World) markEdited(at ChunkPos, edited bool) {
	w.page(at).edited.set(at.slot(), edited)
	w.editedBounds = w.editedBounds.Union(at.Area())
}

func (w *World) touch(r *resident) {
	if !r.dirty {
		r.dirty, w.dirty[r.at] = true, r
	}
	w.unsaved = true
}

// stage encodes a changed chunk for the next save.
func (w *World) stage(r *resident) {
	if !r.dirty {
		return
	}
	r.dirty = false
	delete(w.dirty, r.at)
	w.dropPending(r.at)
	record := &pendingRecord{r.delta()}
	w.pending[r.at] = record
	w.pendingBytes += pendingCost + int64(cap(record.data))
	w.page(r.at).recorded.set(r.at.slot(), record.data != nil)
}

func (w *World) dropPending(at ChunkPos) {
	if record := w.pending[at]; record != nil {
		w.pendingBytes -= pendingCost + int64(cap(record.data))
		delete(w.pending, at)
	}
}

func (w *World) changesOf(at ChunkPos) changes {
	page := w.ledger[at.region()]
	return changes{w.pending[at], page != nil && page.recorded.has(at.slot())}
}

func (c changes) read(store save.Store, at ChunkPos) ([]byte, error) {
	switch {
	case c.pending != nil:
		return c.pending.data, nil
	case c.stored:
		return readChunkRecord(store, at)
	default:
		return nil, nil
	}
}

// Save writes every change since the last save to the store as one atomic
// batch, and waits until it is safe. If it fails, the changes wait for the next save.
func (w *World) Save() error {
	// This batch holds all that an earlier one did, so that one's failure no longer matters.
	earlier := w.takeFault()
	w.collectSave(true)
	w.fault = nil
	w.StartSave()
	w.collectSave(true)
	err := w.takeFault()
	w.fault = earlier
	return err
}

// StartSave is Save without the wait: the batch holds the world as it is now,
// and is written on another goroutine. A later Step or Close returns any error.
// It does nothing, and returns false, while an earlier save is being written.
func (w *World) StartSave() bool {
	if w.store == nil {
		w.report(diag.Errorf(diag.Pos{}, "no-store", "the world cannot be saved: its Options have no Store"))
		return false
	}
	if w.collectSave(false); w.saving != nil {
		return false
	}
	w.syncAll()
	batch := new(save.Batch)
	if w.opts.OnSave != nil {
		w.opts.OnSave(batch)
	}
	w.addRecords(batch)
	job := &saveJob{records: maps.Clone(w.pending), key: w.info.Key, done: make(chan struct{})}
	w.saving, w.unsaved = job, false
	go func(store save.Store) {
		defer close(job.done)
		job.err = store.Commit(batch)
	}(w.store)
	return true
}

func (w *World) addRecords(batch *save.Batch) {
	for _, r := range w.dirty {
		w.stage(r)
	}
	batch.Put(headerKey, saveHeader{bake: w.info.Key, cellSize: w.CellSize(), lastID: w.lastID}.bytes())
	order := func(a, b ChunkPos) int { return cmp.Or(regionOrder(a.region(), b.region()), rowOrder(a, b)) }
	chunks := slices.SortedFunc(maps.Keys(w.pending), order)
	for i, at := range chunks {
		putOrDelete(batch, placeKey(chunkPrefix, at), w.pending[at].data)
		if i == 0 || chunks[i-1].region() != at.region() {
			putOrDelete(batch, placeKey(ledgerPrefix, ChunkPos(at.region())), w.page(at).bytes())
		}
	}
}

func putOrDelete(batch *save.Batch, key string, value []byte) {
	if value == nil {
		batch.Delete(key)
	} else {
		batch.Put(key, value)
	}
}

// collectSave forgets the records of a finished save, but for those changed since it began.
func (w *World) collectSave(wait bool) {
	job := w.saving
	if job == nil || !finished(job.done, wait) {
		return
	}
	w.saving = nil
	if job.err != nil {
		w.unsaved, w.failedBytes = true, w.pendingBytes
		w.report(job.err)
		return
	}
	w.savedKey, w.failedBytes = job.key, 0
	for at, record := range job.records {
		if w.pending[at] == record {
			w.dropPending(at)
		}
	}
}
