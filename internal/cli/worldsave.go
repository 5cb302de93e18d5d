package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/save"
)

// verdict is what verify says of one file.
type verdict struct {
	File string           `json:"file"`
	OK   bool             `json:"ok"`
	Pack *world.PackStats `json:"pack,omitempty"`
	Save *world.SaveStats `json:"save,omitempty"`

	summary string
}

func (a *app) worldVerifyCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "verify FILE...",
		Short:   "Check every record of a pack, a save or an exported save",
		Example: "  copra world verify island/world.pack slot1.save",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			args = withWildcards(args)
			verdicts := make([]verdict, len(args))
			for i, path := range args {
				if info, err := os.Stat(path); err == nil && info.IsDir() {
					path = filepath.Join(path, "world.pack")
				}
				f, err := a.open(path)
				if err != nil {
					return err
				}
				v := &verdicts[i]
				err = v.check(f)
				a.reportErr(err)
				if v.File, v.OK = path, err == nil; v.OK && !asJSON {
					fmt.Fprintf(a.stdout, "%s: ok: %s\n", path, v.summary)
				}
			}
			if asJSON {
				return a.printJSON(verdicts)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print an array, one object a file")
	return cmd
}

func (v *verdict) check(f *kinds.File) error {
	if f.Err() == nil && !world.SniffPack(f.Head()) && !kinds.IsLiveSave(f) && !save.SniffExport(f.Head()) {
		return diag.Errorf(f.Pos(), "unknown-kind", "this is not a pack, a save or an exported save, or its first bytes are damaged")
	}
	if !world.SniffPack(f.Head()) {
		stats, err := kinds.VerifySave(f)
		if err == nil {
			v.Save, v.summary = &stats, kinds.DescribeSave(stats)
		}
		return err
	}
	pack, err := world.LoadPack(f.FS, f.Name, nil)
	if err != nil {
		return err
	}
	defer pack.Close()
	v.Pack, v.summary = new(pack.Stats()), describePack(pack)
	return pack.Verify()
}

func (a *app) worldExportCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:     "export SAVE -o FILE",
		Short:   "Write a save in the form that every platform can import",
		Example: "  copra world export slot1.save -o slot1.export",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			store, err := a.readSave(args[0])
			if err != nil {
				return err
			}
			defer store.Close()
			if out == standardStream {
				return save.Export(a.stdout, store)
			}
			if target, err := a.open(out); err == nil && kinds.IsLiveSave(target) {
				return diag.Errorf(target.Pos(), "exists", "this is a save, which an export must not replace; give -o another name")
			}
			return safefile.Stream(out, func(w io.Writer) error { return save.Export(w, store) })
		},
	}
	addOutputFlag(cmd, &out, "the `FILE` to write, or - for standard output")
	return cmd
}

func (a *app) readSave(path string) (save.Store, error) {
	f, err := a.open(path)
	if err != nil {
		return nil, err
	}
	return kinds.OpenSave(f)
}

func (a *app) worldImportCommand() *cobra.Command {
	var out string
	var force, asJSON bool
	cmd := &cobra.Command{
		Use:     "import FILE -o SAVE",
		Short:   "Make a save from an exported one",
		Long:    "Make a save from an exported one. A save that already holds something is replaced only with --force.",
		Example: "  copra world import slot1.export -o slot1.save",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if out == standardStream {
				return usagef("a save is a file, so -o cannot be -")
			}
			from, err := a.readSave(args[0])
			if err != nil {
				return err
			}
			defer from.Close()
			records, err := kinds.CopySave(out, from, force)
			if err != nil {
				return err
			}
			if asJSON {
				return a.printJSON(struct {
					written
					Records int `json:"records"`
				}{wrote(out), records})
			}
			fmt.Fprintf(a.stdout, "%s: imported %s\n", out, human.Count(records, "record"))
			return nil
		},
	}
	addOutputFlag(cmd, &out, "the `SAVE` to write")
	cmd.Flags().BoolVar(&force, "force", false, "replace what SAVE already holds")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print what was made as JSON")
	return cmd
}
