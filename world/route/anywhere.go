package route

import (
	"context"

	"github.com/copra-kit/copra/world"
)

// FindAnywhere returns a whole path, reading land that is not loaded as
// [Finder.Plan] does. It is for tools, which can wait. The path is a cheapest
// one, and optimal is true, unless the exact search passed its limits and a plan was followed instead.
func (f *Finder) FindAnywhere(ctx context.Context, from, to world.Cell) (path Path, optimal bool, err error) {
	far := f.sight()
	if path = far.finder.Find(ctx, from, to); path.Status != Partial || far.err != nil {
		return path, path.Status == Found && far.err == nil, far.err
	}
	plan, err := f.Plan(ctx, from, to)
	if err != nil {
		return Path{Status: Unknown}, false, err
	}
	if plan.Status == Partial { // walking it could take minutes, and would not arrive either
		return path, false, nil
	}
	path, err = plan.Path(ctx)
	return path, false, err
}

// archive is a terrain that can read land that is not loaded, as a *world.World can.
type archive interface {
	Peek(world.ChunkPos) (*world.Chunk, error)
	Summary(world.ChunkPos) ([]byte, error)
	Revision() uint64
}

var _ archive = (*world.World)(nil)

// farSight is a finder that reads through the terrain's archive, if it has one.
type farSight struct {
	finder   *Finder
	archive  archive
	peeked   map[world.ChunkPos]*world.Chunk // a few, since searches return to the same ones
	revision uint64
	err      error // the first failure to read
}

func (f *Finder) sight() *farSight {
	if f.far == nil {
		f.far = &farSight{finder: NewFinder(f.terrain, &f.opts), peeked: map[world.ChunkPos]*world.Chunk{}}
		if source, ok := f.terrain.(archive); ok {
			f.far.archive, f.far.finder.read = source, f.far.peek
		}
	}
	f.far.refresh()
	return f.far
}

// refresh forgets what an edit or a failure may have made wrong.
func (s *farSight) refresh() {
	if s.archive != nil && (s.archive.Revision() != s.revision || s.err != nil) {
		clear(s.peeked)
		s.revision, s.err = s.archive.Revision(), nil
	}
}

func (s *farSight) peek(at world.ChunkPos) *world.Chunk {
	chunk, ok := s.peeked[at]
	if !ok {
		if len(s.peeked) >= keptTiles {
			clear(s.peeked)
		}
		var err error
		chunk, err = s.archive.Peek(at)
		s.fail(err)
		s.peeked[at] = chunk
	}
	return chunk
}

func (s *farSight) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}
