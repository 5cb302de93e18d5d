package worldfile

import (
	"bytes"
	"fmt"
	"image/color"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/world"
)

const untidy = "\ufeff<ROOT>\r\n" +
	"\t<!-- home -->\r\n" +
	"\t<land id='1'>\r\n" +
	"\t\t<sprite><![CDATA[ a&b.png ]]></sprite>\r\n" +
	"\t\t<landType>01</landType>\r\n" +
	"\t\t<positionX> 20.9 <!-- was 7 --></positionX>\r\n" +
	"\t\t<music>waves</music>\r\n" +
	"\t\t<positionY>+3</positionY>\r\n" +
	"\t\t<width>64</width>\r\n" +
	"\t</land>\r\n" +
	"\t<land><landType>2</landType><positionX>0</positionX><positionY/><sprite>b.png</sprite></land>\r\n" +
	"\t<weather/>\r\n" +
	"</ROOT>"

func TestEditsAreSpliced(t *testing.T) {
	file := must(ParseLands("land.xml", []byte(untidy), nil))
	want := []Land{{Type: 1, X: 20, Y: 3, Sprite: "a&b.png", Width: 64, HasWidth: true}, {Type: 2, Sprite: "b.png"}}
	if diff := cmp.Diff(want, file.Items()); diff != "" || len(file.Warnings) != 2 || string(must(file.Bytes())) != untidy {
		t.Fatalf("%s\nwarnings: %v", diff, file.Warnings)
	}
	file.Set(0, Land{Type: 1, X: -5, Y: 3, Sprite: "a&b.png", Height: 9, HasHeight: true})
	file.Remove(1)
	file.Add(Land{Type: 4, Sprite: "<岛>.png"})
	spliced := strings.NewReplacer(
		" 20.9 <!--", " -5 <!--",
		"<width>64</width>", "<height>9</height>",
		"\t<land><landType>2</landType><positionX>0</positionX><positionY/><sprite>b.png</sprite></land>\r\n", "",
		"</ROOT>", "\t<land>\r\n\t\t<landType>4</landType>\r\n\t\t<positionX>0</positionX>\r\n\t\t<positionY>0</positionY>\r\n"+
			"\t\t<sprite>&lt;岛&gt;.png</sprite>\r\n\t</land>\r\n</ROOT>",
	).Replace(untidy)
	if diff := cmp.Diff(spliced, string(must(file.Bytes()))); diff != "" {
		t.Error(diff)
	}
	file.Add(Land{Sprite: " "})
	_, err := file.Bytes()
	wantFault(t, err, "bad-field", "land.xml")
}

func TestAMovedItemKeepsItsMarkup(t *testing.T) {
	const first = "\n\t<plant id='a'><!-- old oak --><plantType>01</plantType><positionX>%d</positionX><positionY>2</positionY><age>9</age></plant>"
	const second = "\n\t<plant><plantType>2</plantType><positionX>3</positionX><positionY>4</positionY></plant>"
	file := must(ParsePlants("plant.xml", fmt.Appendf(nil, "<ROOT>"+first+second+"\n</ROOT>", 1), nil))
	file.Move(0, 1)
	file.Set(1, Plant{Type: 1, X: 77, Y: 2})
	if got, want := string(must(file.Bytes())), fmt.Sprintf("<ROOT>"+second+first+"\n</ROOT>", 77); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAnyEditsReadBack(t *testing.T) {
	utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(untidy))
	starts := []string{untidy, utf16, "<ROOT/>", "<ROOT></ROOT>", "<ROOT><!-- none --></ROOT>", string(must(fs.ReadFile(testdata(), "edges/land.xml")))}
	anyLand := rapid.Custom(func(t *rapid.T) (l Land) {
		small := rapid.Int32Range(-1, 3)
		l = Land{Type: world.Land(rapid.Uint16().Draw(t, "type")), X: rapid.Int32().Draw(t, "x"), Y: small.Draw(t, "y")}
		l.Sprite = rapid.StringMatching(`[ab<>&"\]岛]{1,5}`).Draw(t, "sprite")
		if l.HasWidth = rapid.Bool().Draw(t, "has width"); l.HasWidth {
			l.Width = small.Draw(t, "width")
		}
		if l.HasHeight = rapid.Bool().Draw(t, "has height"); l.HasHeight {
			l.Height = small.Draw(t, "height")
		}
		return l
	})
	rapid.Check(t, func(t *rapid.T) {
		start := rapid.SampledFrom(starts).Draw(t, "start")
		file := must(ParseLands("land.xml", []byte(start), nil))
		for range rapid.IntRange(0, 8).Draw(t, "edits") {
			i := rapid.IntRange(0, len(file.Items())).Draw(t, "i")
			switch op := rapid.IntRange(0, 3).Draw(t, "op"); {
			case op == 0 || i == len(file.Items()):
				file.Insert(i, anyLand.Draw(t, "land"))
			case op == 1:
				file.Set(i, anyLand.Draw(t, "land"))
			case op == 2:
				file.Move(i, rapid.IntRange(0, len(file.Items())-1).Draw(t, "to"))
			default:
				file.Remove(i)
			}
		}
		data := must(file.Bytes())
		if got := must(ParseLands("land.xml", data, nil)).Items(); !slices.Equal(got, file.Items()) || !bytes.HasPrefix(data, []byte(start[:3])) {
			t.Fatalf("%s\nreads as %v, want %v", data, got, file.Items())
		}
	})
}

func TestBadLists(t *testing.T) {
	plant := func(fields string) string { return "<ROOT>\n<plant>\n" + fields + "</plant></ROOT>" }
	const sound = "<plantType>1</plantType><positionX>1</positionX><positionY>1</positionY>"
	for _, c := range []struct {
		text        string
		opts        Options
		code, place string
	}{
		{"<map/>", Options{}, "wrong-root", "plant.xml:1"},
		{"<ROOT>\n<plant>", Options{}, "xml-syntax", "plant.xml:2"},
		{plant("<plantType>1</plantType><positionX>1</positionX>"), Options{}, "missing-field", "plant.xml:2"},
		{plant("<positionX>2147483648</positionX>" + sound), Options{}, "out-of-range", "plant.xml:3"},
		{plant(sound + "</plant>\n<plant>" + sound), Options{MaxItems: 1}, "too-large", "plant.xml:4"},
		{plant(sound), Options{MaxBytes: 20}, "too-large", "plant.xml"},
	} {
		_, err := LoadPlants(files("plant.xml", c.text), "plant.xml", &c.opts)
		wantFault(t, err, c.code, c.place)
	}
	_, err := ParseLands("land.xml", []byte(strings.Replace(untidy, ">01<", ">65536<", 1)), nil)
	wantFault(t, err, "out-of-range", "land.xml:5")
	if file := must(ParsePlants("plant.xml", []byte("<ROOT><Plant/></ROOT>"), nil)); len(file.Warnings) != 1 || file.Warnings[0].Code != "name-case" {
		t.Errorf("a plant in the wrong case gave %v", file.Warnings)
	}
}

func TestSettings(t *testing.T) {
	fsys := files("land.xml", "<ROOT/>", "world.ini", `[World]
Cell = 16 ; pixels
Rule = Legacy
[Land0]
Name = sea
Solid = true
[Wet]
Cost = 3
[Land2@Wet]
Color = OliveDrab
[Plant-2]
Object = Birch
[Landscape]
Cost = free
`)
	info := must(Load(fsys, "world.ini", nil)).World.Info()
	swamp := world.LandType{Cost: 3, Color: color.NRGBA{107, 142, 35, 255}}
	if info.CellSize.X != 16 || !info.Legend.Solid(0) || info.Legend.Type(2) != swamp || info.Kinds[-2].Object != "Birch" {
		t.Errorf("got %+v with %v", info, info.Legend.Types())
	}
	info = must(Load(fsys, ".", &Options{Cell: 4, Solid: []world.Land{2}})).World.Info()
	if info.CellSize.X != 4 || info.Legend.Solid(0) || !info.Legend.Solid(2) || info.Legend.Type(0).Name != "sea" {
		t.Errorf("options should outrank the file: %+v with %v", info, info.Legend.Types())
	}
	if got := must(LoadSettings(files("a", "[world]\n[land 1]\n[Land2]\nsolid = 1\nColour = Red\nSound = mud"), "a", nil)).Warnings; len(got) != 4 {
		t.Errorf("four near misses gave %v", got)
	}
	for _, text := range []string{"[World]\nCell = 0", "[World]\nAlpha = 256", "[World]\nRule = loose", "[Land1]\nCost = -1", "\n[Land65536]"} {
		_, err := Load(files("land.xml", "<ROOT/>", "world.ini", text), ".", nil)
		wantFault(t, err, "world-setting", "world.ini:2")
	}
}

func FuzzLands(f *testing.F) {
	f.Add([]byte(untidy))
	f.Fuzz(func(t *testing.T, data []byte) {
		testenv.LimitMemory(t, 64<<20)
		file, err := ParseLands("land.xml", data, nil)
		if err != nil {
			return
		}
		if got, err := file.Bytes(); err == nil && !bytes.Equal(got, data) {
			t.Fatalf("an untouched file became %q", got)
		}
		for i := range file.Items() {
			file.Set(i, Land{Type: 7, X: 7, Y: 7, Sprite: "7", Height: 7, HasHeight: true})
		}
		file.Add(Land{Sprite: "new"})
		if got, err := file.Bytes(); err == nil && !slices.Equal(must(ParseLands("land.xml", got, nil)).Items(), file.Items()) {
			t.Fatalf("edits do not read back from %q", got)
		}
	})
}
