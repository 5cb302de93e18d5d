package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/picture"
)

// otherPictureTypes are extensions that nobody means as a folder's.
var otherPictureTypes = []string{".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".tif", ".tiff", ".apng", ".svg", ".pdf", ".mp4", ".webm", ".html"}

func (a *app) renderCommand() *cobra.Command {
	var out string
	var asJSON bool
	var opts kinds.RenderOptions
	cmd := &cobra.Command{
		Use:     "render PATH -o OUT",
		GroupID: groupAny,
		Short:   "Draw a file, or a whole folder, without a display",
		Long: `Draw a sheet's frames, an animation, a font, an effect, a map, a world or an object.
OUT is a .png or .gif file. Any other OUT is a folder, which gets every picture
and an index.html that shows them.`,
		Example: `  copra render Resources -o preview
  copra render hero.plist --frames run_%02d.png -o run.gif
  copra render title.fnt --text "Game over" -o text.png`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if !slices.Contains([]string{"", "left", "center", "right"}, opts.Align) {
				return usagef("--align is left, center or right, not %q", opts.Align)
			}
			if float64(opts.Size.X)*float64(opts.Size.Y) > picture.MaxPixels {
				return usagef("--size is more than the limit of %d pixels", picture.MaxPixels)
			}
			switch ext := strings.ToLower(filepath.Ext(out)); {
			case ext == ".gif":
				opts.Motion = kinds.Moving
			case ext == ".png" || out == standardStream:
				opts.Motion = kinds.Still
			case slices.Contains(otherPictureTypes, ext):
				return usagef("pictures are written as .png or .gif, not %s", ext)
			default:
				inputs, err := a.inputs(args)
				if err != nil {
					return err
				}
				return a.renderGallery(args[0], inputs, out, opts, asJSON)
			}
			f, err := a.open(args[0])
			if err != nil {
				return err
			}
			if isFolder(f.Name) {
				return usagef("%s is a folder, so -o must name a folder too", args[0])
			}
			if a.renderOne(f, out, opts) && asJSON {
				return a.printJSON(wrote(out))
			}
			return nil
		},
	}
	addOutputFlag(cmd, &out, "the .png or .gif `OUT` to write, a folder, or - for a PNG on standard output")
	addRenderFlags(cmd, &opts)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the files that were written as JSON")
	a.addShared(cmd, anyKindFlags)
	return cmd
}

func addRenderFlags(cmd *cobra.Command, opts *kinds.RenderOptions) {
	f := cmd.Flags()
	f.StringVar(&opts.Name, "name", "", "draw only the animation or frame with this `NAME`")
	f.StringVar(&opts.Name, "object", "", "the config section `NAME` to draw as an object")
	f.Var(parsed(&opts.Background, parseColor), "background", "the `COLOR` behind the picture: a name, hex digits or transparent")
	f.Var(parsed(&opts.Scale, parsePositive), "scale", "enlarge the picture `N` times")
	f.Var(parsed(&opts.Size, parseSize), "size", "the picture's size, as `WxH`")
	f.Uint64Var(&opts.Seed, "seed", 1, "the seed `N` of an effect or object")
	f.Var(parsed(&opts.Time, parsePositive), "time", "the moment of a still or the length of a GIF, in `SECONDS`")
	f.Var(parsed(&opts.FPS, parsePositive), "fps", "a GIF shows `N` frames a second")
	f.BoolVar(&opts.Mirror, "mirror", false, "draw an effect that was made for a y-down engine, such as Starling")
	f.StringVar(&opts.Frames, "frames", "", "play a sheet's numbered frames, named by a `PATTERN` such as run_%02d.png")
	f.StringVar(&opts.Text, "text", "", "the `TEXT` that a font writes; \\n starts a line")
	f.Var(parsed(&opts.Width, parsePositive), "width", "wrap the text at this many `PIXELS`")
	f.StringVar(&opts.Align, "align", "", "align the text `left|center|right`")
	f.Var(parsed(&opts.Window, parseWindow), "window", "the cells `X0,Y0,W,H` of a map or world to draw")
	f.BoolVar(&opts.Grid, "grid", false, "draw a world's collision grid over it")
}

func render(f *kinds.File, opts kinds.RenderOptions) (pictures []picture.Picture, problems diag.List) {
	problems = using(f, func(asset kinds.Asset) (err error) {
		renderer, ok := asset.(kinds.Renderer)
		if !ok {
			return cannot(f, "drawn")
		}
		pictures, err = renderer.Render(opts)
		return err
	})
	return pictures, problems
}

// renderOne reports whether it wrote the picture.
func (a *app) renderOne(f *kinds.File, out string, opts kinds.RenderOptions) bool {
	defer a.term.busy("rendering")()
	wanted := f.Watch(out)
	pictures, problems := render(f, opts)
	a.report(problems)
	if len(pictures) == 0 {
		if problems.Err() == nil {
			a.reportErr(diag.Errorf(f.Pos(), "empty", "the file holds nothing to draw"))
		}
		return false
	}
	encode := pictures[0].PNG
	if opts.Motion == kinds.Moving {
		encode = pictures[0].GIF
	}
	data, err := encode()
	if err == nil {
		err = a.writePicture(out, data, wanted())
	}
	a.reportErr(err)
	if err == nil && len(pictures) > 1 {
		a.report(diag.List{diag.Notef(f.Pos(), "", "drew %q, the first of %d; choose another with --name, or give -o a folder for all",
			pictures[0].Name, len(pictures))})
	}
	return err == nil
}

// writePicture saves a preview, unless its inputs look for a file of that name.
func (a *app) writePicture(out string, data []byte, isInput bool) error {
	if isInput && out != standardStream {
		return diag.Errorf(diag.Pos{File: out}, "unsafe-output",
			"not written: the game loads its own image from this name; choose another, such as preview%s", filepath.Ext(out))
	}
	return a.write(out, data)
}

func (a *app) renderGallery(title string, inputs []input, out string, opts kinds.RenderOptions, asJSON bool) error {
	if err := checkOutputFolder(out); err != nil {
		return err
	}
	names := make([]string, len(inputs))
	for i, in := range inputs {
		names[i] = filepath.Base(hostfs.Path(in.name))
		if in.folder != "" {
			names[i] = kinds.Below(in.folder, in.name)
		}
	}
	if abs, err := filepath.Abs(title); err == nil {
		title = filepath.Base(abs)
	}
	gallery := picture.NewGallery(title, out, names)
	a.each("rendering", inputs, func(i int, f *kinds.File) diag.List {
		kind := f.Kind()
		if kind == nil {
			return using(f, nil)
		}
		if inputs[i].folder != "" && !kind.Gallery {
			if !kind.General {
				return nil
			}
			// A sheet that is cut short is only a broken plist, and must not vanish in silence.
			problems := using(f, func(kinds.Asset) error { return nil })
			if problems.Err() == nil {
				return nil
			}
			return gallery.Add(i, kind.Name, nil, problems)
		}
		pictures, problems := render(f, opts)
		return gallery.Add(i, kind.Name, pictures, problems)
	})
	if gallery.Empty() {
		if a.failed {
			return nil
		}
		return diag.Errorf(diag.Pos{File: title}, "empty", "there is nothing here to draw")
	}
	index, pictures, err := gallery.WriteIndex()
	switch {
	case err != nil:
		return err
	case asJSON:
		return a.printJSON(wrote(append([]string{index}, pictures...)...))
	}
	fmt.Fprintf(a.stdout, "Rendered %s. Open %s\n", human.Count(len(pictures), "picture"), index)
	return nil
}
