package cli

import (
	"fmt"
	"math"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/pack"
)

// packedPage is one texture in the report of pack or replace.
type packedPage struct {
	Data    string `json:"data"`
	Texture string `json:"texture"`
	Width   int    `json:"width"`
	Height  int    `json:"height"`
	Frames  int    `json:"frames"`
	// Occupancy is the frames' area over the texture's, counting a shared rectangle once.
	Occupancy float64 `json:"occupancy"`
}

func packedPages(sheet *atlas.Sheet) (pages []packedPage) {
	for n, page := range sheet.Pages {
		row := packedPage{Data: sheet.Name, Texture: page.File, Width: page.Size.X, Height: page.Size.Y}
		for _, f := range sheet.Frames {
			if f.Page == n {
				row.Frames += 1 + len(f.Aliases)
			}
		}
		row.Occupancy = math.Round(1e4*kinds.Occupancy(sheet, n)) / 1e4
		pages = append(pages, row)
	}
	return pages
}

func (a *app) printPacked(result *pack.Result, asJSON bool) error {
	report := struct {
		Sheets   []packedPage `json:"sheets"`
		Written  []string     `json:"written"`
		Kept     int          `json:"kept"`
		UpToDate bool         `json:"upToDate"`
	}{Written: []string{}, Kept: result.Kept, UpToDate: len(result.Files) == 0}
	for _, sheet := range result.Sheets {
		report.Sheets = append(report.Sheets, packedPages(sheet)...)
	}
	for _, f := range result.Files {
		report.Written = append(report.Written, f.Name)
	}
	if asJSON {
		return a.printJSON(report)
	}
	for _, p := range report.Sheets {
		fmt.Fprintf(a.stdout, "%s: %s on %s, %dx%d, %.1f%% full\n", p.Data, human.Count(p.Frames, "frame"), p.Texture, p.Width, p.Height, 100*p.Occupancy)
	}
	if report.UpToDate {
		fmt.Fprintln(a.stdout, "up to date; nothing was written")
	} else if report.Kept > 0 {
		fmt.Fprintf(a.stdout, "%s stayed in place\n", human.Count(report.Kept, "frame"))
	}
	return nil
}
