package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/picture"
)

func (a *app) diffCommand() *cobra.Command {
	var asJSON bool
	var pngPath string
	cmd := &cobra.Command{
		Use:     "diff A B",
		GroupID: groupAny,
		Short:   "Compare two files by meaning",
		Long: `Compare two files by what the game would see: frames added, removed, changed or
only moved; keys changed. The exit code is 1 when they differ.`,
		Example: "  copra diff old/hero.plist hero.plist --png changes.png",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			older, err := a.open(args[0])
			if err != nil {
				return err
			}
			wanted := older.Watch(pngPath)
			difference := a.compare(older, older.File(optionalName(args[1])), kinds.DiffOptions{Picture: pngPath != ""})
			if difference == nil {
				return nil
			}
			a.failed = a.failed || len(difference.Changes) > 0
			if asJSON {
				err = a.printJSON(append([]kinds.Change{}, difference.Changes...))
			} else {
				printChanges(a.stdout, difference.Changes)
			}
			if err != nil || pngPath == "" {
				return err
			}
			return a.writeDifference(pngPath, difference, wanted())
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().StringVar(&pngPath, "png", "", "also draw the changed frames to this `FILE`")
	a.addAssetFlags(cmd)
	return cmd
}

// compare returns how two files differ, or reports why it cannot and returns nil.
func (a *app) compare(older, newer *kinds.File, opts kinds.DiffOptions) (difference *kinds.Difference) {
	var newerProblems diag.List
	a.report(using(older, func(olderAsset kinds.Asset) error {
		newerProblems = using(newer, func(newerAsset kinds.Asset) (err error) {
			if older.Kind() != newer.Kind() {
				return diag.Errorf(newer.Pos(), "wrong-kind", "cannot compare this %s with the %s %s",
					newer.Kind().Name, older.Kind().Name, older.Name)
			}
			differ, ok := olderAsset.(kinds.Differ)
			if !ok {
				return cannot(older, "compared")
			}
			difference, err = differ.Diff(newerAsset, opts)
			return err
		})
		return nil
	}))
	a.report(newerProblems)
	return difference
}

func printChanges(w io.Writer, changes []kinds.Change) {
	for _, c := range changes {
		values := c.Old + c.New
		if c.Old != "" && c.New != "" {
			values = c.Old + " -> " + c.New
		}
		if values != "" {
			values = ": " + values
		}
		fmt.Fprintf(w, "%-8s %s%s\n", c.Op, human.Name(c.Name), values)
	}
}

func (a *app) writeDifference(path string, difference *kinds.Difference, isInput bool) error {
	if difference.Picture == nil {
		a.report(diag.List{diag.Notef(diag.Pos{File: path}, "", "not written: there is no difference to draw")})
		return nil
	}
	data, err := picture.Still(difference.Picture, "").PNG()
	if err != nil {
		return err
	}
	return a.writePicture(path, data, isInput)
}
