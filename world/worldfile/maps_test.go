package worldfile

import (
	"errors"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
	"github.com/copra-kit/copra/world"
)

// Tile 1 is land 3, 2 is solid, 3 says nothing, 4 is land 0 and 5 is a birch.
const tileset = `
<tileset firstgid="1" tilewidth="16" tileheight="8" tilecount="5" columns="5"><image source="tiles.png" width="80" height="8"/>
<tile id="0"><properties><property name="landType" type="int" value="3"/><property name="solid" type="bool" value="true"/></properties></tile>
<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
<tile id="2"><properties><property name="solid" type="bool" value="false"/></properties></tile>
<tile id="3"><properties><property name="landType" type="int" value="0"/></properties></tile>
<tile id="4" type="Birch"/>
</tileset>`

const finiteMap = `<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="8">` + tileset + `
<layer width="4" height="2"><data encoding="csv">1,1,2,2, 0,2147483649,0,0</data></layer>
<group visible="0"><layer width="4" height="2"><data encoding="csv">0,2,3,4, 0,0,0,3</data></layer></group>
<objectgroup offsetx="100">
<object id="7" name="old" gid="5" x="0" y="8" width="16" height="8"/>
<object id="8" x="10" y="20" width="4" height="6"><properties><property name="plantType" type="int" value="2"/></properties></object>
</objectgroup></map>`

func TestTilesBakeByTheirProperties(t *testing.T) {
	level := must(Load(files("maps/a.tmx", finiteMap), "maps", nil))
	if got, want := gridOf(level, image.Rect(0, 0, 5, 2)), "grid 0 0 5 2\n3##..\n.3...\n"; got != want || level.World.CellSize() != geom.V(16, 8) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	infinite := `<map orientation="orthogonal" infinite="1" width="1" height="1" tilewidth="16" tileheight="8">` + tileset + `
<layer><data encoding="csv"><chunk x="-1" y="-1" width="2" height="2">1,0,0,2</chunk><chunk x="900000" y="900000" width="1" height="1">1</chunk></data></layer></map>`
	level = must(Load(files("a.tmx", infinite), "a.tmx", nil))
	if got, want := gridOf(level, image.Rect(-1, -1, 1, 1)), "grid -1 -1 2 2\n3.\n.#\n"; got != want || level.Pack.Stats().Chunks != 3 {
		t.Errorf("got\n%swant\n%sin 3 chunks, not %d", got, want, level.Pack.Stats().Chunks)
	}
}

func TestObjectsBecomeEntities(t *testing.T) {
	tiles := image.NewRGBA(image.Rect(0, 0, 80, 8))
	green := color.RGBA{0, 255, 0, 255}
	tiles.Set(64, 0, green)
	level := must(Load(files("a.tmx", finiteMap, "tiles.png", encodePNG(tiles)), "a.tmx", nil))
	camera := render.Camera{Center: geom.V(100, 20), Size: geom.V(200, 40)}
	level.World.Look(camera)
	check(level.World.Settle())
	got := level.World.Entities(nil, geom.R(0, 0, 200, 40))
	if len(got) != 2 || got[0].Position != geom.V(108, 8) || got[1].Position != geom.V(112, 23) || got[1].Kind != 2 || got[0].Kind != ClassKind("Birch") ||
		level.World.Info().Kinds[got[0].Kind].Object != "Birch" || level.Object(got[0]).Name != "old" || level.Object(world.Entity{}) != nil {
		t.Fatalf("got %+v", got)
	}
	got[0].Position = geom.V(158, 28)
	check(level.World.Put(got[0]))
	var list render.List
	level.Draw(&list, camera)
	picture := image.NewRGBA(image.Rect(0, 0, 200, 40))
	soft.Draw(picture, &list)
	if picture.At(150, 20) != green || picture.At(100, 0) == green || level.Problems() != nil {
		t.Errorf("a moved object should be drawn where it stands: %v", level.Problems())
	}
}

func TestBadMaps(t *testing.T) {
	open := func(text string, opts *Options) error {
		_, err := Load(files("a.map", text), "a.map", opts)
		return err
	}
	wantFault(t, open(strings.Replace(finiteMap, `value="3"`, `value="sand"`, 1), nil), "out-of-range", "a.map:3")
	wide := `<map orientation="orthogonal" width="65" height="1" tilewidth="16" tileheight="8">` + tileset + `
<layer width="65" height="1"><data encoding="csv">` + strings.Repeat("1,", 64) + `1</data></layer></map>`
	wantFault(t, open(wide, &Options{MaxChunks: 1}), "too-large", "a.map:9")
	if err := open(strings.Replace(finiteMap, "orthogonal", "isometric", 1), nil); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("an isometric map gave %v", err)
	}
	bare := must(Load(files("a.tmx", strings.ReplaceAll(finiteMap, `name="`, `name="my`)), "a.tmx", nil))
	if len(bare.Warnings) != 1 || bare.Warnings[0].Code != "no-land" {
		t.Errorf("a map with no land gave %v", bare.Warnings)
	}
	const header = "type octile\nheight 2\nwidth 3\nmap\n"
	wantFault(t, open(header+"...\n..\n", nil), "map-syntax", "a.map:6")
	wantFault(t, open(header+"...\n.x.\n", nil), "map-syntax", "a.map:6:2")
	wantFault(t, open(header+"...", nil), "map-syntax", "a.map:5")
	wantFault(t, open(header+"...\n...\n...\n", nil), "map-syntax", "a.map:7")
	wantFault(t, open("type octile\nheight 1000000000\nwidth 1000000000\nmap\n", nil), "too-large", "a.map:4")
}

func TestMovingAI(t *testing.T) {
	level := must(Load(files("a.txt", "\ufeff\r\ntype octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.G@\r\nSWT\r\n"), "a.txt", nil))
	if got, want := gridOf(level, image.Rectangle{}), "grid 0 0 3 2\n11#\n23#\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if w := level.World; w.Solid(world.Cell{X: 1}) || !w.Solid(world.Cell{X: 1, Y: 1}) || !w.Solid(world.Cell{X: 3}) {
		t.Error("ground should be open; water and the outside solid")
	}
}

func FuzzMaps(f *testing.F) {
	f.Add(finiteMap)
	f.Add("type octile\nheight 2\nwidth 3\nmap\n.G@\nSWT\n")
	f.Fuzz(func(t *testing.T, text string) {
		testenv.LimitMemory(t, 64<<20)
		if level, err := Load(files("a.map", text), "a.map", &Options{MaxChunks: 16}); err == nil {
			if err := level.Pack.Verify(); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestATallObjectShowsBeforeItsFootDoes(t *testing.T) {
	text := `<map width="4" height="2" tilewidth="16" tileheight="8">` + tileset +
		`<objectgroup><object gid="5" x="0" y="400" width="16" height="400"/></objectgroup></map>`
	level := must(Load(files("a.tmx", text, "tiles.png", square(80, 255)), "a.tmx", nil))
	camera := render.Camera{Center: geom.V(8, 8), Size: geom.V(16, 16)}
	level.World.Look(camera)
	check(level.World.Settle())
	var list render.List
	if level.Draw(&list, camera); len(list.Vertices) != 4 {
		t.Errorf("drew %d vertices, want one quad", len(list.Vertices))
	}
}
