package orxconf_test

import (
	"fmt"
	"testing/fstest"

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

func ExampleConfig_Reload() {
	files := fstest.MapFS{
		"game.ini": {Data: []byte("[Hero]\nSpeed = (60, 0)\n")},
		"mod.ini":  {Data: []byte("[Hero]\nHealth = 5\n")},
	}
	cfg, err := orxconf.Load(files, "game.ini", nil)
	if err != nil {
		panic(err)
	}
	if err := cfg.Load(files, "mod.ini"); err != nil { // on top of the first
		panic(err)
	}

	files["game.ini"].Data = []byte("[Hero]\nSpeed = (90, 0)\n")
	changes, err := cfg.Reload()
	if err != nil {
		panic(err)
	}
	speed, err := cfg.Section("Hero").Get("Speed").Vector(nil)
	fmt.Println(changes[0].Kind, changes[0].Key, speed.XY(), err)
	// Output: changed Speed {90,0} <nil>
}

func ExampleConfig_Encode() {
	cfg := orxconf.New(nil)
	if err := cfg.Parse("save.ini", []byte("[Save]\nLevel = 3\nCheat = on\nToken = 7\n[Scratch]\nX = 1\n")); err != nil {
		panic(err)
	}
	cfg.Delete("Save", "Cheat")
	cfg.Clear("Scratch")
	fmt.Printf("%s", cfg.Encode(&orxconf.EncodeOptions{Filter: func(_, key string) bool { return key != "Token" }}))
	// Output:
	// [Save]
	// Level = 3
}
