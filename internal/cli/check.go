package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/check/report"
	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/safefile"
)

// maxSettingsFile limits a baseline or a file of ignore rules.
const maxSettingsFile = 64 << 20

type checkFlags struct {
	sources, ignore                     []string
	format, engine, baseline, writeBase string
	json, sarif, github                 bool
	strict, all, fix, dryRun            bool
}

func (a *app) checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:     "check [DIR]",
		GroupID: groupAny,
		Short:   "Find broken assets, and names in code that lead nowhere",
		Long: `Find the faults between a game's files, and with --src between its code and its files.
DIR is the game's resource folder, by default this one. The exit code is 1 if there is an error.

--fix edits data files in place: names in the wrong case, embedded TIFFs and zero offsets.
Ignore rules are also read from DIR/` + report.IgnoreFile + ".",
		Example: `  copra check Resources --src Classes
  copra check res --src src --write-baseline copra-baseline.json    # accept today's findings
  copra check res --src src --baseline copra-baseline.json          # report only new ones
  copra check Resources --fix --dry-run`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.check(cmd.Context(), args, &flags) },
	}
	a.addGameFlags(cmd, &flags.sources)
	f := cmd.Flags()
	f.StringVar(&flags.engine, "engine", "", "whose limits apply, `cocos|other` (default: cocos, unless the code is Go or Orx's)")
	f.StringVar(&flags.format, "format", "text", "the output's `FORMAT`: text, json, sarif or github")
	f.BoolVar(&flags.json, "json", false, "the same as --format json")
	f.BoolVar(&flags.sarif, "sarif", false, "the same as --format sarif")
	f.BoolVar(&flags.github, "github", false, "the same as --format github")
	f.BoolVar(&flags.strict, "strict", false, "exit 1 on a warning too")
	f.BoolVar(&flags.all, "all", false, "list every finding, in place of folding those of one cause")
	f.StringArrayVar(&flags.ignore, "ignore", nil, "a `RULE` of findings to leave out: codes, paths and name=GLOB (repeatable)")
	f.StringVar(&flags.baseline, "baseline", "", "leave out the findings that this `FILE` accepts")
	f.StringVar(&flags.writeBase, "write-baseline", "", "accept every present finding into this `FILE`")
	f.BoolVar(&flags.fix, "fix", false, "make the safe repairs, in place")
	f.BoolVar(&flags.dryRun, "dry-run", false, "with --fix, list the repairs and change nothing")
	cmd.MarkFlagsMutuallyExclusive("format", "json", "sarif", "github")
	return cmd
}

// addGameFlags gives a command the flags for reading a whole game.
func (a *app) addGameFlags(cmd *cobra.Command, sources *[]string) {
	cmd.Flags().StringArrayVar(sources, "src", nil, "a `DIR` of C++, Lua, JavaScript or Go code whose strings name assets (repeatable)")
	a.addShared(cmd, pictureFlags|flagConfigKey)
}

// gameFolder is a game as the command line names it.
type gameFolder struct {
	fsys fs.FS
	dir  string
	opts check.Options
}

func (a *app) game(args, sources []string) (*gameFolder, error) {
	dir := hostfs.Name(slices.Concat(args, []string{a.flags.root})[0])
	if dir == standardStream {
		return nil, usagef("a game is a folder, so it cannot come from standard input")
	}
	env, err := a.envIn(dir)
	if err != nil {
		return nil, err
	}
	return &gameFolder{fsys: env.FS, dir: dir, opts: check.Options{
		Sources: names(sources), SearchPaths: env.SearchPaths, Encoding: env.Encoding, Key: env.Key, ConfigKey: env.ConfigKey,
		Progress: func(done, total int) { a.term.progress("reading", done, total) },
	}}, nil
}

// fromGame is a [report.Namer].
func (g *gameFolder) fromGame(file string) string {
	dir, dirErr := filepath.Abs(hostfs.Path(g.dir))
	abs, absErr := filepath.Abs(hostfs.Path(file))
	rel, err := filepath.Rel(dir, abs)
	if errors.Join(dirErr, absErr, err) != nil {
		return file
	}
	return filepath.ToSlash(rel)
}

func (f *checkFlags) validate() error {
	for format, set := range map[string]bool{"json": f.json, "sarif": f.sarif, "github": f.github} {
		if set {
			f.format = format
		}
	}
	switch {
	case !slices.Contains([]string{"text", "json", "sarif", "github"}, f.format):
		return usagef("--format is text, json, sarif or github, not %q", f.format)
	case !slices.Contains([]check.Engine{"", check.Cocos, check.OtherEngine}, check.Engine(f.engine)):
		return usagef("--engine is cocos or other, not %q", f.engine)
	case f.dryRun && !f.fix:
		return usagef("--dry-run goes with --fix")
	case f.dryRun && f.writeBase != "":
		return usagef("--dry-run writes nothing, so it cannot go with --write-baseline")
	}
	return nil
}

func (g *gameFolder) ignoreRules(texts []string) (rules []report.Rule, err error) {
	if name := path.Join(g.dir, report.IgnoreFile); respath.IsFile(g.fsys, name) {
		data, err := respath.Read(g.fsys, name, maxSettingsFile)
		if err != nil {
			return nil, err
		}
		if rules, err = report.ParseRules(name, data); err != nil {
			return nil, err
		}
	}
	for _, text := range texts {
		rule, err := report.ParseRule(text)
		if err != nil {
			return nil, usagef("--ignore: %w", err)
		}
		rules = append(rules, rule)
	}
	return rules, nil
}

func (a *app) readBaseline(file string) (report.Baseline, error) {
	if file == "" {
		return report.Baseline{}, nil
	}
	fsys, err := hostfs.New("", a.stdin)
	if err != nil {
		return nil, err
	}
	data, err := respath.Read(fsys, hostfs.Name(file), maxSettingsFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, diag.Errorf(diag.Pos{File: file}, "missing-file", "there is no such baseline; make one with --write-baseline")
	} else if err != nil {
		return nil, err
	}
	return report.ParseBaseline(file, data)
}

func (a *app) check(ctx context.Context, args []string, flags *checkFlags) error {
	if err := flags.validate(); err != nil {
		return err
	}
	g, err := a.game(args, flags.sources)
	if err != nil {
		return err
	}
	g.opts.Engine = check.Engine(flags.engine)
	rules, err := g.ignoreRules(flags.ignore)
	if err != nil {
		return err
	}
	baseline, err := a.readBaseline(flags.baseline)
	if err != nil {
		return err
	}
	result, err := g.check(ctx, rules)
	if err == nil && flags.fix && a.fix(g, result.Findings, flags.dryRun) {
		result, err = g.check(ctx, rules)
	}
	if err != nil {
		return err
	}
	if flags.writeBase != "" {
		baseline = report.NewBaseline(result.Findings, g.fromGame)
		if err := a.write(flags.writeBase, baseline.Bytes()); err != nil || flags.writeBase == standardStream {
			return err
		}
	}
	return a.printFindings(result, baseline, g, flags)
}

func (g *gameFolder) check(ctx context.Context, rules []report.Rule) (*check.Report, error) {
	result, err := check.Run(ctx, g.fsys, g.dir, &g.opts)
	if err != nil {
		return nil, err
	}
	result.Findings = report.Ignore(result.Findings, rules, g.fromGame)
	return result, nil
}

// fix makes the safe repairs, and reports whether a file changed.
func (a *app) fix(g *gameFolder, findings []finding.Finding, dryRun bool) (changed bool) {
	repairs, problems := check.Fix(g.fsys, findings, &g.opts)
	a.report(problems)
	verb := "would fix"
	for _, repair := range repairs {
		if !dryRun {
			if err := safefile.Write(hostfs.Path(repair.File), repair.Data); err != nil {
				a.reportErr(err)
				continue
			}
			verb, changed = "fixed", true
		}
		for i := range repair.Mended {
			fmt.Fprintln(a.term, verb, repair.Mended[i].Error())
		}
	}
	return changed
}
