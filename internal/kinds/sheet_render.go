package kinds

import (
	"cmp"
	"fmt"
	"image"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/contact"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/picture"
	"github.com/copra-kit/copra/internal/suggest"
)

// maxContactSheets bounds the pictures of one sheet, all of which are in memory at once.
const maxContactSheets = 6

// Render draws the contact sheet, followed by the sheet's own animations; or the
// one frame, animation or run of numbered frames that the options name.
func (a *sheetAsset) Render(opts RenderOptions) ([]picture.Picture, error) {
	if err := a.readPixels(); err != nil {
		return nil, err
	}
	var frames atlas.Set
	frames.Add(a.sheet)
	patterns := []string{opts.Frames}
	switch {
	case opts.Frames != "":
	case opts.Name != "" && frames.Frame(opts.Name) == nil && slices.Contains(contactSheetNames(a.sheet), opts.Name):
		return a.contactSheets(opts), nil
	case opts.Name != "":
		return a.renderNamed(&frames, opts)
	case opts.Motion == Still || opts.Motion == Natural && len(a.sheet.Animations) == 0:
		return a.contactSheets(opts), nil
	case len(a.sheet.Animations) > 0:
		a.sheet.MakeTextures()
		pictures, err := renderClips(anim.FromSheet(a.sheet), &frames, opts)
		if opts.Motion == Natural {
			pictures = append(a.contactSheets(opts), pictures...)
		}
		return pictures, err
	default:
		if patterns = anim.Patterns(a.sheet); len(patterns) == 0 {
			return a.contactSheets(opts), nil
		}
		if len(patterns) > 1 {
			a.problems = append(a.problems, diag.Notef(a.file.Pos(), "",
				"played %q, the first of %d runs of numbered frames; choose another with --frames", patterns[0], len(patterns)))
		}
	}
	a.sheet.MakeTextures()
	clip, err := anim.Numbered(&frames, patterns[0], 1/cmp.Or(opts.FPS, 10))
	if err != nil {
		return nil, err
	}
	return renderClips([]*anim.Clip{clip}, &frames, opts)
}

func (a *sheetAsset) renderNamed(frames *atlas.Set, opts RenderOptions) ([]picture.Picture, error) {
	a.sheet.MakeTextures()
	names := slices.Collect(frames.Names())
	for _, clip := range anim.FromSheet(a.sheet) {
		if clip.Name == opts.Name {
			return renderClips([]*anim.Clip{clip}, frames, opts)
		}
		names = append(names, clip.Name)
	}
	f := frames.Frame(opts.Name)
	if f == nil {
		err := diag.Errorf(a.file.Pos(), "missing-frame", "the sheet has no frame or animation %q", opts.Name)
		err.Notes = suggest.Notes(opts.Name, slices.Values(names))
		return nil, err
	}
	caption := fmt.Sprintf("%d×%d", f.SourceW, f.SourceH)
	if opts.Scale == 0 && opts.Size == (image.Point{}) && opts.Background == nil && f.SourceW*f.SourceH > 0 {
		return []picture.Picture{picture.Still(a.sheet.Cut(f), caption)}, nil
	}
	stage, err := newClipStage([]anim.Key{{Frame: f}}, opts)
	if err != nil {
		return nil, err
	}
	return []picture.Picture{picture.Still(stage.draw(f), caption)}, nil
}

func (a *sheetAsset) contactSheets(opts RenderOptions) (pictures []picture.Picture) {
	s := a.sheet
	frames := framesInReadingOrder(s)
	if most := maxContactSheets * contact.MaxCards; len(frames) > most {
		a.problems = append(a.problems, diag.Warningf(a.file.Pos(), "too-many-frames", "drew the first %d frames of %d", most, len(frames)))
		frames = frames[:most]
	}
	caption := human.Count(len(s.Frames), "frame")
	for _, page := range s.Pages[:min(len(s.Pages), 3)] {
		caption += fmt.Sprintf(", %d×%d", page.Size.X, page.Size.Y)
	}
	for i, name := range contactSheetNames(s) {
		if opts.Name != "" && opts.Name != name {
			continue
		}
		var cards []contact.Card
		start := i * contact.MaxCards
		for _, f := range frames[start:min(start+contact.MaxCards, len(frames))] {
			cards = append(cards, contact.Card{Sheet: s, Frame: f, Label: f.Name, Note: frameNote(f)})
		}
		img := contact.Draw(cards, contact.Options{
			Title: path.Base(s.Name), Subtitle: caption + ", " + string(s.Format),
			Background: opts.Background, Scale: opts.Scale, Width: opts.Size.X,
		})
		still := picture.Still(img, caption)
		still.Name = name
		pictures = append(pictures, still)
	}
	return pictures
}

// contactSheetNames returns names such as "1001-2000", or the empty one if all frames fit one picture.
func contactSheetNames(s *atlas.Sheet) (names []string) {
	if len(s.Frames) <= contact.MaxCards {
		return []string{""}
	}
	for start := 0; start < len(s.Frames) && len(names) < maxContactSheets; start += contact.MaxCards {
		names = append(names, fmt.Sprintf("%d-%d", start+1, min(start+contact.MaxCards, len(s.Frames))))
	}
	return names
}

func frameNote(f *atlas.Frame) string {
	note := fmt.Sprintf("%d×%d", f.SourceW, f.SourceH)
	switch {
	case f.NinePatch != nil:
		note += " · 9-patch"
	case f.Mesh != nil:
		note += " · mesh"
	case len(f.Aliases) > 0:
		note += fmt.Sprintf(" · %d names", len(f.Aliases)+1)
	}
	return note
}

var digitRun = regexp.MustCompile(`\d+`)

// framesInReadingOrder sorts by name with numbers by value: run_2 before run_10.
func framesInReadingOrder(s *atlas.Sheet) []*atlas.Frame {
	frames := framesByName(s)
	keys := make(map[*atlas.Frame]string, len(frames))
	for _, f := range frames {
		keys[f] = digitRun.ReplaceAllStringFunc(strings.ToLower(f.Name), func(digits string) string { return fmt.Sprintf("%012s", digits) })
	}
	slices.SortStableFunc(frames, func(a, b *atlas.Frame) int { return strings.Compare(keys[a], keys[b]) })
	return frames
}
