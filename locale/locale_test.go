package locale_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/copra-kit/copra/event"
	"github.com/copra-kit/copra/locale"
	"github.com/copra-kit/copra/orxconf"
)

func config() *orxconf.Config {
	cfg, err := orxconf.Parse("game.ini", []byte(`
[Config]
DefaultParent = Base
[Base]
Texture = pixel
[Locale]
LanguageList = En # Fr
Sound = Fr
[En]
Hello = Hello
OnlyEn = yes
[Fr]
Hello = Bonjour
[Ca@Fr]
`), nil)
	if err != nil {
		panic(err)
	}
	return cfg
}

func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := fmt.Sprintf("%v", got); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func TestAsObservedInTheEngine(t *testing.T) {
	l := locale.New(config())
	expect(t, "[En En En Fr]", l.Language(locale.Default), l.Language(locale.Text), l.Language(locale.Texture), l.Language(locale.Sound))
	text, err := l.Expand(locale.Sound, "$OnlyEn", nil)
	expect(t, "[ true]", text, errors.Is(err, orxconf.ErrMissing))
	expect(t, "[<nil> [En Fr Nope] Nope Fr]", l.Select(locale.Default, "Nope"), l.Languages(), l.Language(locale.Text), l.Language(locale.Sound))
	expect(t, "[<nil> Bonjour]", l.Select(locale.Default, "Ca"), l.Get(locale.Text, "Hello").Literal())
	expect(t, "[true Ca]", l.Select(locale.Default, "") != nil, l.Language(locale.Default))
}

func TestExpand(t *testing.T) {
	l := locale.New(config())
	for text, want := range map[string]string{"$Hello": "Hello", "$$Hello": "$Hello", "$": "$", "5$": "5$", "": ""} {
		got, err := l.Expand(locale.Text, text, nil)
		expect(t, "["+want+" <nil>]", got, err)
	}
	expect(t, "[0]", testing.AllocsPerRun(10, func() { _, _ = l.Expand(locale.Text, "$Hello", nil) }))
}

func TestEventsAndReload(t *testing.T) {
	l := locale.New(config())
	var heard []any
	l.Events.Add(func(id event.ID, change locale.Change) bool {
		heard = append(heard, id, change)
		return true
	})
	expect(t, "[<nil> <nil> % a # b; @c]", l.Select(locale.Default, "Fr"), l.Set(locale.Text, "Name", "% a # b; @c"), l.Get(locale.Text, "Name").Literal())
	expect(t, "[<nil> Bonjour]", l.Use(config()), l.Get(locale.Text, "Hello").Literal())
	expect(t, "[0 { Fr } 1 {Text Fr Name} 2 { Fr }]", heard...)
}

func Example() {
	cfg, _ := orxconf.Parse("text.ini", []byte(`
[Locale]
LanguageList = English # Chinese
[English]
Wood = Wood
Quit = Quit
[Chinese@English]
Wood = 木材
`), nil)
	loc := locale.New(cfg)
	_ = loc.Select(locale.Default, "Chinese")
	wood, _ := loc.Expand(locale.Text, "$Wood", nil)
	quit, _ := loc.Expand(locale.Text, "$Quit", nil)
	fmt.Println(wood, quit)
	// Output: 木材 Quit
}
