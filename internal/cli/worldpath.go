package cli

import (
	"context"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/scen"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/route"
	"github.com/copra-kit/copra/world/worldfile"
)

type pathFlags struct {
	query    scen.Query
	scenario string
	route    route.Options
	asJSON   bool
}

// pathAnswer is one path as --json prints it. Length is null if there is none.
type pathAnswer struct {
	Status  string     `json:"status"`
	Optimal bool       `json:"optimal"`
	Length  *float64   `json:"length"`
	Corners [][2]int32 `json:"corners"`
}

func (a *app) worldPathCommand() *cobra.Command {
	var flags pathFlags
	cmd := &cobra.Command{
		Use:   "path MAP (--from X,Y --to X,Y | --scen FILE)",
		Short: "Find the cheapest way between two cells",
		Long: `Find the cheapest way between two cells, and print its length, then its start,
each turn and its end. With --scen, print one length for each query of a Moving AI
scenario. MAP is a world or a Moving AI .map; cells are on the axes of its own
format. The exit code is 1 when there is no way.`,
		Example: "  copra world path island --from 110,75 --to 170,95\n  copra world path arena.map --scen arena.map.scen",
		Args:    cobra.ExactArgs(1),
	}
	f := cmd.Flags()
	f.Var(parsed(&flags.query.From, parsePathCell), "from", "the cell `X,Y` to start from")
	f.Var(parsed(&flags.query.To, parsePathCell), "to", "the cell `X,Y` to reach")
	f.StringVar(&flags.scenario, "scen", "", "answer the queries of this Moving AI scenario `FILE`")
	f.IntVar(&flags.route.Size, "size", 1, "the agent is `N` cells square; X,Y is then its top-left cell")
	f.BoolVar(&flags.route.IgnoreCosts, "ignore-costs", false, "count all open land as 1")
	f.BoolVar(&flags.asJSON, "json", false, "print JSON")
	opts := a.addWorldFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if single := flags.scenario == ""; f.Changed("from") != single || f.Changed("to") != single {
			return usagef("give either --from and --to, or --scen")
		}
		if flags.route.Size < 1 || flags.route.Size > world.ChunkSize {
			return usagef("--size is from 1 to %d", world.ChunkSize)
		}
		level, err := a.openWorld(cmd.Context(), args[0], opts)
		if err != nil {
			return err
		}
		defer level.Close()
		if flags.scenario != "" {
			return a.answerScenario(cmd.Context(), level, &flags)
		}
		return a.answerPath(cmd.Context(), level, &flags)
	}
	return cmd
}

func parsePathCell(text string) (world.Cell, error) {
	n, err := parseInts(text, "X,Y", ",")
	if err != nil {
		return world.Cell{}, err
	}
	return world.Cell{X: int32(n[0]), Y: int32(n[1])}, nil
}

func (a *app) answerPath(ctx context.Context, level *worldfile.Level, flags *pathFlags) error {
	answer, err := a.findPath(ctx, level, route.NewFinder(level.World, &flags.route), flags.query, diag.Pos{File: level.Name})
	switch {
	case err != nil:
		return err
	case flags.asJSON:
		return a.printJSON(answer)
	case answer.Length != nil:
		fmt.Fprintf(a.stdout, "%.4f\n", *answer.Length)
		for _, corner := range answer.Corners {
			fmt.Fprintf(a.stdout, "%d,%d\n", corner[0], corner[1])
		}
	}
	return nil
}

func (a *app) answerScenario(ctx context.Context, level *worldfile.Level, flags *pathFlags) error {
	queries, err := a.readScenario(flags.scenario)
	if err != nil {
		return err
	}
	finder, answers := route.NewFinder(level.World, &flags.route), []pathAnswer{}
	for _, query := range queries {
		if a.stdout.err != nil {
			break // nobody is reading the answers
		}
		at := diag.Pos{File: flags.scenario, Line: query.Line}
		answer, err := a.findPath(ctx, level, finder, query, at)
		if err != nil {
			return err
		}
		if answer.Optimal && flags.route.Size == 1 && query.Length > 0 && math.Abs(*answer.Length-query.Length) > 0.01 {
			a.report(diag.List{diag.Warningf(at, "length-differs", "the length is %.4f, but the scenario says %g", *answer.Length, query.Length)})
		}
		switch {
		case flags.asJSON:
			answers = append(answers, answer)
		case answer.Length == nil:
			fmt.Fprintln(a.stdout, "inf")
		default:
			fmt.Fprintf(a.stdout, "%.4f\n", *answer.Length)
		}
	}
	if flags.asJSON {
		return a.printJSON(answers)
	}
	return nil
}

func (a *app) readScenario(path string) ([]scen.Query, error) {
	env, err := a.env()
	if err != nil {
		return nil, err
	}
	data, err := respath.Read(env.FS, optionalName(path), scen.MaxBytes)
	if err != nil {
		return nil, err
	}
	return scen.Parse(path, data, nil)
}

// findPath answers one query, and reports at a place why it has no path or no exact one.
func (a *app) findPath(ctx context.Context, level *worldfile.Level, finder *route.Finder, q scen.Query, at diag.Pos) (pathAnswer, error) {
	path, optimal, err := finder.FindAnywhere(ctx, level.FromFile(q.From), level.FromFile(q.To))
	if err != nil {
		return pathAnswer{}, err
	}
	answer := pathAnswer{Status: path.Status.String(), Optimal: optimal, Corners: [][2]int32{}}
	if path.Status != route.Found {
		a.reportErr(diag.Errorf(at, "no-path", "no way from %d,%d to %d,%d: %s", q.From.X, q.From.Y, q.To.X, q.To.Y, whyNoPath(level, q, path.Status)))
		return answer, nil
	}
	if !optimal {
		a.report(diag.List{diag.Notef(at, "near-optimal", "the way is too long for an exact search, so a cheaper one may exist")})
	}
	answer.Length = &path.Cost
	for _, corner := range path.Corners {
		corner = level.ToFile(corner)
		answer.Corners = append(answer.Corners, [2]int32{corner.X, corner.Y})
	}
	return answer, nil
}

func whyNoPath(level *worldfile.Level, q scen.Query, status route.Status) string {
	for _, end := range []world.Cell{q.From, q.To} {
		cell := level.FromFile(end)
		if chunk, err := level.World.Peek(cell.Chunk()); err == nil {
			switch land := chunk.At(cell.Offset()); {
			case !level.World.Legend().Solid(land):
			case !level.World.Bounds().Contains(cell):
				return fmt.Sprintf("%d,%d is outside the map", end.X, end.Y)
			default:
				return fmt.Sprintf("%d,%d is solid (land %d)", end.X, end.Y, land)
			}
		}
	}
	if status == route.Unreachable {
		return "no open land wide enough joins them"
	}
	return "the search gave up at its limits"
}
