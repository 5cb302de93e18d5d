package scene_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/particle"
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

func ExampleObject_Spawn() {
	s, err := scene.Load(fstest.MapFS{"game.ini": {Data: []byte(`
[Cannon]
Spawner = @
Object  = Ball
[Ball]
[Flag]
Graphic = @
Texture = pixel`)}}, "game.ini", nil)
	if err != nil {
		panic(err)
	}
	defer s.Close()
	cannon, err := s.Create("Cannon")
	if err != nil {
		panic(err)
	}
	flag, err := cannon.CreateChild("Flag")
	if err != nil {
		panic(err)
	}
	fmt.Println(flag.Size(), cannon.Spawn(3), s.Len())
	// Output: {1,1} 3 5
}

func ExampleObject_Emitter() {
	fire, err := particle.Preset("fire")
	if err != nil {
		panic(err)
	}
	effect, _, err := fire.Encode(particle.Plist)
	if err != nil {
		panic(err)
	}
	s, err := scene.Load(fstest.MapFS{
		"game.ini":   {Data: []byte("[Torch]\nEffect = fire.plist")},
		"fire.plist": {Data: effect},
	}, "game.ini", nil)
	if err != nil {
		panic(err)
	}
	defer s.Close()
	torch, err := s.Create("Torch")
	if err != nil {
		panic(err)
	}
	fmt.Println(torch.Emitter().Burst(10))
	torch.Emitter().Reset() // the flames go out at the next step, and start again
	// Output: 10
}

func ExampleScene_NamedClock() {
	s, err := scene.Load(fstest.MapFS{"game.ini": {Data: []byte(`
[MenuClock]
[Menu]
Clock = MenuClock
Speed = (10, 0)`)}}, "game.ini", nil)
	if err != nil {
		panic(err)
	}
	defer s.Close()
	menu, err := s.Create("Menu")
	if err != nil {
		panic(err)
	}
	menuClock, err := s.NamedClock("MenuClock")
	if err != nil {
		panic(err)
	}
	s.Clock.SetPaused(true)
	s.Step(0.5)
	fmt.Println(menuClock.Time(), menu.Position.X)
	// Output: 0.5 5
}

func ExampleScene_Viewport() {
	s, err := scene.Load(fstest.MapFS{"game.ini": {Data: []byte(`
[Main]
Camera          = Eye
BackgroundColor = (0, 0, 64)
[Eye]
FrustumWidth  = 400
FrustumHeight = 400`)}}, "game.ini", nil)
	if err != nil {
		panic(err)
	}
	defer s.Close()
	view, err := s.Viewport("Main")
	if err != nil {
		panic(err)
	}
	view.Camera().Center = geom.V(50, 0) // follow the hero

	var list render.List
	screen := geom.V(800, 600)
	view.Draw(&list, screen)
	fmt.Println(view.Rect(screen), list.Bounds())
	// Output: {{100,0},{600,600}} {{100,0},{600,600}}
}

func ExampleObject_SetFrame() {
	s, err := scene.Load(os.DirFS("../examples/island/assets"), "config/game.ini", nil)
	if err != nil {
		panic(err)
	}
	defer s.Close()
	err = s.Config().Parse("menu.ini", []byte("[Button]\nSheet = sheets/icons.plist\nFrame = sun.png"))
	if err != nil {
		panic(err)
	}
	button, err := s.Create("Button")
	if err != nil {
		panic(err)
	}
	if err := button.SetFrame("panel.9.png"); err != nil {
		panic(err)
	}
	button.SetSize(geom.V(200, 48))
	fmt.Println(button.Frame().Name, button.Size())
	// Output: panel.9.png {200,48}
}
