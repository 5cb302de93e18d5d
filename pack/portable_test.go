package pack

import (
	"bytes"
	"image"
	"image/color"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/simplifiedchinese"
)

func squareNamed(name string, side int) Sprite {
	return Sprite{Name: name, Image: image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{color.White})}
}

func builtFiles(t *testing.T, fsys fs.FS, p *Project) (fstest.MapFS, *Result) {
	t.Helper()
	result, err := Build(t.Context(), fsys, p)
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, f := range result.Files {
		files[f.Name] = &fstest.MapFile{Data: f.Data}
	}
	return files, result
}

func TestPackingOntoGBKKeepsIt(t *testing.T) {
	inGBK := func(text []byte) []byte {
		data, _ := simplifiedchinese.GBK.NewEncoder().Bytes(text)
		return data
	}
	for _, name := range []string{"ui.plist", "ui.json", "ui.atlas", "ui.xml"} {
		p := &Project{Data: name, Sprites: []Sprite{squareNamed("英雄.png", 4)}}
		files, _ := builtFiles(t, fstest.MapFS{}, p)
		files[name].Data = inGBK(files[name].Data)

		p.Encoding, p.Sprites = "gbk", append(p.Sprites, squareNamed("攻击.png", 6))
		files, result := builtFiles(t, files, p)
		if data := files[name].Data; result.Kept != 1 || !bytes.Contains(data, inGBK([]byte("英雄"))) || !bytes.Contains(data, inGBK([]byte("攻击"))) {
			t.Errorf("%s kept %d frames, with %v, in:\n%q", name, result.Kept, result.Warnings, data)
		}
	}
}

func TestATextureOnAnotherDriveIsNamedAlone(t *testing.T) {
	for _, texture := range []string{"D:/art/hero.png", "UNC:/nas/art/hero.png"} {
		files, _ := builtFiles(t, fstest.MapFS{}, &Project{Data: "C:/game/hero.plist", Texture: texture, Sprites: []Sprite{squareNamed("a.png", 4)}})
		if data := files["C:/game/hero.plist"].Data; !bytes.Contains(data, []byte(">hero.png<")) || bytes.Contains(data, []byte("art/")) {
			t.Errorf("%s is named so:\n%s", texture, data)
		}
	}
}

// caseBlind is a folder of lower-case names that answers to any case, as on Windows and macOS.
type caseBlind struct{ dir string }

func (c caseBlind) Open(name string) (fs.File, error) {
	return os.Open(path.Join(c.dir, strings.ToLower(name)))
}

func TestATextureKeepsItsSpellingWhereCaseIsIgnored(t *testing.T) {
	disk, p := caseBlind{t.TempDir()}, &Project{Data: "hero.plist", Sprites: []Sprite{squareNamed("a.png", 4)}}
	files, _ := builtFiles(t, disk, p)
	if err := os.CopyFS(disk.dir, files); err != nil {
		t.Fatal(err)
	}
	p.Texture = "Hero.png"
	p.Sprites = append(p.Sprites, squareNamed("b.png", 5))
	if files, result := builtFiles(t, disk, p); len(result.Warnings) > 0 || !bytes.Contains(files["hero.plist"].Data, []byte(">hero.png<")) {
		t.Errorf("got %v, and:\n%s", result.Warnings, files["hero.plist"].Data)
	}
}
