package scene

import (
	"math/rand/v2"
	"strings"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/orxconf"
)

// Pose is where something stands. As in Orx, a child's scale and rotation are
// multiplied and added to its parent's, so that nothing is ever sheared.
type Pose struct {
	Position geom.Vec
	// Z is depth: the smaller is nearer, and drawn later.
	Z float64
	// Rotation is clockwise, in radians.
	Rotation float64
	Scale    geom.Vec
}

// ignored is the parts of a parent's pose that a child does not take.
type ignored uint8

const (
	ignoreRotation ignored = 1 << iota
	ignoreScaleX
	ignoreScaleY
	ignoreOrbit // the parent's rotation, as it moves the child
	ignoreSpreadX
	ignoreSpreadY // the parent's scale, as it moves the child
	ignoreX
	ignoreY
)

// inheritance is what IgnoreFromParent says.
type inheritance struct {
	ignored
	ownZ bool
}

// within returns the world pose of something that stands at p in a parent.
func (p Pose) within(parent Pose, in inheritance) Pose {
	offset, scale := parent, parent.Scale
	if in.ignored != 0 {
		drop := func(part ignored, v *float64, neutral float64) {
			if in.ignored&part != 0 {
				*v = neutral
			}
		}
		drop(ignoreRotation, &parent.Rotation, 0)
		drop(ignoreScaleX, &scale.X, 1)
		drop(ignoreScaleY, &scale.Y, 1)
		drop(ignoreOrbit, &offset.Rotation, 0)
		drop(ignoreSpreadX, &offset.Scale.X, 1)
		drop(ignoreSpreadY, &offset.Scale.Y, 1)
		drop(ignoreX, &offset.Position.X, 0)
		drop(ignoreY, &offset.Position.Y, 0)
	}
	if in.ownZ {
		parent.Z = 0
	}
	return Pose{offset.affine().Apply(p.Position), p.Z + parent.Z, p.Rotation + parent.Rotation, p.Scale.Mul(scale)}
}

func (p Pose) affine() geom.Affine { return geom.Place(p.Position, p.Rotation, p.Scale) }

func parseInheritance(item orxconf.Value, rng rand.Source) (inheritance, error) {
	const position = ignoreOrbit | ignoreSpreadX | ignoreSpreadY | ignoreX | ignoreY
	var in inheritance
	text, err := item.Text(rng)
	for _, word := range splitWords(text) {
		part, axes := word, "xyz"
		if dot := strings.LastIndex(word, "."); dot >= 0 && strings.Trim(word[dot+1:], "xyz") == "" {
			part, axes = word[:dot], word[dot+1:]
		}
		along := func(x, y ignored) {
			if strings.Contains(axes, "x") {
				in.ignored |= x
			}
			if strings.Contains(axes, "y") {
				in.ignored |= y
			}
		}
		switch part {
		case "none":
		case "all":
			in = inheritance{^ignored(0), true}
		case "rotation":
			in.ignored |= ignoreRotation
		case "scale":
			along(ignoreScaleX, ignoreScaleY)
		case "position":
			in = inheritance{in.ignored | position, true}
		case "position.rotation":
			in.ignored |= ignoreOrbit
		case "position.scale":
			along(ignoreSpreadX, ignoreSpreadY)
		case "position.position":
			along(ignoreX, ignoreY)
			in.ownZ = in.ownZ || strings.Contains(axes, "z")
		default:
			return in, badWord(item, word, strings.Fields("none all rotation scale position position.rotation position.scale position.position"))
		}
	}
	return in, err
}
