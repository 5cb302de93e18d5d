package orx

import (
	"maps"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/scenekeys"
	"github.com/copra-kit/copra/internal/suggest"
	"github.com/copra-kit/copra/orxconf"
)

// isBlank reports whether an item is a way of writing "nothing", or is worked out at run time.
func isBlank(item orxconf.Value) bool {
	name := strings.ToLower(item.Literal())
	return item.IsCommand() || slices.Contains([]string{"", "none", "null", "nil", "nothing", "empty", "false", "0", "-"}, name) ||
		strings.ContainsAny(name, "$@") || facts.FamilyOf(name) != facts.NoAsset
}

func (g *Game) undefinedSections(e *entry, s orxconf.Section) (found []finding.Finding) {
	for a := range s.Assignments() {
		// A font may be built in, a camera needs no keys, and a game may keep plain words under Text.
		if links[a.Key] == "" || a.Key == "Font" || a.Key == "Camera" || !g.keys.reads(e.roles[s.Name()], a.Key) {
			continue
		}
		for _, item := range s.Get(a.Key).Items() {
			name := item.Literal()
			first, _, hasSpace := strings.Cut(name, " ")
			if isBlank(item) || g.defined[name] || g.defined[first] || hasSpace && a.Key == "Text" || strings.Contains(name, "=") {
				continue
			}
			f := g.undefined(item.Pos(), a.Key, name)
			if a.Key == "Text" || a.Key == "Object" {
				f = f.AtMost(diag.Warning)
			}
			found = append(found, f)
		}
	}
	return found
}

func (g *Game) undefined(at diag.Pos, by, name string) finding.Finding {
	f := finding.New(finding.UndefinedSection, at, name, "%s names [%s], which no config file has", by, name).Because(name)
	if nearest, ok := suggest.Nearest(name, g.hints.Allow(maps.Keys(g.defined))); ok {
		f.Message += "; did you mean [" + nearest + "]?"
	}
	if g.isPartial {
		return f.AtMost(diag.Note)
	}
	return f
}

func (g *Game) undefinedInCode() (found []finding.Finding) {
	for _, file := range g.files {
		for i := range file.Refs {
			if ref := &file.Refs[i]; ref.Target == facts.Section && ref.Weight == facts.Passed && len(g.entries) > 0 && !ref.IsPattern() && !g.defined[ref.Name] {
				found = append(found, g.undefined(ref.At.Pos(), "the code", ref.Name).AtMost(diag.Warning))
			}
		}
	}
	return found
}

// childCycles finds objects that are their own descendants, which the engine creates until it runs out of stack.
func (e *entry) childCycles() (found []finding.Finding) {
	const open, closed = 1, 2
	state := map[string]int{}
	var visit func(s orxconf.Section)
	visit = func(s orxconf.Section) {
		state[s.Name()] = open
		for _, item := range s.Get("ChildList").Items() {
			switch child := e.Config.Section(item.Literal()); {
			case state[child.Name()] == open && !child.Get("OnPrepare").Exists(): // which may refuse the child
				found = append(found, finding.New(finding.ConfigCycle, item.Pos(), child.Name(), "[%s] is among its own descendants, as a child of [%s]", child.Name(), s.Name()))
			case state[child.Name()] == 0 && child.Exists():
				visit(child)
			}
		}
		state[s.Name()] = closed
	}
	for s := range e.Config.Sections() {
		if state[s.Name()] == 0 && slices.Contains(e.roles[s.Name()], scenekeys.Object) {
			visit(s)
		}
	}
	return found
}

func (g *Game) misspelledKeys(e *entry, s orxconf.Section) (found []finding.Finding) {
	roles := e.roles[s.Name()]
	for a := range s.Assignments() {
		if len(roles) == 0 || g.keys.all[a.Key] || g.spoken[a.Key] {
			continue
		}
		var candidates []string
		for _, r := range roles {
			candidates = append(candidates, g.keys.byRole[r]...)
		}
		candidates = slices.DeleteFunc(candidates, func(key string) bool { return s.Owns(key) || !couldBeSlip(a.Key, key) })
		if meant, ok := suggest.Nearest(a.Key, slices.Values(candidates)); ok && suggest.Within(a.Key, meant, slipsAllowed(meant)) {
			found = append(found, finding.New(finding.MisspelledKey, a.Pos, s.Name()+"."+a.Key, "the engine does not read %s; did you mean %s?", a.Key, meant).Because(a.Key))
		}
	}
	return found
}

func slipsAllowed(key string) int {
	const longKey = 10
	if len(key) >= longKey {
		return 2
	}
	return 1
}

// couldBeSlip sets aside the ways in which games derive their own keys from the engine's: Speed2, SpeedX, Colors, HScale.
func couldBeSlip(written, key string) bool {
	if strings.EqualFold(written, key) {
		return true
	}
	if added, ok := strings.CutPrefix(written, key); ok {
		return added == key[len(key)-1:] // a doubled letter
	}
	const shortKey = 4
	if len(key) <= shortKey { // one letter makes another word of these, so only a swap counts
		return slices.Equal(slices.Sorted(slices.Values([]byte(written))), slices.Sorted(slices.Values([]byte(key))))
	}
	// Another first letter, or another word at a capital, is another name: MinLength is not MaxLength.
	return written != "" && !strings.HasSuffix(written, key) && strings.EqualFold(written[:1], key[:1]) &&
		!strings.ContainsAny(written, "0123456789") && strings.HasPrefix(written, "Min") == strings.HasPrefix(key, "Min")
}
