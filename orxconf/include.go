package orxconf

import (
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
)

// Include is one @path@ or @condition?path@ line.
type Include struct {
	Pos diag.Pos `json:"pos"`
	// Path and Condition are as written.
	Path      string `json:"path"`
	Condition string `json:"condition,omitempty"`
	// Skipped says that the condition was false.
	Skipped bool `json:"skipped,omitempty"`
	// File is the file that was read, or empty if it was skipped or not found.
	File string `json:"file,omitempty"`
}

// nested is a file being parsed, and the line that included it.
type nested struct {
	file *file
	from place
}

func (p *parser) include(open int) int {
	end := lineEnd(p.text, open)
	target, _, closed := strings.Cut(p.text[open+1:end], "@")
	if !closed {
		p.warn(p.at(open), "unclosed-include", "the include has no closing @, so it is skipped")
		return end
	}
	if p.includes++; p.includes > p.cfg.opts.MaxIncludes {
		p.stop(diag.Errorf(p.at(open).pos(), "too-many-includes", "there are more than the limit of %d includes", p.cfg.opts.MaxIncludes))
		return end
	}
	mark := strings.LastIndexByte(target, '?')
	at := p.at(open + mark + 2)
	inc := Include{Pos: at.pos(), Path: target[mark+1:]}
	if mark >= 0 {
		inc.Condition = target[:mark]
		inc.Skipped = !p.holds(inc.Condition, p.at(open+1))
	}
	if !inc.Skipped {
		inc.File = p.locate(inc.Path, at)
	}
	p.cfg.includes = append(p.cfg.includes, inc)
	if inc.File != "" && !p.stopped {
		p.enter(inc.File, at)
	}
	return end
}

func (p *parser) enter(name string, at place) {
	f, err := p.open(name, nil)
	if err != nil {
		problem := diag.From(err)[0]
		problem.Notes = append(problem.Notes, diag.Notef(at.pos(), "", "it is included here"))
		p.stop(&problem)
		return
	}
	if first := slices.IndexFunc(p.nesting, func(n nested) bool { return n.file == f }); first >= 0 {
		p.stop(includeCycle(append(slices.Clone(p.nesting[first:]), nested{f, at})))
	} else if limit := p.cfg.opts.MaxDepth; len(p.nesting) > limit {
		p.stop(diag.Errorf(at.pos(), "too-deep", "includes nest deeper than the limit of %d", limit))
	} else {
		p.parseFile(f, p.current, at)
	}
}

func includeCycle(chain []nested) *diag.Diagnostic {
	links := make([]link, len(chain)-1)
	for i := range links {
		links[i] = link{chain[i].file.name, chain[i+1].from}
	}
	return cycleError("include-cycle", "files include each other", links)
}

// holds reports whether the condition of an include is met.
func (p *parser) holds(condition string, at place) bool {
	p.run.at = at
	result, ran := p.run.evaluate(p.current, condition)
	if p.run.err != nil {
		p.stop(p.run.err)
		return false
	}
	if !ran {
		result = p.cfg.systemFact(strings.Trim(condition, blanks))
	}
	return result != "" && !strings.EqualFold(result, "false")
}

// systemFact returns the value of the [System] key with that name, or else
// "true" if some key has that value.
func (c *Config) systemFact(name string) string {
	system := c.Section(systemSection)
	if value := system.Get(name); value.Exists() {
		return value.Literal()
	}
	for s := system.section; s != nil; s = s.under {
		for i := range s.entries {
			if strings.EqualFold(system.Get(s.entries[i].name()).Literal(), name) {
				return "true"
			}
		}
	}
	return ""
}

// locate returns the name of an included file, or "" if there is none.
func (p *parser) locate(ref string, at place) string {
	p.addResourceFolders()
	names := make([]string, len(p.folders))
	for i, folder := range p.folders {
		names[i] = respath.Join(folder, ref)
		if _, ok := p.cfg.opts.Overlay[names[i]]; ok || p.fsys != nil && respath.IsFile(p.fsys, names[i]) {
			return names[i]
		}
	}
	if p.fsys != nil {
		if found, _ := respath.Find(p.fsys, names...); found != "" {
			w := respath.WrongCase(diag.Pos{}, ref, found)
			p.warn(at, w.Code, "%s", w.Message)
			return found
		}
	}
	if p.leadsOutside(names[0]) {
		p.warn(at, "outside-root", "%q leads out of the root folder, so it is skipped", ref)
	} else {
		p.report(diag.Note, at, "missing-include", "there is no file %q, so it is skipped", ref)
	}
	return ""
}

func (l *loader) leadsOutside(name string) bool {
	if l.fsys == nil {
		return false
	}
	_, err := respath.Read(l.fsys, name, 0)
	return err != nil && diag.From(err)[0].Code == "outside-root"
}

// addResourceFolders reads [Resource] Config once, as the engine does: at the
// first include after that section gains any key.
func (l *loader) addResourceFolders() {
	resource := l.cfg.Section(resourceSection)
	if l.readResource || !resource.Exists() || len(resource.section.entries) == 0 {
		return
	}
	l.readResource = true
	for _, value := range resource.Get("Config").Items() {
		if folder, err := value.Text(nil); err == nil {
			l.folders = append(l.folders, respath.Join(l.root, folder))
		}
	}
}
