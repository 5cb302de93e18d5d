package tmx_test

import (
	"fmt"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/tmx"
)

func ExampleParse() {
	m, err := tmx.Parse("farm.tmx", []byte(`
<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
 <properties><property name="days" type="int" value="30"/><property name="sky" type="color" value="#ff0080ff"/></properties>
 <tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="2" columns="2"><image source="soil.png" width="32" height="16"/></tileset>
 <layer name="ground" width="2" height="1"><data encoding="csv">1,1</data></layer>
</map>`), nil)
	if err != nil {
		panic(err)
	}
	fmt.Println(m.Properties.Get("days").Int(), m.Properties.Get("sky").Color())

	ground, dug := m.Layer("ground").Grid, m.CellAt(geom.V(20, 5))
	ground.Set(dug.X, dug.Y, 2|tmx.FlipX)
	set, id := m.Lookup(ground.At(dug.X, dug.Y))
	picture, part := set.Source(id)
	fmt.Println(m.CellBox(dug.X, dug.Y), picture.File, part)
	// Output:
	// 30 {0 128 255 255}
	// {{16,0},{16,16}} soil.png (16,0)-(32,16)
}

func ExampleMap_ObjectToPixels() {
	m, err := tmx.Parse("town.tmx", []byte(`
<map orientation="isometric" width="4" height="4" tilewidth="64" tileheight="32">
 <tileset firstgid="1" tilewidth="64" tileheight="32"><image source="flag.png" width="128" height="32"/>
  <tile id="0"><animation><frame tileid="0" duration="250"/><frame tileid="1" duration="250"/></animation></tile>
 </tileset>
 <objectgroup name="flags">
  <object gid="1" x="32" y="32"><properties><property name="wind" type="float" value="1.5"/></properties></object>
 </objectgroup>
</map>`), nil)
	if err != nil {
		panic(err)
	}
	flag := m.Layer("flags").Objects[0]
	fmt.Println(m.ObjectToPixels().Apply(flag.Position), flag.Properties.Get("wind").Float(), m.Tile(flag.GID).FrameAt(0.3))
	// Output: {128,32} 1.5 1
}
