package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/worldgrid"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/worldfile"
)

func (a *app) worldCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "world",
		GroupID: groupFormat,
		Short:   "Bake, inspect and generate worlds, and check and move their saves",
		Example: `  copra world bake island
  copra world grid island --window=0,0,80,40
  copra world generate -o big.pack --size 4096x4096 --entities 10000`,
	}
	cmd.AddCommand(
		a.worldGridCommand(),
		a.worldBakeCommand(),
		a.worldGenerateCommand(),
		a.worldPathCommand(),
		a.worldVerifyCommand(),
		a.worldExportCommand(),
		a.worldImportCommand(),
	)
	return cmd
}

// addWorldFlags gives a command the flags that outrank world.ini.
func (a *app) addWorldFlags(cmd *cobra.Command) *worldfile.Options {
	opts := &worldfile.Options{}
	f := cmd.Flags()
	f.Var(parsed(&opts.Cell, parseWorldCell), "cell", "the side of a cell, `N` pixels (default: world.ini's, or 10)")
	f.Var(parsed(&opts.Alpha, parseWorldAlpha), "alpha", "a pixel is land when its alpha is above `N` (default: world.ini's, or 0)")
	f.Var(parsed(&opts.Rule, worldfile.ParseRule), "rule", "how pictures become cells, `exact|legacy` (default: world.ini's, or exact)")
	f.Var(parsed(&opts.Solid, parseWorldLands), "solid", "the solid land `TYPES`, such as 0,3 or none, in place of world.ini's")
	a.addShared(cmd, pictureFlags)
	return opts
}

func parseWorldCell(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > worldfile.MaxCell {
		return 0, fmt.Errorf("want a whole number from 1 to %d", worldfile.MaxCell)
	}
	return n, nil
}

func parseWorldAlpha(text string) (*uint8, error) {
	n, err := strconv.ParseUint(text, 10, 8)
	if err != nil {
		return nil, errors.New("want a whole number from 0 to 255")
	}
	return new(uint8(n)), nil
}

func parseWorldLands(text string) ([]world.Land, error) {
	lands := []world.Land{}
	if text == "none" || text == "" {
		return lands, nil
	}
	for part := range strings.SplitSeq(text, ",") {
		n, err := strconv.ParseUint(strings.TrimSpace(part), 10, 16)
		if err != nil {
			return nil, errors.New("want numbers from 0 to 65535 with commas between, or none")
		}
		lands = append(lands, world.Land(n))
	}
	return lands, nil
}

// loadWorld reads the world at path without baking it, and reports its warnings.
func (a *app) loadWorld(path string, opts *worldfile.Options) (*worldfile.Level, error) {
	env, err := a.env()
	if err != nil {
		return nil, err
	}
	opts.Encoding, opts.SearchPaths, opts.Progress = env.Encoding, env.SearchPaths, a.bakeProgress
	opts.Key = env.Key
	level, err := worldfile.Open(env.FS, hostfs.Name(path), opts)
	if err == nil {
		a.report(level.Warnings)
	}
	return level, err
}

// openWorld returns the world at path ready to use. It writes no file.
func (a *app) openWorld(ctx context.Context, path string, opts *worldfile.Options) (*worldfile.Level, error) {
	level, err := a.loadWorld(path, opts)
	if err != nil {
		return nil, err
	}
	_, err = level.Bake(ctx)
	a.term.endProgress()
	if err != nil {
		level.Close()
		return nil, err
	}
	return level, nil
}

func (a *app) bakeProgress(done, total int64) { a.term.progress("baking", int(done), int(total)) }

func (a *app) worldGridCommand() *cobra.Command {
	var window image.Rectangle
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "grid DIR [--window=X0,Y0,W,H]",
		Short: "Print a world's cells as text",
		Long: `Print the line "grid X0 Y0 W H" and then a character for each cell, highest row first:
"." is type 0, 1-9 and a-z are types 1 to 35, "#" is a wall and "?" any other type.
Rows count upward. DIR holds land.xml, or is a map or a pack. No file is written.`,
		Example: "  copra world grid island --window=-10,0,80,40 --rule legacy",
		Args:    cobra.ExactArgs(1),
	}
	opts := a.addWorldFlags(cmd)
	cmd.Flags().Var(parsed(&window, parseWindow), "window", "the cells `X0,Y0,W,H` to print (default: all)")
	cmd.Flags().BoolVar(&asJSON, "json", false, `print {"window": [X0, Y0, W, H], "rows": [...]}`)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		level, err := a.openWorld(cmd.Context(), args[0], opts)
		if err != nil {
			return err
		}
		defer level.Close()
		if asJSON {
			return a.printGridJSON(level, window)
		}
		return worldgrid.Write(a.stdout, level.Name, level.World, window)
	}
	return cmd
}

func (a *app) printGridJSON(level *worldfile.Level, window image.Rectangle) error {
	const mostCells = 1 << 28 // JSON is built in memory; text is streamed
	bounds := level.World.Bounds()
	if size := cmp.Or(window.Size(), image.Pt(int(bounds.W), int(bounds.H))); int64(size.X)*int64(size.Y) > mostCells {
		return diag.Errorf(diag.Pos{File: level.Name}, "too-large", "%d×%d cells are too many for --json; choose a smaller --window", size.X, size.Y)
	}
	var text strings.Builder
	if err := worldgrid.Write(&text, level.Name, level.World, window); err != nil {
		return err
	}
	header, rows, _ := strings.Cut(text.String(), "\n")
	numbers, err := parseInts(strings.TrimPrefix(header, "grid "), "X0 Y0 W H", " ")
	if err != nil {
		return err
	}
	return a.printJSON(struct {
		Window []int    `json:"window"`
		Rows   []string `json:"rows"`
	}{numbers, strings.Fields(rows)})
}
