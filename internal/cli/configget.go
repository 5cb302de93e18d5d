package cli

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/orxconf"
)

// A configRead reads one item as a value that prints well and marshals to JSON.
type configRead func(orxconf.Value, rand.Source) (any, error)

func configReadAs[T any](read func(orxconf.Value, rand.Source) (T, error)) configRead {
	return func(v orxconf.Value, rng rand.Source) (any, error) {
		switch value, err := read(v, rng); value := any(value).(type) {
		case float64:
			return configFloat(value), err
		case orxconf.Vector:
			return configVector{configFloat(value.X), configFloat(value.Y), configFloat(value.Z)}, err
		default:
			return value, err
		}
	}
}

func parseConfigType(name string) (configRead, error) {
	read, ok := map[string]configRead{
		"string": configReadAs(orxconf.Value.Text), "bool": configReadAs(orxconf.Value.Bool),
		"int": configReadAs(orxconf.Value.Int), "uint": configReadAs(orxconf.Value.Uint32),
		"int64": configReadAs(orxconf.Value.Int64), "uint64": configReadAs(orxconf.Value.Uint64),
		"float": configReadAs(orxconf.Value.Float), "vector": configReadAs(orxconf.Value.Vector),
		"color": configReadAs(orxconf.Value.Color),
	}[name]
	if !ok {
		return nil, errors.New("want string, int, uint, int64, uint64, float, bool, vector or color")
	}
	return read, nil
}

// configFloat is a number as the engine holds it.
type configFloat float32

func (f configFloat) String() string {
	if math.IsInf(float64(f), 0) || math.IsNaN(float64(f)) {
		return map[string]string{"+Inf": "inf", "-Inf": "-inf", "NaN": "nan"}[fmt.Sprint(float32(f))]
	}
	return strconv.FormatFloat(float64(f), 'f', -1, 32)
}

func (f configFloat) MarshalJSON() ([]byte, error) {
	if math.IsInf(float64(f), 0) || math.IsNaN(float64(f)) {
		return strconv.AppendQuote(nil, f.String()), nil
	}
	return []byte(f.String()), nil
}

type configVector [3]configFloat

func (v configVector) String() string { return fmt.Sprintf("(%v, %v, %v)", v[0], v[1], v[2]) }

func (a *app) configGetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "get FILE SECTION KEY",
		Short: "Print a key's items, one a line, as the game would read them",
		Long: `Print each item of a key on a line, with parents and references followed and
commands run. With --type the item is parsed, and a range is drawn from.`,
		Example: "  copra config get game.ini Goblin ChildList\n  copra config get game.ini Goblin Speed --type float --seed 42",
		Args:    cobra.ExactArgs(3),
	}
	read := configReadAs(orxconf.Value.Text)
	cmd.Flags().Var(parsed(&read, parseConfigType), "type", "read as `T`: string (default), int, uint, int64, uint64, float, bool, vector or color")
	index := cmd.Flags().Int("index", -1, "print only item `N`, counting from 0")
	seed := cmd.Flags().Uint32("seed", 0, "draw as Orx does with seed `N` (default: a new seed each run)")
	asJSON := cmd.Flags().Bool("json", false, "print a JSON array")
	cmd.Flags().Lookup("index").DefValue = "0" // keeps the -1 out of the help
	return a.withConfig(cmd, func(cfg *kinds.Config, args []string) error {
		if !cmd.Flags().Changed("seed") {
			*seed = rand.Uint32()
		}
		items, err := readConfigItems(cfg.Section(args[0]).Get(args[1]).Index(*index), read, orxconf.NewRand(*seed))
		if err != nil {
			return err
		}
		if *asJSON {
			return a.printJSON(items)
		}
		for _, item := range items {
			fmt.Fprintln(a.stdout, item)
		}
		return nil
	})
}

func readConfigItems(v orxconf.Value, read configRead, rng rand.Source) ([]any, error) {
	items := make([]any, v.Len())
	for i, item := range v.Items() {
		var err error
		if items[i], err = read(item, rng); err != nil {
			return nil, err
		}
	}
	return items, v.Err()
}

// configExplanation is the JSON of copra config explain.
type configExplanation struct {
	Hops  []configHop  `json:"hops"`
	Items []configItem `json:"items"`
}

// configHop is an [orxconf.Hop] with its place laid out as in every other report.
type configHop struct {
	Section string       `json:"section"`
	Key     string       `json:"key"`
	Step    orxconf.Step `json:"step"`
	Text    string       `json:"text,omitempty"`
	File    string       `json:"file"`
	Line    int          `json:"line"`
}

type configItem struct {
	Text string `json:"text"`
	// Result is what a command gives.
	Result *string `json:"result,omitempty"`
	File   string  `json:"file"`
	Line   int     `json:"line"`
}

func (a *app) configExplainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "explain FILE SECTION KEY",
		Short:   "Show where a value comes from, hop by hop",
		Example: "  copra config explain game.ini Goblin Speed",
		Args:    cobra.ExactArgs(3),
	}
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	return a.withConfig(cmd, func(cfg *kinds.Config, args []string) error {
		section := cfg.Section(args[0])
		v := section.Get(args[1])
		explanation := configExplanation{Hops: []configHop{}, Items: []configItem{}}
		for _, hop := range section.Explain(args[1]) {
			explanation.Hops = append(explanation.Hops, configHop{hop.Section, hop.Key, hop.Step, hop.Text, hop.Pos.File, hop.Pos.Line})
		}
		for _, it := range v.Items() {
			item := configItem{Text: it.Literal(), File: it.Pos().File, Line: it.Pos().Line}
			if it.IsCommand() {
				result, err := it.Text(nil)
				a.reportErr(err)
				item.Result = &result
			}
			explanation.Items = append(explanation.Items, item)
		}
		defer a.reportErr(v.Err())
		if *asJSON {
			return a.printJSON(explanation)
		}
		a.printExplanation(explanation, v)
		return nil
	})
}

func (a *app) printExplanation(e configExplanation, v orxconf.Value) {
	for _, hop := range e.Hops {
		what := map[orxconf.Step]string{
			orxconf.StepParent:        "is not here; the parent is [" + hop.Text + "]",
			orxconf.StepDefaultParent: "is not here; the default parent is [" + hop.Text + "]",
			orxconf.StepReference:     "= " + hop.Text,
			orxconf.StepValue:         "= " + hop.Text,
			orxconf.StepSelf:          "= @, the name of the section that was asked",
			orxconf.StepMissing:       "is not here, and there is nowhere else to look",
			orxconf.StepCycle:         "again: a cycle",
		}[hop.Step]
		fmt.Fprintln(a.stdout, configPlace(hop.File, hop.Line)+human.Name(fmt.Sprintf("[%s] %s %s", hop.Section, hop.Key, what)))
	}
	for i, item := range e.Items {
		if item.Result != nil {
			fmt.Fprintf(a.stdout, "%sitem %d is a command that gives %s\n", configPlace(item.File, item.Line), i, human.Name(*item.Result))
		} else if last := e.Hops[len(e.Hops)-1]; item.File != last.File || item.Line != last.Line {
			fmt.Fprintf(a.stdout, "%sitem %d is %s\n", configPlace(item.File, item.Line), i, human.Name(item.Text))
		}
	}
	if v.Len() > 0 {
		fmt.Fprintf(a.stdout, "%s.%s = %s\n", e.Hops[0].Section, e.Hops[0].Key, kinds.ConfigItems(v.Literals()))
	}
}

func configPlace(file string, line int) string {
	if line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", human.Name(file), line)
}
