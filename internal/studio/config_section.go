package studio

import (
	"image/color"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/scenekeys"
	"github.com/copra-kit/copra/orxconf"
)

const maxItemsShown = 64

// shownSection is a section as the game would read it.
type shownSection struct {
	Name   string   `json:"name"`
	Exists bool     `json:"exists"`
	Pos    diag.Pos `json:"pos"`
	// Parents are nearest first.
	Parents []string   `json:"parents"`
	Heirs   []string   `json:"heirs"`
	Users   []string   `json:"users"`
	Keys    []shownKey `json:"keys"`
	// Subjects are the objects that show what the section does.
	Subjects []string `json:"subjects"`
	// Suggestions are the keys of a scene that it lacks.
	Suggestions []string `json:"suggestions"`
}

type shownKey struct {
	Key string `json:"key"`
	// Owner is the section that assigns it, Raw what it writes, and Pos where.
	Owner string   `json:"owner"`
	Raw   string   `json:"raw"`
	Pos   diag.Pos `json:"pos"`
	// Items are the first of the Count that it resolves to.
	Items []shownItem   `json:"items"`
	Count int           `json:"count"`
	Hops  []orxconf.Hop `json:"hops"`
	// Color is "#rrggbb" if the key is one colour.
	Color    string    `json:"color,omitempty"`
	Problems []problem `json:"problems"`
}

type shownItem struct {
	Text string `json:"text"`
	// Section says that the text names one.
	Section bool `json:"section,omitempty"`
}

func onConfigSection(c *call, args configKey) (any, error) {
	cfg, err := args.load(c)
	if err != nil {
		return nil, err
	}
	s := cfg.Section(args.Section)
	shown := shownSection{Name: args.Section, Exists: s.Exists(), Pos: s.Pos(), Suggestions: missingKeys(s)}
	for parent, _ := s.Parent(); parent.Exists(); parent, _ = parent.Parent() {
		shown.Parents = append(shown.Parents, parent.Name())
	}
	if s.Exists() {
		shown.Heirs, shown.Users = usersOf(cfg, s.Name())
		shown.Subjects = subjectsOf(cfg, s.Name())
	}
	for key := range s.Keys() {
		shown.Keys = append(shown.Keys, showKey(cfg, s, key))
	}
	return shown, nil
}

func showKey(cfg *orxconf.Config, s orxconf.Section, key string) shownKey {
	value := s.Get(key)
	shown := shownKey{Key: key, Hops: s.Explain(key), Count: value.Len(), Color: colorOf(key, value), Items: []shownItem{}}
	for _, hop := range shown.Hops {
		if own, owns := cfg.Section(hop.Section).Assignment(key); owns {
			shown.Owner, shown.Raw, shown.Pos = hop.Section, own.Raw, own.Pos
			break
		}
	}
	for _, text := range value.Literals()[:min(value.Len(), maxItemsShown)] {
		shown.Items = append(shown.Items, shownItem{text, text != s.Name() && cfg.Section(text).Declared()})
	}
	var faults diag.List
	if value.Exists() {
		faults = diag.From(value.Err())
	}
	for _, warning := range cfg.Warnings {
		if warning.File == shown.Pos.File && warning.Line == shown.Pos.Line {
			faults = append(faults, warning)
		}
	}
	shown.Problems = problemsOf(faults)
	return shown
}

func colorOf(key string, value orxconf.Value) string {
	if !strings.HasSuffix(key, "Color") || value.Varies() {
		return ""
	}
	rgb, err := value.Color(nil)
	if err != nil {
		return ""
	}
	channel := func(v float64) uint8 { return uint8(min(max(v, 0), 255)) }
	return hexColor(color.NRGBA{R: channel(rgb.X), G: channel(rgb.Y), B: channel(rgb.Z)})
}

// missingKeys returns the keys that s lacks, of the roles that its keys suit best.
func missingKeys(s orxconf.Section) (missing []string) {
	most := 0
	for _, role := range scenekeys.Roles() {
		var lacks []string
		keys := scenekeys.Keys(role)
		for _, key := range keys {
			if !s.Get(key.Name).Exists() {
				lacks = append(lacks, key.Name)
			}
		}
		if has := len(keys) - len(lacks); has > most {
			most, missing = has, lacks
		} else if has == most {
			missing = append(missing, lacks...)
		}
	}
	slices.Sort(missing)
	return slices.Compact(missing)
}
