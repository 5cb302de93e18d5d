// Package world holds 2D worlds far larger than memory: a grid of land and the
// entities on it, baked once, streamed round the cameras, changed and saved.
//
//	pack, err := world.LoadPack(os.DirFS("data"), "world.pack", nil)
//	w, err := world.New(pack, &world.Options{Store: store})
//
//	// each frame
//	w.Look(camera)
//	err = w.Step(dt)
//	land, known := w.Land(world.CellAt(player, w.CellSize()))
//
//	err = w.SetLand(cell, soil)
//	id, err := w.Add(world.Entity{Kind: sapling, Position: player})
//	err = w.Save()
//
// Package worldfile makes worlds from land.xml, Tiled maps and Moving AI maps,
// and a [Source] makes one from Go functions. Positions are pixels, y points
// down, and there is no edge: cells may be negative.
package world
