package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/pack"
)

// packRun is one use of copra pack.
type packRun struct {
	*app
	settings           packSettings
	save               string
	watch, quiet, json bool
}

func (a *app) packCommand() *cobra.Command {
	r := &packRun{app: a}
	cmd := &cobra.Command{
		Use:     "pack SRC... -o SHEET",
		GroupID: groupSheets,
		Short:   "Pack images into a sprite sheet",
		Long: `Pack images into a sprite sheet. SRC is an image, a folder of them, or a project
(.tps, or .json from --save), which flags override. TexturePacker's flags work
under their own spellings, old ones included.

Packing onto an existing sheet keeps its format and texture type, and leaves every
sprite that still fits where it is, unless --repack is given.`,
		Example: `  copra pack art/hero -o Resources/hero.plist
  copra pack art/ui --data ui.plist --sheet ui.pvr.ccz --opt RGBA4444 --premultiply-alpha
  copra pack art -o "web/art{n}.json" --multipack --max-size 1024
  copra pack sheets.tps --watch`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if r.watch {
				return r.keepPacking(cmd.Context(), args)
			}
			return r.packOnce(cmd.Context(), args)
		},
	}
	r.addFlags(cmd.Flags())
	a.addShared(cmd, flagEncoding|flagKey)
	return cmd
}

func (r *packRun) addFlags(f *pflag.FlagSet) {
	f.SortFlags = false
	f.VarP(&packSetting{&r.settings, pack.Flag{Name: "data", Value: "FILE"}}, "output", "o", "the data file; the same as --data")
	for _, flag := range pack.Flags() {
		added := f.VarPF(&packSetting{&r.settings, flag}, flag.Name, "", flag.Help)
		if added.Hidden = flag.Help == ""; flag.Value == "" {
			added.NoOptDefVal = "true"
		}
	}
	f.StringVar(&r.save, "save", "", "also write the settings to a project `FILE` (.json)")
	f.BoolVar(&r.watch, "watch", false, "pack again whenever an input changes, until Ctrl-C")
	f.BoolVarP(&r.quiet, "quiet", "q", false, "print only warnings and errors")
	f.BoolVar(&r.json, "json", false, "print what was made as JSON")
	// Each sheet is reported anyway.
	f.BoolFunc("verbose", "", func(string) error { r.quiet = false; return nil })
	f.Lookup("verbose").Hidden = true
}

// packSettings are flags and their values in the order given, to be applied over a project file.
type packSettings [][2]string

func (given packSettings) apply(p *pack.Project) error {
	for _, s := range given {
		if err := p.Set(s[0], s[1]); err != nil {
			return usagef("--%s: %s", s[0], diag.From(err)[0].Message)
		}
	}
	return nil
}

// packSetting is a flag that package pack interprets.
type packSetting struct {
	given *packSettings
	flag  pack.Flag
}

func (s *packSetting) String() string { return "" }
func (s *packSetting) Type() string   { return cmp.Or(s.flag.Value, "bool") }

func (s *packSetting) Set(value string) error {
	if on, err := strconv.ParseBool(value); s.flag.Value == "" && (err != nil || !on) {
		return errors.New("it takes no value")
	}
	if value != "" && (s.flag.Name == "data" || s.flag.Name == "sheet") {
		if os.IsPathSeparator(value[len(value)-1]) {
			return fmt.Errorf("name a file, such as %ssheet.plist, not a folder", value)
		}
		value = hostfs.Name(value)
	}
	*s.given = append(*s.given, [2]string{s.flag.Name, value})
	return nil
}

// borrow gives another command some of pack's flags, so that each idea has one spelling.
func (given *packSettings) borrow(cmd *cobra.Command, names ...string) {
	for _, flag := range pack.Flags() {
		if slices.Contains(names, flag.Name) {
			cmd.Flags().Var(&packSetting{given, flag}, flag.Name, flag.Help)
		}
	}
}

func isPackProject(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".tps" || ext == ".json"
}

// project puts a project file, the other inputs and the flags together. Its warnings are the file's.
func (r *packRun) project(args []string) (fsys fs.FS, p *pack.Project, warnings diag.List, err error) {
	env, err := r.env()
	if err != nil {
		return nil, nil, nil, err
	}
	var inputs []string
	for _, name := range names(args) {
		if !isPackProject(name) || isFolder(name) {
			inputs = append(inputs, name)
		} else if p != nil {
			return nil, nil, nil, usagef("give one project file at a time")
		} else if p, err = pack.LoadProject(env.FS, name, nil); err != nil {
			return nil, nil, nil, err
		}
	}
	p = cmp.Or(p, &pack.Project{})
	p.Inputs, p.Key, p.Encoding = append(p.Inputs, inputs...), cmp.Or(p.Key, env.Key), env.Encoding
	if err := r.settings.apply(p); err != nil {
		return nil, nil, nil, err
	}
	if p.Data == standardStream || p.Texture == standardStream {
		return nil, nil, nil, usagef("a sheet is two files, so it cannot go to standard output")
	}
	return env.FS, p, p.Warnings, nil
}

func (r *packRun) packOnce(ctx context.Context, args []string) error {
	fsys, p, warnings, err := r.project(args)
	if err != nil {
		return err
	}
	r.report(warnings)
	if r.save != "" && !strings.EqualFold(path.Ext(r.save), ".json") {
		return usagef("--save writes Copra's own project file, whose name must end in .json")
	}
	stop := r.term.busy("packing")
	result, err := pack.Build(ctx, fsys, p)
	stop()
	if err != nil {
		return asPackUsage(err)
	}
	files := result.Files
	if r.save != "" {
		data, err := p.Encode(hostfs.Name(r.save))
		if err != nil {
			return err
		}
		for _, sheet := range result.Sheets {
			if sheet.Name == hostfs.Name(r.save) {
				return usagef("--save names the data file")
			}
		}
		files = append(files, pack.File{Name: hostfs.Name(r.save), Data: data})
	}
	if err := savePacked(files); err != nil {
		return err
	}
	r.report(result.Warnings)
	if r.quiet {
		return nil
	}
	return r.printPacked(result, r.json)
}

// asPackUsage makes a fault in the settings, rather than in a file, a usage error.
func asPackUsage(err error) error {
	if d := diag.From(err)[0]; d.File == "" && strings.HasSuffix(d.Code, "-setting") {
		return usagef("%s", d.Message)
	}
	return err
}

// savePacked writes all of the files or none.
func savePacked(files []pack.File) error {
	all := make([]safefile.File, len(files))
	for i, f := range files {
		all[i] = safefile.File{Path: hostfs.Path(f.Name), Data: f.Data}
	}
	return safefile.WriteAll(all...)
}
