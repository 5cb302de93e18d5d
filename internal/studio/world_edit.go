package studio

import (
	"cmp"
	"math"
	"path"
	"path/filepath"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/texture"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/worldfile"
)

// pieceChange gives a piece new values, in its file's own numbers. What is absent stays.
type pieceChange struct {
	piece
	Type, X, Y, Width, Height *int32
	// DX and DY are added to the position.
	DX, DY int32
	// Image is named from the folder.
	Image string
}

func (p pieceChange) check() error {
	if p.Land && p.Type != nil && (*p.Type < 0 || *p.Type > math.MaxUint16) {
		return diag.Errorf(diag.Pos{}, "out-of-range", "a land's type is from 0 to %d", math.MaxUint16)
	}
	if p.Image != "" {
		return checkName(p.Image)
	}
	return nil
}

func onWorldSet(c *call, w *openWorld, args struct{ Changes []pieceChange }) (any, error) {
	pieces := make([]piece, len(args.Changes))
	for i, change := range args.Changes {
		pieces[i] = change.piece
		if err := change.check(); err != nil {
			return nil, err
		}
	}
	return w.edit(c, pieces, func() []piece {
		for _, change := range args.Changes {
			w.apply(change)
		}
		return pieces
	})
}

func (w *openWorld) apply(change pieceChange) {
	or := func(given *int32, old int32) int32 { return *cmp.Or(given, &old) }
	if !change.Land {
		old := w.Plants.Items()[change.Index]
		w.Plants.Set(change.Index, worldfile.Plant{
			Type: world.Kind(or(change.Type, int32(old.Type))), X: shift(or(change.X, old.X), change.DX), Y: shift(or(change.Y, old.Y), change.DY),
		})
		return
	}
	land := w.Lands.Items()[change.Index]
	land.Type = world.Land(or(change.Type, int32(land.Type)))
	land.X, land.Y = shift(or(change.X, land.X), change.DX), shift(or(change.Y, land.Y), change.DY)
	land.Width, land.HasWidth = or(change.Width, land.Width), land.HasWidth || change.Width != nil
	land.Height, land.HasHeight = or(change.Height, land.Height), land.HasHeight || change.Height != nil
	if change.Image != "" {
		land.Sprite = w.spriteName(change.Image)
	}
	w.Lands.Set(change.Index, land)
}

func shift(at, by int32) int32 {
	return int32(min(max(int64(at)+int64(by), math.MinInt32), math.MaxInt32))
}

// spriteName returns how land.xml names an image of the folder.
func (w *openWorld) spriteName(image string) string {
	name, err := filepath.Rel(path.Dir(w.Lands.Name), image)
	if err != nil {
		return image // the bake says that there is no such file
	}
	return filepath.ToSlash(name)
}

func onWorldAddPlant(c *call, w *openWorld, plant worldfile.Plant) (any, error) {
	return w.edit(c, nil, func() []piece {
		w.Plants.Add(plant)
		return []piece{{false, len(w.Plants.Items()) - 1}}
	})
}

// X and Y are the new land's middle, and Snap what its corner is a multiple of.
func onWorldAddLand(c *call, w *openWorld, args struct {
	Image      string
	Type       world.Land
	X, Y, Snap int32
},
) (any, error) {
	info, err := texture.LoadInfo(c.env.FS, args.Image, &texture.Options{Key: c.env.Key})
	if err != nil {
		return nil, err
	}
	return w.edit(c, nil, func() []piece {
		land := w.landLike(args.Image, info)
		snap := func(middle int32, side int32) int32 {
			step := float64(max(args.Snap, 1))
			return int32(math.Round(float64(shift(middle, -side/2))/step) * step)
		}
		land.Type, land.X, land.Y = args.Type, snap(args.X, land.Width), snap(args.Y, land.Height)
		w.Lands.Add(land)
		return []piece{{true, len(w.Lands.Items()) - 1}}
	})
}

// landLike returns a land of an image, as large as the last that shows it. Its size is
// always written out, since a game's own loader may insist on that.
func (w *openWorld) landLike(image string, info texture.Info) worldfile.Land {
	land := worldfile.Land{Sprite: w.spriteName(image), Width: int32(info.Width), Height: int32(info.Height), HasWidth: true, HasHeight: true}
	for _, other := range w.Lands.Items() {
		if respath.Beside(w.Lands.Name, other.Sprite) == image && other.Width > 0 && other.Height > 0 {
			land.Sprite, land.Width, land.Height = other.Sprite, other.Width, other.Height
		}
	}
	return land
}

// The copies lie on top, DX and DY away.
func onWorldCopy(c *call, w *openWorld, args struct {
	Pieces []piece
	DX, DY int32
},
) (any, error) {
	return w.edit(c, args.Pieces, func() (copies []piece) {
		for _, p := range inFileOrder(args.Pieces) {
			if p.Land {
				w.Lands.Add(w.Lands.Items()[p.Index])
				p.Index = len(w.Lands.Items()) - 1
			} else {
				w.Plants.Add(w.Plants.Items()[p.Index])
				p.Index = len(w.Plants.Items()) - 1
			}
			w.apply(pieceChange{piece: p, DX: args.DX, DY: args.DY})
			copies = append(copies, p)
		}
		return copies
	})
}

func onWorldRemove(c *call, w *openWorld, args struct{ Pieces []piece }) (any, error) {
	_, err := w.edit(c, args.Pieces, func() []piece {
		for _, p := range slices.Backward(inFileOrder(args.Pieces)) {
			if p.Land {
				w.Lands.Remove(p.Index)
			} else {
				w.Plants.Remove(p.Index)
			}
		}
		return args.Pieces
	})
	return []piece{}, err
}

// The land at From comes to be at To. Of two lands, the later lies on top.
func onWorldRestack(c *call, w *openWorld, args struct{ From, To int }) (any, error) {
	return w.edit(c, []piece{{true, args.From}, {true, args.To}}, func() []piece {
		w.Lands.Move(args.From, args.To)
		return []piece{{true, args.To}}
	})
}

func inFileOrder(pieces []piece) []piece {
	var lands, plants []piece
	for _, p := range slices.SortedFunc(slices.Values(pieces), func(a, b piece) int { return a.Index - b.Index }) {
		if p.Land {
			lands = append(lands, p)
		} else {
			plants = append(plants, p)
		}
	}
	return slices.Compact(append(lands, plants...))
}

func (w *openWorld) check(pieces []piece) error {
	if w.Lands == nil {
		return diag.Errorf(diag.Pos{File: w.Name}, "read-only", "only land.xml and plant.xml can be edited here")
	}
	if slices.ContainsFunc(pieces, func(p piece) bool { return !w.has(p) }) {
		return diag.Errorf(diag.Pos{File: w.Name}, "missing-piece", "that land or plant is no longer there")
	}
	return nil
}

// edit runs change if the needed pieces exist, bakes, and splices the files of the pieces that change returns.
func (w *openWorld) edit(c *call, needed []piece, change func() []piece) (changed []piece, err error) {
	if err := w.check(needed); err != nil {
		return nil, err
	}
	w.stale = true // a failure leaves it to be read again
	changed = change()
	if w.bake, err = w.Bake(c.ctx); err != nil {
		return nil, err
	}
	for _, land := range []bool{true, false} {
		if !slices.ContainsFunc(changed, func(p piece) bool { return p.Land == land }) {
			continue
		}
		name, splice := w.Plants.Name, w.Plants.Bytes
		if land {
			name, splice = w.Lands.Name, w.Lands.Bytes
		}
		data, err := splice()
		if err != nil {
			return nil, err
		}
		c.put(name, data)
	}
	w.baked()
	c.keep(worldKey, w)
	return changed, nil
}
