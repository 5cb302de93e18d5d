package scene_test

import (
	"testing"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/world/collide"
	"github.com/copra-kit/copra/world/worldfile"
)

const boxes = `
[Walker]
BoxSize = (2.2, 2.2)
Speed = (10, 1)
[Coin]
BoxSize = 2
Position = (10, 1)
Scale = 1 ~ 2
[Wall]
BoxSize = (2, 100)
BoxOffset = (1, 0)
BoxSolid = true
Position = (20.3, 0)
`

func TestBoxesTouchAndSlide(t *testing.T) {
	s := newStage(t, boxes, nil)
	walker, coin := s.create("Walker"), s.create("Coin")
	s.create("Wall")
	log := s.log()
	s.run(1)
	equal(t, "meeting", log(), "touched Walker Coin; touched Coin Walker; ")
	equal(t, "the boxes found", len(s.Query(nil, geom.R(9, 0, 2, 2))), 2)
	coin.Delete()
	s.run(4)
	equal(t, "parting", log(), "deleted Coin; parted Walker Coin; ")
	nearVec(t, "the place against the wall", walker.Position, 19.2, 5)
	equal(t, "the hit", walker.Move(geom.V(50, 0)).Kind, collide.Other)
}

func TestEntitiesWakeAndSleep(t *testing.T) {
	s := newStage(t, boxes, nil)
	s.write("plant.xml", "<ROOT><plant><plantType>1</plantType><positionX>30</positionX><positionY>-40</positionY></plant></ROOT>")
	s.write("world.ini", "[Land0]\nSolid = false\n[Plant1]\nObject = Coin\n[Plant2]\nObject = Wall")
	level, err := worldfile.Load(s.files, "data/plant.xml", nil)
	s.must(err)
	defer level.Close()
	look := func(x float64) {
		level.World.Look(render.Camera{Center: geom.V(x, 0)})
		s.must(level.World.Settle())
	}
	log := s.log()
	s.Populate(level.World)
	look(0)
	coin := s.all("Coin")[0]
	equal(t, "the entity's place", coin.Position, geom.V(30, 40))
	coin.Position.X, coin.State = 35, []byte("bitten")
	look(1e5)
	equal(t, "leaving", log(), "created Coin; deleted Coin asleep; ")
	look(0)
	again := s.all("Coin")[0]
	if again.Pose != coin.Pose || string(again.State) != "bitten" || again.Entity() != coin.Entity() {
		t.Errorf("it slept as %+v and woke as %+v with %q", coin.Pose, again.Pose, again.State)
	}

	again.Delete()
	_, err = s.Place("Wall", geom.V(1, 2), nil)
	s.must(err)
	look(0)
	look(1e5)
	look(0)
	equal(t, "deleting and placing", log(), "created Coin; deleted Coin; created Wall; deleted Wall asleep; created Wall; ")
	_, err = s.Place("Walker", geom.Vec{}, nil)
	equal(t, "a section of no kind", diag.From(err)[0].Code, "missing-kind")

	look(1e5)
	s.save("game.ini", boxes+"Scale = tall")
	look(0)
	equal(t, "a broken section's fault", s.TakeProblems()[0].Code, "bad-value")
	s.save("game.ini", boxes)
	equal(t, "walls once it is mended", len(s.all("Wall")), 1)
	s.Populate(nil)
	equal(t, "objects without a world", s.Len(), 0)
}
