package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/pack"
)

func (a *app) convertCommand() *cobra.Command {
	var out string
	var asJSON bool
	var settings packSettings
	var opts kinds.ConvertOptions
	cmd := &cobra.Command{
		Use:     "convert IN -o OUT",
		GroupID: groupAny,
		Short:   "Write a sheet, effect or texture in another format",
		Long: `Write a sheet, particle effect or texture in another format, with a warning for
whatever that format cannot hold. A sheet's texture is written beside OUT when needed.`,
		Example: "  copra convert hero.plist -o web/hero.json\n  copra convert fire.pex -o fire.plist\n  copra convert ui.pvr.ccz -o ui.png\n  copra convert ui.png -o ui.pvr.ccz --opt RGBA4444",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			var p pack.Project
			if err := settings.apply(&p); err != nil {
				return err
			}
			opts.PixelFormat, opts.Dither, opts.Quality, opts.OutKey = p.PixelFormat, p.Dither, p.JPEGQuality, p.Key
			return a.convert(args[0], out, opts, asJSON)
		},
	}
	addOutputFlag(cmd, &out, "the `FILE` to write, or - for standard output")
	f := cmd.Flags()
	f.StringVar(&opts.To, "to", "", "the `FORMAT` to write (default: by the extension of OUT)")
	settings.borrow(cmd, "opt", "dither-type", "jpg-quality", "content-protection")
	f.BoolVar(&opts.Mirror, "mirror", false, "flip an effect between y-up (cocos) and y-down (Starling)")
	f.BoolVar(&asJSON, "json", false, "print the files that were written as JSON")
	a.addShared(cmd, sheetFlags)
	return cmd
}

func (a *app) convert(in, out string, opts kinds.ConvertOptions, asJSON bool) error {
	f, err := a.open(in)
	if err != nil {
		return err
	}
	var files []safefile.File
	var losses diag.List
	problems := using(f, func(asset kinds.Asset) error {
		converter, ok := asset.(kinds.Converter)
		if !ok {
			return cannot(f, "converted")
		}
		if files, losses, err = converter.Convert(out, opts); err == nil {
			err = a.writeAll(out, files)
		}
		return err
	})
	if mistake := formatMistake(err); mistake != nil {
		return mistake
	}
	if a.report(problems); err != nil || len(files) == 0 {
		return nil //nolint:nilerr // it is among the problems
	}
	a.report(losses)
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path
	}
	if asJSON {
		return a.printJSON(wrote(paths...))
	}
	if len(paths) > 1 { // the user named only the first
		fmt.Fprintf(a.stdout, "Wrote %s\n", strings.Join(paths, ", "))
	}
	return nil
}

// formatMistake returns a usage error if err says that the format to write is not one, and otherwise nil.
func formatMistake(err error) error {
	if problems := diag.From(err); len(problems) == 1 && problems[0].Code == "unknown-format" {
		return usagef("%s", problems[0].Message)
	}
	return nil
}
