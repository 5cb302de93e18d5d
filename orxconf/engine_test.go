package orxconf_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/orxconf"
)

// The expected values in these tests are the output of the real engine on this system.
var engineSystem = map[string]string{
	"Bits": "64", "Endianness": "little", "Platform": "linux", "Processor": "x86", "Build": "release", "Compiler": "gcc",
}

func readFile(t testing.TB, parts ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func readJSON[T any](t *testing.T, parts ...string) (value T) {
	t.Helper()
	if err := json.Unmarshal(readFile(t, parts...), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func readIndex(t *testing.T, dir string, want int) (rows [][]string) {
	for line := range strings.Lines(string(readFile(t, dir, "index.tsv"))) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	if len(rows)-1 != want {
		t.Fatalf("the index has %d rows, want %d", len(rows)-1, want)
	}
	return rows[1:]
}

func TestEngineCases(t *testing.T) {
	const dir = "testdata/cases"
	for _, row := range readIndex(t, dir, 123) {
		name, tier, load := row[0], row[1], row[2]
		t.Run(name, func(t *testing.T) {
			cfg, err := orxconf.Load(os.DirFS(dir), name+".ini", &orxconf.Options{System: engineSystem})
			if (err != nil) != (load == "fail") {
				t.Fatalf("error %v, but the engine's load says %s", err, load)
			}
			if err != nil {
				return
			}
			compareWithEngine(t, cfg, path.Join(dir, name), true)
			if tier == "quirk" && (len(cfg.Warnings) == 0 || cfg.Warnings[0].Line == 0 || cfg.Warnings[0].Severity != diag.Warning) {
				t.Errorf("a quirk needs a warning with a line, got %v", cfg.Warnings)
			}
		})
	}
}

func TestRealGames(t *testing.T) {
	dir := testenv.Corpus(t, "orx", "real")
	for _, row := range readIndex(t, dir, 36) {
		name, key := row[0], row[3]
		t.Run(name, func(t *testing.T) {
			if key == "-" || key == "default" {
				key = ""
			}
			cfg, err := orxconf.Load(os.DirFS(dir), name, &orxconf.Options{System: engineSystem, Key: key})
			if err != nil {
				t.Fatal(err)
			}
			base := filepath.Join(dir, strings.TrimSuffix(name, ".ini"))
			compareWithEngine(t, cfg, base, false)
			if row[3] != "-" {
				compareEncrypted(t, cfg, base, key)
			}
		})
	}
}

func compareEncrypted(t *testing.T, cfg *orxconf.Config, base, key string) {
	sealed, plain := readFile(t, base+".ini"), readFile(t, base+".plain.txt")
	if got, err := orxconf.Decrypt(base, sealed, key); err != nil || string(got) != string(plain) {
		t.Errorf("decrypting differs (error %v)", err)
	}
	if string(orxconf.Encrypt(plain, key)) != string(sealed) {
		t.Error("encrypting differs")
	}
	if diff := cmp.Diff(string(plain), string(cfg.Encode(nil))); diff != "" {
		t.Errorf("saving differs:\n%s", diff)
	}
}

func resolved(cfg *orxconf.Config) map[string]map[string][]string {
	all := map[string]map[string][]string{}
	for s := range cfg.Sections() {
		all[s.Name()] = map[string][]string{}
		for key := range s.Keys() {
			all[s.Name()][key] = s.Get(key).Literals()
		}
	}
	return all
}

func compareWithEngine(t *testing.T, cfg *orxconf.Config, base string, runCommands bool) {
	want := readJSON[map[string]map[string][]string](t, base+".json")
	if diff := cmp.Diff(want, resolved(cfg)); diff != "" {
		t.Fatalf("-engine +ours:\n%s", diff)
	}
	if diff := cmp.Diff(want, resolved(parse(t, string(cfg.Encode(nil))))); diff != "" {
		t.Errorf("after saving, -engine +ours:\n%s", diff)
	}
	if strings.Contains(base, "encrypted") {
		return
	}
	var typed map[string]map[string][]map[string]any
	if _, err := os.Stat(base + ".typed.json"); err == nil {
		typed = readJSON[map[string]map[string][]map[string]any](t, base+".typed.json")
	}
	for section, keys := range want {
		for key := range keys {
			for i, item := range cfg.Section(section).Get(key).Items() {
				var fields map[string]any
				if items := typed[section][key]; items != nil {
					fields = items[i]
				}
				if runCommands || !item.IsCommand() {
					compareTyped(t, fmt.Sprintf("%s.%s[%d]", section, key, i), item, fields)
				}
			}
		}
	}
}

type reader func(*orxconf.Rand) ([3]float64, error)

func scalar[T int | uint32 | int64 | float64](value T, err error) ([3]float64, error) {
	return [3]float64{float64(value)}, err
}

func vector(v orxconf.Vector, err error) ([3]float64, error) { return [3]float64{v.X, v.Y, v.Z}, err }

func compareTyped(t *testing.T, what string, v orxconf.Value, want map[string]any) {
	if got, err := v.Bool(nil); (err == nil) != (want["bool"] != nil) || err == nil && got != want["bool"] {
		t.Errorf("%s: bool %v, %v; want %v", what, got, err, want["bool"])
	}
	if got, _ := v.Text(nil); want["string"] != nil && got != want["string"] {
		t.Errorf("%s: text %q, want %q", what, got, want["string"])
	}
	for field, read := range map[string]reader{
		"int":    func(r *orxconf.Rand) ([3]float64, error) { return scalar(v.Int(r)) },
		"uint":   func(r *orxconf.Rand) ([3]float64, error) { return scalar(v.Uint32(r)) },
		"int64":  func(r *orxconf.Rand) ([3]float64, error) { return scalar(v.Int64(r)) },
		"float":  func(r *orxconf.Rand) ([3]float64, error) { return scalar(v.Float(r)) },
		"vector": func(r *orxconf.Rand) ([3]float64, error) { return vector(v.Vector(r)) },
		"color":  func(r *orxconf.Rand) ([3]float64, error) { return vector(v.Color(r)) },
	} {
		expected := want[field]
		switch {
		case expected != nil:
		case field == "color":
			expected = want["vector"]
		case field == "uint" || field == "int64":
			if expected = want["int"]; v.Varies() {
				continue
			}
		}
		if problem := compareRead(read, expected, !strings.Contains(field, "int")); problem != "" {
			t.Errorf("%s (%q) as %s: %s; want %v", what, v.Literal(), field, problem, expected)
		}
	}
}

// compareRead returns how a read differs from the engine's, or "".
func compareRead(read reader, expected any, narrow bool) string {
	got, err := read(orxconf.NewRand(1))
	if fails := expected == nil || expected == "undefined"; fails != (err != nil) {
		return fmt.Sprint(got, err)
	} else if fails {
		return ""
	}
	parts, isVector := expected.([]any)
	if !isVector {
		parts = []any{expected}
	}
	for axis, part := range parts {
		if spread, random := part.(map[string]any); random {
			if problem := compareSpread(read, axis, spread); problem != "" {
				return problem
			}
			continue
		}
		number, _ := strconv.ParseFloat(fmt.Sprint(part), 64)
		if got[axis] != number && (!narrow || fmt.Sprint(float32(got[axis])) != fmt.Sprint(float32(number))) {
			return fmt.Sprint(got)
		}
	}
	return ""
}

func compareSpread(read reader, axis int, want map[string]any) string {
	low, high := math.Inf(1), math.Inf(-1)
	distinct := map[float32]bool{}
	rng := orxconf.NewRand(7)
	for range 12000 {
		got, _ := read(rng)
		low, high = min(low, got[axis]), max(high, got[axis])
		if want["distinct"] != nil {
			distinct[float32(got[axis])] = true
		}
	}
	wantLow, wantHigh := want["min"].(float64), want["max"].(float64)
	slack := (wantHigh - wantLow) / 1000
	if count, ok := want["distinct"].(float64); ok {
		if slack /= 1000; len(distinct) != int(count) {
			return fmt.Sprint(len(distinct), " distinct values")
		}
	}
	if math.Abs(low-wantLow) > slack || math.Abs(high-wantHigh) > slack {
		return fmt.Sprint("from ", low, " to ", high)
	}
	return ""
}

func parse(t testing.TB, text string) *orxconf.Config {
	t.Helper()
	cfg, err := orxconf.Parse("test.ini", []byte(text), &orxconf.Options{System: engineSystem})
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

// The engine saved these two tutorials itself.
func TestSaveMatchesTheEngine(t *testing.T) {
	dir := testenv.Corpus(t, "orx", "real")
	for entry, saved := range map[string]string{"10_Locale.ini": "default-key.plain.txt", "07_FX.ini": "custom-key.plain.txt"} {
		cfg := parse(t, "[Resource]") // the engine makes this section as it starts
		expect(t, "<nil>", cfg.Load(os.DirFS(dir), "orx-tutorial/"+entry))
		if diff := cmp.Diff(string(readFile(t, dir, "encrypted", saved)), string(cfg.Encode(nil))); diff != "" {
			t.Errorf("%s, -engine +ours:\n%s", entry, diff)
		}
	}
}

func TestEditsOfRealGamesTouchOneValue(t *testing.T) {
	fsys := os.DirFS(testenv.Corpus(t, "orx", "real"))
	for _, entry := range []string{"orx-bounce/Bounce.ini", "orx-tutorial/10_Locale.ini", "norx-pong/pong.ini", "stellartriumph/striumphd.ini"} {
		cfg := must(orxconf.Load(fsys, entry, nil))
		for s := range cfg.Sections() {
			for a := range s.Assignments() {
				before := string(must(fs.ReadFile(fsys, a.Pos.File)))
				if same := must(cfg.Edit(s.Name(), a.Key, orxconf.Raw(a.Raw))); string(same.Data) != before {
					t.Fatalf("%v: setting the same value changed the file", a.Pos)
				}
				after := string(must(cfg.Edit(s.Name(), a.Key, "new")).Data)
				if written := before[a.ValuePos.Offset:]; a.Raw != "" && strings.HasPrefix(written, a.Raw) &&
					after != before[:a.ValuePos.Offset]+"new"+written[len(a.Raw):] {
					t.Fatalf("%v: more than the value changed", a.Pos)
				}
			}
		}
	}
}
