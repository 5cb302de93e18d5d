package sheetconv

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/hostfs"
)

// place names the files that go with the output.
type place struct {
	out    string
	source *atlas.Sheet
}

// stem returns the output's path without its extension, numbered from the second page on.
func (p *place) stem(page int) string {
	stem := strings.TrimSuffix(p.out, filepath.Ext(p.out))
	if page > 0 {
		stem += fmt.Sprintf("-%d", page+1)
	}
	return stem
}

func (p *place) dataFile(page int) string { return p.stem(page) + filepath.Ext(p.out) }

// checkDataFile refuses to put a later page on a file that is not an earlier conversion's.
func (p *place) checkDataFile(page int) error {
	_, pageErr := os.Stat(p.dataFile(page))
	if _, outErr := os.Stat(p.out); page > 0 && pageErr == nil && outErr != nil {
		return diag.Errorf(diag.Pos{File: p.dataFile(page)}, "unsafe-output", "page %d would replace this file; choose another name with -o", page+1)
	}
	return nil
}

// inReach returns the name by which the output can refer to a texture that is in or below its folder.
func (p *place) inReach(file string) (string, bool) {
	dir := filepath.Dir(p.out)
	if p.out == "-" {
		dir = hostfs.Path(path.Dir(p.source.Name))
	}
	from, err := filepath.Abs(dir)
	to, toErr := filepath.Abs(hostfs.Path(file))
	if err != nil || toErr != nil {
		return "", false
	}
	name, err := filepath.Rel(from, to)
	return filepath.ToSlash(name), err == nil && (filepath.IsLocal(name) || p.out == "-")
}

// textureFile returns a path for a texture that replaces nothing but an earlier
// conversion's: the user named only the data file.
func (p *place) textureFile(page int, ext, tag string, data []byte) string {
	file := p.stem(page) + ext
	for n := 1; !p.mayWrite(file, page, data); n++ {
		file = p.stem(page) + "-" + tag + ext
		if n > 1 {
			file = fmt.Sprintf("%s-%s-%d%s", p.stem(page), tag, n, ext)
		}
	}
	return file
}

func (p *place) mayWrite(file string, page int, data []byte) bool {
	info, err := os.Stat(file)
	if err != nil {
		return true
	}
	if slices.ContainsFunc(p.source.Pages, func(page atlas.Page) bool {
		source, err := os.Stat(hostfs.Path(page.File))
		return err == nil && os.SameFile(source, info)
	}) {
		return false
	}
	if info.Size() == int64(len(data)) {
		if old, err := os.ReadFile(file); err == nil && bytes.Equal(old, data) {
			return true
		}
	}
	return namesTexture(p.out, file) || namesTexture(p.dataFile(page), file)
}

// namesTexture reports whether a sheet on disk has a page in the file beside it.
func namesTexture(dataFile, file string) bool {
	sheet, err := atlas.Open(os.DirFS(filepath.Dir(dataFile)), filepath.Base(dataFile), nil)
	return err == nil && slices.ContainsFunc(sheet.Pages, func(page atlas.Page) bool { return page.Image == filepath.Base(file) })
}
