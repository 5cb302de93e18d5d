// Package worldfile opens worlds from files: land.xml and plant.xml, orthogonal
// Tiled maps, Moving AI maps and baked packs.
//
//	level, err := worldfile.Load(data, "island", nil) // data may be an embed.FS
//	if err != nil {
//		return err
//	}
//	defer level.Close()
//
//	// each frame
//	level.World.Look(camera)
//	err = level.Step(dt)
//	level.Draw(&list, camera)
//
// land.xml and plant.xml are y up, and [Land] and [Plant] keep their numbers.
// The world is y down: the file's point x, y is its x, -y.
package worldfile

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/tmx"
	"github.com/copra-kit/copra/world"
)

// Level is a world together with the files that it comes from.
type Level struct {
	// Name is the main file's name, and Format its format, which is never Plants.
	Name   string
	Format Format
	// Lands and Plants are set when the format is Lands; a file that does not exist
	// is empty. After changing them or the Settings, call Bake.
	Lands  *LandFile
	Plants *PlantFile
	// Map is set when the format is TMX.
	Map *tmx.Map
	// Settings is what world.ini says, or zero if there is none.
	Settings Settings
	Warnings diag.List

	// World, Painter and Pack are set by Load or Bake. World and Painter stay the
	// same from then on.
	World   *world.World
	Painter *world.Painter
	Pack    *world.Pack

	fsys      fs.FS
	opts      *Options
	benchmark *benchmarkMap
	tiled     *tiledScene
	files     []string
	// The hash of each land image when last read, and when last baked.
	images, drawn map[string]uint64
}

// Open reads a world's files, but neither looks at its images nor bakes it. name
// is a land.xml, a map, a pack, or a folder that holds one.
func Open(fsys fs.FS, name string, opts *Options) (*Level, error) {
	l := &Level{fsys: fsys, opts: opts.withDefaults()}
	var err error
	if l.Name, l.Format, err = identify(fsys, name); err != nil {
		return nil, err
	}
	if err := l.read(); err != nil {
		return nil, err
	}
	return l, nil
}

func (l *Level) read() error {
	l.files = []string{l.Name}
	var problems diag.List
	switch l.Format {
	case Pack:
		var err error
		l.Pack, err = world.LoadPack(l.fsys, l.Name, nil)
		return err
	case MovingAI:
		data, err := respath.Read(l.fsys, l.Name, l.opts.MaxBytes)
		if err == nil {
			l.benchmark, err = parseBenchmarkMap(l.Name, data, l.opts.MaxChunks)
		}
		return err
	case TMX:
		problems = diag.From(l.readMap())
	default:
		problems = l.readLists()
	}
	return append(problems, diag.From(l.readSettings())...).Err()
}

func (l *Level) readLists() diag.List {
	dir := path.Dir(l.Name)
	lands, hasLands, plants, hasPlants := l.Name, true, l.Name, true
	if l.Format == Plants {
		lands, hasLands = sibling(l.fsys, dir, landsName)
	} else {
		plants, hasPlants = sibling(l.fsys, dir, plantsName)
	}
	l.Name, l.Format, l.files = lands, Lands, []string{lands, plants}
	l.Lands, l.Plants = &LandFile{Name: lands}, &PlantFile{Name: plants}
	var landsErr, plantsErr error
	if hasLands {
		l.Lands, landsErr = LoadLands(l.fsys, lands, l.opts)
	}
	if hasPlants {
		l.Plants, plantsErr = LoadPlants(l.fsys, plants, l.opts)
	}
	if landsErr == nil && plantsErr == nil {
		l.Warnings = slices.Concat(l.Lands.Warnings, l.Plants.Warnings)
	}
	return slices.Concat(diag.From(landsErr), diag.From(plantsErr))
}

func (l *Level) readSettings() error {
	name, exists := sibling(l.fsys, path.Dir(l.Name), settingsName)
	if l.files = append(l.files, name); !exists {
		return nil
	}
	settings, err := LoadSettings(l.fsys, name, l.opts)
	if err == nil {
		l.Settings, l.Warnings = *settings, append(l.Warnings, settings.Warnings...)
	}
	return err
}

// Files returns the names of the files that the world is made from, to watch for
// changes. Optional ones that do not exist are among them.
func (l *Level) Files() []string {
	files := slices.Clone(l.files)
	if l.Lands != nil {
		for _, land := range l.Lands.Items() {
			files = append(files, l.spriteFile(land.Sprite))
		}
	}
	if l.Map != nil {
		files = append(files, l.Map.Files...)
		for _, img := range l.Map.Images() {
			if img.File != "" {
				files = append(files, img.File)
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// PackName returns where the world's pack belongs: world.pack beside a land.xml,
// and beside a map its own name with the extension .pack.
func (l *Level) PackName() string {
	switch l.Format {
	case Pack:
		return l.Name
	case Lands:
		return path.Join(path.Dir(l.Name), packName)
	default:
		return strings.TrimSuffix(l.Name, path.Ext(l.Name)) + ".pack"
	}
}

// Source returns the world as it now stands in the level's fields, ready to bake.
// It reads and hashes the images without decoding them, and its error lists
// every one that is missing, at the place that names it. A pack has no source.
func (l *Level) Source() (*world.Source, error) {
	switch l.Format {
	case Lands:
		return l.landSource()
	case TMX:
		return l.mapSource()
	case MovingAI:
		return l.benchmarkSource()
	default:
		return nil, diag.Errorf(diag.Pos{File: l.Name}, "already-baked", "this is a pack, which is baked already")
	}
}

// FromFile returns the cell that the level's format calls x, y. land.xml counts
// cells upward; maps count rows from the top, as the world does; and a pack
// counts as its source did.
func (l *Level) FromFile(c world.Cell) world.Cell {
	if l.Format == Lands || l.Format == Pack && l.Pack.Info().Axes.Up {
		c.Y = -1 - c.Y
	}
	return c
}

// ToFile undoes FromFile.
func (l *Level) ToFile(c world.Cell) world.Cell { return l.FromFile(c) }
