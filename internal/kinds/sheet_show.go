package kinds

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"image"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/human"
)

type sheetJSON struct {
	Sheet   string `json:"sheet"`
	Texture string `json:"texture"`
	// Textures lists every page of a sheet that has several.
	Textures []string `json:"textures,omitempty"`
	// Format is a number for cocos, and else a name.
	Format any `json:"format"`
	// Premultiplied is left out when the texture cannot be read, since only its pixels can tell.
	Premultiplied *bool                `json:"premultiplied,omitempty"`
	Frames        []sheetFrameJSON     `json:"frames"`
	Animations    []sheetAnimationJSON `json:"animations,omitempty"`
}

type sheetFrameJSON struct {
	Name    string   `json:"name"`
	Page    int      `json:"page,omitempty"`
	X       int      `json:"x"`
	Y       int      `json:"y"`
	W       int      `json:"w"`
	H       int      `json:"h"`
	Rotated bool     `json:"rotated"`
	TrimX   int      `json:"trimX"`
	TrimY   int      `json:"trimY"`
	SourceW int      `json:"sourceW"`
	SourceH int      `json:"sourceH"`
	Aliases []string `json:"aliases,omitempty"`
	// Anchor has y up, as in a cocos file.
	Anchor    []float64 `json:"anchor,omitempty"`
	Triangles int       `json:"triangles,omitempty"`
	NinePatch []int     `json:"ninePatch,omitempty"`
	Duration  float64   `json:"duration,omitempty"`
	SHA256    string    `json:"sha256,omitempty"`
}

type sheetAnimationJSON struct {
	Name   string   `json:"name"`
	Frames []string `json:"frames"`
}

// prepareToShow reads the pixels, which settle whether a texture is premultiplied.
func (a *sheetAsset) prepareToShow(opts ShowOptions) {
	if err := a.readPixels(); opts.Hash {
		a.problems = append(a.problems, diag.From(err)...)
	} else {
		a.doWithout(err)
	}
}

func (a *sheetAsset) JSON(opts ShowOptions) (any, error) {
	a.prepareToShow(opts)
	s := a.sheet
	out := sheetJSON{Sheet: s.Name, Format: s.Format, Frames: []sheetFrameJSON{}}
	if number, isCocos := s.Format.CocosNumber(); isCocos {
		out.Format = number
	}
	for i, page := range s.Pages {
		if i == 0 {
			out.Texture = a.textureName(page)
		}
		if i == 0 && page.Pixels != nil {
			out.Premultiplied = &page.Premultiplied
		}
		if len(s.Pages) > 1 {
			out.Textures = append(out.Textures, a.textureName(page))
		}
	}
	for _, f := range framesByName(s) {
		entry := sheetFrameJSON{
			Name: f.Name, Page: f.Page, X: f.X, Y: f.Y, W: f.W, H: f.H, Rotated: f.Rotation != atlas.Upright,
			TrimX: f.TrimX, TrimY: f.TrimY, SourceW: f.SourceW, SourceH: f.SourceH, Aliases: f.Aliases, Duration: f.Duration,
		}
		if f.Anchor != nil {
			anchor := cocosAnchor(f)
			entry.Anchor = []float64{anchor.X, anchor.Y}
		}
		if f.Mesh != nil {
			entry.Triangles = len(f.Mesh.Triangles) / 3
		}
		if f.NinePatch != nil {
			c := f.NinePatch.Center
			entry.NinePatch = []int{c.Min.X, c.Min.Y, c.Dx(), c.Dy()}
		}
		if opts.Hash {
			entry.SHA256 = frameHash(s, f)
		}
		out.Frames = append(out.Frames, entry)
	}
	for _, animation := range s.Animations {
		out.Animations = append(out.Animations, sheetAnimationJSON{animation.Name, animation.Cycle()})
	}
	return out, nil
}

func (a *sheetAsset) Show(w io.Writer, opts ShowOptions) error {
	a.prepareToShow(opts)
	s := a.sheet
	fmt.Fprintf(w, "%s sheet, %s\n", s.Format, human.Count(len(s.Frames), "frame"))
	for _, page := range s.Pages {
		fmt.Fprintf(w, "texture %s", human.Name(cmp.Or(a.textureName(page), "unnamed")))
		if page.Size != (image.Point{}) {
			fmt.Fprintf(w, ", %dx%d", page.Size.X, page.Size.Y)
		}
		if page.Premultiplied {
			fmt.Fprint(w, ", premultiplied")
		}
		fmt.Fprintln(w)
	}
	for _, animation := range s.Animations {
		fmt.Fprintf(w, "animation %s, %s\n", human.Name(animation.Name), human.Count(len(animation.Cycle()), "frame"))
	}
	// The name comes last, where Chinese letters and long paths upset no column.
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "\nAT\tSIZE\tSOURCE\tTRIM\tFRAME\n")
	for _, f := range framesByName(s) {
		traits := frameTraits(f)
		if opts.Hash && s.Pages[f.Page].Pixels != nil {
			traits = append(traits, "sha256 "+frameHash(s, f))
		}
		fmt.Fprintf(table, "%s\t%dx%d\t%dx%d\t%d,%d\t%s", framePlace(f), f.W, f.H, f.SourceW, f.SourceH, f.TrimX, f.TrimY, human.Name(f.Name))
		if len(traits) > 0 {
			fmt.Fprintf(table, "  (%s)", strings.Join(traits, "; "))
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}

// textureName returns a page's file as seen from the sheet's folder.
func (a *sheetAsset) textureName(page atlas.Page) string {
	if page.File == "" {
		return page.Image
	}
	relative, err := filepath.Rel(filepath.FromSlash(path.Dir(a.sheet.Name)), filepath.FromSlash(page.File))
	if err != nil {
		return page.File
	}
	return filepath.ToSlash(relative)
}

func framesByName(s *atlas.Sheet) []*atlas.Frame {
	frames := make([]*atlas.Frame, len(s.Frames))
	for i := range frames {
		frames[i] = &s.Frames[i]
	}
	slices.SortFunc(frames, func(a, b *atlas.Frame) int { return strings.Compare(a.Name, b.Name) })
	return frames
}

func framePlace(f *atlas.Frame) string {
	place := fmt.Sprintf("%d,%d", f.X, f.Y)
	if f.Page > 0 {
		place += fmt.Sprintf(" page %d", f.Page+1)
	}
	if f.Rotation != atlas.Upright {
		place += " rotated"
	}
	return place
}

func frameTraits(f *atlas.Frame) []string {
	traits := frameMeaning(f)
	if f.Mesh != nil {
		traits = append(traits, human.Count(len(f.Mesh.Triangles)/3, "triangle"))
	}
	for _, alias := range f.Aliases {
		traits = append(traits, "alias "+human.Name(alias))
	}
	return traits
}

// frameMeaning describes what, besides its pixels, changes how a game shows a frame.
func frameMeaning(f *atlas.Frame) (traits []string) {
	if f.Anchor != nil {
		traits = append(traits, "anchor "+cocosAnchor(f).String())
	}
	if f.NinePatch != nil {
		c := f.NinePatch.Center
		traits = append(traits, fmt.Sprintf("stretches %dx%d at %d,%d", c.Dx(), c.Dy(), c.Min.X, c.Min.Y))
	}
	if f.Duration != 0 {
		traits = append(traits, fmt.Sprintf("%g s", f.Duration))
	}
	return traits
}

func cocosAnchor(f *atlas.Frame) geom.Vec {
	// Reading the text back keeps the seven decimals that the engine does.
	anchor, _ := geom.ParseVec(fmt.Sprintf("{%.7f,%.7f}", f.Anchor.X, 1-f.Anchor.Y))
	return anchor
}

// frameHash hashes the restored sprite with its invisible pixels zeroed, or is
// empty if the page was not read. It goes row by row, since a source can be huge.
func frameHash(s *atlas.Sheet, f *atlas.Frame) string {
	if s.Pages[f.Page].Pixels == nil {
		return ""
	}
	hash := sha256.New()
	row := image.NewNRGBA(image.Rect(0, 0, f.SourceW, 1))
	for y := range f.SourceH {
		clear(row.Pix)
		row.Rect.Min.Y, row.Rect.Max.Y = y, y+1
		s.CutInto(row, f)
		for pix := row.Pix; len(pix) > 0; pix = pix[4:] {
			if pix[3] == 0 {
				clear(pix[:3])
			}
		}
		hash.Write(row.Pix)
	}
	return hex.EncodeToString(hash.Sum(nil))
}
