package kinds

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/contact"
	"github.com/copra-kit/copra/internal/parallel"
)

// Diff compares by name what the game would draw, so the two may be of different formats.
func (a *sheetAsset) Diff(newer Asset, opts DiffOptions) (*Difference, error) {
	b, ok := newer.(*sheetAsset)
	if !ok {
		return nil, errors.New("a sheet can only be compared with a sheet")
	}
	var d sheetDiff
	var err error
	if d.withPixels, err = readBothPixels(a, b); err != nil {
		return nil, err
	}
	d.older.Add(a.sheet)
	d.newer.Add(b.sheet)
	names := slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(d.older.Names()), d.newer.Names()))))
	changes := make([]Change, len(names))
	parallel.Each(len(names), func(i int) { changes[i] = d.compare(names[i]) })
	changes = slices.DeleteFunc(changes, func(c Change) bool { return c.Op == "" })
	order := []string{"changed", "added", "removed", "moved"}
	slices.SortStableFunc(changes, func(x, y Change) int { return slices.Index(order, x.Op) - slices.Index(order, y.Op) })
	difference := &Difference{Changes: changes}
	if opts.Picture && d.withPixels && len(changes) > 0 {
		difference.Picture = d.draw(changes, path.Base(b.sheet.Name))
	}
	difference.Changes = append(difference.Changes, clipChanges(anim.FromSheet(a.sheet), anim.FromSheet(b.sheet))...)
	return difference, nil
}

// readBothPixels reports whether there are pixels to compare. Git hands over an
// old data file without its texture, and then the layout alone is compared.
func readBothPixels(assets ...*sheetAsset) (bool, error) {
	for _, a := range assets {
		err := a.readPixels()
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errors.ErrUnsupported) {
			a.problems = append(a.problems, diag.Warningf(a.file.Pos(), "layout-only", "pixels are not compared: %s", diag.From(err)[0].Message))
			return false, nil
		}
		if err != nil {
			return false, err
		}
	}
	return true, nil
}

type sheetDiff struct {
	older, newer atlas.Set
	withPixels   bool
}

// compare returns the change to one name, which has no Op if there is none.
func (d *sheetDiff) compare(name string) Change {
	x, y := d.older.Frame(name), d.newer.Frame(name)
	switch {
	case x == nil:
		return Change{Op: "added", Name: name, New: sourceSize(y)}
	case y == nil:
		return Change{Op: "removed", Name: name, Old: sourceSize(x)}
	}
	if before, after := d.describe(x), d.describe(y); !slices.Equal(before, after) {
		return Change{Op: "changed", Name: name, Old: factsNotIn(before, after), New: factsNotIn(after, before)}
	}
	if d.withPixels && frameHash(d.older.SheetOf(name), x) != frameHash(d.newer.SheetOf(name), y) {
		return Change{Op: "changed", Name: name, New: "pixels"}
	}
	if x.Footprint() != y.Footprint() || x.Rotation != y.Rotation || x.Page != y.Page {
		return Change{Op: "moved", Name: name, Old: framePlace(x), New: framePlace(y)}
	}
	return Change{}
}

func (d *sheetDiff) describe(f *atlas.Frame) []string {
	parts := append([]string{sourceSize(f)}, frameMeaning(f)...)
	if f.Shift != (geom.Vec{}) {
		parts = append(parts, "drawn off by "+f.Shift.String())
	}
	if !d.withPixels && f.Trimmed() {
		parts = append(parts, fmt.Sprintf("trimmed to %dx%d at %d,%d", f.W, f.H, f.TrimX, f.TrimY))
	}
	return parts
}

func factsNotIn(facts, others []string) string {
	own := slices.DeleteFunc(slices.Clone(facts), func(fact string) bool { return slices.Contains(others, fact) })
	return cmp.Or(strings.Join(own, ", "), "none")
}

func sourceSize(f *atlas.Frame) string { return fmt.Sprintf("%dx%d", f.SourceW, f.SourceH) }

var changeColors = map[string]color.Color{
	"added":   color.RGBA{0x5f, 0xd0, 0x8a, 0xff},
	"removed": color.RGBA{0xf2, 0x72, 0x72, 0xff},
	"changed": color.RGBA{0xf2, 0xc1, 0x4e, 0xff},
	"moved":   color.RGBA{0x7a, 0xb4, 0xf5, 0xff},
}

// draw shows each changed frame before and after, then those added and removed.
// Frames that only moved look the same, so they are shown only if there is nothing else.
func (d *sheetDiff) draw(changes []Change, title string) image.Image {
	var cards []contact.Card
	count := map[string]int{}
	for _, c := range changes {
		count[c.Op]++
		add := func(side *atlas.Set, note string) {
			f := side.Frame(c.Name)
			cards = append(cards, contact.Card{Sheet: side.SheetOf(c.Name), Frame: f, Label: c.Name, Note: note + " · " + frameNote(f), Accent: changeColors[c.Op]})
		}
		switch {
		case c.Op == "changed":
			add(&d.older, "before")
			add(&d.newer, "after")
		case c.Op == "removed":
			add(&d.older, c.Op)
		case c.Op == "added" || changes[0].Op == "moved":
			add(&d.newer, c.Op)
		}
	}
	var totals []string
	for _, op := range slices.Sorted(maps.Keys(count)) {
		totals = append(totals, fmt.Sprintf("%d %s", count[op], op))
	}
	return contact.Draw(cards[:min(len(cards), contact.MaxCards)], contact.Options{Title: title, Subtitle: strings.Join(totals, ", "), ColumnStep: 2})
}
