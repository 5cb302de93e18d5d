package kinds

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"text/tabwriter"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/xmltree"
	"github.com/copra-kit/copra/texture"
	"github.com/copra-kit/copra/tmx"
)

var mapKind = &Kind{
	Name:    "map",
	Gallery: true,
	Sniff:   func(f *File) bool { return tmxRoot(f, "map") },
	Load: func(f *File) (Asset, error) {
		m, err := tmx.Load(f.FS, f.Name, f.tmxOptions())
		if err != nil {
			return nil, err
		}
		return &tmxAsset{file: f, m: m}, nil
	},
}

var tilesetKind = &Kind{
	Name:  "tileset",
	Sniff: func(f *File) bool { return tmxRoot(f, "tileset") },
	Load: func(f *File) (Asset, error) {
		m, err := tmx.LoadTileset(f.FS, f.Name, f.tmxOptions())
		if err != nil {
			return nil, err
		}
		return &tmxAsset{file: f, m: m}, nil
	},
}

// tmxRoot tells Tiled's files from the other XML whose root has so common a name.
func tmxRoot(f *File, root string) bool {
	if xmltree.RootName(f.Head()) != root {
		return false
	}
	head := bytes.ReplaceAll(f.Head(), []byte{0}, nil) // enough to search UTF-16
	return bytes.Contains(head, []byte("tilewidth")) || bytes.Contains(head, []byte("orientation"))
}

func (f *File) tmxOptions() *tmx.Options {
	return &tmx.Options{Encoding: f.Encoding, SearchPaths: f.SearchPaths, Key: f.Key}
}

// tmxAsset is a map, or a tileset on its own.
type tmxAsset struct {
	file     *File
	m        *tmx.Map
	problems diag.List // of its images
}

func (a *tmxAsset) isMap() bool { return a.file.Kind().Name == "map" }

func (a *tmxAsset) Problems() diag.List { return append(a.problems, a.m.Warnings...) }

func (a *tmxAsset) Summary() Summary {
	s := Summary{Format: string(a.m.Orientation), Count: len(a.m.Leaves()), Unit: "layer", Textures: map[string]int64{}}
	if a.m.Infinite {
		s.Format += " infinite"
	}
	box := a.m.Box(a.m.Cells())
	s.Size = image.Pt(int(box.W), int(box.H))
	if !a.isMap() {
		s.Format, s.Count, s.Unit = "tsx", a.m.Tilesets[0].Count, "tile"
	}
	a.problems = nil
	for _, img := range a.m.Images() {
		file, problems := img.Find(a.file.FS, a.file.tmxOptions())
		if _, known := s.Textures[file]; file != "" && !known {
			info, err := texture.LoadInfo(a.file.FS, file, &texture.Options{Key: a.file.Key})
			s.Textures[file], problems = info.Memory(), append(problems, diag.From(err)...)
		}
		for _, d := range problems {
			d.Severity = max(d.Severity, diag.Warning) // a map loads without its images
			a.problems = append(a.problems, d)
		}
	}
	return s
}

type tmxLayerJSON struct {
	Kind tmx.LayerKind `json:"kind"`
	Name string        `json:"name"`
	*tmxTilesJSON
	Objects *int `json:"objects,omitempty"`
}

type tmxTilesJSON struct {
	Rect    [4]int `json:"rect"`
	Tiles   int    `json:"tiles"`
	Flagged int    `json:"flagged"`
	CRC32   string `json:"crc32"`
}

func tmxDescribe(l *tmx.Layer) tmxLayerJSON {
	d := tmxLayerJSON{Kind: l.Kind, Name: l.Path()}
	switch l.Kind {
	case tmx.ObjectLayer:
		d.Objects = new(len(l.Objects))
	case tmx.TileLayer:
		r := l.Grid.Bounds()
		d.tmxTilesJSON = &tmxTilesJSON{Rect: [4]int{r.Min.X, r.Min.Y, r.Dx(), r.Dy()}, CRC32: fmt.Sprintf("%08x", checksum(l.Grid))}
		for _, gid := range l.Grid.All() {
			if d.Tiles++; gid != gid.Bare() {
				d.Flagged++
			}
		}
	}
	return d
}

func (a *tmxAsset) JSON(ShowOptions) (any, error) {
	if !a.isMap() {
		set, images := a.m.Tilesets[0], []string{}
		for _, img := range a.m.Images() {
			images = append(images, img.Source)
		}
		return map[string]any{"name": set.Name, "tiles": set.Count, "tileWidth": set.TileWidth, "tileHeight": set.TileHeight, "images": images}, nil
	}
	firstGIDs, layers := []tmx.GID{}, []tmxLayerJSON{}
	for _, set := range a.m.Tilesets {
		if set.Ref.File == a.m.Pos.File {
			firstGIDs = append(firstGIDs, set.FirstGID)
		}
	}
	for _, l := range a.m.Leaves() {
		layers = append(layers, tmxDescribe(l))
	}
	return struct {
		Orientation tmx.Orientation `json:"orientation"`
		Infinite    bool            `json:"infinite"`
		FirstGIDs   []tmx.GID       `json:"firstgids"`
		Layers      []tmxLayerJSON  `json:"layers"`
	}{a.m.Orientation, a.m.Infinite, firstGIDs, layers}, nil
}

func (a *tmxAsset) Show(w io.Writer, _ ShowOptions) error {
	summary, cells := a.Summary(), a.m.Cells()
	if a.isMap() {
		fmt.Fprintf(w, "%s: %s map, %dx%d cells of %dx%d pixels\n\n", human.Name(a.file.Name), summary.Format, cells.Dx(), cells.Dy(), a.m.TileWidth, a.m.TileHeight)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, p := range a.m.Properties {
		fmt.Fprintf(table, "property\t%s\t%s\n", human.Name(p.Name), human.Name(p.Value))
	}
	for _, set := range a.m.Tilesets {
		source := "a collection of images"
		if set.Image != nil {
			source = human.Name(set.Image.Source)
		}
		fmt.Fprintf(table, "tileset\t%s\tfrom tile %d, %dx%d each, %s\n", human.Name(set.Name), set.FirstGID, set.TileWidth, set.TileHeight, source)
	}
	for _, l := range a.m.Leaves() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", l.Kind, human.Name(l.Path()), tmxContents(l))
	}
	return table.Flush()
}

func tmxContents(l *tmx.Layer) (text string) {
	switch {
	case l.Kind == tmx.TileLayer:
		text = human.Count(tmxDescribe(l).Tiles, "tile")
	case l.Kind == tmx.ObjectLayer:
		text = human.Count(len(l.Objects), "object")
	case l.Image != nil:
		text = human.Name(l.Image.Source)
	default:
		text = "no image"
	}
	if !l.Look().Visible {
		text += ", hidden"
	}
	return text
}
