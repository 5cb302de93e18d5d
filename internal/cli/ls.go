package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/kinds"
)

type listing struct {
	Files  []*listedFile `json:"files"`
	Totals listingTotals `json:"totals"`
}

type listedFile struct {
	File         string `json:"file"`
	Kind         string `json:"kind"`
	Format       string `json:"format,omitempty"`
	Count        int    `json:"count"`
	Unit         string `json:"unit,omitempty"`
	Width        int    `json:"width,omitempty"`
	Height       int    `json:"height,omitempty"`
	Bytes        int64  `json:"bytes"`
	TextureBytes int64  `json:"textureBytes"`
	Failed       bool   `json:"failed,omitempty"`

	textures map[string]int64
}

type listingTotals struct {
	Files        int            `json:"files"`
	Failed       int            `json:"failed"`
	Kinds        map[string]int `json:"kinds"`
	Frames       int            `json:"frames"`
	Bytes        int64          `json:"bytes"`
	TextureBytes int64          `json:"textureBytes"`
}

func (a *app) lsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "ls [PATH]...",
		GroupID: groupAny,
		Short:   "List the game files in a folder, with counts and texture memory",
		Long: `List each file that Copra can read: its kind, what it holds, its size, and the
memory its textures take on the GPU. The total counts a shared texture once.`,
		Example: "  copra ls Resources\n  copra ls Resources --json | jq .totals",
		RunE: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{"."}
			}
			inputs, err := a.inputs(withWildcards(paths))
			if err != nil {
				return err
			}
			if asJSON {
				return a.printJSON(a.list(inputs))
			}
			a.printListing(a.list(inputs))
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	a.addShared(cmd, anyKindFlags&^flagPremultiplied)
	return cmd
}

func (a *app) list(inputs []input) listing {
	rows := make([]*listedFile, len(inputs))
	a.each("reading", inputs, func(i int, f *kinds.File) diag.List {
		row := &listedFile{File: f.Name, Bytes: f.Size()}
		problems := using(f, func(asset kinds.Asset) error {
			s := asset.Summary()
			row.Format, row.Count, row.Unit, row.Width, row.Height = s.Format, s.Count, s.Unit, s.Size.X, s.Size.Y
			row.textures, row.TextureBytes = s.Textures, sum(s.Textures)
			return nil
		})
		if kind := f.Kind(); kind != nil {
			row.Kind, row.Failed, rows[i] = kind.Name, problems.Err() != nil, row
		}
		return problems
	})
	rows = slices.DeleteFunc(rows, func(row *listedFile) bool { return row == nil })

	totals := listingTotals{Files: len(rows), Kinds: map[string]int{}}
	textures := map[string]int64{}
	for _, row := range rows {
		totals.Kinds[row.Kind]++
		totals.Bytes += row.Bytes
		maps.Copy(textures, row.textures)
		if row.Failed {
			totals.Failed++
		}
		if row.Kind == "sheet" {
			totals.Frames += row.Count
		}
	}
	totals.TextureBytes = sum(textures)
	return listing{rows, totals}
}

func sum(bytes map[string]int64) (total int64) {
	for _, n := range bytes {
		total += n
	}
	return total
}

func (a *app) printListing(l listing) {
	if len(l.Files) == 0 {
		if !a.failed {
			fmt.Fprintln(a.stdout, "No files of a kind that Copra reads.")
		}
		return
	}
	// The name goes last: the width of Chinese text would upset any column after it.
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "KIND\tFORMAT\tHOLDS\tPIXELS\tSIZE\tTEXTURE\tFILE")
	for _, row := range l.Files {
		holds, pixels, memory, name := "", "", "", human.Name(row.File)
		if row.Unit != "" {
			holds = human.Count(row.Count, row.Unit)
		}
		if row.Width > 0 {
			pixels = fmt.Sprintf("%dx%d", row.Width, row.Height)
		}
		if row.TextureBytes > 0 {
			memory = human.Bytes(row.TextureBytes)
		}
		if row.Failed {
			name += "  (has errors)"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n", row.Kind, row.Format, holds, pixels, human.Bytes(row.Bytes), memory, name)
	}
	_ = table.Flush() // standard output keeps its own error

	t := l.Totals
	var counts []string
	for _, kind := range slices.Sorted(maps.Keys(t.Kinds)) {
		counts = append(counts, human.Count(t.Kinds[kind], kind))
	}
	fmt.Fprintf(a.stdout, "\n%s: %s\n%s in sheets, %s on disk, %s of texture memory\n", human.Count(t.Files, "file"),
		strings.Join(counts, ", "), human.Count(t.Frames, "frame"), human.Bytes(t.Bytes), human.Bytes(t.TextureBytes))
	if t.Failed > 0 {
		fmt.Fprintf(a.stdout, "%s with errors\n", human.Count(t.Failed, "file"))
	}
}
