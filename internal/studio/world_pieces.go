package studio

import (
	"image"
	"slices"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/texture"
)

// piece names a land or a plant by its place in its file.
type piece struct {
	Land  bool `json:"land"`
	Index int  `json:"index"`
}

// shownPiece has the file's own numbers, y up, but for Box.
type shownPiece struct {
	piece
	Type int32 `json:"type"`
	X    int32 `json:"x"`
	Y    int32 `json:"y"`
	// Image is a land's picture as the folder names it, and Box the pixels that it covers, y down.
	Image string `json:"image,omitempty"`
	Box   box    `json:"box,omitzero"`
}

func (w *openWorld) has(p piece) bool {
	if w.Lands == nil || p.Index < 0 {
		return false
	}
	return p.Land && p.Index < len(w.Lands.Items()) || !p.Land && p.Index < len(w.Plants.Items())
}

func (w *openWorld) showLand(i int) shownPiece {
	land := w.Lands.Items()[i]
	return shownPiece{
		piece: piece{true, i}, Type: int32(land.Type), X: land.X, Y: land.Y,
		Image: respath.Beside(w.Lands.Name, land.Sprite), Box: boxOf(w.rects[i]),
	}
}

// showPieces passes over those that an undo has taken away.
func (w *openWorld) showPieces(pieces []piece) []shownPiece {
	shown := []shownPiece{}
	for _, p := range pieces {
		if w.has(p) && p.Land {
			shown = append(shown, w.showLand(p.Index))
		} else if w.has(p) {
			plant := w.Plants.Items()[p.Index]
			shown = append(shown, shownPiece{piece: p, Type: int32(plant.Type), X: plant.X, Y: plant.Y})
		}
	}
	return shown
}

// The answer is the top land that shows at a point, or null.
func onWorldPick(c *call, w *openWorld, at point) (any, error) {
	art := w.World.Info().Art
	for i, rect := range slices.Backward(w.rects) {
		if rect.Empty() {
			continue
		}
		part := art[len(art)-1].Part
		if art = art[:len(art)-1]; !rect.Contains(geom.Vec(at)) {
			continue
		}
		img, err := texture.Load(c.env.FS, w.showLand(i).Image, &texture.Options{Key: c.env.Key})
		if err != nil {
			return nil, err
		}
		texel := image.Pt(int(part.X+(at.X-rect.X)/rect.W*part.W), int(part.Y+(at.Y-rect.Y)/rect.H*part.H))
		if _, _, _, alpha := img.Pixels.At(texel.X, texel.Y).RGBA(); alpha > 0x1000 {
			return piece{true, i}, nil
		}
	}
	return nil, nil
}

// The answer is where a piece is written in its file as that now stands.
func onWorldLocate(c *call, w *openWorld, p piece) (any, error) {
	w.outdated() // places are known only of what was read
	if err := w.refresh(c); err != nil {
		return nil, err
	}
	if err := w.check([]piece{p}); err != nil {
		return nil, err
	}
	if p.Land {
		return w.Lands.Pos(p.Index, ""), nil
	}
	return w.Plants.Pos(p.Index, ""), nil
}
