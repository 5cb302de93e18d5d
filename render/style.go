package render

import "image/color"

// Tint multiplies the colour and opacity of what is drawn. The zero value is
// opaque white, which changes nothing.
type Tint struct {
	// Each channel is kept as 1 - value, which is what makes the zero value white.
	r, g, b, a float32
}

// RGBA returns a tint from straight (not premultiplied) channels, 0 to 1.
func RGBA(r, g, b, a float64) Tint {
	return Tint{float32(1 - r), float32(1 - g), float32(1 - b), float32(1 - a)}
}

// TintOf returns the tint of a colour.
func TintOf(c color.Color) Tint {
	n, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
	return RGBA(float64(n.R)/255, float64(n.G)/255, float64(n.B)/255, float64(n.A)/255)
}

// Channels returns the straight channels, 0 to 1.
func (t Tint) Channels() (r, g, b, a float64) {
	return float64(1 - t.r), float64(1 - t.g), float64(1 - t.b), float64(1 - t.a)
}

// Mul returns the tint that applies both t and u.
func (t Tint) Mul(u Tint) Tint {
	both := func(x, y float32) float32 { return x + y - float32(x*y) }
	return Tint{both(t.r, u.r), both(t.g, u.g), both(t.b, u.b), both(t.a, u.a)}
}

// Style says how to draw an image. The zero value draws it as it is.
type Style struct {
	Tint      Tint
	BlendMode BlendMode
	Filter    Filter
}

// Resolve returns the material that draws t in this style, and a vertex with
// only its colour set, premultiplied if the texture is.
func (s Style) Resolve(t *Texture) (Material, Vertex) {
	premultiplied := t == nil || t.Premultiplied()
	material := Material{Texture: t, Blend: s.BlendMode.blend(premultiplied), Filter: s.Filter}
	if s.Tint == (Tint{}) {
		return material, Vertex{R: 255, G: 255, B: 255, A: 255}
	}
	r, g, b, a := 1-s.Tint.r, 1-s.Tint.g, 1-s.Tint.b, 1-s.Tint.a
	if premultiplied {
		r, g, b = r*a, g*a, b*a
	}
	return material, Vertex{R: toByte(r), G: toByte(g), B: toByte(b), A: toByte(a)}
}

func toByte(v float32) uint8 {
	if v > 0 {
		return uint8(float32(min(v, 1)*255) + 0.5)
	}
	return 0 // NaN too
}
