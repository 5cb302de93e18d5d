package kinds

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"text/tabwriter"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/picture"
	"github.com/copra-kit/copra/internal/suggest"
)

var animationKind = &Kind{Name: "animation", Sniff: sniffAnimation, Load: loadAnimation, Gallery: true}

func sniffAnimation(f *File) bool {
	doc, err := f.Plist()
	return err == nil && anim.SniffPlist(doc)
}

type animationAsset struct {
	source   *File
	file     *anim.File
	problems diag.List
	sheets   map[*atlas.Sheet]*sharedSheet
}

func loadAnimation(f *File) (Asset, error) {
	doc, err := f.Plist()
	if err != nil {
		return nil, err
	}
	file, err := anim.FromPlist(doc, nil)
	if err != nil {
		return nil, err
	}
	return &animationAsset{source: f, file: file, sheets: map[*atlas.Sheet]*sharedSheet{}}, nil
}

func (a *animationAsset) Problems() diag.List { return slices.Concat(a.file.Warnings, a.problems) }

func (a *animationAsset) Summary() Summary {
	return Summary{Format: fmt.Sprintf("cocos%d", a.file.Format), Count: len(a.file.Clips), Unit: "animation"}
}

func (a *animationAsset) openShared(f *File) (*atlas.Sheet, error) {
	shared := f.recent.get(f)
	sheet, err := shared.opened()
	a.sheets[sheet] = shared
	return sheet, err
}

// bind gives the clips their frames. If no sheet has any of them, the clips stay
// as written and there is one diagnostic, not one a frame.
func (a *animationAsset) bind(severity diag.Severity) (frames *atlas.Set, found bool) {
	frames, problems := a.gatherSheets(a.openShared)
	written := a.file.Clips
	missing := a.file.Bind(frames)
	found = len(missing) == 0 || slices.ContainsFunc(a.file.Clips, func(c *anim.Clip) bool { return len(c.Keys()) > 0 })
	if !found {
		a.file.Clips, missing = written, missing[:1]
		missing[0].Message += ", or any other of this file"
		missing[0].Notes = append(missing[0].Notes, diag.Notef(diag.Pos{}, "missing-frame", "name the sheets with --sheet, or the game's folder with --root"))
	}
	for _, d := range slices.Concat(problems, missing) {
		d.Severity = severity
		a.problems = append(a.problems, d)
	}
	return frames, found
}

func (a *animationAsset) Render(opts RenderOptions) ([]picture.Picture, error) {
	frames, found := a.bind(diag.Error)
	if !found {
		return nil, nil
	}
	if opts.Name != "" && a.file.Clip(opts.Name) == nil {
		return nil, a.missingClip(opts.Name)
	}
	frames, err := a.withPixels(frames, a.chosen(opts.Name))
	if err != nil {
		return nil, err
	}
	_ = a.file.Bind(frames) // what is missing is known already
	return renderClips(a.chosen(opts.Name), frames, opts)
}

func (a *animationAsset) chosen(name string) []*anim.Clip {
	if name != "" {
		return []*anim.Clip{a.file.Clip(name)}
	}
	return a.file.Clips
}

// withPixels returns a set like frames, in which the sheets that the clips use can be drawn.
func (a *animationAsset) withPixels(frames *atlas.Set, clips []*anim.Clip) (_ *atlas.Set, err error) {
	used := map[*atlas.Sheet]bool{}
	for _, clip := range clips {
		for _, key := range clip.Keys() {
			used[frames.SheetOf(key.Name)] = true
		}
	}
	drawable := new(atlas.Set)
	for _, sheet := range frames.Sheets() {
		if used[sheet] {
			if sheet, err = a.sheets[sheet].drawable(); err != nil {
				return nil, err
			}
		}
		drawable.Add(sheet)
	}
	return drawable, nil
}

func (a *animationAsset) missingClip(name string) error {
	var names []string
	for _, clip := range a.file.Clips {
		names = append(names, clip.Name)
	}
	err := diag.Errorf(a.source.Pos(), "missing-animation", "the file has no animation %q", name)
	err.Notes = suggest.Notes(name, slices.Values(names))
	return err
}

type animationJSON struct {
	File       string     `json:"file"`
	Format     int        `json:"format"`
	Sheets     []string   `json:"sheets"`
	Animations []clipJSON `json:"animations"`
}

type clipJSON struct {
	Name        string        `json:"name"`
	LoopSeconds float64       `json:"loopSeconds"`
	Loops       int           `json:"loops"`
	Restore     bool          `json:"restore"`
	Frames      []clipKeyJSON `json:"frames"`
}

type clipKeyJSON struct {
	Name         string          `json:"name"`
	Start        float64         `json:"start"`
	Notification json.RawMessage `json:"notification,omitempty"`
}

func (a *animationAsset) describe() animationJSON {
	frames, _ := a.bind(diag.Warning)
	microseconds := func(t float64) float64 { return min(math.Round(t*1e6)/1e6, math.MaxFloat64) }
	out := animationJSON{File: a.file.Name, Format: a.file.Format, Sheets: []string{}, Animations: []clipJSON{}}
	for _, sheet := range frames.Sheets() {
		out.Sheets = append(out.Sheets, sheet.Name)
	}
	for _, clip := range a.file.Clips {
		entry := clipJSON{clip.Name, microseconds(clip.LoopDuration()), clip.Loops, clip.Restore, []clipKeyJSON{}}
		for i, key := range clip.Keys() {
			entry.Frames = append(entry.Frames, clipKeyJSON{key.Name, microseconds(clip.Start(i)), notificationJSON(key.Notification)})
		}
		out.Animations = append(out.Animations, entry)
	}
	return out
}

func notificationJSON(notification map[string]any) json.RawMessage {
	if notification == nil {
		return nil
	}
	text, err := json.Marshal(notification)
	if err != nil { // JSON has no NaN
		text, _ = json.Marshal(fmt.Sprint(notification))
	}
	return text
}

func (a *animationAsset) JSON(ShowOptions) (any, error) { return a.describe(), nil }

func (a *animationAsset) Show(w io.Writer, _ ShowOptions) error {
	file := a.describe()
	fmt.Fprintf(w, "cocos format %d, %s\n", file.Format, human.Count(len(file.Animations), "animation"))
	for _, sheet := range file.Sheets {
		fmt.Fprintf(w, "sheet %s\n", human.Name(sheet))
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, clip := range file.Animations {
		loops := human.Count(clip.Loops, "loop")
		if clip.Loops == anim.Forever {
			loops = "for ever"
		}
		if clip.Restore {
			loops += ", then restores"
		}
		fmt.Fprintf(table, "\n%s: %s, %g s, %s\n", human.Name(clip.Name), human.Count(len(clip.Frames), "frame"), clip.LoopSeconds, loops)
		for _, key := range clip.Frames {
			fmt.Fprintf(table, "  %.3f\t%s", key.Start, human.Name(key.Name))
			if key.Notification != nil {
				fmt.Fprintf(table, "  notifies %s", key.Notification)
			}
			fmt.Fprintln(table)
		}
	}
	return table.Flush()
}
