package cli

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/worldgen"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/route"
)

func (a *app) worldBakeCommand() *cobra.Command {
	var out string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "bake DIR [-o PACK]",
		Short: "Bake land.xml and plant.xml, or a map, into one pack file",
		Long: `Bake a world into a pack. DIR holds land.xml and plant.xml, or is a TMX or Moving AI map.
The pack goes where a game looks for it, beside those files, unless -o names another
place. A pack that is up to date is left alone, and after a change to land.xml only
the chunks under the changed lands are baked again.`,
		Example: `  copra world bake island
  copra world bake cave.tmx -o build/cave.pack`,
		Args: cobra.ExactArgs(1),
	}
	opts := a.addWorldFlags(cmd)
	cmd.Flags().StringVarP(&out, "output", "o", "", "the `PACK` to write, or - for standard output (default: DIR/world.pack, or the map's name with .pack)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the figures as JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		level, err := a.loadWorld(args[0], opts)
		if err != nil {
			return err
		}
		defer level.Close()
		src, err := level.Source()
		if err != nil {
			return err
		}
		return a.bakeTo(cmd.Context(), cmp.Or(out, hostfs.Path(level.PackName())), src, asJSON)
	}
	return cmd
}

func (a *app) worldGenerateCommand() *cobra.Command {
	const mostEntitiesPerCell = 4
	var (
		out      string
		size     image.Point
		seed     uint64
		entities uint32
		asJSON   bool
	)
	cmd := &cobra.Command{
		Use:   "generate -o PACK --size WxH",
		Short: "Bake a procedural world of any size",
		Long:  "Bake a world of seas, coasts and six types of land from layered noise. The same flags give the same pack.",
		Example: `  copra world generate -o big.pack --size 4096x4096 --entities 10000
  copra render big.pack -o big.png`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if size.X == 0 {
				return usagef("say how large with --size, such as 1024x1024")
			}
			if float64(entities) > mostEntitiesPerCell*float64(size.X)*float64(size.Y) {
				return usagef("--entities is at most %d for each cell", mostEntitiesPerCell)
			}
			return a.bakeTo(cmd.Context(), out, worldgen.Source(int32(size.X), int32(size.Y), seed, int64(entities)), asJSON)
		},
	}
	addOutputFlag(cmd, &out, "the `PACK` to write, or - for standard output")
	f := cmd.Flags()
	f.Var(parsed(&size, parseSize), "size", "the world's size in cells, as `WxH`")
	f.Uint64Var(&seed, "seed", 1, "the seed `N`")
	f.Uint32Var(&entities, "entities", 0, "spread `N` entities over it")
	f.BoolVar(&asJSON, "json", false, "print the figures as JSON")
	return cmd
}

func (a *app) bakeTo(ctx context.Context, out string, src *world.Source, asJSON bool) error {
	opts := &world.BakeOptions{Summarize: route.Summarize, Progress: a.bakeProgress}
	if out == standardStream {
		_, err := world.Bake(ctx, a.stdout, src, opts)
		return err
	}
	pack, stats, err := world.BakeCached(ctx, out, src, opts)
	a.term.endProgress()
	if err != nil {
		return err
	}
	defer pack.Close()
	if asJSON {
		return a.printJSON(struct {
			File string `json:"file"`
			world.BakeStats
		}{out, stats})
	}
	fmt.Fprintf(a.stdout, "%s: %s; %s baked, %s unchanged\n", out, describePack(pack), human.Number(int(stats.Baked)), human.Number(int(stats.Reused)))
	return nil
}

func describePack(pack *world.Pack) string {
	bounds, stats := pack.Info().Bounds, pack.Stats()
	return fmt.Sprintf("%d×%d cells, %s, %s in %s", bounds.W, bounds.H,
		human.Count(int(stats.Entities), "entity"), human.Bytes(stats.Bytes), human.Count(int(stats.Chunks), "chunk"))
}
