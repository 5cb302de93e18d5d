package atlas

import (
	"cmp"
	"encoding/json"
	"errors"
	"image"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/cnum"
)

type jsonRect struct{ X, Y, W, H float64 }

func (r jsonRect) pixels() image.Rectangle {
	return image.Rect(round(r.X), round(r.Y), round(r.X+r.W), round(r.Y+r.H))
}

// jsonNumber is a number that exporters write with or without quotes.
type jsonNumber float64

func (n *jsonNumber) UnmarshalJSON(data []byte) error {
	v, _ := cnum.Float(strings.Trim(string(data), `"`))
	*n = jsonNumber(v)
	return nil
}

type jsonFrame struct {
	Filename             string
	Frame                *jsonRect
	Rotated              bool
	SpriteSourceSize     *jsonRect
	SourceSize           *jsonRect
	Pivot, Anchor        *geom.Vec
	Duration             float64
	Scale9Borders        *jsonRect
	Borders              *struct{ Left, Top, Right, Bottom float64 }
	Vertices, VerticesUV [][2]float64
	Triangles            [][3]int
}

// jsonMeta is a sheet's "meta", or an entry of a Phaser multi-atlas's "textures".
type jsonMeta struct {
	App, Image, Format, SmartUpdate string
	Size                            struct{ W, H jsonNumber }
	Scale                           jsonNumber
	PremultiplyAlpha                bool
	FrameTags                       []asepriteTag
	Slices                          []asepriteSlice
}

// jsonValue is a piece of well-formed JSON that knows where it stands.
type jsonValue struct {
	textOrigin
	text string
}

// members calls each for an object's members or an array's items, in the file's
// order, which a map would lose and Aseprite's tags depend on.
func (v jsonValue) members(each func(key string, member jsonValue) error) error {
	if !v.is('{') && !v.is('[') {
		return nil
	}
	decoder := json.NewDecoder(strings.NewReader(v.text))
	if _, err := decoder.Token(); err != nil {
		return err
	}
	for decoder.More() {
		var key string
		if v.is('{') {
			token, err := decoder.Token()
			if err != nil {
				return err
			}
			key, _ = token.(string)
		}
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return err
		}
		end := int(decoder.InputOffset())
		start := end - len(raw)
		if err := each(key, jsonValue{textOrigin{v.source, v.offset + start}, v.text[start:end]}); err != nil {
			return err
		}
	}
	return nil
}

func (v jsonValue) fields() (map[string]jsonValue, error) {
	fields := map[string]jsonValue{}
	return fields, v.members(func(key string, member jsonValue) error {
		fields[key] = member
		return nil
	})
}

func (v jsonValue) is(opening byte) bool { return v.text != "" && v.text[0] == opening }

// decode fills target, and leaves it alone if the value is missing.
func (v jsonValue) decode(target any) error {
	if v.text == "" {
		return nil
	}
	err := json.Unmarshal([]byte(v.text), target)
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		at := max(int(e.Offset)-1, 0)
		if before := strings.TrimRight(v.text[:at], " \t\r\n"); strings.HasSuffix(before, ",") && strings.ContainsAny(v.text[at:at+1], "]}") {
			return diag.Errorf(v.source.Pos(v.offset+len(before)-1), "bad-json", "JSON allows no comma after the last item")
		}
		return diag.Errorf(v.source.Pos(v.offset+at), "bad-json", "%w", e)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return diag.Errorf(v.source.Pos(v.offset+max(int(e.Offset)-1, 0)), "bad-json",
			"%s cannot be this %s", cmp.Or(e.Field, "the value"), e.Value)
	}
	return err
}

func (b *builder) readJSON(text string) error {
	body := strings.TrimLeft(text, " \t\r\n")
	root := jsonValue{textOrigin{diag.NewSource(b.sheet.Name, text), len(text) - len(body)}, body}
	if err := root.decode(new(struct{})); err != nil {
		return err
	}
	top, err := root.fields()
	if err != nil {
		return err
	}
	switch frames := top["frames"]; {
	case frames.is('{') || frames.is('['):
		err = b.readJSONPage(top["meta"], frames)
	case top["textures"].is('['):
		err = b.readMultiAtlas(top["meta"], top["textures"])
	}
	if err != nil {
		return err
	}
	if len(b.sheet.Pages) == 0 {
		return notASheet(b.sheet.Name, `it has no "frames"`)
	}
	return top["animations"].members(func(name string, list jsonValue) error {
		// Games keep animations of their own shapes under this key too.
		if animation := (Animation{Name: name}); list.is('[') && list.decode(&animation.Frames) == nil {
			b.sheet.Animations = append(b.sheet.Animations, animation)
		}
		return nil
	})
}

func (b *builder) readMultiAtlas(metaValue, pages jsonValue) error {
	var meta jsonMeta
	if err := metaValue.decode(&meta); err != nil {
		return err
	}
	err := pages.members(func(_ string, page jsonValue) error {
		fields, err := page.fields()
		return cmp.Or(err, b.readJSONPage(page, fields["frames"]), b.roomFor(len(b.sheet.Pages), page.textOrigin))
	})
	b.sheet.Format, b.sheet.Stamp = PhaserMulti, meta.SmartUpdate
	return err
}

func (b *builder) readJSONPage(metaValue, frames jsonValue) error {
	var meta jsonMeta
	if err := metaValue.decode(&meta); err != nil {
		return err
	}
	page := Page{Image: meta.Image, Size: image.Pt(round(float64(meta.Size.W)), round(float64(meta.Size.H))), PixelFormat: meta.Format, Premultiplied: meta.PremultiplyAlpha}
	if fields, _ := metaValue.fields(); fields["image"].text != "" {
		page.origin = fields["image"].textOrigin
	}
	sheet := b.sheet
	sheet.Pages = append(sheet.Pages, page)
	sheet.Format, sheet.Scale, sheet.Stamp = JSONHash, float64(meta.Scale), meta.SmartUpdate
	if frames.is('[') {
		sheet.Format = JSONArray
	}
	var order []int // each entry's index in sheet.Frames, or -1 if it was left out
	err := frames.members(func(name string, entry jsonValue) error {
		f, ok, err := b.jsonFrame(name, len(order), entry)
		if !ok {
			order = append(order, -1)
			return err
		}
		order = append(order, len(sheet.Frames))
		return b.add(f)
	})
	if err != nil {
		return err
	}
	if meta.FrameTags != nil || strings.Contains(meta.App, "aseprite") {
		// Its "I8" is a palette, where cocos would take it for an order to make the texture grey.
		sheet.Format, sheet.Pages[len(sheet.Pages)-1].PixelFormat = Aseprite, ""
		return b.readAseprite(&meta, metaValue.textOrigin, order)
	}
	return nil
}

// jsonFrame names a frame by its number if nothing else does, as Aseprite allows.
func (b *builder) jsonFrame(name string, number int, entry jsonValue) (f Frame, ok bool, err error) {
	// A number that is absent or null is left as it was.
	unset := math.NaN()
	in := jsonFrame{Frame: &jsonRect{unset, unset, unset, unset}}
	if err := entry.decode(&in); err != nil {
		return f, false, err
	}
	f = Frame{Name: cmp.Or(name, in.Filename, strconv.Itoa(number)), Page: len(b.sheet.Pages) - 1, Anchor: cmp.Or(in.Anchor, in.Pivot),
		Duration: max(in.Duration, 0) / 1000, origin: entry.textOrigin}
	if r := in.Frame; r == nil || math.IsNaN(r.X+r.Y+r.W+r.H) {
		b.warn(f.origin, "bad-frame", `frame %q is left out: it needs a "frame" with the numbers x, y, w and h`, f.Name)
		return f, false, nil
	}
	b.warnOfNull(f.Name, entry)
	if in.Rotated {
		f.Rotation = Clockwise
	}
	p := placement{rect: geom.Rect(*in.Frame), source: geom.V(in.Frame.W, in.Frame.H)}
	if in.SourceSize != nil && in.SourceSize.W != 0 && in.SourceSize.H != 0 {
		p.source = geom.V(in.SourceSize.W, in.SourceSize.H)
	}
	if in.SpriteSourceSize != nil {
		p.trim = geom.V(in.SpriteSourceSize.X, in.SpriteSourceSize.Y)
	}
	if !b.place(&f, p) {
		return f, false, nil
	}
	if in.Scale9Borders != nil {
		f.NinePatch = &NinePatch{Center: in.Scale9Borders.pixels()}
	} else if edge := in.Borders; edge != nil {
		f.NinePatch = &NinePatch{Center: f.inset(round(edge.Left), round(edge.Right), round(edge.Top), round(edge.Bottom))}
	}
	if len(in.Vertices) > 0 {
		mesh := &Mesh{Vertices: roundPoints(in.Vertices), UV: roundPoints(in.VerticesUV)}
		for _, triangle := range in.Triangles {
			mesh.Triangles = append(mesh.Triangles, triangle[:]...)
		}
		b.setMesh(&f, mesh)
	}
	return f, true, nil
}

var nullNumber = regexp.MustCompile(`"([xywh]|left|top|right|bottom)"\s*:\s*null`)

// warnOfNull catches what JavaScript writes for a number that went wrong in the exporter.
func (b *builder) warnOfNull(frame string, entry jsonValue) {
	if !strings.Contains(entry.text, "null") {
		return
	}
	if at := nullNumber.FindStringSubmatchIndex(entry.text); at != nil {
		b.warn(textOrigin{entry.source, entry.offset + at[0]}, "bad-geometry", "%s of frame %q is null, which is not a number", entry.text[at[2]:at[3]], frame)
	}
}

func roundPoints(pairs [][2]float64) []image.Point {
	points := make([]image.Point, len(pairs))
	for i, pair := range pairs {
		points[i] = image.Pt(round(pair[0]), round(pair[1]))
	}
	return points
}
