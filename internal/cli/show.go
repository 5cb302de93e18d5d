package cli

import (
	"bufio"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/kinds"
)

func (a *app) showCommand() *cobra.Command {
	var asJSON bool
	var opts kinds.ShowOptions
	cmd := &cobra.Command{
		Use:     "show FILE",
		GroupID: groupAny,
		Short:   "Print what the game would see in a file",
		Example: "  copra show Resources/hero.plist\n  copra show Resources/hero.plist --json --hash",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			f, err := a.open(args[0])
			if err != nil {
				return err
			}
			if isFolder(f.Name) {
				return diag.Errorf(f.Pos(), "io", "this is a folder; name a file, or list them with copra ls")
			}
			a.report(using(f, func(asset kinds.Asset) error {
				if !asJSON {
					out := bufio.NewWriter(a.stdout)
					defer out.Flush()
					return asset.Show(out, opts)
				}
				value, err := asset.JSON(opts)
				if err != nil {
					return err
				}
				return a.printJSON(value)
			}))
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&opts.Hash, "hash", false, "add a SHA-256 of each frame's or image's pixels")
	a.addShared(cmd, anyKindFlags)
	return cmd
}
