package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/safefile"
)

func (a *app) convertCommand() *cobra.Command {
	var out string
	var opts kinds.ConvertOptions
	cmd := &cobra.Command{
		Use:     "convert IN -o OUT",
		GroupID: groupAny,
		Short:   "Write a sheet, effect or texture in another format",
		Long: `Write a sheet, particle effect or texture in another format, with a warning for
whatever that format cannot hold. A sheet's texture is written beside OUT when needed.`,
		Example: "  copra convert hero.plist -o web/hero.json\n  copra convert fire.pex -o fire.plist\n  copra convert ui.pvr.ccz -o ui.png",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			f, err := a.open(args[0])
			if err != nil {
				return err
			}
			var losses diag.List
			a.report(using(f, func(asset kinds.Asset) error {
				converter, ok := asset.(kinds.Converter)
				if !ok {
					return cannot(f, "converted")
				}
				var files []safefile.File
				if files, losses, err = converter.Convert(out, opts); err != nil {
					return err
				}
				return a.writeAll(out, files)
			}))
			a.report(losses)
			return nil
		},
	}
	addOutputFlag(cmd, &out, "the `FILE` to write, or - for standard output")
	f := cmd.Flags()
	f.StringVar(&opts.To, "to", "", "the `FORMAT` to write (default: by the extension of OUT)")
	f.StringVar(&opts.PixelFormat, "pixel-format", "", "a texture's pixel `FORMAT`, such as RGBA4444")
	f.StringVar(&opts.Dither, "dither", "", "the `METHOD` of dithering when a texture loses colours")
	f.IntVar(&opts.Quality, "quality", 0, "a JPEG's quality, `1-100`")
	f.StringVar(&opts.OutKey, "out-key", "", "protect the written .pvr.ccz with this `HEX32` key")
	f.BoolVar(&opts.Mirror, "mirror", false, "flip an effect between y-up (cocos) and y-down (Starling)")
	a.addAssetFlags(cmd)
	return cmd
}

// addOutputFlag gives a command the -o flag that it cannot do without.
func addOutputFlag(cmd *cobra.Command, out *string, usage string) {
	cmd.Flags().StringVarP(out, "output", "o", "", usage)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *out == "" {
			return usagef("say where to write with -o")
		}
		return nil
	}
}

// writeAll saves files that belong together, the first of which is the output that the user named.
func (a *app) writeAll(out string, files []safefile.File) error {
	if out != standardStream {
		return safefile.WriteAll(files...)
	}
	if len(files) != 1 {
		return fmt.Errorf("the result is %d files, which cannot go to standard output; name a file with -o", len(files))
	}
	return a.write(out, files[0].Data)
}
