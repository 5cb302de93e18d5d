package worldfile

import (
	"cmp"

	"github.com/copra-kit/copra/texture"
	"github.com/copra-kit/copra/world"
)

// Options adjusts how a world's files are read, baked and opened. Nil means the defaults.
type Options struct {
	// Cell, Alpha and Rule outrank world.ini's; see [Settings]. Only land.xml uses them.
	Cell  int
	Alpha *uint8
	Rule  Rule
	// Solid, unless nil, lists the solid types in place of world.ini's. [world.Wall] stays solid.
	Solid []world.Land

	// Cache is the path, on this system, of a file in which to keep the bake. It
	// is written whenever it is missing, stale or damaged. With none, a fresh pack
	// beside the world's files is used, and failing that the world bakes into memory.
	Cache string
	// Progress, if set, is told how many chunks a bake has done.
	Progress func(done, total int64)
	// World and Paint adjust [Level.World] and [Level.Painter].
	World world.Options
	Paint world.PaintOptions

	// Encoding names the encoding of the XML files, such as "gbk". It outranks a file's
	// declaration, but not a byte order mark.
	Encoding string
	// SearchPaths are folders to try for a tileset or image that is not where land.xml or a map says.
	SearchPaths []string
	// Key is the 32 hex digits that open a protected texture.
	Key string
	// MaxPixels limits the area of each image. Zero means 16384 × 16384.
	MaxPixels int
	// MaxBytes limits the size of each text file. Zero means 256 MiB.
	MaxBytes int64
	// MaxItems limits the lands of a land.xml and the plants of a plant.xml. Zero means 2,097,152.
	MaxItems int
	// MaxChunks limits the chunks that the lands cover, counting one again for each
	// land over it, and those of a map. Zero means 2,097,152.
	MaxChunks int64
}

func (o *Options) withDefaults() *Options {
	var all Options
	if o != nil {
		all = *o
	}
	all.MaxBytes = cmp.Or(all.MaxBytes, 256<<20)
	all.MaxItems = cmp.Or(all.MaxItems, 1<<21)
	all.MaxChunks = cmp.Or(all.MaxChunks, 1<<21)
	return &all
}

func (o *Options) forTexture() *texture.Options {
	return &texture.Options{Key: o.Key, MaxPixels: o.MaxPixels}
}
