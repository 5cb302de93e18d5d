package kinds

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/cnum"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/xmltree"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/texture"
)

var effectKind = &Kind{
	Name: "effect", Gallery: true, Sniff: sniffEffect,
	Load: func(f *File) (Asset, error) {
		def, err := f.Effect()
		if err != nil {
			return nil, err
		}
		return &effectAsset{file: f, def: def}, nil
	},
}

func sniffEffect(f *File) bool {
	if xmltree.RootName(f.Head()) == "particleEmitterConfig" {
		return true
	}
	doc, err := f.Plist()
	return err == nil && doc != nil && doc.Root().Get("maxParticles").Exists()
}

// IsEffect reports whether the file is a particle effect.
func (f *File) IsEffect() bool { return f.Kind() == effectKind }

// Effect returns the file as a particle effect, with its texture not yet read.
func (f *File) Effect() (*particle.Def, error) {
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	return particle.Parse(f.Name, data, &particle.Options{SearchPaths: f.SearchPaths, Encoding: f.Encoding, Key: f.Key})
}

type effectAsset struct {
	file    *File
	def     *particle.Def
	texture *effectTexture
	broken  error // what is wrong with the texture's header
}

// effectTexture says where an effect's texture comes from.
type effectTexture struct {
	Name string `json:"name"`
	// Uses is "file", "embedded", "none" or "error".
	Uses   string        `json:"uses"`
	File   string        `json:"file,omitempty"`
	Image  *texture.Info `json:"image,omitempty"`
	SHA256 string        `json:"sha256,omitempty"`
}

// describeTexture reads headers only.
func (a *effectAsset) describeTexture() *effectTexture {
	if a.texture != nil {
		return a.texture
	}
	t, opts := &effectTexture{Name: a.def.TextureName, Uses: "none"}, &texture.Options{Key: a.file.Key}
	a.texture = t
	if name := a.def.FindTexture(a.file.FS); name != "" {
		if info, err := texture.LoadInfo(a.file.FS, name, opts); err == nil {
			t.Uses, t.File, t.Image = "file", name, &info
			return t
		}
	}
	data, _ := a.def.Embedded()
	if info, err := texture.DecodeInfo("", data, opts); err == nil {
		t.Uses, t.Image = "embedded", &info
	} else if a.broken = a.def.LoadTexture(a.file.FS); a.broken != nil { // which names the cause
		t.Uses = "error"
	}
	return t
}

func (a *effectAsset) Summary() Summary {
	s := Summary{Format: string(a.def.Format()) + " " + a.def.Mode.String(), Count: a.def.MaxParticles, Unit: "particle"}
	if t := a.describeTexture(); t.Image != nil {
		s.Size.X, s.Size.Y = t.Image.Width, t.Image.Height
		s.Textures = map[string]int64{cmp.Or(t.File, a.file.Name): t.Image.Memory()}
	}
	return s
}

func (a *effectAsset) Problems() diag.List { return append(diag.From(a.broken), a.def.Warnings...) }

func (a *effectAsset) hashedTexture(opts ShowOptions) *effectTexture {
	t := a.describeTexture()
	if opts.Hash && t.Image != nil {
		if a.broken = a.def.LoadTexture(a.file.FS); a.def.Texture != nil {
			t.SHA256 = fmt.Sprintf("%x", sha256.Sum256(a.def.Texture.Pix()))
		}
	}
	return t
}

func (a *effectAsset) Show(w io.Writer, opts ShowOptions) error {
	d, t := a.def, a.hashedTexture(opts)
	rate := fmt.Sprintf("%.5g a second", d.Rate())
	if math.IsInf(d.Rate(), 0) {
		rate = "refilled at once"
	}
	fmt.Fprintf(w, "%s: %s effect, %s mode, at most %s, %s\n", human.Name(a.file.Name), d.Format(), d.Mode, human.Count(d.MaxParticles, "particle"), rate)
	if t.Image != nil {
		fmt.Fprintln(w, strings.TrimSpace(fmt.Sprintf("texture: %s, %s, %d×%d %s", human.Name(cmp.Or(t.File, "embedded")), t.Image, t.Image.Width, t.Image.Height, t.SHA256)))
	}
	otherMode := (1 - d.Mode).String()
	for _, p := range particle.Properties() {
		value, _ := d.Get(p.Key)
		switch {
		case p.Group == otherMode || p.Group == "creator" && d.Pos(p.Key).Offset == 0:
		case p.VarianceOf == "":
			fmt.Fprintf(w, "\n  %-24s %.6g", p.Key, value)
		case value != 0:
			fmt.Fprintf(w, " ± %.6g", math.Abs(value))
		}
	}
	_, err := fmt.Fprintln(w)
	return err
}

func (a *effectAsset) JSON(opts ShowOptions) (any, error) {
	values := map[string]float64{}
	for _, p := range particle.Properties() {
		values[p.Key], _ = a.def.Get(p.Key)
	}
	var rate *float64 // null when a life of 0 makes it infinite
	if r := a.def.Rate(); !math.IsInf(r, 0) {
		rate = &r
	}
	return map[string]any{
		"format": a.def.Format(), "mode": a.def.Mode.String(), "configName": a.def.Name,
		"rate": rate, "texture": a.hashedTexture(opts), "properties": values,
	}, nil
}

func (a *effectAsset) Diff(newer Asset, opts DiffOptions) (*Difference, error) {
	b, _ := newer.(*effectAsset)
	difference := &Difference{}
	for _, p := range particle.Properties() {
		before, _ := a.def.Get(p.Key)
		after, _ := b.def.Get(p.Key)
		// A .pex file has no position type to differ in.
		if float32(before) != float32(after) && (p.Key != "positionType" || a.def.Format() == b.def.Format()) {
			difference.note(p.Key, cnum.Format(before), cnum.Format(after))
		}
	}
	difference.note("configName", a.def.Name, b.def.Name)
	difference.note("textureFileName", a.def.TextureName, b.def.TextureName)
	difference.note("texture", a.pixelDigest(), b.pixelDigest())
	if opts.Picture {
		difference.Picture = effectsSideBySide(a.def, b.def)
	}
	return difference, nil
}

// pixelDigest tells textures apart by their texels, however they are stored.
func (a *effectAsset) pixelDigest() string {
	if a.broken = a.def.LoadTexture(a.file.FS); a.def.Texture == nil {
		return "none"
	}
	t := a.def.Texture
	return fmt.Sprintf("%d×%d %.8x", t.Size().X, t.Size().Y, sha256.Sum256(t.Pix()))
}
