package studio

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/render"
)

func speed(value float64) fields { return fields{"values": fields{"speed": value}} }

type played struct {
	playInfo
	vertices []byte
}

// play asks for frames of an effect.
func (c *client) play(file, player string, after, count int) (all []played) {
	c.t.Helper()
	camera := fields{"zoom": 1, "width": 200, "height": 100}
	data := c.call("effect.frames", file, fields{"player": player, "after": after, "count": count, "seed": 7, "camera": camera})
	end := len(data) - 4
	index := decode[struct {
		Frames []struct {
			Offset, Vertices int
			Info             playInfo
		}
	}](c.t, data[end-int(binary.LittleEndian.Uint32(data[end:])):end])
	for _, f := range index.Frames {
		all = append(all, played{f.Info, data[f.Offset:][:20*f.Vertices]})
	}
	return all
}

// verticesAfter steps an emitter and returns its vertices as play would.
func verticesAfter(t *testing.T, e *particle.Emitter, steps int) []byte {
	t.Helper()
	e.Prewarm(float64(steps) / 60)
	var list render.List
	e.Draw(&list, render.Camera{Size: geom.V(200, 100)})
	data, err := binary.Append(nil, binary.NativeEndian, list.Vertices)
	if err != nil || len(data) == 0 {
		t.Fatalf("%d bytes of vertices, %v", len(data), err)
	}
	return data
}

func TestAnEditReachesTheNextFrameOfTheLiveEmitter(t *testing.T) {
	c := newClient(campfireFolder(t), nil)
	def := c.effect(campfire)
	e := particle.NewEmitter(def, 7)
	if got := c.play(campfire, "a", 0, 30); !bytes.Equal(got[29].vertices, verticesAfter(t, e, 30)) || got[29].Count != e.Len() {
		t.Error("the 30th frame is not the library's")
	}
	c.call("effect.set", campfire, fields{"values": fields{"gravityx": 5000}})
	def.Gravity.X = 5000
	e.SetDef(def)
	if got := c.play(campfire, "a", 30, 1); !bytes.Equal(got[0].vertices, verticesAfter(t, e, 1)) {
		t.Error("the frame after the edit is not that of the same particles under the new gravity")
	}
}

func TestLivePreviewsAreLimited(t *testing.T) {
	c := newClient(campfireFolder(t), &Options{MaxPreviews: 2})
	for i := range 5 {
		c.play(campfire, fmt.Sprint(i), 0, 10)
	}
	if live := len(serverState[players](c.server).live); live != 2 {
		t.Errorf("%d previews are live", live)
	}
	if got := c.play(campfire, "0", 10, 1); !bytes.Equal(got[0].vertices, verticesAfter(t, particle.NewEmitter(c.effect(campfire), 7), 11)) {
		t.Error("a preview that was ended does not carry on where it was")
	}
	if got := len(c.play(campfire, "0", 0, 1_000_000)); got != maxFramesAtOnce {
		t.Errorf("one request gave %d frames", got)
	}
}

func TestAnEffectThatEndsPlaysAgain(t *testing.T) {
	c := newClient(campfireFolder(t), nil)
	c.call("effect.set", campfire, fields{"values": fields{"duration": 0.05, "particleLifespan": 0.1, "particleLifespanVariance": 0}})
	c.play(campfire, "a", 0, 30)
	if last := c.play(campfire, "a", 30, 10)[9]; last.Tick >= 10 {
		t.Errorf("after 40 steps it is at %+v", last.playInfo)
	}
}

func TestARefusedValueChangesNothing(t *testing.T) {
	c := newClient(campfireFolder(t), nil)
	c.refused("bad-value", "effect.set", campfire, fields{"values": fields{"angle": 1, "particleLifespan": -1}})
	c.refused("unknown-key", "effect.set", campfire, fields{"values": fields{"sped": 1}})
	c.call("effect.set", campfire, speed(1))
	c.call("effect.set", campfire, speed(c.effect(campfire).Speed.Value))
	if c.state.Dirty {
		t.Error("the effect has unsaved changes")
	}
}

func TestATextureNeverReplacesAnotherFile(t *testing.T) {
	c := newClient(campfireFolder(t), nil)
	theirs, mine := string(lopsided(t, 4, 4)), lopsided(t, 9, 9)
	c.write("effects/spark.png", theirs)
	for _, embed := range []bool{true, false} {
		c.call("effect.setTexture", campfire, fields{"name": `C:\art\spark.png`, "data": mine, "embed": embed})
		c.call("save", campfire, nil)
		if def := c.effect(campfire); def.Texture.Size().X != 9 || (def.TextureFile == "") != embed || c.read("effects/spark.png") != theirs {
			t.Errorf("embed %v: the texture is %q, %v", embed, def.TextureName, def.Texture.Size())
		}
	}
	c.call("effect.saveAs", campfire, fields{"name": "elsewhere/copy.pex"})
	if def := c.effect("elsewhere/copy.pex"); def.Texture == nil || def.Texture.Size().X != 9 {
		t.Errorf("a copy in another folder lost its texture: %v", def.Warnings)
	}
}

func TestAnEffectWithABrokenTextureCanBeGivenAnother(t *testing.T) {
	c := newClient(newFolder(t, "a.png", "broken", "fx.pex", `<particleEmitterConfig><texture name="a.png"/><maxParticles value="5"/></particleEmitterConfig>`), nil)
	if got := string(c.call("effect.read", "fx.pex", nil)); !strings.Contains(got, `"bad-texture"`) {
		t.Errorf("no word of the texture: %.300s", got)
	}
	c.call("effect.setTexture", "fx.pex", fields{"name": "b.png", "data": lopsided(t, 8, 8), "embed": true})
	if got := string(c.call("effect.read", "fx.pex", nil)); strings.Contains(got, `"bad-texture"`) {
		t.Error("the texture is still broken")
	}
}

func TestAMendedValueLosesItsWarning(t *testing.T) {
	c := newClient(newFolder(t, "fx.plist", `<plist version="1.0"><dict><key>maxParticles</key><real>5</real>
<key>particleLifespan</key><real>1</real><key>emitterType</key><real>0</real><key>speed</key><real>__speed__</real></dict></plist>`), nil)
	warned := func() bool { return strings.Contains(string(c.call("effect.read", "fx.plist", nil)), `"bad-real"`) }
	before := warned()
	c.call("effect.set", "fx.plist", fields{"values": fields{"speed": 20}})
	if after := warned(); !before || after {
		t.Errorf("warned before the edit: %v, and after it: %v", before, after)
	}
}
