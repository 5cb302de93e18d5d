package locale_test

import (
	"fmt"

	"github.com/copra-kit/copra/event"
	"github.com/copra-kit/copra/locale"
	"github.com/copra-kit/copra/orxconf"
)

func ExampleLocale_Set() {
	cfg, err := orxconf.Parse("text.ini", []byte("[Locale]\nLanguageList = English\n[English]\n"), nil)
	if err != nil {
		panic(err)
	}
	loc := locale.New(cfg)
	loc.Events.Add(func(_ event.ID, change locale.Change) bool {
		fmt.Println(change.Language, change.Key, "is now", loc.Get(change.Group, change.Key).Literal())
		return true
	}).Only(locale.StringSet)
	if err := loc.Set(locale.Text, "Player", "Ada # 1"); err != nil {
		panic(err)
	}
	// Output: English Player is now Ada # 1
}
