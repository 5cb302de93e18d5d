package kinds

import (
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/orxconf"
)

// ConfigKind is Orx config files.
var ConfigKind = &Kind{
	Name:  "config",
	Sniff: sniffConfig,
	Load: func(f *File) (Asset, error) {
		return LoadConfig(f, orxconf.Options{})
	},
}

var (
	configHeader = regexp.MustCompile(`^(![ \t]*)?\[[^\[\]]+\][ \t]*(;|$)`)
	// configOwnSyntax is what other INI dialects lack: parents, includes and references.
	configOwnSyntax = regexp.MustCompile(`^!?\[\w+ ?@ ?[\w@]+\]|^@[^@]+\.\w+@|^\w+[ \t]*=[ \t]*@(\w*\.\w+)?[ \t]*(;|$)`)
	// configForeign is the comments and well-known sections of other programs' files.
	configForeign = regexp.MustCompile(`^#[^=]*$|^\[(\.ShellClassInfo|ViewState|LocalizedFileNames|PHP|tox|pytest|flake8|mypy|mysqld|[Aa]uto[Rr]un|Window\]\[.*)\]`)
)

// sniffConfig claims an .ini file unless it looks like another program's, and a
// file of any other name only if it uses syntax that is Orx's alone.
func sniffConfig(f *File) bool {
	// Among a game's files, one that opens with a key is a part to include, not a config.
	return looksLikeConfig(f, f.Root == "")
}

func looksLikeConfig(f *File, mayOpenWithKey bool) bool {
	if orxconf.IsEncrypted(f.Head()) {
		return true
	}
	if f.startsWith("<") {
		return false
	}
	// UTF-16 is looked through, so that loading can name the fault.
	text := strings.ReplaceAll(string(f.Head()), "\x00", "")
	for _, mark := range [...]string{"\ufeff", "\xff\xfe", "\xfe\xff"} {
		text = strings.TrimPrefix(text, mark)
	}
	named := strings.EqualFold(path.Ext(f.Name), ".ini")
	isINI := named || f.Name == "-"
	started, foreign := false, false
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = strings.TrimSpace(line); line == "" || line[0] == ';' {
			continue
		}
		opens := configHeader.MatchString(line) || line[0] == '@' || isINI && (line[0] == '%' || line[0] == '#' || named && mayOpenWithKey && strings.Contains(line, "="))
		if !started && !opens {
			return false
		}
		if configOwnSyntax.MatchString(line) {
			return true
		}
		started, foreign = true, foreign || configForeign.MatchString(line)
	}
	// A long licence in comments may fill all that was looked at.
	return isINI && !foreign && (started || strings.Contains(text, ";"))
}

var laterHeader = regexp.MustCompile(`(?m)^[ \t]*\[[^\[\]\r\n]+\]`)

// partFacts is for an .ini file that opens with a key and goes on to sections. Only a
// file that includes it can give that key a section, which the checker will know.
func (f *File) partFacts(into *facts.File) {
	if !strings.EqualFold(path.Ext(f.Name), ".ini") || !looksLikeConfig(f, true) || !laterHeader.Match(f.Head()) {
		return
	}
	_, err := LoadConfig(f, orxconf.Options{})
	if list := diag.From(err); len(list) > 0 && list[0].Code == "key-outside-section" {
		into.StrayKey = &list[0]
	}
}

// Config is a loaded Orx config with all that it includes.
type Config struct {
	*orxconf.Config
	file    *File
	drawing diag.List // the warnings of Render
}

// LoadConfig loads f as an Orx config, whatever it looks like, with f's search paths and config key.
func LoadConfig(f *File, opts orxconf.Options) (*Config, error) {
	opts.SearchPaths, opts.Key = f.SearchPaths, f.ConfigKey
	cfg, err := orxconf.Load(f.FS, f.Name, &opts)
	if err != nil {
		return nil, err
	}
	return &Config{Config: cfg, file: f}, nil
}

// Summary counts the sections.
func (c *Config) Summary() Summary {
	s := Summary{Format: "Orx", Unit: "section"}
	if c.Files()[0].Encrypted {
		s.Format = "Orx encrypted"
	}
	for range c.Sections() {
		s.Count++
	}
	return s
}

// Problems returns the warnings of loading, and the cycles that only reading meets.
func (c *Config) Problems() diag.List { return slices.Concat(c.Check(), c.Warnings, c.drawing) }

// Show writes every key of every section, resolved, with the line it comes from.
func (c *Config) Show(w io.Writer, _ ShowOptions) error {
	separator := ""
	for s := range c.Sections() {
		fmt.Fprintf(w, "%s[%s]\n", separator, human.Name(s.Name()))
		separator = "\n"
		for key := range s.Keys() {
			v := s.Get(key)
			origin := ""
			if at := v.KeyPos(); v.Len() == 0 {
				origin = " ; refers to nothing"
			} else if own, _ := s.Assignment(key); own.Pos != at && at.Line > 0 {
				origin = fmt.Sprintf(" ; from %s:%d", human.Name(at.File), at.Line)
			}
			fmt.Fprintln(w, strings.TrimRight(human.Name(key)+" = "+ConfigItems(v.Literals()), " ")+origin)
		}
	}
	return nil
}

// ConfigItems writes a value's items on one line, for people.
func ConfigItems(items []string) string {
	texts := make([]string, len(items))
	for i, text := range items {
		if strings.ContainsAny(text, "#;") || text != strings.TrimSpace(text) {
			texts[i] = fmt.Sprintf("%q", text)
		} else if text != "" {
			texts[i] = human.Name(text)
		}
	}
	return strings.Join(texts, " # ")
}

// JSON returns the items by section and key. Commands are not run.
func (c *Config) JSON(ShowOptions) (any, error) {
	sections := map[string]map[string][]string{}
	for s := range c.Sections() {
		keys := map[string][]string{}
		for key := range s.Keys() {
			keys[key] = s.Get(key).Literals()
		}
		sections[s.Name()] = keys
	}
	return sections, nil
}

// Diff compares what the game would read.
func (c *Config) Diff(newer Asset, _ DiffOptions) (*Difference, error) {
	other, ok := newer.(*Config)
	if !ok {
		return nil, fmt.Errorf("cannot compare a config with a %T", newer)
	}
	difference := &Difference{}
	for _, change := range orxconf.Diff(c.Config, other.Config) {
		name := "[" + change.Section + "]"
		if change.Key != "" {
			name = change.Section + "." + change.Key
		}
		difference.Changes = append(difference.Changes, Change{
			Op: string(change.Kind), Name: name, Old: ConfigItems(change.Old), New: ConfigItems(change.New),
		})
	}
	return difference, nil
}
