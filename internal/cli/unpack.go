package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/unpack"
)

func (a *app) unpackCommand() *cobra.Command {
	var opts unpack.Options
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "unpack PATH -o DIR",
		GroupID: groupSheets,
		Short:   "Write every sprite of a sheet, or of a folder's sheets, as a PNG",
		Long: `Write every sprite as the PNG that it was packed from: upright, untrimmed, with
straight alpha. One sheet gives DIR/FRAME.png, and a folder gives
DIR/SHEET-PATH-WITHOUT-EXTENSION/FRAME.png. Sprites already in DIR are replaced.`,
		Example: "  copra unpack Resources -o art\n  copra unpack ui.plist -o ui --key 0123456789abcdef0123456789abcdef",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := checkOutputFolder(opts.Out); err != nil {
				return err
			}
			inputs, err := a.inputs(args)
			if err != nil {
				return err
			}
			result := a.unpack(inputs, opts)
			if result.Sheets+result.Failed == 0 {
				return diag.Errorf(diag.Pos{File: args[0]}, "empty", "there is no sprite sheet here")
			}
			if asJSON {
				return a.printJSON(result)
			}
			if result.Sheets == 0 {
				return nil // the errors say it all
			}
			fmt.Fprintf(a.stdout, "Unpacked %s from %s into %s\n", human.Count(result.Sprites, "sprite"), human.Count(result.Sheets, "sheet"), opts.Out)
			if result.Failed > 0 {
				fmt.Fprintf(a.stdout, "%s had errors\n", human.Count(result.Failed, "file"))
			}
			return nil
		},
	}
	addOutputFlag(cmd, &opts.Out, "the `DIR` to write into")
	cmd.Flags().BoolVar(&opts.Trimmed, "trimmed", false, "leave off the clear border that the packer trimmed")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	a.addShared(cmd, sheetFlags)
	return cmd
}

func (a *app) unpack(inputs []input, opts unpack.Options) (result unpack.Result) {
	if len(inputs) == 0 {
		return result
	}
	files := make([]string, len(inputs))
	for i, in := range inputs {
		files[i] = in.name
	}
	opts.Folder = inputs[0].folder
	opts.Progress = func(done, total int) { a.term.progress("unpacking", done, total) }
	result = unpack.Run(inputs[0].env, files, opts)
	a.term.endProgress()
	a.report(result.Problems)
	return result
}
