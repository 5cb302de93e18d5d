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
