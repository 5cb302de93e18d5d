package scene

import (
	"cmp"
	"image"
	"math"
	"strings"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/locale"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/texture"
)

// graphic is a graphic's section, with the keys that its object overrides.
type graphic struct {
	pictures []picture // one is picked; never empty
	book     *frameBook
	choice   string // the Frame and Animation keys as written

	pivot  prop[spot]
	color  prop[Color]
	alpha  prop[float64]
	flip   prop[pair]
	mirror pair // the graphic's own flip, which acts on top of the object's
	mode   prop[render.BlendMode]
	filter render.Filter
	repeat geom.Vec
}

// picture is a part of a texture, a frame, an animation, a text, or nothing.
type picture struct {
	isImage bool
	texture *render.Texture // nil is plain white
	region  geom.Rect
	frame   *atlas.Frame
	clip    *anim.Clip
	text    *textDef
}

func (c *compiler) graphics(object orxconf.Section) (all []*graphic) {
	for section := range c.sections(object.Get("Graphic")) {
		g := c.graphic(object, section)
		if g.pictures = c.images(section); g.pictures == nil {
			for text := range c.sections(section.Get("Text")) {
				g.pictures = append(g.pictures, picture{text: c.text(text)})
			}
		}
		all = append(all, c.withFrames(g, section))
	}
	if all == nil {
		all = append(all, c.withFrames(c.graphic(object, object), object))
	}
	return all
}

const maxTiles = 1 << 16

func (c *compiler) graphic(object, section orxconf.Section) *graphic {
	get := func(key string) orxconf.Value {
		if v := object.Get(key); v.Exists() {
			return v
		}
		return section.Get(key)
	}
	// To Orx a colour and its alpha are one value, so an object that sets either replaces both.
	color, alpha := c.color(object), c.number(object.Get("Alpha"), 1)
	if !color.isSet() && !alpha.isSet() {
		color, alpha = c.color(section), c.number(section.Get("Alpha"), 1)
	}
	g := &graphic{
		pivot: read(c, get("Pivot"), spot{}, parseSpot),
		color: color,
		alpha: alpha,
		flip:  read(c, object.Get("Flip"), pair{}, eitherOrBoth("x", "y")),
		mode: read(c, get("BlendMode"), render.Normal, oneOf(map[string]render.BlendMode{
			"alpha": render.Normal, "premul": render.Normal, "add": render.Add, "multiply": render.Multiply,
			"none": render.Replace, "screen": render.Screen, "light": render.Light,
		})),
		filter: render.Nearest,
		repeat: read(c, get("Repeat"), ones(), parseVector).first.xy(),
	}
	if section.Name() != object.Name() {
		g.mirror = read(c, section.Get("Flip"), pair{}, eitherOrBoth("x", "y")).first
	}
	smooth := c.flag(c.cfg.Section("Display").Get("Smoothing"), false)
	if c.flag(section.Get("Smoothing"), c.flag(object.Get("Smoothing"), smooth)) {
		g.filter = render.Linear
	}
	if !(g.repeat.X > 0 && g.repeat.Y > 0 && math.Ceil(g.repeat.X)*math.Ceil(g.repeat.Y) <= maxTiles) {
		c.ok(badValue(get("Repeat"), "two numbers above 0 that make at most 65,536 tiles"))
	}
	return g
}

func (c *compiler) images(section orxconf.Section) (all []picture) {
	group := cmp.Or(section.Get("Locale").Literal(), locale.Texture)
	for _, written := range c.items(section.Get("Texture")) {
		for _, item := range c.items(c.localized(written, group)) {
			p := picture{isImage: true, region: geom.R(0, 0, 1, 1)}
			if p.texture = c.texture(item); p.texture != nil {
				p.region.W, p.region.H = float64(p.texture.Size().X), float64(p.texture.Size().Y)
			}
			origin := c.vector(c.localized(section.Get("TextureOrigin"), group)).first.xy()
			size := p.region.Size().Sub(origin)
			if given := c.vector(c.localized(section.Get("TextureSize"), group)); given.isSet() {
				size = given.first.xy()
			}
			p.region = geom.R(origin.X, origin.Y, size.X, size.Y)
			all = append(all, p)
		}
	}
	return all
}

func (c *compiler) texture(item orxconf.Value) *render.Texture {
	switch strings.TrimPrefix(item.Literal(), "orx:texture:") {
	case "pixel":
		return nil
	case "transparent":
		return render.NewTexture(image.NewRGBA(image.Rect(0, 0, 1, 1)))
	}
	t, _ := open(c, item, "Texture", loadTexture, &texture.Options{Key: c.scene.opts.Key})
	return t
}

// withFrames gives a graphic that has no texture or text its animations or frames.
func (c *compiler) withFrames(g *graphic, section orxconf.Section) *graphic {
	frames, clips := section.Get("Frame"), section.Get("Animation")
	g.choice = strings.Join(append(frames.Literals(), clips.Literals()...), "#")
	if g.choice != "" && g.pictures == nil {
		g.book = c.frameBook(section)
	}
	if g.book != nil {
		for _, item := range c.items(clips) {
			clip, err := g.book.clip(item.Literal())
			c.ok(at(item, err))
			g.pictures = append(g.pictures, picture{clip: clip})
		}
		for _, item := range c.items(frames) {
			if sprite, err := g.book.frames.Sprite(item.Literal()); c.ok(at(item, err)) && clips.Literal() == "" {
				g.pictures = append(g.pictures, picture{frame: sprite.Frame})
			}
		}
	}
	if g.pictures == nil {
		g.pictures = []picture{{}}
	}
	return g
}

// at gives an error that has no place the place of an item, and one that has no code bad-value.
func at(item orxconf.Value, err error) error {
	problems := diag.From(err)
	for i := range problems {
		problems[i].Code = cmp.Or(problems[i].Code, "bad-value")
		if problems[i].Line == 0 {
			problems[i].Pos = item.Pos()
		}
	}
	return problems.Err()
}

// effect is a particle effect as an object runs it.
type effect struct {
	def   *particle.Def
	moves particle.PositionType
}

func (c *compiler) effects(section orxconf.Section) (all []*effect) {
	for _, item := range c.items(section.Get("Effect")) {
		def, ok := open(c, item, "Effect", particle.Load, &particle.Options{Key: c.scene.opts.Key})
		if !ok {
			continue
		}
		c.scene.report(def.Warnings)
		e := &effect{def, particle.Free}
		if c.flag(section.Get("EffectFollows"), false) {
			e.moves = particle.Grouped
		}
		all = append(all, e)
	}
	return all
}
