package particle

import (
	"bytes"
	"compress/zlib"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/texture"
)

func encoded(d *Def, format Format) []byte {
	data, _, err := d.Encode(format)
	return must(data, err)
}

func effectWith(keys string) []byte {
	return []byte("<plist><dict>\n<key>maxParticles</key><real>5</real>\n" + keys + "</dict></plist>")
}

func embedding(file []byte) []byte {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	must(w.Write(file))
	must(0, w.Close())
	return effectWith("<key>textureFileName</key><string>art/a.png</string><key>textureImageData</key><string>" +
		base64.StdEncoding.EncodeToString(packed.Bytes()) + "</string>")
}

func TestBadInputNamesItsKey(t *testing.T) {
	count := func(n string) []byte { return bytes.Replace(effectWith(""), []byte(">5<"), []byte(">"+n+"<"), 1) }
	for _, c := range []struct {
		data      []byte
		opts      Options
		code, key string
	}{
		{count("-3"), Options{}, "bad-value", keyMaxParticles},
		{count("2000000000"), Options{}, "too-many-particles", keyMaxParticles},
		{count("11"), Options{MaxParticles: 10}, "too-many-particles", keyMaxParticles},
		{count("1"), Options{MaxBytes: 10}, "too-large", ""},
		{effectWith("<key>speed</key><real>nan</real>"), Options{}, "bad-value", "speed"},
		{effectWith("<key>emitterType</key><real>2</real>"), Options{}, "bad-value", keyMode},
		{[]byte(`<particleEmitterConfig><gravity x="NaN"/></particleEmitterConfig>`), Options{}, "bad-value", "gravityx"},
		{embedding([]byte("no image")), Options{}, "bad-texture", keyTextureData},
		{embedding(make([]byte, 1<<20)), Options{MaxBytes: 1 << 16}, "too-large", keyTextureData},
		{embedding(must(texture.Encode(dot(), nil))), Options{MaxPixels: 100}, "too-large", keyTextureData},
	} {
		_, err := loadBytes("a.plist", c.data, &c.opts)
		if d := diag.From(err); len(d) != 1 || d[0].Code != c.code || d[0].Key != c.key || c.key != "" && d[0].Line == 0 {
			t.Errorf("got %v, want %s at %s", err, c.code, c.key)
		}
	}
}

func TestBrokenTextureCanBeFixed(t *testing.T) {
	def := must(Parse("a.plist", embedding([]byte("no image")), nil))
	must(0, def.Embed(dot()))
	if !bytes.Equal(must(loadBytes("a.plist", encoded(def, Plist), nil)).Texture.Pix(), dotTexture().Pix()) {
		t.Error("the saved file has another image")
	}
}

func TestCheck(t *testing.T) {
	png, tiff := must(texture.Encode(dot(), nil)), must(texture.Encode(dot(), &texture.EncodeOptions{Container: texture.TIFF}))
	other := dot()
	other.Pix[3] = 200
	const life = "<key>particleLifespan</key><real>1</real>"
	for _, c := range []struct {
		want              string
		effect, neighbour []byte
	}{
		{"", embedding(png), png},
		{"hidden-texture", embedding(png), must(texture.Encode(other, nil))},
		{"embedded-tiff", embedding(tiff), nil},
		{"", effectWith(life + "<key>emissionRate</key><real>5</real>"), nil},
		{"ignored-emission-rate", effectWith(life + "<key>emissionRate</key><real>50</real>"), nil},
		{"creator-blend", effectWith("<key>blendFuncSource</key><integer>2</integer>"), nil},
		{"frozen-particles", effectWith("<key>speed</key><real>9</real><key>yCoordFlipped</key><real>0</real>"), nil},
	} {
		fsys := fstest.MapFS{"fx/a.plist": {Data: c.effect}, "fx/a.png": {Data: c.neighbour}}
		got := ""
		for _, d := range must(Load(fsys, "fx/a.plist", nil)).Check(fsys) {
			got += d.Code
		}
		if got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestChangingOneKeyChangesOneLine(t *testing.T) {
	for _, format := range []Format{Plist, Pex} {
		before := encoded(must(Preset("fire")), format)
		rapid.Check(t, func(t *rapid.T) {
			def := must(Parse("a", before, nil))
			p := rapid.SampledFrom(properties).Filter(func(p Property) bool { return p.Type == "real" && p.Group != "creator" }).Draw(t, "key")
			must(0, def.Set(p.Key, rapid.Float64Range(1000, 1e6).Draw(t, "value")))
			after := encoded(def, format)
			old := strings.Split(string(before), "\n")
			changed := slices.DeleteFunc(strings.Split(string(after), "\n"), func(line string) bool { return slices.Contains(old, line) })
			if len(changed) != 1 || !slices.Equal(must(loadBytes("a", after, nil)).entries(), def.entries()) {
				t.Fatalf("the changed lines are %q", changed)
			}
		})
	}
}

func TestSavedPresetsRunAsTheEnginesDo(t *testing.T) {
	for name, keys := range readJSON[map[string]map[string]float64](t, "testdata/presets.json") {
		saved := must(loadBytes(name, encoded(must(Preset(name)), Plist), nil))
		original := *saved
		for key, value := range keys {
			must(0, original.Set(key, value))
			if got, _ := saved.Get(key); got != value && !slices.Contains([]string{keyMaxParticles, keyRate, "duration"}, key) {
				t.Errorf("%s: %s is %v, want %v", name, key, got, value)
			}
		}
		ours, theirs := NewEmitter(saved, 1), NewEmitter(&original, 1)
		theirs.SetRate(original.EmissionRate)
		for _, seconds := range []float64{0.1, 0.9, 2, 57} {
			ours.Prewarm(seconds)
			theirs.Prewarm(seconds)
			if math.Abs(float64(ours.Len()-theirs.Len())) > 1+0.05*float64(theirs.Len()) {
				t.Errorf("%s has %d particles, and the original %d", name, ours.Len(), theirs.Len())
			}
		}
	}
}

func TestCorpusTextures(t *testing.T) {
	root := testenv.Corpus(t, "particles")
	for name, want := range readJSON[map[string]map[string]any](t, root+"/expected/textures.json") {
		def := must(Open(os.DirFS(root), name, nil))
		got := map[string]any{"name": def.TextureName, "uses": "none", "embedded": nil}
		switch err := def.LoadTexture(os.DirFS(root)); {
		case err != nil:
			got["uses"] = "error"
		case def.TextureFile != "":
			got["uses"] = "file"
		case def.Texture != nil:
			got["uses"] = "embedded"
		}
		if img, err := def.embeddedImage(); err != nil {
			got["embedded"] = "corrupt"
		} else if img != nil {
			file, alpha := must(def.Embedded()), 0
			for texel := range slices.Chunk(img.Stored().Pix, 4) {
				alpha += int(texel[3])
			}
			got["embedded"] = map[string]any{
				"format": img.Container, "width": img.Width, "height": img.Height,
				"bytes": len(file), "sha256": fmt.Sprintf("%x", sha256.Sum256(file)), "alphaSum": alpha,
			}
		}
		if a, b := must(json.Marshal(got)), must(json.Marshal(want)); !bytes.Equal(a, b) {
			t.Errorf("%s:\n got %s\nwant %s", name, a, b)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(encoded(must(Preset("fire")), Plist))
	f.Add(encoded(must(Preset("snow")), Pex))
	f.Fuzz(func(t *testing.T, data []byte) {
		testenv.LimitMemory(t, 64<<20)
		def, err := loadBytes("fuzz", data, &Options{MaxParticles: 2000, MaxPixels: 1 << 16})
		if err != nil {
			return
		}
		e := NewEmitter(def, 1)
		e.Prewarm(0.2)
		e.Draw(new(render.List), render.Camera{})
		if !bytes.Equal(encoded(def, def.Format()), data) {
			t.Error("saving without edits changed the file")
		}
	})
}

func TestCorpusSavesUnchanged(t *testing.T) {
	root := testenv.Corpus(t, "particles")
	for name := range readJSON[struct{ Files map[string]any }](t, root+"/expected/stats.json").Files {
		if def := must(Open(os.DirFS(root), name, nil)); !bytes.Equal(encoded(def, def.Format()), must(os.ReadFile(root+"/"+name))) {
			t.Errorf("%s: saving without edits changed it", name)
		}
	}
}

func loadBytes(name string, data []byte, opts *Options) (*Def, error) {
	def, err := Parse(name, data, opts)
	if err != nil {
		return nil, err
	}
	return def, def.LoadTexture(nil)
}
