package render

// Factor is a blend factor. Its values are OpenGL's, as in cocos files.
type Factor uint16

// The blend factors.
const (
	Zero             Factor = 0
	One              Factor = 1
	SrcColor         Factor = 768
	OneMinusSrcColor Factor = 769
	SrcAlpha         Factor = 770
	OneMinusSrcAlpha Factor = 771
	DstAlpha         Factor = 772
	OneMinusDstAlpha Factor = 773
	DstColor         Factor = 774
	OneMinusDstColor Factor = 775
	SrcAlphaSaturate Factor = 776
)

// Blend is a literal pair of blend factors, used for colour and alpha alike:
//
//	result = texel × vertex colour × Src + destination × Dst
type Blend struct{ Src, Dst Factor }

// BlendMode is a way of blending named by its look. The zero value is Normal.
type BlendMode uint8

// The blend modes.
const (
	Normal   BlendMode = iota // over what is there
	Add                       // brightens, as light does
	Multiply                  // darkens, as a shadow does
	Screen                    // brightens without burning out
	Replace                   // overwrites, alpha included
	Light                     // brightens what is there in its own colours, as a lamp does
)

// blend returns the factors that give the mode's look for a source that is premultiplied or not.
func (m BlendMode) blend(premultiplied bool) Blend {
	source := SrcAlpha
	if premultiplied {
		source = One
	}
	switch m {
	case Add:
		return Blend{source, One}
	case Multiply:
		return Blend{DstColor, OneMinusSrcAlpha}
	case Screen:
		return Blend{source, OneMinusSrcColor}
	case Light:
		return Blend{DstColor, One}
	case Replace:
		return Blend{One, Zero}
	default:
		return Blend{source, OneMinusSrcAlpha}
	}
}
