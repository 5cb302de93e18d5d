// Package scene makes live objects from the sections of an Orx config, and
// keeps them in step with their files while the game runs.
//
//	s, err := scene.Load(os.DirFS("data"), "game.ini", nil)
//	hero, err := s.Create("Hero")
//	hero.Data = &Player{} // the game's own
//
//	// each frame
//	s.Step(1.0 / 60)
//	s.Draw(&list, camera)
//
//	// a few times a second
//	changed, err := s.Poll()
//
// Keys have Orx's names and meanings, in degrees. In Go, angles are radians. A
// scene and its objects belong to one goroutine at a time.
package scene
