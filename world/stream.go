package world

import (
	"cmp"
	"math"
	"slices"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

// lookAhead is how many seconds of a camera's motion are loaded before it
// arrives, up to maxAhead chunks.
const (
	lookAhead = 0.5
	maxAhead  = 2
)

type streamer struct {
	eyes    []eye
	held    []*resident // those that the cameras hold, in the order in which they took them
	wanted  []want
	failed  map[ChunkPos]bool // reported once, and not tried again until the cameras leave
	loading *loadBatch
	loads   int64
	fault   error
}

// eye is a camera as streaming sees it.
type eye struct {
	view geom.Rect
	last geom.Vec // the view's centre at the last Step
	// Chunks in near are loaded, and let go only outside far, one ring further
	// out, so that a camera that trembles on a border causes no work.
	near, far span
}

type want struct {
	at       ChunkPos
	distance int64
}

func (r *resident) held() bool { return r.idle == nil }

// Look says where the cameras are, in place of those given before. The next
// Step loads what they see. To keep land loaded where nobody looks, such as
// round a villager, pass a camera that is never drawn; one with no Size is a point.
func (w *World) Look(cameras ...render.Camera) {
	known := len(w.eyes)
	w.eyes = slices.Grow(w.eyes, len(cameras))[:len(cameras)]
	for i, camera := range cameras {
		view, bounded := camera.View()
		if !bounded || !finite(view) {
			view = geom.Rect{X: camera.Center.X, Y: camera.Center.Y}
		}
		if w.eyes[i].view = view; i >= known {
			w.eyes[i].last = view.Center()
		}
	}
}

func finite(r geom.Rect) bool {
	sum := r.X + r.Y + r.W + r.H
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}

// Step does one frame's streaming: it loads a bounded number of chunks, nearest
// first, wakes entities and puts them to sleep, and keeps the budget. dt is the
// seconds since the last Step, which tells how fast the cameras move.
//
// It returns the first fault since the last call, such as a damaged chunk or a
// failed background save. The world goes on; a chunk that cannot be read stays unknown.
func (w *World) Step(dt float64) error {
	w.aim(dt)
	w.collectLoads(false)
	w.survey()
	if w.opts.Background {
		w.startLoads()
	} else {
		w.loadWanted(w.opts.LoadsPerStep)
	}
	w.settleEntities()
	w.trim()
	w.collectSave(false)
	if w.store != nil && !w.opts.ManualSave && w.pendingBytes > w.opts.Budget/4+w.failedBytes {
		w.StartSave()
	}
	return w.takeFault()
}

// Settle is a Step that waits until all that the cameras want is loaded, for
// the first frame or after a jump.
func (w *World) Settle() error {
	w.aim(0)
	w.collectLoads(true)
	w.survey()
	w.loadWanted(len(w.wanted))
	return w.Step(0)
}

func (w *World) report(err error) { w.fault = cmp.Or(w.fault, err) }

func (w *World) takeFault() (err error) {
	err, w.fault = w.fault, nil
	return err
}

// aim works out which chunks each camera needs.
func (w *World) aim(dt float64) {
	reach := w.CellSize().Scale(maxAhead * ChunkSize)
	for i := range w.eyes {
		e := &w.eyes[i]
		view, center := e.view, e.view.Center()
		if ahead := center.Sub(e.last).Scale(lookAhead / dt); dt > 0 && !math.IsNaN(ahead.X+ahead.Y) {
			ahead = geom.V(min(max(ahead.X, -reach.X), reach.X), min(max(ahead.Y, -reach.Y), reach.Y))
			view = geom.R(view.X+min(ahead.X, 0), view.Y+min(ahead.Y, 0), view.W+math.Abs(ahead.X), view.H+math.Abs(ahead.Y))
		}
		middle := CellAt(center, w.CellSize()).Chunk()
		most := span{middle, middle}.grow(int32(w.opts.MaxViewChunks-1) / 2)
		e.near = spanOf(view, w.CellSize()).intersect(most, int32(w.opts.Margin))
		e.far, e.last = e.near.grow(1), center
	}
}

func (w *World) inReach(at ChunkPos) bool {
	for i := range w.eyes {
		if w.eyes[i].far.contains(at) {
			return true
		}
	}
	return false
}

// survey lets go of the chunks left behind, holds those now near, and lists the missing ones.
func (w *World) survey() {
	w.held = slices.DeleteFunc(w.held, func(r *resident) bool {
		if w.chunks[r.at] != r {
			return true // unloaded by Rebase
		}
		if w.inReach(r.at) {
			return false
		}
		r.idle = w.idle.PushBack(r)
		w.unsettle(r)
		return true
	})
	for at := range w.failed {
		if !w.inReach(at) {
			delete(w.failed, at)
		}
	}
	w.wanted = w.wanted[:0]
	for i := range w.eyes {
		w.surveyEye(i)
	}
	slices.SortStableFunc(w.wanted, func(a, b want) int { return cmp.Compare(a.distance, b.distance) })
}

func (w *World) surveyEye(i int) {
	middle := CellAt(w.eyes[i].last, w.CellSize()).Chunk()
	for at := range w.eyes[i].near.all {
		if r := w.chunks[at]; r != nil {
			w.hold(r)
		} else if !w.failed[at] && !slices.ContainsFunc(w.eyes[:i], func(e eye) bool { return e.near.contains(at) }) {
			dx, dy := int64(at.X-middle.X), int64(at.Y-middle.Y)
			w.wanted = append(w.wanted, want{at, dx*dx + dy*dy})
		}
	}
}

func (w *World) hold(r *resident) {
	if r.held() {
		return
	}
	w.idle.Remove(r.idle)
	r.idle, w.held = nil, append(w.held, r)
	w.unsettle(r)
}

func (w *World) loadWanted(limit int) {
	n := min(limit, len(w.wanted))
	for _, next := range w.wanted[:n] {
		c, err := w.load(next.at, w.changesOf(next.at))
		if r := w.arrive(next.at, c, err); r != nil {
			w.hold(r)
		}
	}
	w.wanted = slices.Delete(w.wanted, 0, n)
}

// arrive takes in the result of loading a chunk for a camera.
func (w *World) arrive(at ChunkPos, c content, err error) *resident {
	if err != nil {
		w.failed[at] = true
		w.report(err)
		return nil
	}
	return w.admit(at, c)
}
