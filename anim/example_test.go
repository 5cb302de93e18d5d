package anim_test

import (
	"fmt"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
)

func ExampleSequence() {
	sheet, err := atlas.Parse("hero.atlas", []byte("hero.png\nup\nbounds: 0,0,8,8\ndown\nbounds: 8,0,8,8\n"), nil)
	if err != nil {
		panic(err)
	}
	var frames atlas.Set
	frames.Add(sheet)
	jump, err := anim.Sequence(&frames, "jump", []string{"up", "down"}, 0.25)
	if err != nil {
		panic(err)
	}
	player := anim.Player{Loops: 1, Reverse: true}
	player.Play(jump)
	fmt.Println(player.Frame().Name, player.Playing())
	player.Stop()
	fmt.Println(player.Playing())
	// Output:
	// down true
	// false
}

func ExampleNewClip() {
	blink := anim.NewClip("blink", []anim.Key{{Name: "open", Duration: 2}, {Name: "shut", Duration: 0.25}})
	blink.Loops = 2
	fmt.Println(blink.Duration(), blink.Keys()[blink.Index(2.1)].Name)
	// Output: 4.5 shut
}
