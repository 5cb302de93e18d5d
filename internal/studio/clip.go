package studio

import (
	"encoding/json"
	"slices"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

// numberedDelay is the seconds that each numbered frame starts with, since a sheet has no times.
const numberedDelay = 0.1

// clipSheets are the sheets that a document's clips take their frames from.
type clipSheets struct {
	frames   *atlas.Set
	sheets   []*openSheet
	problems diag.List
}

func loadAnimation(c *call) (*anim.File, error) {
	doc, err := loadPlist(c)
	if err != nil {
		return nil, err
	}
	return anim.FromPlist(doc, nil)
}

func isSheet(c *call) bool {
	is, _ := load(c, "is a sheet", func() (bool, error) { return c.env.File(c.name).IsSheet(), nil })
	return is
}

func loadClipSheets(c *call) (*clipSheets, error) {
	return load(c, "clip sheets", func() (*clipSheets, error) {
		out := &clipSheets{frames: new(atlas.Set)}
		if isSheet(c) {
			return out, out.add(loadSheet(c))
		}
		file, err := loadAnimation(c)
		if err != nil {
			return nil, err
		}
		// The search reads the whole folder, of which the document depends only on what is found.
		found, problems := c.server.newEnv(overlay{work: c.work}).File(c.name).SheetsFor(file)
		out.problems = problems
		for _, sheet := range found.Sheets() {
			out.problems = append(out.problems, diag.From(out.add(readSheet(c.env, sheet.Name)))...)
		}
		return out, nil
	})
}

func (s *clipSheets) add(sheet *openSheet, err error) error {
	if err == nil {
		s.frames.Add(sheet.Sheet)
		s.sheets, s.problems = append(s.sheets, sheet), append(s.problems, sheet.unread...)
	}
	return err
}

// timeline is a clip as the page plays it. A key lasts its units times Unit seconds.
type timeline struct {
	Name    string        `json:"name"`
	Unit    float64       `json:"unit"`
	Loops   int           `json:"loops"`
	Restore bool          `json:"restore"`
	Keys    []timelineKey `json:"keys"`
	// Bounds holds every frame, as x, y, width and height about the anchor.
	Bounds [4]float64 `json:"bounds"`
	Line   int        `json:"line"`
}

type timelineKey struct {
	Frame string  `json:"frame"`
	Units float64 `json:"units"`
	// Missing says that no sheet has the frame, so that the engine drops the key with its time.
	Missing      bool   `json:"missing,omitempty"`
	Notification string `json:"notification,omitempty"`
}

// timelineOf asks units how long each key lasts.
func timelineOf(clip *anim.Clip, frames *atlas.Set, unit float64, units func(key int) float64) timeline {
	out := timeline{Name: clip.Name, Unit: playable(unit), Loops: clip.Loops, Restore: clip.Restore, Keys: []timelineKey{}}
	var bounds geom.Rect
	for i, key := range clip.Keys() {
		frame := frames.Frame(key.Name)
		row := timelineKey{Frame: key.Name, Units: playable(units(i)), Missing: frame == nil}
		if text, err := json.Marshal(key.Notification); err == nil && key.Notification != nil {
			row.Notification = string(text)
		}
		if frame != nil {
			bounds = bounds.Union(atlas.NewSprite(frame).Bounds())
		}
		out.Keys = append(out.Keys, row)
	}
	out.Bounds = [4]float64{bounds.X, bounds.Y, bounds.W, bounds.H}
	return out
}

// playable counts a time as the player does, and keeps it fit for JSON.
func playable(seconds float64) float64 {
	if seconds >= 0 && seconds < 1e300 {
		return seconds
	}
	return 0
}

// sheetTimelines returns a sheet's own animations, then its runs of numbered frames.
func sheetTimelines(s *clipSheets) []timeline {
	sheet := s.sheets[0].Sheet
	clips, all := anim.FromSheet(sheet), []timeline{}
	for _, pattern := range anim.Patterns(sheet) {
		if clip, err := anim.Numbered(s.frames, pattern, numberedDelay); err == nil {
			clips = append(clips, clip)
		}
	}
	for _, clip := range clips {
		all = append(all, timelineOf(clip, s.frames, numberedDelay, func(key int) float64 { return clip.Keys()[key].Duration / numberedDelay }))
	}
	return all
}

// Format is 1 or 2 for an animation file, and 0 for a sheet, which cannot keep delays.
func onClipOpen(c *call, _ none) (any, error) {
	s, err := loadClipSheets(c)
	if err != nil {
		return nil, err
	}
	names := []string{}
	for _, sheet := range s.sheets {
		names = append(names, sheet.Name)
	}
	if isSheet(c) {
		return map[string]any{"format": 0, "clips": sheetTimelines(s), "sheets": names, "problems": problemsOf(s.problems)}, nil
	}
	file, err := loadAnimation(c)
	if err != nil {
		return nil, err
	}
	doc, _ := loadPlist(c) // the file was read from it
	clips := []timeline{}
	for _, clip := range file.Clips {
		units := func(key int) float64 {
			if path, ok := file.DelayPath(clip.Name, key); ok {
				return doc.Root().At(path).Float()
			}
			return 1
		}
		row := timelineOf(clip, s.frames, clip.Unit, units)
		row.Line = doc.Root().Get("animations").Get(clip.Name).KeyPos().Line
		clips = append(clips, row)
	}
	problems := slices.Concat(s.problems, file.Warnings, file.Bind(s.frames))
	return map[string]any{"format": file.Format, "clips": clips, "sheets": names, "problems": problemsOf(problems)}, nil
}

// The answer has two draw lists for each of Frames, plain and faint, with its anchor
// at the origin. The page then plays them without waiting for the server.
func onClipDraw(c *call, args struct {
	drawArgs
	Frames []string
},
) (any, error) {
	s, err := loadClipSheets(c)
	if err != nil {
		return nil, err
	}
	var list render.List
	answer := c.frames(&args.drawArgs)
	for _, name := range args.Frames {
		sprite := atlas.NewSprite(s.frames.Frame(name))
		sprite.Style = inspectionStyle(args.camera())
		for _, opacity := range []float64{1, 0.25} {
			list.Reset()
			sprite.Tint = render.RGBA(1, 1, 1, opacity)
			sprite.Draw(&list, args.camera())
			answer.add(&list, name)
		}
	}
	return answer, nil
}

func onClipCut(c *call, args cutArgs) (any, error) {
	s, err := loadClipSheets(c)
	if err != nil {
		return nil, err
	}
	for _, sheet := range s.sheets {
		if sheet.Sheet == s.frames.SheetOf(args.Frame) {
			return sheet.cut(args)
		}
	}
	return nil, diag.Errorf(diag.Pos{File: c.name}, "missing-frame", "no sheet has a frame %q", args.Frame)
}
