package check

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/tiff"

	"github.com/copra-kit/copra/internal/check/finding"
)

// files is a game. Its assets are in res and its code, if it has any, in src.
type files map[string]string

func (f files) with(changes files) files {
	all := files{}
	maps.Copy(all, f)
	maps.Copy(all, changes)
	return all
}

// lockedFS refuses to open the files that hold the word "locked".
type lockedFS struct{ files fstest.MapFS }

func (l lockedFS) Stat(name string) (fs.FileInfo, error) { return l.files.Stat(name) }

func (l lockedFS) Open(name string) (fs.File, error) {
	if file := l.files[name]; file != nil && string(file.Data) == "locked" {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	}
	return l.files.Open(name)
}

func (f files) mapFS() fstest.MapFS {
	fsys := fstest.MapFS{"res": {Mode: fs.ModeDir}}
	for name, data := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(data)}
	}
	return fsys
}

func (f files) open() (fs.FS, *Options) {
	fsys, opts := f.mapFS(), &Options{}
	if _, err := fsys.Stat("src"); err == nil {
		opts.Sources = []string{"src"}
	}
	return lockedFS{fsys}, opts
}

func (f files) check(t *testing.T) []finding.Finding {
	t.Helper()
	fsys, opts := f.open()
	report, err := Run(t.Context(), fsys, "res", opts)
	if err != nil {
		t.Fatal(err)
	}
	return report.Findings
}

// brief gives "file:line severity code" for each finding that has none of some codes.
func brief(findings []finding.Finding, without ...*finding.Code) string {
	var lines []string
next:
	for i := range findings {
		f := &findings[i]
		for _, code := range without {
			if f.HasCode(code) {
				continue next
			}
		}
		lines = append(lines, fmt.Sprintf("%s:%d %s %s", f.File, f.Line, f.Severity, f.Code))
	}
	return strings.Join(lines, "; ")
}

// art is a picture in which every pixel, and every seed, differs.
func art(w, h int, seed uint8) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, w, h))
	for i := range w * h {
		img.SetNRGBA(i%w, i/w, color.NRGBA{uint8(i % w), uint8(i / w), seed, 255})
	}
	return img
}

func encodePNG(img image.Image) string {
	var b bytes.Buffer
	_ = png.Encode(&b, img)
	return b.String()
}

func pngOf(side int, seed uint8) string { return encodePNG(art(side, side, seed)) }

func tiffOf(seed uint8) string {
	var b bytes.Buffer
	_ = tiff.Encode(&b, art(4, 4, seed), nil)
	return b.String()
}

// plistOf puts its first line of entries on line 2.
func plistOf(lines ...string) string {
	return "<plist version=\"1.0\"><dict>\n" + strings.Join(lines, "\n") + "\n</dict></plist>\n"
}

func entry(key, text string) string { return "<key>" + key + "</key><string>" + text + "</string>" }

// sheetOf names the texture on line 2, and has a frame a line from line 3.
func sheetOf(texture string, frames ...string) string {
	return plistOf("<key>metadata</key><dict><key>format</key><integer>2</integer>"+entry("textureFileName", texture)+"</dict><key>frames</key><dict>",
		strings.Join(frames, "\n"), "</dict>")
}

func frameOf(name string, x, y, side int) string {
	return "<key>" + name + "</key><dict>" + entry("frame", fmt.Sprintf("{{%d,%d},{%d,%[3]d}}", x, y, side)) +
		entry("offset", "{0,0}") + entry("sourceSize", fmt.Sprintf("{%d,%[1]d}", side)) + "</dict>"
}

func trimmedFrame(offset string) string {
	return "<key>a.png</key><dict>" + entry("frame", "{{0,0},{4,4}}") + entry("offset", offset) +
		entry("sourceColorRect", "{{1,2},{4,4}}") + entry("sourceSize", "{11,20}") + "</dict>"
}

// effectOf names the texture on line 2, embeds an image on line 3, and has more keys from line 4.
func effectOf(texture, embedded string, more ...string) string {
	var packed bytes.Buffer
	if embedded != "" {
		w := gzip.NewWriter(&packed)
		_, _ = w.Write([]byte(embedded))
		_ = w.Close()
	}
	return plistOf(entry("textureFileName", texture), entry("textureImageData", base64.StdEncoding.EncodeToString(packed.Bytes())),
		strings.Join(more, "\n"), entry("maxParticles", "10")+entry("speed", "5")+entry("blendFuncSource", "1")+entry("blendFuncDestination", "1"))
}

// animationOf has a frame a line from line 3.
func animationOf(frames ...string) string {
	for i, name := range frames {
		frames[i] = "<string>" + name + "</string>"
	}
	return plistOf("<key>animations</key><dict><key>walk</key><dict><key>delay</key><real>0.1</real><key>frames</key><array>",
		strings.Join(frames, "\n"), "</array></dict></dict>")
}

// fontOf names its pages from line 3.
func fontOf(pages ...string) string {
	text := fmt.Sprintf("info face=\"f\" size=8\ncommon lineHeight=8 base=8 scaleW=16 scaleH=16 pages=%d\n", len(pages))
	for i, page := range pages {
		text += fmt.Sprintf("page id=%d file=%q\n", i, page)
	}
	return text + "chars count=1\nchar id=65 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 page=0\n"
}

// mapOf names its image on line 2, and has more layers from line 4.
func mapOf(image, tile string, layers ...string) string {
	return `<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="` + image + `" width="16" height="16"/></tileset>
<layer name="a" width="1" height="1"><data><tile gid="` + tile + `"/></data></layer>
` + strings.Join(layers, "\n") + "</map>"
}

func csbOf(texts ...string) string {
	data := "\x10\x00\x00\x00"
	for _, text := range texts {
		data += string([]byte{byte(len(text)), 0, 0, 0}) + text + strings.Repeat("\x00", 4-len(text)%4)
	}
	return data
}

func ccbiOf(texts ...string) string {
	data := "ibcc\x14\x00\x0c"
	for _, text := range texts {
		data += string([]byte{0, byte(len(text))}) + text
	}
	return data + "\x02\x00\x05\xff\x01"
}

var hero = files{"res/hero.plist": sheetOf("hero.png", frameOf("run_1.png", 0, 0, 8), frameOf("run_2.png", 8, 0, 8)), "res/hero.png": pngOf(16, 1)}
