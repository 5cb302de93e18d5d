// Package orxconf reads and writes the config files of the Orx engine: INI with
// inheritance, references, lists, random ranges, includes and commands.
//
//	cfg, err := orxconf.Load(os.DirFS("data"), "game.ini", nil)
//	rng := orxconf.NewRand(42)
//	goblin := cfg.Section("Goblin")
//	health, err := goblin.Get("Health").Int(rng) // Health = 10 ~ 20
//	for _, child := range goblin.Get("ChildList").Items() {
//		fmt.Println(child.Literal(), child.Pos())
//	}
//
// As in the engine, nothing is typed or resolved while loading: parents,
// references, ranges and commands are worked out at each read.
//
// Any number of goroutines may read a [Config] at once, each with its own
// generator. The methods that change it (Load, Parse, Reload, Set, SetParent,
// Delete) need it to themselves.
package orxconf
