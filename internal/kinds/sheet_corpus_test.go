package kinds

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/internal/testenv"
)

func readSheetJSON(t *testing.T, file string, into any) {
	t.Helper()
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// loadFromDisk loads a file as the command line does.
func loadFromDisk(t *testing.T, file, key string) Asset {
	t.Helper()
	fsys, err := hostfs.New("", nil)
	if err != nil {
		t.Fatal(err)
	}
	asset, err := (&Env{FS: fsys, Key: key}).File(hostfs.Name(file)).Load()
	if err != nil {
		t.Fatal(err)
	}
	return asset
}

func shownAsJSON(t *testing.T, asset Asset, into any) {
	t.Helper()
	shown, err := asset.JSON(ShowOptions{Hash: true})
	if err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(shown)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func eachCorpusSheet(t *testing.T, test func(t *testing.T, sheet, key string, expected map[string]any)) {
	files, _ := filepath.Glob(filepath.Join(testenv.Corpus(t, "sheets", "expected"), "*.json"))
	if len(files) < 41 {
		t.Fatalf("found %d expected files, want at least 41", len(files))
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			var expected map[string]any
			readSheetJSON(t, file, &expected)
			sheet, _ := expected["sheet"].(string)
			key, _ := expected["key"].(string)
			test(t, testenv.Corpus(t, "sheets", sheet), key, expected)
		})
	}
}

func TestCorpusSheetsShowAsExpected(t *testing.T) {
	eachCorpusSheet(t, func(t *testing.T, sheet, key string, want map[string]any) {
		var got map[string]any
		shownAsJSON(t, loadFromDisk(t, sheet, key), &got)
		delete(want, "key")
		want["sheet"] = hostfs.Name(sheet)
		for _, frame := range got["frames"].([]any) {
			delete(frame.(map[string]any), "ninePatch")
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	})
}

// Each sheet goes to two of the formats, which covers every format many times in a few seconds.
func TestCorpusSheetsKeepTheirPixelsWhenConverted(t *testing.T) {
	formats := atlas.Formats()
	eachCorpusSheet(t, func(t *testing.T, sheet, key string, _ map[string]any) {
		first := len(filepath.Base(filepath.Dir(sheet)))
		for _, format := range []atlas.Format{formats[first%len(formats)], formats[(first+5)%len(formats)]} {
			source := loadFromDisk(t, sheet, key).(*sheetAsset)
			if err := source.readPixels(); errors.Is(err, errors.ErrUnsupported) {
				return
			}
			out := filepath.Join(t.TempDir(), "out"+format.Ext())
			files, _, err := loadFromDisk(t, sheet, key).(Converter).Convert(out, ConvertOptions{To: string(format)})
			if err == nil {
				err = safefile.WriteAll(files...)
			}
			if err != nil {
				t.Fatalf("%s: %v", format, err)
			}
			converted := loadFromDisk(t, out, key).(*sheetAsset)
			if err := converted.readPixels(); err != nil {
				t.Fatalf("%s: %v", format, err)
			}
			for _, f := range framesByName(source.sheet) {
				losesItsMarkers := f.NinePatch != nil && format.Ext() != ".plist" && format != atlas.Starling
				cannotSettleTheHalf := format == atlas.Cocos0 && (f.Shift.X < 0 || f.Shift.Y < 0)
				for _, name := range append([]string{f.Name}, f.Aliases...) {
					g := converted.sheet.Frame(name)
					switch {
					case g == nil:
						t.Errorf("%s: %s is missing", format, name)
					case losesItsMarkers:
						if g.NinePatch == nil || g.Size() != f.Size() {
							t.Errorf("%s: %s is no longer the same nine-patch", format, name)
						}
					case !cannotSettleTheHalf && frameHash(converted.sheet, g) != frameHash(source.sheet, f):
						t.Errorf("%s: %s has other pixels", format, name)
					}
				}
			}
		}
	})
}

func TestCorpusAnimationsShowAsExpected(t *testing.T) {
	var want map[string]map[string]any
	readSheetJSON(t, testenv.Corpus(t, "animations", "expected.json"), &want)
	got := map[string]map[string]any{}
	for _, name := range []string{"grossini/animations.plist", "grossini/animations-2.plist", "coins/coins_animation.plist"} {
		var shown struct {
			Format     float64
			Animations []map[string]any
		}
		asset := loadFromDisk(t, testenv.Corpus(t, "animations", name), "")
		shownAsJSON(t, asset, &shown)
		if problems := asset.Problems(); len(problems) > 0 {
			t.Errorf("%s: %v", name, problems)
		}
		for _, clip := range shown.Animations {
			got[name+"#"+clip["name"].(string)] = clip
			clip["format"] = shown.Format
			delete(clip, "name")
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
