package cli

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/effectstats"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/texture"
)

func (a *app) particleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "particle", GroupID: groupFormat, Short: "Make particle effects, change their image, and measure them",
		Example: "  copra particle new fire -o fire.plist\n  copra render fire.plist -o fire.gif",
	}
	cmd.AddCommand(a.particleNewCommand(), a.particleEmbedCommand(), a.particleExtractCommand(), a.particleStatsCommand())
	return cmd
}

func (a *app) openEffect(name string) (*kinds.File, *particle.Def, error) {
	f, err := a.open(name)
	if err != nil {
		return nil, nil, err
	}
	def, err := f.Effect()
	if err == nil {
		a.report(def.Warnings)
	}
	return f, def, err
}

func (a *app) saveEffect(def *particle.Def, format particle.Format, out string) error {
	data, lost, err := def.Encode(format)
	if err != nil {
		return cmp.Or(formatMistake(err), err)
	}
	a.report(lost)
	return a.write(out, data)
}

func (a *app) particleNewCommand() *cobra.Command {
	var out, to string
	cmd := &cobra.Command{
		Use: "new PRESET -o FILE", Short: "Write one of the classic effects, with its image embedded",
		Long:    "Write one of the classic effects, with its image embedded. The presets are\n" + strings.Join(particle.PresetNames(), ", ") + ".",
		Example: "  copra particle new fire -o fire.plist\n  copra particle new snow -o snow.pex",
		Args:    cobra.ExactArgs(1), ValidArgs: particle.PresetNames(),
		RunE: func(_ *cobra.Command, args []string) error {
			def, err := particle.Preset(args[0])
			if err != nil {
				return usagef("%s", diag.From(err)[0].Message)
			}
			return a.saveEffect(def, kinds.EffectFormat(to, out), out)
		},
	}
	addOutputFlag(cmd, &out, "the .plist or .pex `FILE` to write, or - for standard output")
	cmd.Flags().StringVar(&to, "to", "", "the format, `plist|pex` (default: by the extension of FILE)")
	return cmd
}

func (a *app) particleEmbedCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "embed FILE IMAGE", Short: "Put an image into an effect, in place",
		Long: `Put an image into an effect as a PNG, and name the texture after it. FILE is edited
in place, and only its two texture keys change. Its old image may be broken.`,
		Example: "  copra particle embed fire.plist spark.png",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			if args[0] == standardStream && args[1] == standardStream {
				return usagef("only one of the two can come from standard input")
			}
			f, def, err := a.openEffect(args[0])
			if err != nil {
				return err
			}
			image := f.File(names(args[1:])[0])
			data, err := image.Bytes()
			if err != nil {
				return err
			}
			name := def.TextureName
			if args[1] != standardStream {
				name = path.Base(image.Name)
			}
			def.TextureName = image.Name // for the diagnostics of a broken image
			if err := def.EmbedFile(data); err != nil {
				return err
			}
			def.TextureName = name
			a.report(slices.DeleteFunc(def.Check(f.FS), func(d diag.Diagnostic) bool { return d.Code != "hidden-texture" }))
			return a.saveEffect(def, def.Format(), args[0])
		},
	}
	a.addShared(cmd, textFlags)
	return cmd
}

func (a *app) particleExtractCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use: "extract FILE -o IMAGE", Short: "Write an effect's embedded image to a file",
		Example: "  copra particle extract fire.plist -o spark.png",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			format, known := texture.EncodeOptionsFor(out)
			if out == standardStream {
				format, known = &texture.EncodeOptions{Container: texture.PNG}, true
			}
			if !known {
				return usagef("%q is no extension of an image; try .png", filepath.Ext(out))
			}
			_, def, err := a.openEffect(args[0])
			if err != nil {
				return err
			}
			data, err := kinds.EmbeddedImage(def, format)
			if err != nil {
				return err
			}
			return a.write(out, data)
		},
	}
	addOutputFlag(cmd, &out, "the `IMAGE` to write, in the format of its extension, or - for a PNG on standard output")
	a.addShared(cmd, textFlags)
	return cmd
}

func (a *app) particleStatsCommand() *cobra.Command {
	const maxRuns, maxStep = 100_000, 36_000
	var runs int
	var steps []int
	var asJSON, creator bool
	cmd := &cobra.Command{
		Use: "stats FILE", Short: "Show an effect's live count and spread over many runs",
		Example: "  copra particle stats fire.plist --runs 50 --steps 30,60,300",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if runs < 1 || runs > maxRuns || len(steps) == 0 || slices.Min(steps) < 1 || slices.Max(steps) > maxStep {
				return usagef("--runs is 1 to %d, and each of --steps 1 to %d", maxRuns, maxStep)
			}
			_, def, err := a.openEffect(args[0])
			if err != nil {
				return err
			}
			if creator {
				def.Dialect = particle.Creator
			}
			stats := effectstats.Measure(def, runs, steps, a.measuring(runs))
			a.term.endProgress()
			if asJSON {
				return a.printJSON(stats)
			}
			fmt.Fprintf(a.stdout, "%5s %9s %11s %20s %20s %18s\n", "step", "count", "x", "y", "size", "alpha")
			for _, s := range stats {
				fmt.Fprintf(a.stdout, "%5d %9.1f %11.1f ± %-6.1f %11.1f ± %-6.1f %11.1f ± %-6.1f %9.2f ± %.2f\n",
					s.Step, s.Count, tenths(s.XMean), s.XStd, tenths(s.YMean), s.YStd, s.SizeMean, s.SizeStd, s.AlphaMean, s.AlphaStd)
			}
			return nil
		},
	}
	f := cmd.Flags()
	f.IntVar(&runs, "runs", 200, "pool `N` runs, each with its own seed")
	f.IntSliceVar(&steps, "steps", []int{6, 30, 60, 120}, "the `STEPS` to report, in sixtieths of a second")
	f.BoolVar(&creator, "creator", false, "run it as Creator does, not as cocos2d-x")
	f.BoolVar(&asJSON, "json", false, "print JSON")
	a.addShared(cmd, textFlags)
	return cmd
}

// tenths keeps a number that rounds to nothing from being printed as "-0.0".
func tenths(v float64) float64 {
	if math.Abs(v) < 0.05 {
		return 0
	}
	return v
}

// measuring returns a function to call after each run. It shows progress, and
// says once, terminal or not, when the first runs promise a long wait.
func (a *app) measuring(runs int) func(done int) {
	start, judged := time.Now(), false
	return func(done int) {
		if spent := time.Since(start); !judged && spent > time.Second {
			judged = true
			if left := spent / time.Duration(done) * time.Duration(runs-done); left > 10*time.Second {
				fmt.Fprintf(a.term, "note: this will take about %v; fewer --runs or earlier --steps are quicker\n", left.Round(10*time.Second))
			}
		}
		a.term.progress("measuring", done, runs)
	}
}
