package world

// loadBatch is chunks being read on another goroutine, which owns results until done is closed.
type loadBatch struct {
	jobs    []loadJob
	results []loadResult
	// overtaken holds chunks that were loaded meanwhile. They may have been changed
	// and unloaded again since, so what the batch read of them is dropped.
	overtaken map[ChunkPos]bool
	done      chan struct{}
}

type loadJob struct {
	at      ChunkPos
	changes changes
}

type loadResult struct {
	content content
	err     error
}

func (b *loadBatch) forget(at ChunkPos) {
	if b != nil {
		b.overtaken[at] = true
	}
}

func (w *World) startLoads() {
	n := min(len(w.wanted), w.opts.LoadsPerStep)
	if n == 0 || w.loading != nil {
		return
	}
	b := &loadBatch{results: make([]loadResult, n), overtaken: map[ChunkPos]bool{}, done: make(chan struct{})}
	for _, next := range w.wanted[:n] {
		b.jobs = append(b.jobs, loadJob{next.at, w.changesOf(next.at)})
	}
	w.loading = b
	go func(l loader) {
		defer close(b.done)
		for i, job := range b.jobs {
			b.results[i].content, b.results[i].err = l.load(job.at, job.changes)
		}
	}(w.loader)
}

// collectLoads takes in a finished batch, in the order in which it was asked for.
func (w *World) collectLoads(wait bool) {
	b := w.loading
	if b == nil || !finished(b.done, wait) {
		return
	}
	w.loading = nil
	for i, job := range b.jobs {
		if !b.overtaken[job.at] {
			w.arrive(job.at, b.results[i].content, b.results[i].err)
		}
	}
}

func (w *World) cancelLoads() {
	if w.loading != nil {
		<-w.loading.done
		w.loading = nil
	}
}

func finished(done <-chan struct{}, wait bool) bool {
	if wait {
		<-done
	}
	select {
	case <-done:
		return true
	default:
		return false
	}
}

// Close waits for background work, after which the base and the store may be
// closed, and returns any fault not yet reported. It does not save.
func (w *World) Close() error {
	w.cancelLoads()
	w.collectSave(true)
	return w.takeFault()
}
