package orxconf_test

import (
	"fmt"

	"github.com/copra-kit/copra/orxconf"
)

const monsters = `[Monster]
Name   = @
Health = 0 ~ 99 ; drawn at each read
Loot   = bone # fang

[Goblin@Monster]
Loot  += dagger
`

func Example() {
	cfg, _ := orxconf.Parse("game.ini", []byte(monsters), nil)
	goblin := cfg.Section("Goblin")
	health, _ := goblin.Get("Health").Int(orxconf.NewRand(42))
	fmt.Println(goblin.Get("Name").Literal(), health, goblin.Get("Loot").Literals())
	fmt.Println(goblin.Get("Health").Pos())
	// Output:
	// Goblin 91 [bone fang dagger]
	// game.ini:3:10
}

func ExampleSection_Decode() {
	cfg, _ := orxconf.Parse("game.ini", []byte(monsters), nil)
	goblin := struct {
		Name   string
		Health int
		Speed  float64
		Drops  []string `orx:"Loot"`
	}{Speed: 2.5}
	err := cfg.Section("Goblin").Decode(&goblin, orxconf.NewRand(42))
	fmt.Println(goblin, err)
	// Output: {Goblin 91 2.5 [bone fang dagger]} <nil>
}

func ExampleConfig_Edit() {
	cfg, _ := orxconf.Parse("game.ini", []byte("[Hero]\nSpeed = 4 ; tiles a second\n"), nil)
	edit, _ := cfg.Edit("Hero", "Speed", 5.5)
	fmt.Printf("%s:\n%s", edit.File, edit.Data)
	// Output:
	// game.ini:
	// [Hero]
	// Speed = 5.5 ; tiles a second
}
