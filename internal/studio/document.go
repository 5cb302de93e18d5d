package studio

import (
	"io"
	"maps"
	"slices"
	"sync"
	"time"
)

// maxLoadedDocuments is how many documents keep what they loaded. The others load again when next used.
const maxLoadedDocuments = 12

// document is an open file. Calls on it take turns.
type document struct {
	mu   sync.Mutex
	name string
	// files are those that it has changed, and so saves.
	files map[string]bool
	reads readSet
	// revision grows whenever what it would load changes, and reloads when that was not its own doing.
	revision, reloads int
	// turns counts the calls that it has answered.
	turns   int
	loaded  map[string]any
	history history
	used    time.Time // guarded by the workspace
}

// documentState is what the page is told of a document with every answer.
type documentState struct {
	// Turn puts answers in order, since they can overtake each other.
	Turn     int  `json:"turn"`
	Revision int  `json:"revision"`
	Reloads  int  `json:"reloads"`
	Dirty    bool `json:"dirty"`
	CanUndo  bool `json:"canUndo"`
	CanRedo  bool `json:"canRedo"`
}

// document returns the document of a file, opening it if need be.
func (w *workspace) document(name string) *document {
	w.mu.Lock()
	doc := w.documents[name]
	if doc == nil {
		doc = &document{name: name, files: map[string]bool{name: true}, loaded: map[string]any{}}
		w.documents[name] = doc
	}
	doc.used = time.Now()
	var idle []*document
	if len(w.documents) > maxLoadedDocuments {
		newestFirst := func(a, b *document) int { return b.used.Compare(a.used) }
		idle = slices.SortedFunc(maps.Values(w.documents), newestFirst)[maxLoadedDocuments:]
	}
	w.mu.Unlock()
	for _, old := range idle {
		if old.mu.TryLock() {
			old.forget(nil)
			old.mu.Unlock()
		}
	}
	return doc
}

func (d *document) state(w *workspace) documentState {
	return documentState{
		Turn: d.turns, Revision: d.revision, Reloads: d.reloads, Dirty: len(d.unsaved(w)) > 0,
		CanUndo: len(d.history.done) > 0, CanRedo: len(d.history.undone) > 0,
	}
}

func (d *document) unsaved(w *workspace) []string {
	return slices.DeleteFunc(w.unsaved(), func(name string) bool { return !d.files[name] })
}

// refresh reloads the document if a file that it read has changed, and returns those that have.
func (d *document) refresh(w *workspace) (changed []string) {
	if changed = d.reads.update(w); len(changed) == 0 {
		return nil
	}
	if slices.ContainsFunc(changed, func(name string) bool { return d.files[name] }) {
		d.history = history{}
	}
	d.reloads++
	d.changed(nil)
	return changed
}

// lasting is a loaded value that stays when its document changes, and brings itself up to date.
type lasting interface{ outdated() }

func (d *document) changed(kept []string) {
	d.revision++
	for key, value := range d.loaded {
		if value, ok := value.(lasting); ok && !slices.Contains(kept, key) {
			value.outdated()
			kept = append(kept, key)
		}
	}
	d.forget(kept)
}

// forget drops what was loaded, but for the values under the kept keys.
func (d *document) forget(kept []string) {
	for key, value := range d.loaded {
		if slices.Contains(kept, key) {
			continue
		}
		if closer, ok := value.(io.Closer); ok {
			_ = closer.Close() // it was only read
		}
		delete(d.loaded, key)
	}
}

// readSet is the files that a document has read, as they then were. Loaders may read in parallel.
type readSet struct {
	mu     sync.Mutex
	stamps map[string]stamp
}

func (r *readSet) note(w *workspace, name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, known := r.stamps[name]; known {
		return
	}
	if r.stamps == nil {
		r.stamps = map[string]stamp{}
	}
	r.stamps[name] = w.stamp(name)
}

// update stamps the named files anew, or all if none is named, and returns those that had changed.
func (r *readSet) update(w *workspace, names ...string) (changed []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(names) == 0 {
		names = slices.Collect(maps.Keys(r.stamps))
	}
	for _, name := range names {
		if before, known := r.stamps[name]; known {
			if r.stamps[name] = w.stamp(name); r.stamps[name] != before {
				changed = append(changed, name)
			}
		}
	}
	return changed
}
