package asset

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/copra-kit/copra/diag"
)

// Request is a load to do later. See [Want].
type Request struct {
	load func(*Store) (release func(), err error)
}

// Want returns the request for what [Load] would do with the same arguments.
func Want[T, O any](name string, load Loader[T, O], opts *O) Request {
	return Request{func(store *Store) (func(), error) {
		handle, err := Load(store, name, load, opts)
		if err != nil {
			return nil, err
		}
		return handle.Release, nil
	}}
}

// Batch is a set of loads running in the background. It holds their values in
// the store until it is released.
type Batch struct {
	results   []result
	next      atomic.Int64
	finished  atomic.Int64
	cancelled atomic.Bool
	done      chan struct{}
}

type result struct {
	release func()
	err     error
}

// Preload starts the requests on background goroutines, one for each processor.
// A [Load] of one of them then returns at once, or waits for just that one.
func (s *Store) Preload(requests ...Request) *Batch {
	b := &Batch{results: make([]result, len(requests)), done: make(chan struct{})}
	requests = append([]Request(nil), requests...)
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(requests)) {
		workers.Go(func() { b.work(s, requests) })
	}
	go func() {
		workers.Wait()
		close(b.done)
	}()
	return b
}

func (b *Batch) work(store *Store, requests []Request) {
	for !b.cancelled.Load() {
		i := int(b.next.Add(1) - 1)
		if i >= len(requests) {
			return
		}
		b.results[i].release, b.results[i].err = requests[i].load(store)
		b.finished.Add(1)
	}
}

// Progress returns how many requests have ended, well or badly, and how many there are.
func (b *Batch) Progress() (finished, total int) { return int(b.finished.Load()), len(b.results) }

// Done is closed when the batch has ended.
func (b *Batch) Done() <-chan struct{} { return b.done }

// Wait blocks until the batch has ended. The error is a [diag.List] with every
// failure, in the order of the requests.
func (b *Batch) Wait() error {
	<-b.done
	var problems diag.List
	for _, r := range b.results {
		problems = append(problems, diag.From(r.err)...)
	}
	return problems.Err()
}

// Release skips the requests not yet started, waits for those under way, and
// gives up the batch's hold on its values.
func (b *Batch) Release() {
	b.cancelled.Store(true)
	<-b.done
	for _, r := range b.results {
		if r.release != nil {
			r.release()
		}
	}
}
