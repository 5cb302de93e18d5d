package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/hostfs"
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
		Short:   "Compare two files, or two folders, by meaning",
		Long: `Compare two files by what the game would see: frames added, removed, changed or
only moved; keys changed. Of two folders, every game file is compared with the
one of the same path. The exit code is 1 when they differ.`,
		Example: "  copra diff old/hero.plist hero.plist --png changes.png\n  copra diff old Resources",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			olderIsFolder, newerIsFolder := isFolder(hostfs.Name(args[0])), isFolder(hostfs.Name(args[1]))
			switch {
			case args[0] == standardStream && args[1] == standardStream:
				return usagef("only one of the two can come from standard input")
			case pngPath == standardStream && asJSON:
				return usagef("--json and --png - cannot both use standard output")
			case olderIsFolder && !newerIsFolder:
				return a.refuseUnlike(args[1], args[0])
			case newerIsFolder && !olderIsFolder:
				return a.refuseUnlike(args[0], args[1])
			case !olderIsFolder:
				return a.diffFiles(args[0], args[1], pngPath, asJSON)
			case pngPath != "":
				return usagef("--png draws two files, not two folders")
			}
			changes, err := a.compareFolders(args[0], args[1])
			if err != nil {
				return err
			}
			return a.printChanges(changes, asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().StringVar(&pngPath, "png", "", "also draw the changed frames to this `FILE`, or with - to standard output in place of the list")
	a.addShared(cmd, anyKindFlags)
	return cmd
}

// refuseUnlike says why a file and a folder cannot be compared. The file may be a folder's name, misspelled.
func (a *app) refuseUnlike(file, folder string) error {
	f, err := a.open(file)
	if err != nil {
		return err
	}
	return cmp.Or(f.Err(), usagef("%s is a folder and %s is a file; give two files, or two folders", folder, file))
}

func (a *app) diffFiles(olderPath, newerPath, pngPath string, asJSON bool) error {
	older, err := a.open(olderPath)
	if err != nil {
		return err
	}
	wanted := older.Watch(pngPath)
	difference, problems := compare(older, older.File(optionalName(newerPath)), kinds.DiffOptions{Picture: pngPath != ""})
	if a.report(problems); difference == nil {
		return nil
	}
	a.failed = a.failed || len(difference.Changes) > 0
	if pngPath != standardStream {
		a.reportErr(a.printChanges(inFile("", difference.Changes), asJSON))
	}
	if pngPath == "" {
		return nil
	}
	return a.writeDifference(pngPath, difference, wanted())
}

// compare returns how two files differ, or nil if the problems say why it cannot.
func compare(older, newer *kinds.File, opts kinds.DiffOptions) (difference *kinds.Difference, problems diag.List) {
	var newerProblems diag.List
	problems = using(older, func(olderAsset kinds.Asset) error {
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
	})
	return difference, append(problems, newerProblems...)
}

func (a *app) printChanges(changes []fileChange, asJSON bool) error {
	a.failed = a.failed || len(changes) > 0
	if asJSON {
		return a.printJSON(append([]fileChange{}, changes...))
	}
	for _, c := range changes {
		values := c.Old + c.New
		if c.Old != "" && c.New != "" {
			values = c.Old + " -> " + c.New
		}
		var parts []string
		if c.File != "" {
			parts = append(parts, human.Name(c.File))
		}
		if c.Name != "" || c.File == "" {
			parts = append(parts, human.Name(c.Name))
		}
		if values != "" {
			parts = append(parts, values)
		}
		fmt.Fprintf(a.stdout, "%-8s %s\n", c.Op, strings.Join(parts, ": "))
	}
	return nil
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
