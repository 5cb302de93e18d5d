package picture

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/outname"
	"github.com/copra-kit/copra/internal/safefile"
)

//go:embed gallery.html
var galleryHTML string

// Gallery is a folder of pictures with a page that shows them. Pictures are
// written as they come, so only their names stay in memory.
type Gallery struct {
	title, dir string
	entries    []galleryEntry
}

type galleryEntry struct {
	File, Kind string
	Figures    []figure
	Problems   diag.List
	stem       string
	paths      []string
}

type figure struct {
	Name, Caption string
	URL           string
	Width, Height int
}

// NewGallery returns a gallery, to be written in dir, of the named files.
func NewGallery(title, dir string, files []string) *Gallery {
	g := &Gallery{title: title, dir: dir, entries: make([]galleryEntry, len(files))}
	// Pictures keep their source's extension, so that none can take the name of
	// a game's own image when dir is the game's folder.
	var taken outname.Set
	for i, file := range files {
		stem, _ := taken.Claim(outname.Clean(file))
		g.entries[i] = galleryEntry{File: file, stem: stem}
	}
	return g
}

// Add writes the pictures of file i, and returns its problems with any that
// writing met. Calls for different files may run at once.
func (g *Gallery) Add(i int, kind string, pictures []Picture, problems diag.List) diag.List {
	entry := &g.entries[i]
	var taken outname.Set
	for _, p := range pictures {
		name, encode := entry.stem+".preview", p.PNG
		if p.Name != "" {
			part, _ := taken.Claim(strings.ReplaceAll(outname.Clean(p.Name), "/", "_"))
			name += "/" + part
		}
		if p.Moving() {
			name, encode = name+".gif", p.GIF
		} else {
			name += ".png"
		}
		path := filepath.Join(g.dir, filepath.FromSlash(name))
		data, err := encode()
		if err == nil {
			err = safefile.WriteDerived(path, data)
		}
		if err != nil {
			problems = append(problems, diag.From(err)...)
			continue
		}
		entry.paths = append(entry.paths, path)
		size := p.Frames[0].Bounds().Size()
		entry.Figures = append(entry.Figures, figure{p.Name, p.Caption, (&url.URL{Path: "./" + name}).EscapedPath(), size.X, size.Y})
	}
	entry.Kind, entry.Problems = kind, problems
	return problems
}

func (e galleryEntry) empty() bool { return len(e.Figures) == 0 && len(e.Problems) == 0 }

// Empty reports whether the page would show nothing.
func (g *Gallery) Empty() bool {
	return !slices.ContainsFunc(g.entries, func(e galleryEntry) bool { return !e.empty() })
}

// WriteIndex writes the page and returns its path and those of the pictures it shows.
func (g *Gallery) WriteIndex() (path string, pictures []string, err error) {
	byKind := map[string][]galleryEntry{}
	failed := 0
	for _, entry := range slices.DeleteFunc(slices.Clone(g.entries), galleryEntry.empty) {
		byKind[entry.Kind] = append(byKind[entry.Kind], entry)
		pictures = append(pictures, entry.paths...)
		if entry.Problems.Err() != nil {
			failed++
		}
	}
	page, err := template.New("").Funcs(template.FuncMap{
		"count":  human.Count,
		"detail": func(d diag.Diagnostic) string { return d.Detail() },
	}).Parse(galleryHTML)
	if err != nil {
		return "", nil, fmt.Errorf("the gallery's template: %w", err)
	}
	var html bytes.Buffer
	if err := page.Execute(&html, map[string]any{"Title": g.title, "Kinds": byKind, "Pictures": len(pictures), "Failed": failed}); err != nil {
		return "", nil, err
	}
	path = g.indexPath()
	return path, pictures, safefile.Write(path, html.Bytes())
}

// indexPath spares an index.html that is not an earlier gallery's: a web game has one of its own.
func (g *Gallery) indexPath() string {
	path := filepath.Join(g.dir, "index.html")
	if old, err := os.ReadFile(path); errors.Is(err, fs.ErrNotExist) || bytes.Contains(old, []byte("Copra preview</title>")) {
		return path
	}
	return filepath.Join(g.dir, "index.preview.html")
}

var previewName = regexp.MustCompile(`.\.\w+\.preview(\.png|\.gif)?$`)

// IsPreview reports whether a file or folder is named as a gallery names its pictures.
func IsPreview(base string) bool { return previewName.MatchString(base) }
