// Package orx checks a game's Orx config files. A section has no type, so its
// role is worked out from the keys that name it and the keys that it has.
package orx

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/check/scan"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/scenekeys"
	"github.com/copra-kit/copra/internal/suggest"
	"github.com/copra-kit/copra/orxconf"
)

// Game is all the config of a game. Code may load any file on top of any other,
// so a section that one of them has is there for all.
type Game struct {
	files []*facts.File
	// entries are the configs that no other includes.
	entries []*entry
	// strays are the files that open with a key, though no config includes them.
	strays []*facts.File
	keys   vocabulary
	// defined holds the sections that files, commands or code make.
	defined map[string]bool
	// spoken holds the words of values and of code, among them the keys that the game reads itself.
	spoken map[string]bool
	// isPartial says that a config did not load, so that any section may be in it.
	isPartial bool
	hints     suggest.Budget
}

type entry struct {
	*facts.File
	roles map[string][]role
}

// IsManual reports whether a file is one of the references that Orx copies into
// each new project. They have the form of config, but no game loads them.
func IsManual(name string) bool {
	return slices.Contains([]string{"CreationTemplate.ini", "SettingsTemplate.ini", "ExtensionTemplate.ini"}, path.Base(name))
}

// Read works out the roles, and adds the files that each config names to its facts.
func Read(files []*facts.File, made map[string]bool) *Game {
	g := &Game{files: files, keys: newVocabulary(), defined: map[string]bool{}, spoken: map[string]bool{}}
	included := map[string]bool{}
	for _, file := range files {
		if file.Config != nil {
			for _, part := range file.Config.Files()[1:] {
				included[part.Name] = true
			}
		}
	}
	for _, file := range files {
		switch {
		case included[file.Name]:
			file.Findings = nil // a part need not load on its own
		case file.Config != nil:
			g.entries = append(g.entries, &entry{file, map[string][]role{}})
		case file.IsConfig:
			g.isPartial = true
		case file.StrayKey != nil:
			g.strays, g.isPartial = append(g.strays, file), true
		}
	}
	if len(g.entries) == 0 {
		return g
	}
	for name := range made {
		g.defined[name] = true
	}
	for _, file := range files {
		for i := 0; file.IsCode && i < len(file.Words); i++ {
			g.spoken[file.Words[i].Name] = true
		}
	}
	for _, e := range g.entries {
		g.assignRoles(e)
		g.readValues(e)
		e.nameIncludes()
	}
	return g
}

// Entries returns the configs that no other includes.
func (g *Game) Entries() (configs []*orxconf.Config) {
	for _, e := range g.entries {
		configs = append(configs, e.Config)
	}
	return configs
}

// sectionIn returns the section that an item names. A slot or FX may be followed by its delay.
func sectionIn(cfg *orxconf.Config, item orxconf.Value) orxconf.Section {
	name := item.Literal()
	if first, _, ok := strings.Cut(name, " "); ok && !cfg.Section(name).Exists() && cfg.Section(first).Exists() {
		name = first
	}
	return cfg.Section(name)
}

func (g *Game) assignRoles(e *entry) {
	type task struct {
		section orxconf.Section
		role    role
	}
	var tasks []task
	for s := range e.Config.Sections() {
		g.defined[s.Name()] = true
		if settings := role("[" + s.Name() + "]"); engineKeys[settings] != "" {
			e.roles[s.Name()] = []role{settings}
			continue
		}
		for key := range s.Keys() {
			if r, ok := telltales[key]; ok && s.Owns(key) && (key != "Camera" || sectionIn(e.Config, s.Get(key)).Exists()) {
				tasks = append(tasks, task{s, r})
			}
		}
	}
	for len(tasks) > 0 {
		t := tasks[len(tasks)-1]
		tasks = tasks[:len(tasks)-1]
		if !t.section.Exists() || slices.Contains(e.roles[t.section.Name()], t.role) {
			continue
		}
		e.roles[t.section.Name()] = append(e.roles[t.section.Name()], t.role)
		parent, _ := t.section.Parent()
		tasks = append(tasks, task{parent, t.role})
		for _, key := range g.keys.byRole[t.role] {
			if links[key] == "" {
				continue
			}
			for _, item := range t.section.Get(key).Items() {
				tasks = append(tasks, task{sectionIn(e.Config, item), links[key]})
			}
		}
	}
}

var (
	identifier = regexp.MustCompile(`\w+`)
	// setCommand matches a command that makes a section by setting something in it.
	setCommand = regexp.MustCompile(`(?i)\b(?:Set|Config\.SetValue|Config\.SetParent|Config\.AppendValue) +(\w+)`)
	// fileKeys gives, for each key that names files, the key of [Resource] that lists their folders.
	fileKeys = map[string]string{"Texture": "Texture", "Sound": "Sound", "Music": "Sound", "Typeface": "Font", "Sheet": "Texture", "AnimationFile": "Texture", "Effect": "Effect"}
)

func (g *Game) readValues(e *entry) {
	for s := range e.Config.Sections() {
		for a := range s.Assignments() {
			for _, word := range identifier.FindAllString(a.Raw, -1) {
				g.spoken[word] = true
			}
			if slices.Contains(e.roles[s.Name()], animationSet) { // Run = png stands for Run0001.png and so on
				e.Words = append(e.Words, facts.Ref{Name: s.Get("Prefix").Literal() + a.Key, At: facts.At(a.Pos)})
			}
			for _, match := range setCommand.FindAllStringSubmatch(a.Raw, -1) {
				g.defined[match[1]] = true
			}
			for _, item := range s.Get(a.Key).Items() {
				e.nameFile(s, a.Key, item)
			}
		}
	}
}

func (e *entry) nameFile(s orxconf.Section, key string, item orxconf.Value) {
	roles, weight := e.roles[s.Name()], facts.Likely
	switch {
	case item.IsCommand() || e.Config.Section(item.Literal()).Exists():
		weight = facts.Mention
	case len(roles) == 0 && fileKeys[key] == "":
		weight = facts.Doubtful // this may be any program's .ini
	case len(roles) > 0 && fileKeys[key] != "":
		weight = facts.Loaded
	}
	if key == "Frame" && slices.Contains(roles, scenekeys.Object) && s.Get("Sheet").Exists() && !item.IsCommand() {
		e.Refs = append(e.Refs, facts.Ref{Name: item.Literal(), At: item, Target: facts.OnlyFrame, Weight: facts.Likely})
		return
	}
	known := len(e.Refs)
	scan.Value(e.File, item.Literal(), item, weight)
	for i := known; i < len(e.Refs); i++ {
		e.Refs[i].Folders = e.resourceFolders(fileKeys[key])
	}
}

// resourceFolders returns where a group's files may be. The engine's folders are
// relative to the program, which tends to be beside the config or in a bin folder nearby.
func (e *entry) resourceFolders(group string) (folders []string) {
	dir := path.Dir(e.Name)
	for _, folder := range append(e.Config.Section("Resource").Get(group).Literals(), ".") {
		for _, from := range []string{".", "..", "../..", "../../bin"} {
			folders = append(folders, respath.Join(path.Join(dir, from), folder))
		}
	}
	return folders
}

// optionalInclude matches the files that are meant to be absent from most copies of a game.
var optionalInclude = regexp.MustCompile(`(?i)dev|debug|local|user|save|override|custom|test|mod|cheat|setting|pref`)

// nameIncludes leaves the spelling of includes to be judged like any other name.
func (e *entry) nameIncludes() {
	for _, include := range e.Config.Includes() {
		ref := facts.Ref{Name: include.Path, At: facts.At(include.Pos), Target: facts.OnlyFile, Weight: facts.Likely, Folders: e.resourceFolders("Config")}
		if optionalInclude.MatchString(include.Path) {
			ref.Weight = facts.Doubtful
		}
		if !include.Skipped {
			e.Refs = append(e.Refs, ref)
		}
	}
}

// Check returns the faults of the configs, and of the sections that code names.
func (g *Game) Check() (found []finding.Finding) {
	isOrx := g.isOrx()
	for _, e := range g.entries {
		if len(e.roles) == 0 && len(e.Config.Includes()) == 0 && !isOrx {
			continue // another program's .ini, with rules of its own
		}
		found = append(found, slices.Concat(finding.Adopt(e.Config.Warnings), finding.Adopt(e.Config.Check()), e.childCycles())...)
		for s := range e.Config.Sections() {
			found = append(append(found, g.undefinedSections(e, s)...), g.misspelledKeys(e, s)...)
		}
	}
	for i := 0; isOrx && i < len(g.strays); i++ {
		key := g.strays[i].StrayKey
		found = append(found, finding.New(finding.ConfigSyntax, key.Pos, "", "%s, and no config includes this file; Orx crashes if it loads it on its own", key.Message))
	}
	return append(found, g.undefinedInCode()...)
}

func (g *Game) isOrx() bool {
	return slices.ContainsFunc(g.entries, func(e *entry) bool { return len(e.roles) > 0 }) ||
		!slices.ContainsFunc(g.files, func(f *facts.File) bool { return f.Habits&facts.UsesCocos != 0 || f.Sheet != nil })
}
