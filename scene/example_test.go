package scene_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/scene"
)

func Example() {
	files := fstest.MapFS{"game.ini": {Data: []byte(`
[Ball]
Graphic = @
Texture = pixel
Scale   = 8
Speed   = (60, 0)

[FastBall@Ball]
Speed = (120, 0)`)}}
	s, err := scene.Load(files, "game.ini", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()
	ball, err := s.Create("FastBall")
	if err != nil {
		log.Print(err)
		return
	}
	s.Step(0.5)

	var list render.List
	s.Draw(&list, render.Camera{})
	fmt.Println(ball.Position.X, len(list.Vertices))

	_, err = s.Create("FastBal")
	fmt.Println(err)
	// Output:
	// 60 4
	// game.ini: there is no section "FastBal" [missing-section]
}
