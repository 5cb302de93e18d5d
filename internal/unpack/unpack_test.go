package unpack

import (
	"bytes"
	"image"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/texture"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func hostEnv(t *testing.T) *kinds.Env {
	t.Helper()
	return &kinds.Env{FS: must(hostfs.New("", nil))}
}

// writeSheet makes a sheet of one-pixel frames, the nth of which has red n+1.
func writeSheet(t *testing.T, file string, names ...string) {
	t.Helper()
	img := image.NewNRGBA(image.Rect(0, 0, len(names), 1))
	stem := file[:len(file)-len(filepath.Ext(file))]
	sheet := atlas.Sheet{Pages: []atlas.Page{{Image: filepath.Base(stem) + ".png"}}}
	for i, name := range names {
		img.SetNRGBA(i, 0, color.NRGBA{R: uint8(i + 1), A: 255})
		sheet.Frames = append(sheet.Frames, atlas.Frame{Name: name, X: i, W: 1, H: 1, SourceW: 1, SourceH: 1})
	}
	format, _ := atlas.FormatFor(file)
	data, _, err := sheet.Encode(format)
	if err == nil {
		err = safefile.WriteAll(safefile.File{Path: file, Data: data}, safefile.File{Path: stem + ".png", Data: must(texture.Encode(img, nil))})
	}
	if err != nil {
		t.Fatal(err)
	}
}

func unpackFolder(t *testing.T, dir string, opts Options) Result {
	t.Helper()
	env := hostEnv(t)
	opts.Folder = hostfs.Name(dir)
	names, _ := kinds.Walk(env.FS, opts.Folder)
	return Run(env, names, opts)
}

func spritesUnder(dir string) (files []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		if ext := filepath.Ext(name); ext == ".png" || ext == ".PNG" {
			files = append(files, name)
		}
		return nil
	})
	return files
}

func codes(r Result) (list []string) {
	for _, d := range r.Problems {
		list = append(list, d.Code)
	}
	slices.Sort(list)
	return slices.Compact(list)
}

func TestEveryNameGetsASafeFileOfItsOwn(t *testing.T) {
	dir := t.TempDir()
	names := [][2]string{
		{"a", "a~2.png"}, {"a.png", "a.png"}, {"B.PNG", "B.PNG"}, {"b.png", "b~2.png"},
		{"../../up.png", "up.png"}, {"/abs/x.png", "abs/x.png"}, {`C:\win\y.png`, "C_/win/y.png"},
		{"con.png", "_con.png"}, {"what?.gif", "what_.gif.png"}, {"英雄 1.png", "英雄 1.png"}, {"", ".png"},
	}
	var frames []string
	for _, n := range names {
		frames = append(frames, n[0])
	}
	sheet, out := filepath.Join(dir, "in", "s.plist"), filepath.Join(dir, "deep", "er", "out")
	writeSheet(t, sheet, frames...)
	result := Run(hostEnv(t), []string{hostfs.Name(sheet)}, Options{Out: out})
	if want := []string{"name-clash", "unsafe-name"}; result.Failed != 0 || !slices.Equal(codes(result), want) {
		t.Errorf("problems %v, want the warnings %v", result.Problems, want)
	}
	for i, n := range names {
		if r, _, _, _ := readPNG(t, filepath.Join(out, n[1])).At(0, 0).RGBA(); int(r>>8) != i+1 {
			t.Errorf("%s holds frame %d, want %d (%q)", n[1], r>>8, i+1, n[0])
		}
	}
	if all := spritesUnder(filepath.Join(dir, "deep")); len(all) != len(names) {
		t.Errorf("wrote %v", all)
	}
}

func TestSheetsNeverShareAFile(t *testing.T) {
	in, out := t.TempDir(), t.TempDir()
	writeSheet(t, filepath.Join(in, "ui.json"), "btn/ok.png")
	writeSheet(t, filepath.Join(in, "ui.plist"), "btn/ok.png")
	writeSheet(t, filepath.Join(in, "ui", "btn.plist"), "ok.png")
	last, total := 0, 0
	result := unpackFolder(t, in, Options{Out: out, Progress: func(done, all int) { last, total = done, all }})
	want := []string{"ui/btn/ok.png", "ui/btn~2/ok.png", "ui~2/btn/ok.png"}
	if got := spritesUnder(out); !slices.Equal(got, want) || result.Sprites != 3 {
		t.Errorf("wrote %v, want %v", got, want)
	}
	if last != 3 || total != 3 {
		t.Errorf("progress ended at %d of %d", last, total)
	}
}

func TestAFrameDoesNotReplaceItsTexture(t *testing.T) {
	dir := t.TempDir()
	writeSheet(t, filepath.Join(dir, "hero.plist"), "hero.png", "other.png")
	before := must(os.ReadFile(filepath.Join(dir, "hero.png")))
	result := Run(hostEnv(t), []string{hostfs.Name(filepath.Join(dir, "hero.plist"))}, Options{Out: dir})
	if !bytes.Equal(before, must(os.ReadFile(filepath.Join(dir, "hero.png")))) {
		t.Error("the texture changed")
	}
	if result.Sprites != 1 || result.Failed != 1 || !slices.Equal(codes(result), []string{"unsafe-output"}) {
		t.Errorf("%+v", result)
	}
}

func TestALinkInTheOutputIsNotFollowed(t *testing.T) {
	in, out, elsewhere := t.TempDir(), t.TempDir(), t.TempDir()
	if err := os.Symlink(elsewhere, filepath.Join(out, "s")); err != nil {
		t.Skip("this system makes no links:", err)
	}
	writeSheet(t, filepath.Join(in, "s.plist"), "x.png")
	if result := unpackFolder(t, in, Options{Out: out}); result.Failed != 1 || len(must(os.ReadDir(elsewhere))) > 0 {
		t.Errorf("%+v", result)
	}
}

func TestBadFilesDoNotStopTheRest(t *testing.T) {
	in, out := t.TempDir(), t.TempDir()
	for _, name := range []string{"good.plist", "cut.plist", "cutjson.json", "lost.plist", "corrupt.plist"} {
		writeSheet(t, filepath.Join(in, name), "x.png", "y.png")
	}
	for _, name := range []string{"cut.plist", "cutjson.json", "corrupt.png"} {
		file := filepath.Join(in, name)
		if err := os.Truncate(file, must(os.Stat(file)).Size()/2); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Remove(filepath.Join(in, "lost.png")); err != nil {
		t.Fatal(err)
	}
	result := unpackFolder(t, in, Options{Out: out})
	if want := []string{"good/x.png", "good/y.png"}; !slices.Equal(spritesUnder(out), want) || result.Failed != 4 || result.Sheets != 1 {
		t.Errorf("wrote %v; %+v", spritesUnder(out), result)
	}
}
