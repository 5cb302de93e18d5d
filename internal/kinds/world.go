package kinds

import (
	"context"
	"image"
	"io/fs"
	"math"
	"path"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/texture"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/worldfile"
)

var (
	worldKind     = &Kind{Name: "world", Sniff: isWorld, Load: loadWorld, Gallery: true}
	plantListKind = &Kind{
		Name:  "plant-list",
		Sniff: func(f *File) bool { return worldFormat(f) == worldfile.Plants },
		Load:  loadPlants,
	}
)

func worldFormat(f *File) worldfile.Format {
	format, _ := memoize(f, "world format", func() (worldfile.Format, error) { return worldfile.Sniff(f.Name, f.Head()), nil })
	return format
}

func isWorld(f *File) bool {
	format := worldFormat(f)
	return format == worldfile.Lands || format == worldfile.MovingAI || format == worldfile.Pack
}

// WorldIn returns the main file of the world that a folder holds, if it holds one.
func WorldIn(fsys fs.FS, dir string) (string, bool) {
	for _, base := range []string{"land.xml", "world.pack"} {
		if name, ok := respath.FindFold(fsys, path.Join(dir, base)); ok {
			return name, true
		}
	}
	return "", false
}

// World is a land.xml with its neighbours, a Moving AI map or a pack, not yet baked.
type World struct {
	Level *worldfile.Level

	file     *File
	info     world.Info
	problems diag.List
	// broken is why the world cannot be baked; it is among the problems.
	broken error
}

func worldOptions(f *File) *worldfile.Options {
	return &worldfile.Options{
		Encoding: f.Encoding, SearchPaths: f.SearchPaths, Key: f.Key,
		// A picture is drawn from all its chunks at once, and mostChunksDrawn bounds those.
		World: world.Options{Budget: math.MaxInt64},
	}
}

func loadWorld(f *File) (Asset, error) {
	w, err := LoadWorld(f)
	if err != nil {
		return nil, err
	}
	return w, nil
}

// LoadWorld loads any file that a world can come from, a TMX map too.
func LoadWorld(f *File) (*World, error) {
	level, err := worldfile.Open(f.FS, f.Name, worldOptions(f))
	if err != nil {
		return nil, err
	}
	w := &World{Level: level, file: f, problems: level.Warnings}
	if level.Pack != nil {
		w.info = level.Pack.Info()
	} else if src, err := level.Source(); err == nil {
		w.info = src.Info
	} else {
		w.broken, w.problems = err, append(w.problems, diag.From(err)...)
	}
	return w, nil
}

// bake reports false if the world is broken, which Problems explains.
func (w *World) bake() bool {
	if w.broken == nil && w.Level.World == nil {
		_, w.broken = w.Level.Bake(context.Background())
		w.problems = append(w.problems, diag.From(w.broken)...)
	}
	return w.broken == nil
}

// Summary counts a land.xml's lands, or any other world's cells.
func (w *World) Summary() Summary {
	bounds := w.info.Bounds
	s := Summary{Format: string(w.Level.Format), Count: int(min(int64(bounds.W)*int64(bounds.H), math.MaxInt)), Unit: "cell", Textures: map[string]int64{}}
	if size := bounds.Rect(w.info.CellSize); max(size.W, size.H) < math.MaxInt32 {
		s.Size = image.Pt(int(size.W), int(size.H))
	}
	if w.Level.Lands != nil {
		s.Count, s.Unit = len(w.Level.Lands.Items()), "land"
	}
	for _, art := range w.info.Art {
		name := respath.Beside(w.Level.Name, art.Image)
		if _, known := s.Textures[name]; !known {
			if info, err := texture.LoadInfo(w.file.FS, name, &texture.Options{Key: w.file.Key}); err == nil {
				s.Textures[name] = info.Memory()
			}
		}
	}
	return s
}

// Problems returns the files' warnings, and the images that are missing or broken.
func (w *World) Problems() diag.List { return w.problems }

// Close frees the pack.
func (w *World) Close() error { return w.Level.Close() }
