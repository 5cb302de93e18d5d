package orxconf_test

import (
	"errors"
	"fmt"
	"image/color"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/orxconf"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSuffix(fmt.Sprintln(got...), "\n"); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
}

// codes returns each diagnostic as "line:code".
func codes(list diag.List) (all []string) {
	for _, d := range list {
		all = append(all, fmt.Sprint(d.Line, ":", d.Code))
	}
	return all
}

func failure[T any](_ T, err error) []string { return codes(diag.From(err)) }

func TestDrawsMatchTheEngine(t *testing.T) {
	s := parse(t, "[A]\nInt = 0 ~ 99\nFloat = 0 ~ 1\nList = a # b # c # d").Section("A")
	rng := orxconf.NewRand(42)
	for _, want := range []string{"91", "50", "84", "66", "29"} {
		expect(t, want, must(s.Get("Int").Int(rng)))
	}
	rng = orxconf.NewRand(42)
	for _, want := range []float32{0.00126099586, 0.292694569, 0.59188056} {
		expect(t, fmt.Sprint(want), float32(must(s.Get("Float").Float(rng))))
	}
	rng = orxconf.NewRand(42) // 91, 50 and 84 modulo 4
	expect(t, "d c a", must(s.Get("List").Text(rng)), must(s.Get("List").Text(rng)), must(s.Get("List").Text(rng)))
}

func TestFailedReadsSayWhereAndWhy(t *testing.T) {
	cfg := parse(t, "[A]\nList = 1 #\n  x\nBack = 1.0 ~ 0.5\nLost = @B.Key\n")
	s := cfg.Section("A")
	expect(t, "[3:bad-value] [4:reversed-range]", failure(s.Get("List").Index(1).Int(nil)), failure(s.Get("Back").Int(nil)))
	for want, v := range map[string]orxconf.Value{
		"[1:missing-key]": s.Get("Lisst"), "[5:missing-key]": s.Get("Lost"),
		"[2:missing-item]": s.Get("List").Index(2), "[0:missing-section]": cfg.Section("B").Get("Key"),
	} {
		expect(t, want+" false true", failure(v.Float(nil)), v.Exists(), errors.Is(v.Err(), orxconf.ErrMissing))
	}
	expect(t, "[0:missing-section] 0", failure(orxconf.Section{}.Get("Key").Text(nil)), orxconf.Value{}.Len())
}

func TestPlaces(t *testing.T) {
	cfg := must(orxconf.Load(files("a.ini", "[C@P]\n@b.ini@\nList += c\nRef = @P.List", "b.ini", "\n[P]\n List = a #\n\tb"), "a.ini", nil))
	c := cfg.Section("C")
	parent, named := c.Parent()
	expect(t, "a.ini:1:2 b.ini:2:2 a.ini:1:4 a.ini:2:2", c.Pos(), parent.Pos(), named, cfg.Includes()[0].Pos)
	list := c.Get("List")
	expect(t, "b.ini:3:9 b.ini:4:2 a.ini:3:9 b.ini:3:2", list.Pos(), list.Index(1).Pos(), list.Index(2).Pos(), c.Get("Ref").KeyPos())
	ref, _ := c.Assignment("Ref")
	expect(t, "@P.List reference a.ini:4:1 a.ini:4:7", ref.Raw, ref.Form, ref.Pos, ref.ValuePos)
	expect(t, "[{C Ref reference @P.List a.ini:4:7} {P List value a # b b.ini:3:9}]", c.Explain("Ref"))
}

func TestReadsDoNotAllocate(t *testing.T) {
	cfg := parse(t, "[P]\nI = 1 ~2~ 9 # 0x4\nF = 1e3\nB = true\nV = (1, 2) ~ (3, 4)\nC = Red ~ Blue\nR = @.I\nS = @\n[A@P]")
	rng := orxconf.NewRand(1)
	expect(t, "0", testing.AllocsPerRun(100, func() {
		s := cfg.Section("A")
		must(s.Get("R").Int(rng))
		must(s.Get("F").Float(rng))
		must(s.Get("B").Bool(rng))
		must(s.Get("V").Vector(rng))
		must(s.Get("C").Color(rng))
		must(s.Get("S").Section(rng))
		for _, item := range s.Get("I").Items() {
			must(item.Text(rng))
		}
		if s.Get("Absent").Exists() || cfg.Section("Absent").Exists() {
			t.Fail()
		}
	}))
}

func TestColors(t *testing.T) {
	cfg := orxconf.New(nil)
	for name, rgb := range readJSON[map[string][3]float64](t, "testdata/colors.json") {
		tight := strings.ReplaceAll(name, " ", "")
		expect(t, "<nil>", cfg.Set("A", "K", []string{name, tight, strings.ToLower(name), strings.ToLower(tight)}))
		for _, item := range cfg.Section("A").Get("K").Items() {
			expect(t, fmt.Sprint(rgb), must(vector(item.Color(nil))))
		}
	}
	v := parse(t, "[A]\nK = Teal # (9, 8, 7)").Section("A").Get("K")
	expect(t, "(0, 0.501961, 0.501961) (0.5, 1, 0.25098) (0.5, 1, 0.501961) (9, 8, 7)", must(v.ColorIn(orxconf.RGB, nil)),
		must(v.ColorIn(orxconf.HSL, nil)), must(v.ColorIn(orxconf.HSV, nil)), must(v.Index(1).ColorIn(orxconf.HSV, nil)))
}

func TestCommands(t *testing.T) {
	for command, want := range map[string]string{
		"Pow 2 10": "1024", "Neg (1, -2, 3)": "(-1, 2, -3)", "Round 2.6": "3", "Ceil 2.1": "3", "XOr true 1": "false",
		"System Platform": "linux", "/ 1 0": "inf", "+ a 1": "", "Get A Range": "5", "Get Nowhere Key": "",
		`> Return "two words", Return <`: "two words", "Config.SetParent A B, Get A FromB": "b", "Set N K 3, + &N.K 1": "4",
	} {
		expect(t, want, must(parse(t, "[B]\nFromB = b\n[A]\nRange = 5 ~ 6\nK = % "+command).Section("A").Get("K").Text(nil)))
	}
	for _, inert := range []string{"Config.Encode x.ini", "Config.Load x.ini", "Plugin.Load x", "File.Delete x", "Exit", "> Object.GetName ^, Return <"} {
		cfg := parse(t, "[A]\nK = % "+inert+"\n% "+inert+";")
		expect(t, "% "+inert+" [3:command-not-run]", must(cfg.Section("A").Get("K").Text(nil)), codes(cfg.Warnings))
	}
}

func TestLazyWritesStayInTheirRead(t *testing.T) {
	cfg := parse(t, "[A]\nN = 1\nTwice = % * &.N 2\nK = % >.N + &.N 1, Config.SetParent A New, >x Get A Twice, Return &x")
	before := string(cfg.Encode(nil))
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			for range 50 {
				expect(t, "4 1", must(cfg.Section("A").Get("K").Int(nil)), must(cfg.Section("A").Get("N").Int(nil)))
			}
		})
	}
	readers.Wait()
	expect(t, before, string(cfg.Encode(nil)))
}

func TestFloatsAgreeWithStrconv(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`-?([0-9]{1,12}(\.[0-9]{0,12})?(e-?[0-9]{1,2})?|0x[0-9a-f]{1,5}\.[0-9a-f]{0,5}p-?[0-9])`).Draw(t, "text")
		got := must(must(orxconf.Parse("", []byte("[A]\nK="+text+"f"), nil)).Section("A").Get("K").Float(nil))
		if want := must(strconv.ParseFloat(text, 64)); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

type common struct{ Name string }

type creature struct {
	common
	Health   uint8
	Speed    float32 `orx:"MaxSpeed,required"`
	Kept     int
	Skipped  int `orx:"-"`
	Position geom.Vec
	Color    color.NRGBA
	LifeTime time.Duration
	Loot     []string
	Alpha    *float64
	Server   netip.Addr
	Children []creature `orx:"ChildList"`
}

func TestDecode(t *testing.T) {
	cfg := parse(t, `[Pup]
Name = @
MaxSpeed = 1.5
[Wolf@Pup]
Health = 0 ~ 99
Skipped = 1
Position = (1, 2, 3)
Color = Tomato
LifeTime = 0.25
Loot = fur # fang
Server = 192.0.2.1
ChildList = Pup
[Bad]
Health = 256
ChildList = Pupp # Loop
[Loop@Pup]
ChildList = Loop`)
	wolf := creature{Kept: 7}
	expect(t, "<nil>", cfg.Section("Wolf").Decode(&wolf, orxconf.NewRand(42)))
	expect(t, "Wolf 91 1.5 7 0 {255 99 71 255} 250ms [fur fang] <nil> 192.0.2.1 Pup true", wolf.Name, wolf.Health, wolf.Speed, wolf.Kept, wolf.Skipped,
		wolf.Color, wolf.LifeTime, wolf.Loot, wolf.Alpha, wolf.Server, wolf.Children[0].Name, wolf.Position == geom.V(1, 2))
	expect(t, "[14:bad-value 13:missing-key 15:missing-section 17:section-cycle]", failure(0, cfg.Section("Bad").Decode(&creature{}, nil)))
	expect(t, "true true", cfg.Section("Wolf").Decode(wolf, nil) != nil, errors.Is(cfg.Section("No").Decode(&wolf, nil), orxconf.ErrMissing))
}

func TestDecodeKeepsTheDefaultsOfBadKeys(t *testing.T) {
	cfg, err := orxconf.Parse("a.ini", []byte("[S]\nColor = plaid\nSize = big\nLife = inf\nCount = few\n"), nil)
	if err != nil {
		t.Fatal(err)
	}
	type thing struct {
		Color color.NRGBA
		Size  geom.Vec
		Life  time.Duration
		Count int
	}
	defaults := thing{color.NRGBA{1, 2, 3, 4}, geom.V(5, 6), 7, 8}
	got := defaults
	if problems := diag.From(cfg.Section("S").Decode(&got, nil)); len(problems) != 4 || got != defaults {
		t.Errorf("got %+v and %v, want the defaults and four errors", got, problems)
	}
}

func TestDecodeStopsSectionsThatMultiply(t *testing.T) {
	text := "[L6]\n"
	for level := range 6 {
		text += fmt.Sprintf("[L%d]\nParts = L%d%s\n", level, level+1, strings.Repeat(fmt.Sprintf(" # L%d", level+1), 39))
	}
	cfg, err := orxconf.Parse("a.ini", []byte(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	type part struct{ Parts []part }
	if problems := diag.From(cfg.Section("L0").Decode(&part{}, nil)); len(problems) == 0 || problems[0].Code != "too-deep" {
		t.Errorf("got %v, want too-deep", problems)
	}
}
