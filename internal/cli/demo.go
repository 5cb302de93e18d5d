package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/examples/island/assets"
	"github.com/copra-kit/copra/internal/demo"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/kinds"
)

const demoNextSteps = `
Try next:
  copra studio %[1]s
  copra check %[1]s
  copra show %[1]s/sheets/hero.plist
  copra unpack %[1]s/sheets -o art
  copra render %[1]s/fonts/ui.fnt --text "Hello, island" -o hello.png
`

func (a *app) demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "demo [DIR]",
		GroupID: groupAny,
		Short:   "Write out the sample game, load it and render it",
		Long: `Write the built-in sample game's files to DIR (default copra-demo), list them, and
render them into DIR/preview. A file that you have changed is never overwritten.`,
		Example: "  copra demo",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.runDemo(append(args, "copra-demo")[0])
		},
	}
}

func (a *app) runDemo(dir string) error {
	if err := checkOutputFolder(dir); err != nil {
		return err
	}
	count, kept, err := demo.Write(assets.FS, dir)
	if err != nil {
		return err
	}
	a.report(kept)
	fmt.Fprintf(a.stdout, "Wrote %s of the sample game to %s\n\n", human.Count(count, "file"), dir)

	inputs, err := a.inputs([]string{dir})
	if err != nil {
		return err
	}
	a.printListing(a.list(inputs))
	fmt.Fprintln(a.stdout)
	if err := a.renderGallery(dir, inputs, filepath.Join(dir, "preview"), kinds.RenderOptions{Seed: 1}, false); err != nil {
		return err
	}
	if strings.Contains(dir, " ") {
		dir = `"` + dir + `"`
	}
	fmt.Fprintf(a.stdout, demoNextSteps, filepath.ToSlash(dir))
	return nil
}
