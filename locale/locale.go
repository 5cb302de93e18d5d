// Package locale serves a game's strings in the player's language, from Orx
// config: a language is a section, and a string is one of its keys.
//
//	loc := locale.New(cfg)
//	loc.Events.Add(func(event.ID, locale.Change) bool { redraw(); return true })
//	err := loc.Select(locale.Default, "French")
//	title, err := loc.Expand(locale.Text, "$Title", nil)
//
// There is no fallback between languages but inheritance: write [French@English].
// Reads are as safe for concurrent use as the config's; Select, Set and Use change it.
package locale

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/event"
	"github.com/copra-kit/copra/orxconf"
)

// The groups that Orx uses. Any other key of [Locale] names a group too.
const (
	Default = "" // the language that groups without their own follow
	Text    = "Text"
	Texture = "Texture"
	Sound   = "Sound"
)

// The IDs of [Locale.Events].
const (
	Selected  event.ID = iota // a group's language was chosen
	StringSet                 // one string changed
	Reloaded                  // anything may have changed: see [Locale.Use]
)

const (
	settings    = "Locale"
	languageKey = "Language"
	listKey     = "LanguageList"
)

// Change is the payload of [Locale.Events]. Key is set for [StringSet] only.
type Change struct{ Group, Language, Key string }

// Locale is a config's languages, and the choice among them.
type Locale struct {
	// Events tell of each change after it is made.
	Events event.Topic[Change]

	cfg    *orxconf.Config
	chosen map[string]string // by group
}

// New returns the locale that cfg's [Locale] section describes.
func New(cfg *orxconf.Config) *Locale { return &Locale{cfg: cfg, chosen: map[string]string{}} }

// Use switches to a config that was loaded again, keeps the languages that
// were selected, and sends [Reloaded].
func (l *Locale) Use(cfg *orxconf.Config) error {
	l.cfg = cfg
	for _, group := range slices.Sorted(maps.Keys(l.chosen)) {
		if err := l.record(group, l.chosen[group]); err != nil {
			return err
		}
	}
	l.Events.Send(Reloaded, Change{Language: l.Language(Default)})
	return nil
}

// Languages returns the items of LanguageList.
func (l *Locale) Languages() []string {
	return slices.DeleteFunc(l.cfg.Section(settings).Get(listKey).Literals(), func(name string) bool { return name == "" })
}

// Language returns a group's language: its own, or else [Locale] Language, or
// else the first of LanguageList. It is empty if there is none.
func (l *Locale) Language(group string) string {
	if name, ok := l.chosen[group]; ok {
		return name
	}
	section := l.cfg.Section(settings)
	for _, key := range [...]string{group, languageKey, listKey} {
		// A key of the default parent, such as Texture, is not a group.
		if value := section.Get(key); value.Exists() && (key != group || section.Owns(key)) {
			if name, err := value.Text(nil); err == nil && name != "" {
				return name
			}
		}
	}
	return ""
}

// Select chooses a group's language, records it in [Locale] and sends
// [Selected]. As in Orx, an unknown language is created and joins the list.
func (l *Locale) Select(group, language string) error {
	if group == languageKey || group == listKey {
		return diag.Errorf(diag.Pos{}, "bad-name", "%q cannot name a group", group)
	}
	if err := l.record(group, language); err != nil {
		return err
	}
	l.chosen[group] = language
	l.Events.Send(Selected, Change{Group: group, Language: language})
	return nil
}

func (l *Locale) record(group, language string) error {
	if !l.cfg.Section(language).Exists() {
		if err := l.cfg.SetParent(language, ""); err != nil {
			return err
		}
	}
	if list := l.Languages(); !slices.Contains(list, language) {
		if err := l.cfg.Set(settings, listKey, append(list, language)); err != nil {
			return err
		}
	}
	if group == Default {
		group = languageKey
	}
	return l.cfg.Set(settings, group, orxconf.Text(language))
}

// Get looks a key up in a group's language. Its Literal is empty if it is missing.
func (l *Locale) Get(group, key string) orxconf.Value {
	return l.cfg.Section(l.Language(group)).Get(key)
}

// Expand returns the string for "$Key", "$x" for "$$x", and any other text as it
// is. A list gives a random variant. A missing string is empty, with an error
// that matches [orxconf.ErrMissing].
func (l *Locale) Expand(group, text string, rng rand.Source) (string, error) {
	key, marked := strings.CutPrefix(text, "$")
	switch {
	case !marked || key == "":
		return text, nil
	case key[0] == '$':
		return key, nil
	}
	return l.Get(group, key).Text(rng)
}

// Set stores a string, exactly, in a group's language and sends [StringSet].
func (l *Locale) Set(group, key, text string) error {
	language := l.Language(group)
	if language == "" {
		return diag.Errorf(diag.Pos{}, "no-language", "no language is selected, so string %q has nowhere to go", key)
	}
	if err := l.cfg.Set(language, key, orxconf.Text(text)); err != nil {
		return err
	}
	l.Events.Send(StringSet, Change{Group: group, Language: language, Key: key})
	return nil
}
