package worldfile

import (
	"cmp"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/charset"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/xmltree"
	"github.com/copra-kit/copra/world"
)

// Format is a kind of file that a world comes from.
type Format string

// The formats.
const (
	Lands    Format = "land.xml"
	Plants   Format = "plant.xml"
	TMX      Format = "tmx"
	MovingAI Format = "movingai"
	Pack     Format = "pack"
)

// The names of the files in a world's folder.
const (
	landsName    = "land.xml"
	plantsName   = "plant.xml"
	settingsName = "world.ini"
	packName     = "world.pack"
)

const headSize = 4096

// Sniff tells a file's format from its first 4,096 bytes, and returns "" if it
// has none. The name decides only for a list that is empty so far.
func Sniff(name string, head []byte) Format {
	switch root := xmltree.RootName(head); {
	case world.SniffPack(head):
		return Pack
	case root == "map":
		return TMX
	case root == rootTag:
		return sniffList(name, string(charset.Unmarked(head)))
	case isBenchmarkMap(head):
		return MovingAI
	default:
		return ""
	}
}

func sniffList(name, text string) Format {
	has := func(tag string) bool {
		return strings.Contains(text, "<"+tag+">") || strings.Contains(text, "<"+tag+" ")
	}
	switch base := strings.ToLower(path.Base(name)); {
	case has("land") && (base != plantsName || !has("plant")):
		return Lands
	case has("plant") || base == plantsName:
		return Plants
	case base == landsName:
		return Lands
	default:
		return ""
	}
}

// sibling returns the file of that name in dir, in any letter case.
func sibling(fsys fs.FS, dir, base string) (string, bool) {
	name := path.Join(dir, base)
	found, _ := respath.Find(fsys, name)
	return cmp.Or(found, name), found != ""
}

// identify returns the main file of the world at name, which may be a folder.
func identify(fsys fs.FS, name string) (string, Format, error) {
	if info, err := fs.Stat(fsys, name); err == nil && info.IsDir() {
		return identifyFolder(fsys, name)
	}
	head, err := readHead(fsys, name)
	if err != nil {
		return "", "", err
	}
	if format := Sniff(name, head); format != "" {
		return name, format, nil
	}
	// A broken file of the right name gets its own reader's diagnosis.
	switch base := strings.ToLower(path.Base(name)); base {
	case settingsName:
		return identifyFolder(fsys, path.Dir(name))
	case landsName:
		return name, Lands, nil
	case plantsName:
		return name, Plants, nil
	}
	if format, ok := map[string]Format{".tmx": TMX, ".map": MovingAI, ".pack": Pack}[strings.ToLower(path.Ext(name))]; ok {
		return name, format, nil
	}
	return "", "", diag.Errorf(diag.Pos{File: name}, "not-world", "this is not a land.xml, a TMX map, a Moving AI map or a world pack")
}

func identifyFolder(fsys fs.FS, dir string) (string, Format, error) {
	if name, ok := sibling(fsys, dir, landsName); ok {
		return name, Lands, nil
	}
	if name, ok := sibling(fsys, dir, packName); ok {
		return name, Pack, nil
	}
	var maps []string
	entries, err := fs.ReadDir(fsys, dir)
	for _, entry := range entries {
		if strings.EqualFold(path.Ext(entry.Name()), ".tmx") && entry.Name()[0] != '.' {
			maps = append(maps, entry.Name())
		}
	}
	switch at := (diag.Pos{File: dir}); {
	case err != nil:
		return "", "", diag.Errorf(at, "io", "cannot list the folder: %w", err)
	case len(maps) == 1:
		return path.Join(dir, maps[0]), TMX, nil
	case len(maps) > 1:
		return "", "", diag.Errorf(at, "not-world", "the folder has %d maps; name one, such as %s", len(maps), maps[0])
	default:
		return "", "", diag.Errorf(at, "not-world", "the folder has no %s, %s or TMX map", landsName, packName)
	}
}

func readHead(fsys fs.FS, name string) ([]byte, error) {
	if info, err := fs.Stat(fsys, name); err == nil && info.Mode().IsRegular() {
		if file, err := fsys.Open(name); err == nil {
			defer file.Close()
			return io.ReadAll(io.LimitReader(file, headSize))
		}
	}
	return respath.Read(fsys, name, headSize) // for its diagnostic
}
