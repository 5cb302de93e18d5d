package world_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/save"
)

var modelBounds = world.Area{X: -128, Y: -64, W: 256, H: 128}

// model is what a world should hold, in plain maps.
type model struct {
	edits    map[world.Cell]world.Land
	entities map[world.ID]world.Entity
}

func (m model) clone() model { return model{maps.Clone(m.edits), maps.Clone(m.entities)} }

// machine does random things to a world whose budget holds next to nothing.
type machine struct {
	w          *world.World
	packs      [2]*world.Pack
	shift      int32
	store      *watchedStore
	opts       world.Options
	now, saved model
	awake      map[world.ID]bool
}

func (m *machine) open(t *rapid.T) {
	m.w, m.awake = must(world.New(m.packs[m.shift], &m.opts)), map[world.ID]bool{}
	toggle := func(id world.ID, awake bool) {
		if m.awake[id] == awake {
			t.Fatalf("entity %d was twice told awake = %t", id, awake)
		}
		m.awake[id] = awake
	}
	m.w.SetHooks(world.Hooks{Wake: func(e world.Entity) { toggle(e.ID, true) }, Sleep: func(id world.ID) { toggle(id, false) }})
}

func drawPos(t *rapid.T) geom.Vec {
	return geom.V(rapid.Float64Range(-1280, 1279).Draw(t, "x"), float64(rapid.IntRange(-640, 639).Draw(t, "y")))
}

func (m *machine) drawEntity(t *rapid.T) world.Entity {
	if len(m.now.entities) == 0 {
		t.Skip()
	}
	e := m.now.entities[rapid.SampledFrom(slices.Sorted(maps.Keys(m.now.entities))).Draw(t, "id")]
	must(m.w.Load(world.CellAt(e.Position, m.w.CellSize()).Chunk()))
	return e
}

func (m *machine) land(c world.Cell) world.Land {
	if land, edited := m.now.edits[c]; edited {
		return land
	}
	return stripes(c, m.shift)
}

func (m *machine) Fill(t *rapid.T) {
	corner, land := world.CellAt(drawPos(t), m.w.CellSize()), world.Land(rapid.IntRange(0, 4).Draw(t, "land"))
	area := world.Area{X: corner.X, Y: corner.Y, W: min(9, 128-corner.X), H: min(5, 64-corner.Y)}
	check(m.w.Fill(area, land))
	for i := range area.W * area.H {
		c := world.Cell{X: area.X + i%area.W, Y: area.Y + i/area.W}
		if m.land(c) == land {
			continue
		}
		if m.now.edits[c] = land; land == stripes(c, m.shift) {
			delete(m.now.edits, c)
		}
	}
}

func (m *machine) Add(t *rapid.T) {
	e := world.Entity{Kind: -2, Ref: 7, Position: drawPos(t), Payload: []byte("new")}
	e.ID = must(m.w.Add(e))
	if _, taken := m.now.entities[e.ID]; taken || e.ID == 0 {
		t.Fatalf("Add gave the ID %d", e.ID)
	}
	m.now.entities[e.ID] = e
}

func (m *machine) Move(t *rapid.T) {
	e := m.drawEntity(t)
	e.Position, e.Payload = drawPos(t), rapid.SliceOfN(rapid.Byte(), 1, 9).Draw(t, "payload")
	check(m.w.Put(e))
	m.now.entities[e.ID] = e
}

func (m *machine) Remove(t *rapid.T) {
	e := m.drawEntity(t)
	if !m.w.Remove(e.ID) || m.w.Remove(e.ID) {
		t.Fatal("an entity can be removed exactly once")
	}
	delete(m.now.entities, e.ID)
}

func (m *machine) Step(t *rapid.T) {
	m.w.Look(cameraAt(rapid.Int32Range(-4, 3).Draw(t, "camera"), 0))
	check(m.w.Step(0))
}

func (m *machine) Save(*rapid.T) {
	check(m.w.Save())
	m.saved = m.now.clone()
}

func (m *machine) StartSave(*rapid.T) {
	if m.w.StartSave() {
		m.saved = m.now.clone()
	}
}

func (m *machine) FailToSave(t *rapid.T) {
	check(m.w.Close())
	m.store.full.Store(true)
	if err := m.w.Save(); !errors.Is(err, errDiskFull) || !m.w.Unsaved() {
		t.Fatalf("a failed save gave %v", err)
	}
	m.store.full.Store(false)
}

func (m *machine) Crash(t *rapid.T) {
	check(m.w.Close())
	must(world.VerifySave(m.store))
	m.now = m.saved.clone()
	m.open(t)
}

func (m *machine) Rebase(*rapid.T) {
	m.shift = 1 - m.shift
	check(m.w.Rebase(m.packs[m.shift]))
}

func (m *machine) Check(*rapid.T) {}

func (m *machine) Compare(t *rapid.T) {
	check(m.w.Settle())
	found := map[world.ID]world.Entity{}
	for at := range modelBounds.Chunks() {
		chunk := must(m.w.Peek(at))
		for i := range int32(64 * 64) {
			if c := (world.Cell{X: at.Origin().X + i%64, Y: at.Origin().Y + i/64}); chunk.At(c.Offset()) != m.land(c) {
				t.Fatalf("cell %v holds %d, want %d", c, chunk.At(c.Offset()), m.land(c))
			}
		}
		for _, e := range entitiesIn(m.w, at) {
			if _, twice := found[e.ID]; twice {
				t.Fatalf("entity %d is in two places", e.ID)
			}
			found[e.ID] = e
		}
	}
	if diff := cmp.Diff(m.now.entities, found); diff != "" {
		t.Fatal(diff)
	}
	for id, awake := range m.awake {
		if _, loaded := m.w.Entity(id); awake && !loaded {
			t.Fatalf("entity %d is awake, but not loaded", id)
		}
	}
}

func TestWorldAgainstAModel(t *testing.T) {
	packs := [2]*world.Pack{packOf(striped(modelBounds, 0)), packOf(striped(modelBounds, 1))}
	rapid.Check(t, func(t *rapid.T) {
		m := &machine{packs: packs, store: &watchedStore{Store: save.NewMemory()}}
		m.opts = world.Options{
			Store: m.store, ManualSave: true, Margin: -1, LoadsPerStep: 1,
			Budget: rapid.SampledFrom([]int64{1, 40000}).Draw(t, "budget"), Background: rapid.Bool().Draw(t, "background"),
		}
		m.open(t)
		m.now = model{map[world.Cell]world.Land{}, map[world.ID]world.Entity{}}
		for at := range modelBounds.Chunks() {
			e := entitiesIn(m.w, at)[0]
			m.now.entities[e.ID] = e
		}
		m.saved = m.now.clone()
		t.Repeat(rapid.StateMachineActions(m))
		m.Compare(t)
		check(m.w.Close())
	})
}
