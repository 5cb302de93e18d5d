package studio

import (
	"cmp"
	"image"
	"image/color"
	"path"
	"path/filepath"
	"testing/fstest"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/particle"
)

// convertEffect returns the effect as the file out, in the format of its
// extension, with the texture embedded if it would not be found from there.
func convertEffect(c *call, out string) ([]byte, diag.List, error) {
	asset, err := loadFile(c.env.File(c.name))
	converter, ok := asset.(kinds.Converter)
	if err != nil || !ok || !c.env.File(c.name).IsEffect() {
		return nil, nil, cmp.Or(err, badRequest("%s is not an effect", c.name))
	}
	files, lost, err := converter.Convert(filepath.FromSlash(out), kinds.ConvertOptions{})
	if err != nil {
		return nil, nil, err
	}
	return files[0].Data, lost, nil
}

func onEffectSaveAs(c *call, args newFile) (any, error) {
	data, lost, err := convertEffect(c, args.Name)
	if err != nil {
		return nil, err
	}
	def, err := loadEffect(c)
	if err != nil {
		return nil, err
	}
	// A texture that is not saved yet would be missing beside the copy.
	if def.TextureFile != "" && c.work.draft(def.TextureFile) != nil {
		if data, lost, err = convertEffect(c, elsewhere(args.Name)); err != nil {
			return nil, err
		}
	}
	return map[string]any{"lost": problemsOf(lost)}, c.create(args, data)
}

// elsewhere returns a name of the same format in a folder that holds no texture.
func elsewhere(name string) string { return "../elsewhere/" + path.Base(name) }

func onEffectExport(c *call, args struct{ Name string }) (any, error) {
	data, lost, err := convertEffect(c, elsewhere(args.Name))
	return map[string]any{"data": data, "lost": problemsOf(lost)}, err
}

func onEffectGif(c *call, args struct {
	Seed       uint64
	Background [3]uint8
},
) (any, error) {
	background := color.RGBA{args.Background[0], args.Background[1], args.Background[2], 0xff}
	p, err := renderFile(c, c.env.File(c.name), kinds.RenderOptions{Motion: kinds.Moving, Seed: args.Seed, Background: background})
	if err != nil {
		return nil, err
	}
	data, err := p.GIF()
	return blob{"image/gif", data}, err
}

type presetArgs struct {
	newFile
	Preset string
	// Moving asks for a picture that plays.
	Moving bool
}

func (a presetArgs) encode() ([]byte, error) {
	def, err := particle.Preset(a.Preset)
	if err != nil {
		return nil, err
	}
	data, _, err := def.Encode(kinds.EffectFormat("", a.Name))
	return data, err
}

func onEffectPresets(*call, none) (any, error) { return particle.PresetNames(), nil }

func onEffectPresetPicture(c *call, args presetArgs) (any, error) {
	data, err := args.encode()
	if err != nil {
		return nil, err
	}
	env := &kinds.Env{FS: fstest.MapFS{"preset.plist": {Data: data}}}
	opts := kinds.RenderOptions{Motion: kinds.Still, Seed: 1, Size: image.Pt(thumbnailSide, thumbnailSide)}
	if args.Moving {
		opts.Motion = kinds.Moving
	}
	p, err := renderFile(c, env.File("preset.plist"), opts)
	if err != nil {
		return nil, err
	}
	if !args.Moving {
		return pngBlob(p.Frames[0])
	}
	data, err = p.GIF()
	return blob{"image/gif", data}, err
}

func onEffectNew(c *call, args presetArgs) (any, error) {
	data, err := args.encode()
	if err != nil {
		return nil, err
	}
	return nil, c.create(args.newFile, data)
}

// A preset replaces the look and the motion, and leaves the texture and the emitter's place.
func onEffectApplyPreset(c *call, args presetArgs) (any, error) {
	preset, err := particle.Preset(args.Preset)
	if err != nil {
		return nil, err
	}
	def, err := loadEffect(c)
	if err != nil {
		return nil, err
	}
	preset.EditorPosition, preset.PositionType = def.EditorPosition, def.PositionType
	values := map[string]float64{}
	for _, p := range effectProperties(def.Format()) {
		values[p.Key], _ = preset.Get(p.Key)
	}
	return nil, setEffectValues(c, values)
}
