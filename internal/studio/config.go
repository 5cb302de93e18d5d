package studio

import (
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/orxconf"
)

// configArgs says how to read the document. An action's arguments embed it.
type configArgs struct {
	// Entry is the file that the game loads, which includes the document or is it.
	Entry string
}

func (a configArgs) load(c *call) (*orxconf.Config, error) {
	if err := checkName(a.Entry); err != nil {
		return nil, err
	}
	return load(c, "config "+a.Entry, func() (*orxconf.Config, error) { return loadConfig(c.env, a.Entry) })
}

// A part means little without the rest, so the answer lists the files that include the document, and then itself.
func onConfigEntries(c *call, _ none) (any, error) {
	var names []string
	for _, cfg := range findEntries(c) {
		if name := entryName(cfg); name != c.name && readsFile(cfg, c.name) {
			names = append(names, name)
		}
	}
	return append(names, c.name), nil
}

type listedSection struct {
	Name   string `json:"name"`
	Parent string `json:"parent,omitempty"`
	// File is where it is first declared, or the document if that adds to it.
	File string `json:"file"`
}

func onConfigSections(c *call, args struct {
	configArgs
	Search string
},
) (any, error) {
	cfg, err := args.load(c)
	if err != nil {
		return nil, err
	}
	sections, search := []listedSection{}, strings.ToLower(strings.TrimSpace(args.Search))
	matches := func(text string) bool { return strings.Contains(strings.ToLower(text), search) }
	for s := range cfg.Sections() {
		parent, _ := s.Parent()
		listed, found := listedSection{Name: s.Name(), Parent: parent.Name(), File: s.Pos().File}, matches(s.Name())
		for a := range s.Assignments() {
			if found = found || matches(a.Key) || matches(a.Raw); a.Pos.File == c.name {
				listed.File = c.name
			}
		}
		if found {
			sections = append(sections, listed)
		}
	}
	return sections, nil
}

// configKey names a key in the section that assigns it.
type configKey struct {
	configArgs
	Section, Key string
}

// Raw is in config syntax. With New, the section must not assign the key yet.
func onConfigSet(c *call, args struct {
	configKey
	Raw string
	New bool
},
) (any, error) {
	return nil, args.edit(c, func(cfg *orxconf.Config) (*orxconf.Edit, error) {
		if old, owns := cfg.Section(args.Section).Assignment(args.Key); owns && args.New {
			return nil, diag.Errorf(old.Pos, "duplicate-key", "[%s] already has %s", args.Section, args.Key)
		}
		return cfg.Edit(args.Section, args.Key, orxconf.Raw(strings.TrimSpace(args.Raw)))
	})
}

func onConfigRemove(c *call, args configKey) (any, error) {
	return nil, args.edit(c, func(cfg *orxconf.Config) (*orxconf.Edit, error) { return cfg.EditDelete(args.Section, args.Key) })
}

func (a configArgs) edit(c *call, splice func(*orxconf.Config) (*orxconf.Edit, error)) error {
	cfg, err := a.load(c)
	if err != nil {
		return err
	}
	edit, err := splice(cfg)
	if err == nil {
		c.put(edit.File, edit.Data)
	}
	return err
}

// usersOf returns the sections that inherit from the named one, and those with a key that names it.
func usersOf(cfg *orxconf.Config, name string) (heirs, users []string) {
	for s := range cfg.Sections() {
		if parent, _ := s.Parent(); parent.Name() == name {
			heirs = append(heirs, s.Name())
		}
		for a := range s.Assignments() {
			if s.Name() != name && strings.Contains(a.Raw, name) && slices.Contains(s.Get(a.Key).Literals(), name) {
				users = append(users, s.Name())
				break
			}
		}
	}
	return heirs, users
}
