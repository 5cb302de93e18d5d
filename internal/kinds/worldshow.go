package kinds

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/picture"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/worldfile"
)

// worldJSON is in the file's own numbers and axes.
type worldJSON struct {
	Format   worldfile.Format `json:"format"`
	Key      world.Key        `json:"bake"`
	CellSize [2]float64       `json:"cellSize"`
	Bounds   [4]int32         `json:"bounds"`
	YUp      bool             `json:"yUp"`
	Types    []worldTypeJSON  `json:"types"`
	Kinds    []worldKindJSON  `json:"kinds"`
	Lands    []landJSON       `json:"lands,omitempty"`
	Plants   []plantJSON      `json:"plants,omitempty"`
	Pack     *world.PackStats `json:"pack,omitempty"`
}

type worldTypeJSON struct {
	Type  world.Land `json:"type"`
	Name  string     `json:"name"`
	Solid bool       `json:"solid"`
	Cost  float64    `json:"cost"`
	Color string     `json:"color"`
}

type worldKindJSON struct {
	Kind   world.Kind `json:"kind"`
	Name   string     `json:"name,omitempty"`
	Object string     `json:"object,omitempty"`
}

type landJSON struct {
	Type   world.Land `json:"landType"`
	X      int32      `json:"positionX"`
	Y      int32      `json:"positionY"`
	Sprite string     `json:"sprite"`
	Width  *int32     `json:"width,omitempty"`
	Height *int32     `json:"height,omitempty"`
}

type plantJSON struct {
	Type world.Kind `json:"plantType"`
	X    int32      `json:"positionX"`
	Y    int32      `json:"positionY"`
}

func plantsJSON(file *worldfile.PlantFile) []plantJSON {
	plants := make([]plantJSON, len(file.Items()))
	for i, p := range file.Items() {
		plants[i] = plantJSON(p)
	}
	return plants
}

func (w *World) describe() worldJSON {
	info, b := w.info, w.info.Bounds
	if info.Axes.Up {
		b.Y = -b.Y - b.H
	}
	d := worldJSON{
		Format: w.Level.Format, Key: info.Key, CellSize: [2]float64{info.CellSize.X, info.CellSize.Y},
		Bounds: [4]int32{b.X, b.Y, b.W, b.H}, YUp: info.Axes.Up, Types: []worldTypeJSON{}, Kinds: []worldKindJSON{},
	}
	types := info.Legend.Types()
	if w.Level.Lands != nil {
		delete(types, world.Wall)
		types[0], d.Plants = world.LandType{}, plantsJSON(w.Level.Plants)
		for _, land := range w.Level.Lands.Items() {
			types[land.Type], d.Lands = world.LandType{}, append(d.Lands, describeLand(land))
		}
	}
	for _, land := range slices.Sorted(maps.Keys(types)) {
		t := info.Legend.Type(land)
		d.Types = append(d.Types, worldTypeJSON{land, t.Name, t.Solid, t.Cost, fmt.Sprintf("#%02x%02x%02x", t.Color.R, t.Color.G, t.Color.B)})
	}
	for _, kind := range slices.Sorted(maps.Keys(info.Kinds)) {
		d.Kinds = append(d.Kinds, worldKindJSON{kind, info.Kinds[kind].Name, info.Kinds[kind].Object})
	}
	if w.Level.Format == worldfile.Pack {
		d.Pack = new(w.Level.Pack.Stats())
	}
	return d
}

func describeLand(land worldfile.Land) landJSON {
	d := landJSON{Type: land.Type, X: land.X, Y: land.Y, Sprite: land.Sprite}
	if land.HasWidth {
		d.Width = &land.Width
	}
	if land.HasHeight {
		d.Height = &land.Height
	}
	return d
}

// JSON returns the settings, the types, and the lands and plants.
func (w *World) JSON(ShowOptions) (any, error) { return w.describe(), nil }

// Show writes the world's size, its types and its lands.
func (w *World) Show(out io.Writer, _ ShowOptions) error {
	d := w.describe()
	t := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if w.broken == nil {
		fmt.Fprintf(t, "world (%s): %d×%d cells of %g×%g pixels, from cell %d,%d, y %s\n", d.Format,
			d.Bounds[2], d.Bounds[3], d.CellSize[0], d.CellSize[1], d.Bounds[0], d.Bounds[1], map[bool]string{true: "up", false: "down"}[d.YUp])
	}
	if p := d.Pack; p != nil {
		fmt.Fprintf(t, "%s and %s in %s, key %s\n", human.Count(int(p.Chunks), "chunk"), human.Count(int(p.Entities), "entity"), human.Bytes(p.Bytes), d.Key)
	}
	fmt.Fprintln(t, "\nTYPE\tNAME\tCOLOR\tTO CROSS")
	for _, land := range d.Types {
		cross := fmt.Sprint("cost ", land.Cost)
		if land.Solid {
			cross = "solid"
		}
		fmt.Fprintf(t, "%d\t%s\t%s\t%s\n", land.Type, worldName(land.Name), land.Color, cross)
	}
	showLands(t, d.Lands)
	showKinds(t, d.Kinds, d.Plants)
	return t.Flush()
}

func worldName(name string) string {
	if name == "" {
		return "-"
	}
	return human.Name(name)
}

func showLands(t io.Writer, lands []landJSON) {
	if len(lands) == 0 {
		return
	}
	length := func(n *int32) string {
		if n == nil {
			return "auto"
		}
		return fmt.Sprint(*n)
	}
	fmt.Fprintln(t, "\nLAND\tTYPE\tPOSITION\tSIZE\tSPRITE")
	for i, l := range lands {
		fmt.Fprintf(t, "%d\t%d\t%d,%d\t%s×%s\t%s\n", i+1, l.Type, l.X, l.Y, length(l.Width), length(l.Height), human.Name(l.Sprite))
	}
}

func showKinds(t io.Writer, kinds []worldKindJSON, plants []plantJSON) {
	named, counts := map[world.Kind]worldKindJSON{}, map[world.Kind]int{}
	for _, k := range kinds {
		named[k.Kind] = k
	}
	for _, p := range plants {
		if counts[p.Type]++; named[p.Type] == (worldKindJSON{}) {
			named[p.Type] = worldKindJSON{Kind: p.Type}
		}
	}
	if len(named) > 0 {
		fmt.Fprintln(t, "\nKIND\tNAME\tOBJECT\tPLANTS")
	}
	for _, kind := range slices.Sorted(maps.Keys(named)) {
		count := "-"
		if plants != nil {
			count = human.Number(counts[kind])
		}
		fmt.Fprintf(t, "%d\t%s\t%s\t%s\n", kind, worldName(named[kind].Name), worldName(named[kind].Object), count)
	}
}

// plantsAsset is a plant.xml on its own. Its picture is its world's.
type plantsAsset struct {
	file   *File
	plants *worldfile.PlantFile
}

func loadPlants(f *File) (Asset, error) {
	plants, err := worldfile.LoadPlants(f.FS, f.Name, worldOptions(f))
	if err != nil {
		return nil, err
	}
	return &plantsAsset{f, plants}, nil
}

func (p *plantsAsset) Summary() Summary {
	return Summary{Format: string(worldfile.Plants), Count: len(p.plants.Items()), Unit: "plant"}
}

func (p *plantsAsset) Problems() diag.List { return p.plants.Warnings }

func (p *plantsAsset) JSON(ShowOptions) (any, error) {
	return map[string]any{"format": worldfile.Plants, "plants": plantsJSON(p.plants)}, nil
}

func (p *plantsAsset) Show(out io.Writer, _ ShowOptions) error {
	t := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(t, "%s, in pixels, y up\n\nPLANT\tTYPE\tPOSITION\n", human.Count(len(p.plants.Items()), "plant"))
	for i, plant := range p.plants.Items() {
		fmt.Fprintf(t, "%d\t%d\t%d,%d\n", i+1, plant.Type, plant.X, plant.Y)
	}
	return t.Flush()
}

func (p *plantsAsset) Render(opts RenderOptions) ([]picture.Picture, error) {
	return RenderWorld(p.file, opts)
}
