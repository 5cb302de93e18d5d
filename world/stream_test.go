package world_test

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/world"
)

func settled(opts *world.Options, cameras ...render.Camera) *world.World {
	w := must(world.New(striped(roomy, 0), opts))
	w.Look(cameras...)
	check(w.Settle())
	return w
}

func TestStepsAreBoundedAndNearestFirst(t *testing.T) {
	w := must(world.New(striped(roomy, 0), &world.Options{LoadsPerStep: 5}))
	if _, known := w.Land(world.Cell{}); known || !w.Solid(world.Cell{}) {
		t.Error("an unloaded cell must be unknown and solid")
	}
	w.Look(cameraAt(-3, 2))
	check(w.Step(0))
	if s := w.Stats(); s.Chunks != 5 || s.Missing != 4 || w.Chunk(world.ChunkPos{X: -4, Y: 2}) == nil || w.Chunk(world.ChunkPos{X: -4, Y: 1}) != nil {
		t.Errorf("one step should load the middle chunk and its four sides: %+v", s)
	}
}

func TestBackgroundLoadingArrives(t *testing.T) {
	w := must(world.New(striped(roomy, 0), &world.Options{Background: true, LoadsPerStep: 2}))
	w.Look(cameraAt(0, 0), cameraAt(1, 0), cameraAt(40, 40))
	for check(w.Step(0)); w.Stats().Missing > 0; check(w.Step(0)) {
		runtime.Gosched()
	}
	if s := w.Stats(); s.Loads != 12+9 || s.Awake != 12+9 {
		t.Errorf("each chunk that a camera wants should load once: %+v", s)
	}
}

func TestABorderDoesNotThrash(t *testing.T) {
	w := settled(&world.Options{Budget: 1}, cameraAt(0, 0))
	for i := range int32(10) {
		w.Look(cameraAt(i%2, 0))
		check(w.Step(0))
	}
	if s := w.Stats(); s.Loads != 12 || s.Chunks != 12 || !s.OverBudget {
		t.Errorf("held chunks should stay, over budget and loaded once: %+v", s)
	}
	w.Look()
	check(w.Step(0))
	if s := w.Stats(); s != (world.Stats{Loads: 12}) {
		t.Errorf("with no camera nothing should be left: %+v", s)
	}
}

func TestLoadsRunAheadOfMotion(t *testing.T) {
	camera := cameraAt(0, 0)
	w := settled(nil, camera)
	camera.Center.X += 30
	w.Look(camera)
	check(w.Step(1.0 / 60))
	if w.Chunk(world.ChunkPos{X: 2}) == nil || w.Chunk(world.ChunkPos{X: -2}) != nil {
		t.Error("the chunk ahead should be loaded, and not the one behind")
	}
}

func TestTheLeastRecentlyUsedGoesFirst(t *testing.T) {
	w := settled(&world.Options{Budget: 40000})
	for _, x := range []int32{0, 1, 2, 0, 3} {
		must(w.Load(world.ChunkPos{X: x}))
	}
	if w.Chunk(world.ChunkPos{X: 0}) == nil || w.Chunk(world.ChunkPos{X: 1}) != nil {
		t.Errorf("chunk 1 should have gone and chunk 0 stayed: %+v", w.Stats())
	}
}

func TestWildCamerasAreBounded(t *testing.T) {
	for _, camera := range []render.Camera{
		{Size: geom.V(800, 600), Zoom: 1e-12},
		{Center: geom.V(math.NaN(), math.Inf(1)), Size: geom.V(800, 600)},
		{Center: geom.V(-1e300, 1e300), Size: geom.V(math.Inf(1), 600)},
	} {
		w := settled(&world.Options{MaxViewChunks: 5}, camera)
		check(w.Step(1))
		if n := w.Stats().Chunks; n == 0 || n > 7*7 {
			t.Errorf("%+v loaded %d chunks", camera, n)
		}
	}
}

func TestAStillFrameAllocatesNothing(t *testing.T) {
	camera := render.Camera{Size: geom.V(1920, 1080)}
	w := settled(nil, camera)
	painter, list := world.NewPainter(w, nil, nil), new(render.List)
	frame := func() {
		w.Look(camera)
		check(w.Step(1.0 / 60))
		list.Reset()
		painter.Draw(list, camera)
	}
	if n := testing.AllocsPerRun(10, frame); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestADamagedChunkIsUnknownAndReportedOnce(t *testing.T) {
	data := bakeBytes(striped(world.Area{W: 128, H: 64}, 0), nil)
	data[20] ^= 1
	w := must(world.New(must(world.ParsePack("test.pack", data, nil)), nil))
	w.Look(cameraAt(0, 0))
	wantCode(t, w.Step(0), "pack-damaged")
	check(w.Step(0))
	if w.Chunk(world.ChunkPos{}) != nil || w.Chunk(world.ChunkPos{X: 1}) == nil || w.Blocking().Chunk(world.ChunkPos{}) != nil {
		t.Error("only the damaged chunk should be unknown")
	}
	wantCode(t, w.Close(), "pack-damaged")
	wantCode(t, w.SetLand(world.Cell{}, 1), "pack-damaged")
}

func TestObjectsSleepWithTheirState(t *testing.T) {
	w := settled(&world.Options{Budget: 1, Margin: -1})
	objects := map[world.ID]*world.Entity{}
	w.SetHooks(world.Hooks{
		Wake:  func(e world.Entity) { objects[e.ID] = &e },
		Sync:  func(e *world.Entity) { *e = *objects[e.ID] },
		Sleep: func(id world.ID) { delete(objects, id) },
	})
	visit := func(x int32) {
		w.Look(cameraAt(x, 0))
		check(w.Settle())
	}
	visit(0)
	dog := entitiesIn(w, world.ChunkPos{})[0].ID
	objects[dog].Position = middle(5, 0)
	visit(5)
	if len(objects) != 2 || objects[dog] == nil {
		t.Fatalf("an object that followed the camera should stay awake: %v", objects)
	}
	objects[dog].Payload = []byte("fed")
	visit(20)
	if _, loaded := w.Entity(dog); loaded || objects[dog] != nil {
		t.Fatal("an object left behind should sleep")
	}
	visit(5)
	if e := objects[dog]; e == nil || string(e.Payload) != "fed" || e.Position != middle(5, 0) {
		t.Errorf("it woke as %+v", e)
	}
	if w.SetHooks(world.Hooks{}); len(objects) != 0 {
		t.Error("replaced hooks should let their objects go")
	}
}

func TestEntities(t *testing.T) {
	w := must(world.New(&world.Source{}, nil))
	var want []world.ID
	for _, p := range []geom.Vec{{X: 700, Y: -1}, {X: -5, Y: 3}, {X: 900, Y: 3}, {X: 0, Y: 650}} {
		want = append(want, must(w.Add(world.Entity{Position: p})))
	}
	must(w.Add(world.Entity{Position: geom.V(1000, 0)}))
	var got []world.ID
	for _, e := range w.Entities(nil, geom.R(-1e9, -1e9, 1e9+1000, 2e9)) {
		got = append(got, e.ID)
	}
	if !slices.Equal(got, want) {
		t.Errorf("depth order is %v, want %v", got, want)
	}
	_, err := w.Add(world.Entity{Position: geom.V(math.NaN(), 0)})
	wantCode(t, err, "entity-position")
	wantCode(t, w.Put(world.Entity{ID: want[0], Position: geom.V(0, 1e30)}), "entity-position")
	wantCode(t, w.Put(world.Entity{ID: 99}), "no-entity")
}

func TestSnapshotsAndClasses(t *testing.T) {
	w := settled(nil, cameraAt(0, 0))
	boats := w.AddClass(world.NewLegend(map[world.Land]world.LandType{9: {Solid: true}}))
	before, revision := w.Snapshot(), w.Revision()
	check(w.SetLand(world.Cell{X: -1, Y: 2}, 9))
	at := world.ChunkPos{X: -1}
	if before.Chunk(at).At(63, 2) == 9 || w.Chunk(at).At(63, 2) != 9 || w.Revision() == revision {
		t.Error("an edit should show in the world and its revision, and not in an older snapshot")
	}
	if *boats.Chunk(at).Solid() != (world.Mask{2: 1 << 63}) || boats.Chunk(world.ChunkPos{X: 9}) != nil {
		t.Error("a class should see its own solid lands, in the loaded chunks")
	}
}
