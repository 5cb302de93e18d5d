// Package confgen makes Orx config, for benchmarks.
package confgen

import (
	"bytes"
	"fmt"
	"strings"
)

// generator writes the same config on every machine, in syntax that a plain INI
// parser accepts too.
type generator struct {
	bytes.Buffer
	state uint64
}

func (g *generator) below(n int) int {
	g.state = g.state*6364136223846793005 + 1442695040888963407
	return int(g.state>>33) % n
}

func (g *generator) number() string { return fmt.Sprintf("%d.%02d", g.below(1000), g.below(100)) }

func (g *generator) vector() string {
	return fmt.Sprintf("(%s, %s, %d)", g.number(), g.number(), g.below(10))
}

func (g *generator) flag() bool { return g.below(2) == 1 }

func (g *generator) names(prefix string) string {
	names := make([]string, 2+g.below(4))
	for i := range names {
		names[i] = fmt.Sprint(prefix, g.below(500))
	}
	return strings.Join(names, " # ")
}

func (g *generator) section(header string, pairs ...any) {
	fmt.Fprintf(g, "[%s]\n", header)
	for i := 0; i < len(pairs); i += 2 {
		fmt.Fprintf(g, "%v = %v\n", pairs[i], pairs[i+1])
	}
	g.WriteByte('\n')
}

// Families returns families of four sections with eight keys each, in which Obj
// inherits from Variant, Kind and Base.
func Families(families int) []byte {
	g, f := &generator{state: 1}, fmt.Sprintf
	for i := range families {
		health, armor := 1+g.below(999), 1+g.below(99)
		fmt.Fprintf(g, "; family %d\n", i)
		g.section(f("Base%d", i), "Graphic", "@", "Texture", f("sprites/unit%d.png", i), "Pivot", "center",
			"Smoothing", g.flag(), "Group", f("Layer%d", g.below(8)), "Armor", armor, "Mass", g.number(), "Size", g.vector())
		g.section(f("Kind%d@Base%[1]d", i), "FXList", g.names("FX"), "SoundList", g.names("Sound"),
			"Color", f("(%d, %d, %d)", g.below(256), g.below(256), g.below(256)), "Alpha", f("0.%02d", g.below(100)),
			"BlendMode", "alpha", "Dynamic", g.flag(), "Friction", g.number(), "Cost", g.below(10000))
		g.section(f("Variant%d@Kind%[1]d", i), "Scale", f("0.5 ~ %d.5", 1+g.below(3)), "Speed", g.vector()+" ~ "+g.vector(),
			"LifeTime", g.number(), "ChildList", g.names("Part"), "Shield", f("@Base%d.Armor", i),
			"Title", f("Unit number %d", i), "Level", f("1 ~ %d", 2+g.below(20)), "Flip", "x")
		g.section(f("Obj%d@Variant%[1]d", i), "Name", "@", "Team", g.below(4), "Visible", g.flag(), "Label", "@.Title",
			"Loot", g.names("Item"), "Health", health, "Rotation", g.number(), "Position", g.vector())
	}
	return g.Bytes()
}
