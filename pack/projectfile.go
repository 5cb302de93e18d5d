package pack

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/charset"
	"github.com/copra-kit/copra/internal/respath"
)

// projectVersion is the newest version of the project file that is read, and the one written.
const projectVersion = 1

// projectFile is a Project as JSON.
type projectFile struct {
	Version int `json:"copraPack"`
	*Project
	Pivot *[2]float64 `json:"pivot,omitempty"`
	carried
	Sprites []spriteEntry `json:"sprites,omitempty"`
}

// carried is what a data file says beside its frames, and a rebuilt one must say again.
type carried struct {
	PixelFormat string              `json:"declaredPixelFormat,omitempty"`
	Scale       float64             `json:"declaredScale,omitempty"`
	Animations  map[string][]string `json:"animations,omitempty"`
}

// spriteEntry is a Sprite as JSON. Rectangles are x, y, width, height.
type spriteEntry struct {
	File    string      `json:"file"`
	Name    string      `json:"name,omitempty"`
	AliasOf string      `json:"aliasOf,omitempty"`
	Pivot   *[2]float64 `json:"pivot,omitempty"`
	Center  [4]int      `json:"center,omitzero"`
	Content [4]int      `json:"content,omitzero"`
	Marked  bool        `json:"marked,omitempty"`
	Scale   float64     `json:"scale,omitempty"`
	Indexed bool        `json:"indexed,omitempty"`
}

func pairOf(v *geom.Vec) *[2]float64 {
	if v == nil {
		return nil
	}
	return &[2]float64{v.X, v.Y}
}

func vecOf(pair *[2]float64) *geom.Vec {
	if pair == nil {
		return nil
	}
	return new(geom.V(pair[0], pair[1]))
}

func rectOf(n [4]int) image.Rectangle    { return image.Rect(n[0], n[1], n[0]+n[2], n[1]+n[3]) }
func numbersOf(r image.Rectangle) [4]int { return [4]int{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

func entryOf(s Sprite) spriteEntry {
	e := spriteEntry{File: s.File, Name: s.Name, AliasOf: s.AliasOf, Pivot: pairOf(s.Anchor), Scale: s.Scale, Indexed: s.Indexed}
	if patch := s.NinePatch; patch != nil {
		e.Center, e.Content, e.Marked = numbersOf(patch.Center), numbersOf(patch.Content), patch.Marked
	}
	return e
}

func (e spriteEntry) sprite() Sprite {
	s := Sprite{File: e.File, Name: e.Name, AliasOf: e.AliasOf, Anchor: vecOf(e.Pivot), Scale: e.Scale, Indexed: e.Indexed}
	if e.Center != [4]int{} {
		s.NinePatch = &atlas.NinePatch{Center: rectOf(e.Center), Content: rectOf(e.Content), Marked: e.Marked}
	}
	return s
}

// ProjectOptions adjust the reading of a project file. Nil, and each zero field, means the default.
type ProjectOptions struct {
	// Limits bound the file, and become the project's.
	Limits Limits
}

// LoadProject reads a project file: Copra's own JSON, or TexturePacker's .tps.
// Its paths become names in fsys.
func LoadProject(fsys fs.FS, name string, opts *ProjectOptions) (*Project, error) {
	limits := valueOr(opts, ProjectOptions{}).Limits
	data, err := respath.Read(fsys, name, limits.withDefaults().MaxBytes)
	if err != nil {
		return nil, err
	}
	parse := parseProject
	if isXML(data) || strings.EqualFold(path.Ext(name), ".tps") {
		parse = parseTPS
	}
	p, err := parse(name, data)
	if err != nil {
		return nil, err
	}
	p.mapPaths(func(ref string) string {
		if ref = respath.FromWindows(ref); respath.IsAbs(ref) {
			return ref
		}
		return path.Join(path.Dir(name), ref)
	})
	p.Limits = limits
	return p, nil
}

func isXML(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(data, "\xef\xbb\xbf\xfe\xff\x00 \t\r\n"), []byte("<"))
}

// mapPaths changes every path, in copies of the slices that hold them.
func (p *Project) mapPaths(change func(string) string) {
	p.Inputs, p.Sprites = slices.Clone(p.Inputs), slices.Clone(p.Sprites)
	paths := []*string{&p.Data, &p.Texture}
	for i := range p.Inputs {
		paths = append(paths, &p.Inputs[i])
	}
	for i := range p.Sprites {
		paths = append(paths, &p.Sprites[i].File)
	}
	for _, name := range paths {
		if *name != "" {
			*name = change(*name)
		}
	}
}

func parseProject(name string, data []byte) (*Project, error) {
	text := string(charset.Unmarked(data))
	var head struct {
		Version int `json:"copraPack"`
	}
	source := diag.NewSource(name, text)
	if err := json.Unmarshal([]byte(text), &head); err != nil {
		return nil, jsonError(source, text, err)
	}
	if head.Version < 1 {
		return nil, diag.Errorf(diag.Pos{File: name}, "bad-project", `this is not a pack project: it has no "copraPack" version`)
	}
	if head.Version > projectVersion {
		return nil, diag.Unsupportedf(diag.Pos{File: name}, "unsupported-version", "this is version %d of the project file, and this Copra reads up to %d", head.Version, projectVersion)
	}
	file := projectFile{Project: &Project{}}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&file); err != nil {
		return nil, jsonError(source, text, err)
	}
	p := file.Project
	p.Anchor, p.carried = vecOf(file.Pivot), file.carried
	for _, e := range file.Sprites {
		p.Sprites = append(p.Sprites, e.sprite())
	}
	return p, nil
}

func jsonError(source *diag.Source, text string, err error) error {
	offset, message := 0, strings.TrimPrefix(err.Error(), "json: ")
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = int(syntax.Offset) - 1
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset, message = int(wrong.Offset)-1, cmp.Or(strings.TrimPrefix(wrong.Field, "Project."), "the project")+" cannot be a JSON "+wrong.Value
	} else if key, ok := strings.CutPrefix(message, "unknown field "); ok {
		offset, message = strings.Index(text, key), "there is no setting "+key
	}
	return diag.Errorf(source.Pos(max(offset, 0)), "bad-project", "%s", message)
}

// Encode returns the project as a file to be saved under name, with its paths
// relative to that. The key, and images in memory, are left out.
func (p *Project) Encode(name string) ([]byte, error) {
	relative := *p
	relative.mapPaths(func(file string) string { return relativeTo(path.Dir(name), file) })
	data, err := json.MarshalIndent(projectFile{projectVersion, &relative, pairOf(p.Anchor), p.carried, nil}, "", "  ")
	if err != nil {
		return nil, badSetting("%v", err)
	}
	// A sprite a line keeps the file short and its diffs plain.
	var lines []string
	for _, s := range relative.Sprites {
		if s.Image == nil {
			line, err := json.Marshal(entryOf(s))
			if err != nil {
				return nil, badSetting("%s: %v", s.File, err)
			}
			lines = append(lines, string(line))
		}
	}
	if len(lines) > 0 {
		data = append(bytes.TrimSuffix(data, []byte("\n}")), ",\n  \"sprites\": [\n    "+strings.Join(lines, ",\n    ")+"\n  ]\n}"...)
	}
	return append(data, '\n'), nil
}
