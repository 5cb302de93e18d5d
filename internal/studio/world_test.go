package studio

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
)

// drawWorld returns what the page is told with a picture of 800 × 600 pixels, and its count of vertices.
func drawWorld(c *client, file string, at geom.Vec, zoom float64) (worldFrame, int) {
	c.t.Helper()
	body := c.call("world.draw", file, fields{"grid": true, "plants": true, "camera": fields{"x": at.X, "y": at.Y, "zoom": zoom, "width": 800, "height": 600}})
	end := len(body) - 4
	frame := decode[struct {
		Frames []struct {
			Info     worldFrame
			Vertices int
		}
	}](c.t, body[end-int(binary.LittleEndian.Uint32(body[end:])):end]).Frames[0]
	return frame.Info, frame.Vertices
}

func TestAHugePackIsStreamed(t *testing.T) {
	const side = 1 << 16
	far := world.ChunkPos{X: 1000, Y: 1000}
	var pack bytes.Buffer
	_, err := world.Bake(t.Context(), &pack, &world.Source{
		Info: world.Info{Bounds: world.Area{W: side, H: side}}, Chunks: []world.ChunkPos{{}, far},
		Cells: func(_ world.ChunkPos, cells *world.Cells) error { cells[0] = world.Wall; return nil },
	}, nil)
	must(t, err)
	c := newClient(newFolder(t, "world.pack", pack.String()), nil)

	frame, vertices := drawWorld(c, "world.pack", geom.V(5*side, 5*side), 0.001)
	for frame.Pending {
		frame, vertices = drawWorld(c, "world.pack", geom.V(5*side, 5*side), 0.001)
	}
	if frame.Detailed || frame.Chunks != 0 || vertices != 4*16 {
		t.Errorf("from afar: %+v and %d vertices, want 16 tiles and no chunk held", frame, vertices)
	}
	wall := far.Origin().Rect(geom.V(10, 10)).Center()
	if frame, _ = drawWorld(c, "world.pack", wall, 1); !frame.Detailed || frame.Chunks == 0 || frame.Chunks > 25 {
		t.Errorf("close up: %+v, want only the chunks in view", frame)
	}
	if cell := decode[struct{ Type world.Land }](t, c.call("world.probe", "world.pack", wall)); cell.Type != world.Wall {
		t.Errorf("the cell is %d, want a wall", cell.Type)
	}
}

func TestOnlyWhatMovedIsBakedAgain(t *testing.T) {
	f := meadow(t)
	f.write("w/land.xml", strings.Replace(meadowLands, "grass.png</sprite>", "grass.png</sprite><width>6400</width><height>6400</height>", 1))
	c := newClient(f, nil)
	baked := func() int64 {
		return decode[struct{ Bake world.BakeStats }](t, c.call("world.open", "w/land.xml", nil)).Bake.Baked
	}
	first := baked()
	c.call("world.set", "w/land.xml", fields{"changes": []fields{{"land": true, "index": 1, "dx": 640}}})
	moved := baked()
	c.call("undo", "w/land.xml", nil)
	if undone := baked(); first != 100 || moved != 2 || undone != 2 {
		t.Errorf("baked %d chunks, %d after a move and %d after its undo; want 100, 2 and 2", first, moved, undone)
	}
}

func TestTheFirstPlantMakesItsFile(t *testing.T) {
	c := newClient(meadow(t), nil)
	must(t, os.Remove(c.path("w/plant.xml")))
	c.call("world.addPlant", "w/land.xml", fields{"type": 3, "x": 1, "y": 2})
	if at := decode[struct{ Line int }](t, c.call("world.locate", "w/land.xml", piece{})); at.Line != 3 {
		t.Errorf("the plant is on line %d, want 3", at.Line)
	}
	c.call("undo", "w/land.xml", nil)
	if frame, _ := drawWorld(c, "w/land.xml", geom.Vec{}, 1); len(frame.Plants) != 0 || c.state.Dirty {
		t.Errorf("after undo there are the plants %v, and dirty is %v", frame.Plants, c.state.Dirty)
	}
	c.call("redo", "w/land.xml", nil)
	c.call("save", "w/land.xml", nil)
	if got := c.read("w/plant.xml"); !strings.Contains(got, "<plantType>3</plantType>") {
		t.Errorf("plant.xml holds\n%s", got)
	}
}

func TestRefusedWorldEditsChangeNothing(t *testing.T) {
	c := newClient(meadow(t), nil)
	outside, err := filepath.Rel(c.dir, meadow(t).path("w/rock.png"))
	must(t, err)
	c.refused("missing-piece", "world.remove", "w/land.xml", fields{"pieces": []piece{{true, 0}, {false, 2}}})
	c.refused("missing-piece", "world.restack", "w/land.xml", fields{"from": 0, "to": -1})
	c.refused("outside-root", "world.addLand", "w/land.xml", fields{"image": filepath.ToSlash(outside)})
	for code, change := range map[string]fields{
		"out-of-range": {"type": 65536}, "missing-texture": {"image": "gone.png"}, "outside-root": {"image": filepath.ToSlash(outside)},
	} {
		change["land"], change["x"] = true, 5
		c.refused(code, "world.set", "w/land.xml", fields{"changes": []fields{change}})
	}
	c.call("world.set", "w/land.xml", fields{"changes": []fields{{"land": true, "index": 1, "x": 7}}})
	c.call("save", "w/land.xml", nil)
	c.holds("w/land.xml", strings.Replace(meadowLands, "180", "7", 1))
}
