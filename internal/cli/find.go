package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/internal/check"
	"github.com/copra-kit/copra/internal/human"
)

func (a *app) findCommand() *cobra.Command {
	var sources []string
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "find NAME [DIR]",
		GroupID: groupAny,
		Short:   "Show where a frame, file or section is defined, and who names it",
		Long: `Show where a frame, file, animation or config section is defined, and who names it.
Letter case is ignored, the extension may be left out, and * stands for any text.
The exit code is 1 if nothing is found.`,
		Example: `  copra find hero_run_03.png Resources --src Classes
  copra find "boss_*" res --json`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "" {
				return usagef("the name is empty")
			}
			g, err := a.game(args[1:], sources)
			if err != nil {
				return err
			}
			hits, err := check.Find(cmd.Context(), g.fsys, g.dir, args[0], &g.opts)
			a.term.endProgress()
			a.reportErr(err)
			if asJSON {
				return a.printJSON(append([]check.Hit{}, hits...))
			}
			a.printHits(hits, len(sources) > 0)
			return nil
		},
	}
	a.addGameFlags(cmd, &sources)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func (a *app) printHits(hits []check.Hit, readCode bool) {
	for _, hit := range hits {
		verb := "defines"
		if hit.Role == check.Use {
			verb = "uses"
		}
		fmt.Fprintf(a.stdout, "%s: %s the %s %s\n", human.Name(hit.String()), verb, hit.Kind, human.Name(hit.Name))
	}
	switch {
	case len(hits) == 0:
	case hits[0].Role != check.Definition:
		fmt.Fprintln(a.term, "nothing defines it")
	case slices.ContainsFunc(hits, func(hit check.Hit) bool { return hit.Role == check.Use }):
	case readCode:
		fmt.Fprintln(a.term, "nothing names it")
	default:
		fmt.Fprintln(a.term, "no data file names it; pass --src to look through code too")
	}
}
