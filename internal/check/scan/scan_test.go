package scan

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/testenv"
)

// names returns what a file is held to, with * in patterns.
func names(name, text, encoding string) string {
	file := &facts.File{Name: name}
	if IsCode(name) {
		Code(file, []byte(text), encoding)
	} else {
		Data(file, []byte(text), encoding)
	}
	var shown []string
	for i := range file.Refs {
		if ref := &file.Refs[i]; ref.At.Pos().File == name && ref.Weight >= facts.Likely {
			shown = append(shown, ref.Shown())
		}
	}
	return strings.Join(shown, "|")
}

var samples = []struct{ name, text, want string }{
	{"a.cpp", `f(L"a.png", R"x(b.png)x", u8"c" ".png"); int n = 1'000; ` + "\n" + `g('"', "d.png");`, "a.png|b.png|c.png|d.png"},
	{"a.cpp", `f("a_" + g(x, "b.png")[0].c() + ".png", "c.png");`, "a_*.png|b.png|c.png"},
	{"a.cpp", "#define A \"a.png\"\nNS_CC_BEGIN\n#if 0\n\"b.png\"\n#else\nf(ROOT \"c.png\");\n#endif", "a.png|*c.png"},
	{"a.cpp", "// \"a.png\"\rf(\"b.png\");", "b.png"},
	{"a.cpp", `Label::createWithTTF("Hi", "fonts/Marker Felt.ttf", 24); Sprite::create("big boss.png"); say("see a.png");`, "fonts/Marker Felt.ttf|big boss.png"},
	{"a.cpp", `showDialog("a.png"); setLogo("b.png"); logError("c.png"); addImage("maps/1.bytes");`, "a.png|b.png|maps/1.bytes"},
	{"a.m", `[CCSprite spriteWithFile:@"a.png"]; [NSString stringWithFormat:@"b%@.png", x];`, "a.png|b*.png"},
	{"a.lua", "--[==[ ]] 'a.png' ]==] f [[b.png]] -- 'c.png'\nx = 'd' .. 1 .. '.png' y = ('e%d.png'):format(2) z = 5 // 2 w = 'f.png'", "b.png|d*.png|e*.png|f.png"},
	{"a.js", "x = a / b; y = 'a.png'; z = c / d; s.test(/['/]/); u = `b${n}.png`; v = '#c.png'", "a.png|b*.png|c.png"},
	{"a.go", "import \"a.png/b\"\nvar r, s = '\"', `c.png`\nf, _ := os.Create(\"d.png\")", "c.png"},
	{"a.json", `{"a.png": "\u4e2d.png", "b": ["c/d.ogg", "e%d.png", "http://f/g.png"], // "h.png"` + "\n}", "中.png|c/d.ogg|e*.png"},
	{"a.xml", `<a b="c&amp;d.png"><!-- e.png --><f> g.png </f></a>`, "c&d.png|g.png"},
}

func TestNames(t *testing.T) {
	for _, c := range samples {
		if got := names(c.name, c.text, ""); got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestEncodings(t *testing.T) {
	const code = "f(\"表.png\"); // 表\ng(\"表\", \"b.png\");"
	shiftJIS, _ := japanese.ShiftJIS.NewEncoder().String(code) // the second byte of 表 is a backslash
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(code)
	for _, text := range []string{code, "\ufeff" + code, shiftJIS, utf16} {
		if got := names("a.cpp", text, "shift_jis"); got != "表.png|b.png" {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func TestNoCommentHidesOrAddsAName(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		comment := rapid.StringMatching(`("a\.png"|["'`+"`"+`(#/ \[]|中)*`).Draw(t, "comment")
		for name, text := range map[string]string{"a.cpp": "/* " + comment + " */", "a.js": "// " + comment, "a.go": "// " + comment, "a.lua": "-- " + comment} {
			if got := names(name, text+"\nf(\"b.png\")", ""); got != "b.png" {
				t.Fatalf("%s gave %s", name, got)
			}
		}
	})
}

func FuzzScan(f *testing.F) {
	for _, c := range samples {
		f.Add(c.text)
	}
	f.Add("ibcc\x14\x00\x0c\x00\x05a.png\x05\x00\x00\x00b.png\x00")
	f.Add("\x07\x00\x00\x00a.plist\x00\x05\x00\x00\x00a.png\x00Default/b.png\x00")
	f.Fuzz(func(t *testing.T, text string) {
		testenv.LimitMemory(t, 64<<20)
		for _, name := range []string{"a.cpp", "a.lua", "a.js", "a.go", "a.json", "a.xml", "a.csb", "a.ccbi", "a.csv"} {
			if got := names(name, text, ""); strings.Contains(got, facts.Wildcard) {
				t.Errorf("%s: a wildcard is shown in %q", name, got)
			}
		}
	})
}
