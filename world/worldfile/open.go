package worldfile

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"path"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/route"
)

// Load is [Open] and then [Level.Bake]: it returns a level whose World is ready to
// play. Close it when done.
func Load(fsys fs.FS, name string, opts *Options) (*Level, error) {
	l, err := Open(fsys, name, opts)
	if err != nil {
		return nil, err
	}
	if _, err := l.Bake(context.Background()); err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// Bake brings World up to date with the level's fields and images. Only the
// chunks whose lands changed are baked again, and the player's changes stay.
// If the bake fails, the world is as it was.
func (l *Level) Bake(ctx context.Context) (world.BakeStats, error) {
	if l.Format == Pack {
		stats := world.BakeStats{PackStats: l.Pack.Stats(), Reused: l.Pack.Stats().Chunks}
		return stats, l.adopt(l.Pack)
	}
	src, err := l.Source()
	if err != nil {
		return world.BakeStats{}, err
	}
	pack, stats, err := l.bake(ctx, src)
	if err != nil {
		return stats, err
	}
	for name, hash := range l.images {
		if old, known := l.drawn[name]; known && old != hash && l.Painter != nil {
			l.Painter.Release()
		}
	}
	l.drawn = l.images
	return stats, l.adopt(pack)
}

func (l *Level) bake(ctx context.Context, src *world.Source) (*world.Pack, world.BakeStats, error) {
	opts := &world.BakeOptions{Previous: l.Pack, Summarize: route.Summarize, Progress: l.opts.Progress}
	// Later bakes stay in memory: the cache is open, and they may be of edits that are never saved.
	if l.Pack == nil && l.opts.Cache != "" {
		return world.BakeCached(ctx, l.opts.Cache, src, opts)
	}
	if l.Pack == nil {
		if shipped, err := world.LoadPack(l.fsys, l.PackName(), nil); err == nil {
			if shipped.Matches(src) {
				return shipped, world.BakeStats{PackStats: shipped.Stats(), Reused: shipped.Stats().Chunks}, nil
			}
			defer shipped.Close()
			opts.Previous = shipped
		}
	}
	var data bytes.Buffer
	stats, err := world.Bake(ctx, &data, src, opts)
	if err != nil {
		return nil, stats, err
	}
	pack, err := world.ParsePack(l.Name, data.Bytes(), nil)
	return pack, stats, err
}

// adopt makes pack the world's base.
func (l *Level) adopt(pack *world.Pack) (err error) {
	old := l.Pack
	if l.World == nil {
		l.Pack = pack
		return l.openWorld()
	}
	before := l.World.Revision()
	err = l.World.Rebase(pack)
	if l.World.Revision() == before {
		old = pack // refused
	} else {
		l.Pack = pack
	}
	if old != l.Pack {
		old.Close()
	}
	return err
}

func (l *Level) openWorld() (err error) {
	opts := l.opts.World
	if l.Format == Pack && l.opts.Solid != nil && opts.Legend == nil {
		settings, err := Settings{}.overridden(l.opts, l.Pack.Info().Legend.Types())
		if err != nil {
			return err
		}
		opts.Legend = world.NewLegend(settings.Types)
	}
	if l.World, err = world.New(l.Pack, &opts); err != nil {
		return err
	}
	paint := l.opts.Paint
	paint.Dir = cmp.Or(paint.Dir, path.Dir(l.Name))
	paint.Key, paint.MaxPixels = cmp.Or(paint.Key, l.opts.Key), cmp.Or(paint.MaxPixels, l.opts.MaxPixels)
	if l.Format == TMX && paint.Entity == nil {
		paint.Entity = l.DrawEntity
	}
	if l.Format == TMX && paint.Reach == 0 {
		paint.Reach = l.objectReach()
	}
	l.Painter = world.NewPainter(l.World, l.fsys, &paint)
	return nil
}

// Reload reads the files again and bakes what changed, dropping any edits to
// Lands, Plants and Settings. If the files have a fault, the level is as it was.
func (l *Level) Reload(ctx context.Context) (world.BakeStats, error) {
	next, err := Open(l.fsys, l.Name, l.opts)
	if err != nil {
		return world.BakeStats{}, err
	}
	if next.Format != l.Format {
		next.Close()
		return world.BakeStats{}, diag.Errorf(diag.Pos{File: l.Name}, "not-world", "the file was a %s and is now a %s; open it afresh", l.Format, next.Format)
	}
	if next.Format == Pack {
		return world.BakeStats{PackStats: next.Pack.Stats()}, l.adopt(next.Pack)
	}
	next.World, next.Painter, next.Pack, next.drawn = l.World, l.Painter, l.Pack, l.drawn
	stats, err := next.Bake(ctx)
	if next.Pack != l.Pack {
		l.tiled.release()
		*l = *next
	}
	return stats, err
}

// Close waits for background work and frees the pack and the textures. It does
// not save the world, nor close its store.
func (l *Level) Close() (err error) {
	if l.World != nil {
		err = l.World.Close()
		l.Painter.Release()
		l.tiled.release()
	}
	if l.Pack != nil {
		err = cmp.Or(err, l.Pack.Close())
	}
	return err
}
