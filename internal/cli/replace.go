package cli

import (
	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/pack"
	"github.com/copra-kit/copra/texture"
)

func (a *app) replaceCommand() *cobra.Command {
	var asJSON bool
	var settings packSettings
	cmd := &cobra.Command{
		Use:     "replace SHEET FRAME IMAGE",
		GroupID: groupSheets,
		Short:   "Change or add one sprite of a sheet, in place",
		Long: `Change or add one sprite. This edits SHEET and its texture in place. Every other
frame keeps its place and its stored pixels, the texture keeps its type, and only
the lines that must change in the data file do.`,
		Example: "  copra replace Resources/hero.plist hero_idle.png art/hero_idle.png",
		Args:    cobra.ExactArgs(3),
		RunE: func(_ *cobra.Command, args []string) error {
			var p pack.Project
			if err := settings.apply(&p); err != nil {
				return err
			}
			return a.replace(args[0], args[1], args[2], &pack.ReplaceOptions{MaxSize: p.MaxWidth, Trim: p.Trim, Dither: p.Dither}, asJSON)
		},
	}
	settings.borrow(cmd, "max-size", "trim-mode", "dither-type")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print what was made as JSON")
	a.addShared(cmd, sheetFlags)
	return cmd
}

func (a *app) replace(sheet, frame, image string, opts *pack.ReplaceOptions, asJSON bool) error {
	env, err := a.env()
	if err != nil {
		return err
	}
	if sheet == standardStream {
		return usagef("the sheet is changed in place, so it cannot come from standard input")
	}
	// The new image is the user's own choice, so --root does not confine it.
	anywhere, err := hostfs.New("", a.stdin)
	if err != nil {
		return err
	}
	img, err := texture.Load(anywhere, hostfs.Name(image), &texture.Options{Key: env.Key})
	if err != nil {
		return err
	}
	opts.Sheet = *env.SheetOptions()
	result, err := pack.Replace(env.FS, hostfs.Name(sheet), frame, img.Pixels, opts)
	if err != nil {
		return asPackUsage(err)
	}
	if err := savePacked(result.Files); err != nil {
		return err
	}
	a.report(result.Warnings)
	return a.printPacked(result, asJSON)
}
