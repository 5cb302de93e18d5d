// Island is a small survival game, made of Copra's packages and Ebitengine.
//
//	go run ./examples/island             # with the built-in files
//	go run ./examples/island copra-demo  # with a folder from "copra demo", reloaded as you edit it
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/examples/island/assets"
	"github.com/copra-kit/copra/examples/island/internal/game"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/ebitenrender"
	"github.com/copra-kit/copra/world/save/local"
)

func main() {
	slot := flag.String("save", "island", "the `name` of the save to continue or begin")
	flag.Parse()
	if err := run(flag.Arg(0), *slot); err != nil {
		report(err)
		os.Exit(1)
	}
}

func run(folder, slot string) (err error) {
	var data fs.FS = assets.FS
	if folder != "" {
		data = os.DirFS(folder)
	}
	store, err := local.Open("copra-island", slot)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	g, err := game.Open(data, store)
	if err != nil {
		return err
	}
	ebiten.SetWindowTitle(g.Words("Title"))
	ebiten.SetWindowSize(int(g.Size().X), int(g.Size().Y))
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	err = ebiten.RunGame(&window{game: g, watches: folder != ""})
	return errors.Join(err, g.Close())
}

// window is all that the game asks of Ebitengine: keys in, and a draw list out.
type window struct {
	game    *game.Game
	watches bool
	list    render.List
	gpu     ebitenrender.Renderer
	logged  string
}

func (w *window) Update() error {
	pressed := inpututil.IsKeyJustPressed
	if pressed(ebiten.KeyEscape) && runtime.GOOS != "js" {
		return ebiten.Termination
	}
	if w.watches && ebiten.Tick()%int64(ebiten.TPS()/4) == 0 {
		report(w.game.Reload())
	}
	err := w.game.Step(1/float64(ebiten.TPS()), game.Input{
		Move: geom.V(
			held(ebiten.KeyRight, ebiten.KeyD)-held(ebiten.KeyLeft, ebiten.KeyA),
			held(ebiten.KeyDown, ebiten.KeyS)-held(ebiten.KeyUp, ebiten.KeyW)),
		Act: ebiten.IsKeyPressed(ebiten.KeySpace), Eat: pressed(ebiten.KeyE), Build: pressed(ebiten.KeyB),
		Language: pressed(ebiten.KeyL), Pause: pressed(ebiten.KeyP), Save: pressed(ebiten.KeyEnter),
	})
	if err != nil && err.Error() != w.logged { // a misspelt name fails again at every tick
		w.logged = err.Error()
		report(err)
	}
	return nil
}

func (w *window) Draw(screen *ebiten.Image) {
	w.list.Reset()
	w.game.Draw(&w.list)
	w.gpu.Draw(screen, &w.list)
}

func (w *window) Layout(int, int) (width, height int) {
	size := w.game.Size()
	return max(int(size.X), 1), max(int(size.Y), 1)
}

func held(keys ...ebiten.Key) float64 {
	if slices.ContainsFunc(keys, ebiten.IsKeyPressed) {
		return 1
	}
	return 0
}

func report(err error) {
	for _, d := range diag.From(err) {
		fmt.Fprint(os.Stderr, d.Detail())
	}
}
