package scene

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/copra-kit/copra/orxconf"
)

// target is what a slot changes.
type target uint8

const (
	onNothing target = iota // a sound or a shader's parameter, which are the game's
	onAlpha
	onColor
	onScale
	onRotation
	onPosition
	onSpeed
	onSize
	onOrigin
	targets
)

type slotType struct {
	target target
	space  orxconf.ColorSpace
}

// fxDef is an FX's section.
type fxDef struct {
	name, text  string // text is all of it as written
	defs        []slotDef
	loop, fresh bool
	stagger     bool
	delay       float64
	drawn       *fx // the one draw of its ranges, unless it is fresh each time
	broken      bool
}

type slotDef struct {
	slotType
	curve                                                         curve
	start, end, period, phase, amplification, acceleration, power prop[float64]
	from, to                                                      prop[vec3]
	absolute, stagger, turns, scales                              bool
}

// fx is an FX with its ranges drawn.
type fx struct {
	*fxDef
	slots    []slot
	duration float64
}

type slot struct {
	def                                                           *slotDef
	start, end, period, phase, amplification, acceleration, power float64
	from, to                                                      vec3
}

// listedFX is an item of FXList.
type listedFX struct {
	*fxDef
	recursive bool
}

func (c *compiler) fxList(object orxconf.Section) (all []listedFX) {
	for section := range c.sections(object.Get("FXList")) {
		all = append(all, listedFX{c.fx(section), c.flag(object.Get("FXRecursiveList").Index(len(all)), false)})
	}
	return all
}

func (c *compiler) fx(section orxconf.Section) *fxDef {
	if known := c.fxs[section.Name()]; known != nil {
		return known
	}
	d := &fxDef{
		name: section.Name(), text: spelling(section),
		loop: c.flag(section.Get("Loop"), false), fresh: c.flag(section.Get("DoNotCache"), false),
		stagger: c.flag(section.Get("Stagger").Index(0), false), delay: c.number(section.Get("Stagger").Index(1), 0).first,
	}
	for slot := range c.sections(section.Get("SlotList")) {
		d.defs, d.text = append(d.defs, c.slot(slot)), d.text+spelling(slot)
	}
	// A fault that was already reported adds no error, so any error at all counts.
	d.broken = len(c.errors) > 0
	c.fxs[d.name] = d
	return d
}

func spelling(section orxconf.Section) string {
	var text strings.Builder
	for key := range section.Keys() {
		fmt.Fprintf(&text, "%q%q", key, section.Get(key).Literals())
	}
	return text.String()
}

func (c *compiler) slot(section orxconf.Section) slotDef {
	get := section.Get
	c.ok(get("Type").Err())
	d := slotDef{
		slotType: read(c, get("Type"), slotType{}, parseSlotType).first,
		curve:    c.curve(get("Curve")),
		start:    c.number(get("StartTime"), 0), end: c.number(get("EndTime"), 0),
		period: c.number(get("Period"), 0), phase: c.number(get("Phase"), 0),
		amplification: c.number(get("Amplification"), 1), acceleration: c.number(get("Acceleration"), 1),
		power:    c.number(get("Pow"), 1),
		absolute: c.flag(get("Absolute"), false), stagger: c.flag(get("Stagger").Index(0), false),
		turns: c.flag(get("UseRotation"), false), scales: c.flag(get("UseScale"), false),
	}
	parse := vectorOr(ones())
	switch d.target {
	case onNothing:
		return d
	case onColor:
		parse = colorIn(d.space)
	case onPosition, onSpeed:
		parse = vectorOr(vec3{2: 1})
	}
	d.from, d.to = read(c, get("StartValue"), d.target.neutral(), parse), read(c, get("EndValue"), d.target.neutral(), parse)
	return d
}

func parseSlotType(item orxconf.Value, rng rand.Source) (slotType, error) {
	if words := splitWords(item.Literal()); len(words) > 0 && (words[0] == "float" || words[0] == "vector") {
		return slotType{}, nil
	}
	return oneOf(map[string]slotType{
		"alpha": {target: onAlpha}, "scale": {target: onScale}, "rotation": {target: onRotation},
		"position": {target: onPosition}, "speed": {target: onSpeed}, "size": {target: onSize}, "origin": {target: onOrigin},
		"color": {onColor, orxconf.RGB255}, "rgb": {onColor, orxconf.RGB}, "hsl": {onColor, orxconf.HSL}, "hsv": {onColor, orxconf.HSV},
		"volume": {}, "pitch": {},
	})(item, rng)
}

// neutral is the relative value that changes nothing.
func (t target) neutral() vec3 {
	if t == onScale {
		return ones()
	}
	return vec3{}
}

func (d *fxDef) draw(s *Scene) *fx {
	if d.drawn != nil {
		return d.drawn
	}
	f := &fx{fxDef: d, slots: make([]slot, len(d.defs))}
	for i := range d.defs {
		def, after := &d.defs[i], 0.0
		if def.stagger {
			after = f.duration
		}
		start := max(after+def.start.draw(s), 0)
		f.slots[i] = slot{
			def: def, start: start, end: max(after+def.end.draw(s), start), period: def.period.draw(s), phase: def.phase.draw(s),
			amplification: def.amplification.draw(s), acceleration: def.acceleration.draw(s), power: def.power.draw(s),
			from: def.from.draw(s), to: def.to.draw(s),
		}
		f.duration = max(f.duration, f.slots[i].end)
	}
	if !d.fresh {
		d.drawn = f
	}
	return f
}
