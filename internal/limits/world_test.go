package limits

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/tmx"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/worldfile"
)

const (
	mapStart = `<map width="1" height="1" tilewidth="1" tileheight="1">`
	onePlant = "<plant><plantType>1</plantType><positionX>1</positionX><positionY>1</positionY></plant>"
)

var worldProbes = []probe{
	fileSize("tmx MaxBytes", mapStart+"</map>", func(fsys fs.FS, limit int64) error {
		return failure(tmx.Load(fsys, "f", &tmx.Options{MaxBytes: limit}))
	}),
	{row: "tmx MaxCells", small: 99, feed: calling(func(n, limit int) error {
		data := `<data encoding="csv">` + strings.Repeat("0,", min(n, 999)-1) + "</data>"
		return failure(tmx.Parse("f", fmt.Appendf(nil, `%s<layer/><layer width="%d">%s</layer></map>`, mapStart, n-1, data), &tmx.Options{MaxCells: limit}))
	})},
	{row: "tmx MaxElements", small: 9, cost: dearWithin, memory: 48, feed: reading(func(n int) string { return repeated(mapStart, "<a/>", "</map>")(n - 1) },
		func(data []byte, limit int) error {
			return failure(tmx.Parse("f", data, &tmx.Options{MaxElements: limit}))
		})},
	{row: "tmx MaxElements #templates", small: 10_000, cost: dearPast, memory: 24, rough: true, feed: func(_ *testing.T, n, limit int) func() error {
		const property = `<property name="a"/>`
		fsys := files("t", repeated("<template><object><properties>", property, "</properties></object></template>")(1000),
			"f", repeated(mapStart+"<objectgroup>", `<object template="t"><properties>`+property+"</properties></object>", "</objectgroup></map>")(n/1000))
		return func() error { return failure(tmx.Load(fsys, "f", &tmx.Options{MaxElements: limit})) }
	}},
	{row: "tmx MaxPixels", small: 99, feed: withPicture(mapStart+`<imagelayer><image source="p.pvr"/></imagelayer></map>`, viewMap)},
	{row: "tmx MaxPixels #repeats", small: 50_000, cost: dearPast, memory: 8, rough: true, feed: func(_ *testing.T, n, limit int) func() error {
		fsys := files("f", mapStart+numbered(`<imagelayer><image source="p.pvr" trans="%06[1]x"/></imagelayer>`, n/5000)+"</map>", "p.pvr", picture(5000))
		return func() error { return viewMap(fsys, limit) }
	}},
	{row: "tmx MaxDepth", small: 9, feed: reading(func(n int) string { return mapStart + nested("<group>", "</group>")(n-1) + "</map>" },
		func(data []byte, limit int) error {
			return failure(tmx.Parse("f", data, &tmx.Options{MaxDepth: limit}))
		})},
	{row: "tmx A size, offset or coordinate", feed: calling(func(n, _ int) error {
		return failure(tmx.Parse("f", fmt.Appendf(nil, `%s<layer offsetx="%d"/></map>`, mapStart, n), nil))
	})},
	{row: "tmx Problems listed", feed: calling(func(n, _ int) error {
		m, err := tmx.Parse("f", []byte(repeated(mapStart, `<layer tintcolor="red"/>`, "</map>")(n)), nil)
		if err != nil {
			return err
		}
		return heldIf(len(m.Warnings) < n)
	})},
	{row: "tmx Repeats of an image layer in one frame", rough: true, feed: drawRepeats},

	fileSize("worldfile MaxBytes", "<ROOT/>", func(fsys fs.FS, limit int64) error {
		return failure(worldfile.LoadLands(fsys, "f", &worldfile.Options{MaxBytes: limit}))
	}),
	fileSize("worldfile MaxBytes #settings", "[World]\n", func(fsys fs.FS, limit int64) error {
		return failure(worldfile.LoadSettings(fsys, "f", &worldfile.Options{MaxBytes: limit}))
	}),
	{row: "worldfile MaxItems", small: 9, cost: dearWithin, memory: 48, feed: reading(func(n int) string {
		return "<ROOT>" + strings.Repeat(onePlant, min(n, 99)) + strings.Repeat("<plant/>", max(n-99, 0)) + "</ROOT>"
	}, func(data []byte, limit int) error {
		return failure(worldfile.ParsePlants("f", data, &worldfile.Options{MaxItems: limit}))
	})},
	{row: "worldfile MaxChunks", small: 9, cost: dearWithin, feed: calling(func(n, limit int) error {
		return loadLand(0, n*world.ChunkSize, &worldfile.Options{Cell: 1, MaxChunks: int64(limit)})
	})},
	{row: "worldfile MaxChunks #Moving AI", small: 9, feed: calling(func(n, limit int) error {
		text := fmt.Sprintf("type octile\nheight 1\nwidth %d\nmap\n%s\n", n*world.ChunkSize, strings.Repeat(".", min(n, 99)*world.ChunkSize))
		return failure(worldfile.Load(files("f", text), "f", &worldfile.Options{MaxChunks: int64(limit)}))
	})},
	{row: "worldfile MaxPixels", small: 99, feed: withPicture(oneLand(0, 1), func(fsys fs.FS, limit int) error {
		return failure(worldfile.Load(fsys, "f", &worldfile.Options{MaxPixels: limit}))
	})},
	{row: "worldfile Cells from the origin", rough: true, feed: calling(func(n, _ int) error { return loadLand(n, 1, &worldfile.Options{Cell: 1}) })},
	{row: "worldfile A cell's side", feed: calling(func(n, _ int) error { return loadLand(0, 1, &worldfile.Options{Cell: n}) })},

	{row: "world.PaintOptions MaxPixels", small: 99, feed: withPicture("", paint)},
	{row: "world.BakeOptions MaxChunks", small: 9, cost: dearWithin, feed: func(t *testing.T, n, limit int) func() error {
		return func() error {
			return failure(world.Bake(t.Context(), io.Discard, strip(n), &world.BakeOptions{MaxChunks: int64(limit)}))
		}
	}},
	{row: "world.BakeOptions MaxRecordBytes", small: 8000, rough: true, cost: dearPast, memory: 4, feed: func(t *testing.T, n, limit int) func() error {
		src := laden(n)
		return func() error {
			return failure(world.Bake(t.Context(), io.Discard, src, &world.BakeOptions{MaxRecordBytes: int64(limit)}))
		}
	}},
	{row: "world.PackOptions MaxRecordBytes", small: 8000, rough: true, cost: dearWithin, feed: func(t *testing.T, n, limit int) func() error {
		data := baked(t, laden(min(n, mib)))
		if n > mib { // a gap before the footer makes the catalogue that long
			const footerSize = 12
			padded, end := make([]byte, n), len(data)-footerSize
			copy(padded, data[:end])
			copy(padded[n-footerSize:], data[end:])
			data = padded
		}
		return func() error {
			pack, err := world.ParsePack("f", data, &world.PackOptions{MaxRecordBytes: int64(limit)})
			if err != nil {
				return err
			}
			return pack.Verify()
		}
	}},
	{row: "world.PackOptions MaxBytes", small: 8000, rough: true, feed: func(t *testing.T, n, limit int) func() error {
		fsys := hollow{files("f", ""), "f", int64(n)}
		if n < mib {
			fsys = hollow{rest: sequential{files("f", string(baked(t, laden(n))))}}
		}
		return func() error { return failure(world.LoadPack(fsys, "f", &world.PackOptions{MaxBytes: int64(limit)})) }
	}},

	{row: "save.ImportOptions MaxBytes", small: 8000, rough: true, cost: dearWithin, feed: func(t *testing.T, n, limit int) func() error {
		export := exported(t, min(n, mib)/4)
		file := opened(t, export, n*min(n/mib, 1))
		return func() error {
			return save.Import(save.NewMemory(), "f", file, &save.ImportOptions{MaxBytes: int64(limit)})
		}
	}},
	{row: "save.ImportOptions MaxRecords", small: 9, cost: dearWithin, memory: 128, feed: func(t *testing.T, n, limit int) func() error {
		export := strings.NewReader(exported(t, n))
		return func() error {
			return save.Import(save.NewMemory(), "f", export, &save.ImportOptions{MaxRecords: limit})
		}
	}},
	{row: "save A key", feed: func(_ *testing.T, n, _ int) func() error { return committing(strings.Repeat("k", n), nil) }},
	{row: "save A value", feed: func(_ *testing.T, n, _ int) func() error { return committing("k", make([]byte, n)) }},
}

func drawRepeats(t *testing.T, n, _ int) func() error {
	fsys := files("f", mapStart+`<imagelayer repeatx="1" repeaty="1"><image source="p.pvr"/></imagelayer></map>`, "p.pvr", picture(1))
	m, err := tmx.Load(fsys, "f", nil)
	check(t, err)
	view, err := tmx.NewView(fsys, m, nil)
	check(t, err)
	list := render.List{Vertices: make([]render.Vertex, 0, 4*n)}
	return func() error {
		view.Draw(&list, render.Camera{Size: geom.V(1024, float64(n/1024))})
		return heldIf(len(list.Vertices) < 4*n)
	}
}

func viewMap(fsys fs.FS, limit int) error {
	m, err := tmx.Load(fsys, "f", nil)
	if err != nil {
		return err
	}
	return failure(tmx.NewView(fsys, m, &tmx.Options{MaxPixels: limit}))
}

// oneLand is a list of one, a pixel high.
func oneLand(x, width int) string {
	return fmt.Sprintf("<ROOT><land><landType>1</landType><positionX>%d</positionX><positionY>0</positionY>"+
		"<sprite>p.pvr</sprite><width>%d</width></land></ROOT>", x, width)
}

func loadLand(x, width int, opts *worldfile.Options) error {
	return failure(worldfile.Load(files("f", oneLand(x, width), "p.pvr", picture(1)), "f", opts))
}

func paint(fsys fs.FS, limit int) error {
	src := strip(1)
	src.Art = []world.Art{{Image: "p.pvr", Part: geom.R(0, 0, 1, 1), Rect: geom.R(0, 0, 1, 1)}}
	w, err := world.New(src, nil)
	if err != nil {
		return err
	}
	painter := world.NewPainter(w, fsys, &world.PaintOptions{MaxPixels: limit})
	painter.DrawLand(&render.List{}, render.Camera{Size: geom.V(9, 9)})
	return warned(painter.Problems())
}

// strip is a row of n empty chunks.
func strip(n int) *world.Source {
	return &world.Source{
		Info:  world.Info{Bounds: world.Area{W: int32(n * world.ChunkSize), H: 1}},
		Cells: func(world.ChunkPos, *world.Cells) error { return nil },
	}
}

// laden is one chunk whose entity carries n bytes.
func laden(n int) *world.Source {
	src, entities := strip(1), []world.Entity{{Payload: make([]byte, n)}}
	src.Entities = func(world.ChunkPos, *world.Cells) []world.Entity { return entities }
	return src
}

func baked(t *testing.T, src *world.Source) []byte {
	var out bytes.Buffer
	check(t, failure(world.Bake(t.Context(), &out, src, nil)))
	return out.Bytes()
}

// sequential hides that its files can be read at an offset.
type sequential struct{ fs.FS }

func (s sequential) Open(name string) (fs.File, error) {
	file, err := s.FS.Open(name)
	return struct{ fs.File }{file}, err
}

// exported is an export of n records of four bytes.
func exported(t *testing.T, n int) string {
	var empty bytes.Buffer
	check(t, save.Export(&empty, save.NewMemory()))
	body := repeated(string(empty.Bytes()[:empty.Len()-1-sha256.Size]), "\x01k\x01v", "\x00")(n)
	sum := sha256.Sum256([]byte(body))
	return body + string(sum[:])
}

func committing(key string, value []byte) func() error {
	batch := save.Batch{Changes: []save.Change{{Key: key, Value: value}}}
	return func() error { return save.NewMemory().Commit(&batch) }
}
