package orxconf

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/internal/cnum"
)

// call runs one command. Only those listed here exist, and none of them can
// reach a file, a plug-in or anything else outside the config.
func (s *script) call(name string, args []string) (string, bool) {
	name = strings.ToLower(name)
	for _, group := range [...]string{"command.", "math.", "logic."} {
		name = strings.TrimPrefix(name, group)
	}
	if count, op := arithmetic(name); op != nil {
		if len(args) < count {
			return "", false
		}
		return calculate(args[:count], op), true
	}
	if result, ok := s.configCommand(name, args); ok {
		return result, true
	}
	if result, ok := logic(name, args); ok {
		return strconv.FormatBool(result), true
	}
	return selection(name, args)
}

func (s *script) configCommand(name string, args []string) (string, bool) {
	switch name {
	case "@", "config.getcurrentsection":
		return s.sectionName("@"), true
	case "get", "config.getvalue":
		return s.getCommand(args)
	case "system", "config.getsystem":
		if len(args) > 0 {
			return s.cfg.systemFact(args[0]), true
		}
	case "set", "config.setvalue":
		if len(args) > 2 {
			return args[2], s.set(args[0], args[1], args[2])
		}
	case "config.setparent":
		if len(args) > 0 {
			return s.sectionName(args[0]), s.setParent(s.sectionName(args[0]), append(args, "")[1])
		}
	}
	return "", false
}

func (s *script) sectionName(name string) string {
	switch {
	case name != "@" && name != "":
		return name
	case s.asked != nil:
		return s.asked.name
	}
	return ""
}

func (s *script) getCommand(args []string) (string, bool) {
	if len(args) == 1 {
		section, key, dotted := strings.Cut(args[0], ".")
		return s.get(section, key, anyItem), dotted
	}
	if len(args) == 0 {
		return "", false
	}
	index := int64(anyItem)
	if len(args) > 2 {
		index, _ = cnum.Int(args[2])
	}
	return s.get(args[0], args[1], int(min(index, math.MaxInt32))), true
}

// get reads a key as text, drawing from lists and ranges.
func (s *script) get(sectionName, key string, index int) string {
	asked := s.section(s.cfg, s.sectionName(sectionName))
	if asked == nil {
		asked = &section{name: s.sectionName(sectionName)}
	}
	v := Value{cfg: s.cfg, asked: asked, key: key, index: anyItem}
	if v.entry, v.endless = s.cfg.resolve(asked, key, s.run); v.endless {
		s.fail("reference-cycle", "looking up %s.%s goes round in a circle", asked.name, key)
		return ""
	}
	if v = v.Index(index); !v.Exists() {
		return ""
	}
	text, _ := v.take(s.rng, s.run) // an error is already the run's
	if v.entry.ranged && strings.Contains(text, "~") {
		if vector, ok := vectorOf(text, true, s.rng, scanVector); ok {
			return vector.String()
		}
		if number, ok := floatOf(text, true, s.rng); ok {
			return formatG(number)
		}
	}
	return text
}

func (s *script) set(section, key, value string) bool {
	section = s.sectionName(section)
	e, err := s.cfg.newEntry(key, spell(value))
	if err != nil || checkSectionName(section) != nil {
		return false
	}
	if s.permanent {
		e.file.origin = s.at
	}
	s.writable(section).put(e)
	return true
}

func (s *script) setParent(name, parent string) bool {
	if checkSectionName(name) != nil || parent != "" && checkSectionName(parent) != nil {
		return false
	}
	child := s.writable(name)
	var above *section
	if parent != "" {
		above = s.writable(parent)
	}
	if s.permanent {
		child.setParent(above, s.at)
	} else {
		child.parent, child.orphan = above, false // the real parent's count of children is not ours to touch
	}
	return true
}

func selection(name string, args []string) (string, bool) {
	switch {
	case len(args) == 0:
	case name == "return":
		return args[0], true
	case name == "if" && len(args) > 1:
		if truth(args[0]) {
			return args[1], true
		}
		return append(args, "")[2], true
	default:
		axis := slices.Index([]string{"vectorx", "vectory", "vectorz"}, strings.Replace(name, ".", "", 1))
		if parts, isVector, _ := operand(args[0]); isVector && axis >= 0 {
			return formatG(float64(parts[axis])), true
		}
	}
	return "", false
}

func truth(text string) bool {
	b, _ := parseBool(text)
	return b
}

func logic(name string, args []string) (result, ok bool) {
	if name == "not" && len(args) > 0 {
		return !truth(args[0]), true
	}
	if len(args) < 2 {
		return false, false
	}
	a, _, aOK := operand(args[0])
	b, _, bOK := operand(args[1])
	switch name {
	case "and":
		return truth(args[0]) && truth(args[1]), true
	case "or":
		return truth(args[0]) || truth(args[1]), true
	case "xor":
		return truth(args[0]) != truth(args[1]), true
	case "==", "areequal":
		return aOK && bOK && a == b || strings.EqualFold(args[0], args[1]), true
	case "gt", "isgreater":
		return a[0] > b[0], aOK && bOK
	case "lt", "islesser":
		return a[0] < b[0], aOK && bOK
	}
	return false, false
}

// operand reads a vector, or a number spread over all three components.
func operand(text string) (parts [3]float32, isVector, ok bool) {
	if v, n := scanVector(text); n > 0 {
		return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)}, true, true
	}
	f, n := scanFloat(text)
	return [3]float32{float32(f), float32(f), float32(f)}, false, n > 0
}

type operation func(a, b, c float32) float32

// calculate applies op to each component. As in the engine, an argument that
// is no number gives the empty result.
func calculate(args []string, op operation) string {
	var in [3][3]float32
	anyVector := false
	for i, arg := range args {
		parts, isVector, ok := operand(arg)
		if !ok {
			return ""
		}
		in[i], anyVector = parts, anyVector || isVector
	}
	at := func(axis int) float64 { return float64(op(in[0][axis], in[1][axis], in[2][axis])) }
	if anyVector {
		return Vector{at(0), at(1), at(2)}.String()
	}
	return formatG(at(0))
}

// arithmetic returns the named operation and how many arguments it takes, or nil.
func arithmetic(name string) (count int, op operation) {
	unary := func(f func(float64) float64) operation {
		return func(a, _, _ float32) float32 { return float32(f(float64(a))) }
	}
	switch name {
	case "+", "add":
		return 2, func(a, b, _ float32) float32 { return a + b }
	case "-", "sub", "subtract":
		return 2, func(a, b, _ float32) float32 { return a - b }
	case "*", "mul", "multiply":
		return 2, func(a, b, _ float32) float32 { return a * b }
	case "/", "div", "divide":
		return 2, func(a, b, _ float32) float32 { return a / b }
	case "min", "minimum":
		return 2, func(a, b, _ float32) float32 { return min(a, b) }
	case "max", "maximum":
		return 2, func(a, b, _ float32) float32 { return max(a, b) }
	case "mod", "modulo":
		return 2, func(a, b, _ float32) float32 { return mod32(a, b) }
	case "pow", "power":
		return 2, func(a, b, _ float32) float32 { return float32(math.Pow(float64(a), float64(b))) }
	case "clamp":
		return 3, func(a, low, high float32) float32 { return max(min(a, high), low) }
	case "lerp":
		return 3, func(a, b, t float32) float32 { return a + float32(t*(b-a)) }
	case "neg", "negate":
		return 1, func(a, _, _ float32) float32 { return -a }
	case "abs", "absolute":
		return 1, unary(math.Abs)
	case "round":
		return 1, unary(math.RoundToEven)
	case "floor":
		return 1, unary(math.Floor)
	case "ceil":
		return 1, unary(math.Ceil)
	}
	return 0, nil
}
