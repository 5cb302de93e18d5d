package main

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/bench/internal/measure"
	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/boltstore"
)

const tilesPerSet = 16

func tileMap(side int, content string) string {
	return fmt.Sprintf(`<map version="1.8" orientation="orthogonal" width="%d" height="%[1]d" tilewidth="2" tileheight="2">`+"\n%s</map>\n", side, content)
}

func tileset(i int) string {
	write(fmt.Sprint("tiles", i, ".png"), painted(8, 8, 8, uint64(i)))
	return fmt.Sprintf(`<tileset firstgid="%d" name="set%d" tilewidth="2" tileheight="2" tilecount="16" columns="4"><image source="tiles%[2]d.png" width="8" height="8"/>`+
		`<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>`+"\n", 1+i*tilesPerSet, i)
}

// tileLayer uses the tileset of its own number.
func tileLayer(i, side int) string {
	cells := repeat(side*side, func(cell int) string { return "," + strconv.Itoa(1+i*tilesPerSet+cell*cell/7%tilesPerSet) })
	return fmt.Sprintf(`<layer name="layer%d" width="%d" height="%[2]d"><data encoding="csv">%s</data></layer>`+"\n", i, side, cells[1:])
}

func largeMap(cells int) {
	write("a.tmx", tileMap(sideOf(cells), tileset(0)+tileLayer(0, sideOf(cells))))
}

func busyMap(n int) {
	const side, objectsEach = 16, 10
	objects := repeat(objectsEach*n, func(i int) string {
		return fmt.Sprintf(`<object id="%d" name="thing%[1]d" type="kind%d" gid="%d" x="%d" y="%d" width="2" height="2"/>`+"\n", i+1, i%50, 1+i, i%30, 2+i/30%30)
	})
	write("a.tmx", tileMap(side, repeat(n, tileset)+repeat(n, func(i int) string { return tileLayer(i, side) })+"<objectgroup>\n"+objects+"</objectgroup>\n"))
}

func lands(n int) {
	const pitch, pictures, plantsEach = 200, 8, 20
	for i := range pictures {
		write(fmt.Sprint("land", i, ".png"), painted(256, 256, 256, uint64(i)))
	}
	at := func(land, offset int) string {
		return fmt.Sprintf("<positionX>%d</positionX><positionY>%d</positionY>", land%sideOf(n)*pitch+offset, land/sideOf(n)*pitch+offset)
	}
	write("land.xml", "<ROOT>\n"+repeat(n, func(i int) string {
		return fmt.Sprintf("<land><landType>%d</landType>%s<sprite>land%d.png</sprite></land>\n", 1+i%3, at(i, 0), i%pictures)
	})+"</ROOT>\n")
	write("plant.xml", "<ROOT>\n"+repeat(n*plantsEach, func(i int) string {
		return fmt.Sprintf("<plant><plantType>%d</plantType>%s</plant>\n", 1+i%5, at(i/plantsEach, i%plantsEach*10))
	})+"</ROOT>\n")
}

// maze has walls that leave a gap at alternate ends, so that the way through visits most of it.
func maze(cells int) {
	side := sideOf(cells)/4*4 + 1
	open, wall := strings.Repeat(".", side), strings.Repeat("@", side-1)
	write("a.map", fmt.Sprintf("type octile\nheight %d\nwidth %[1]d\nmap\n", side)+
		repeat(side, func(y int) string { return []string{open, wall + ".", open, "." + wall}[y%4] + "\n" }))
	write("goal", fmt.Sprint("0,", side-1))
	write("a.scen", "version 1\n"+repeat(10, func(i int) string { return fmt.Sprintf("0\ta.map\t%d\t%[1]d\t%d\t0\t0\t%d\t0\n", side, i, side-1) }))
}

func generatedWorld(cells int) {
	write("size", fmt.Sprintf("%dx%[1]d", sideOf(cells)))
	write("entities", strconv.Itoa(cells/100))
}

func largeSave(records int) {
	var batch save.Batch
	for i := range records {
		batch.Put(fmt.Sprintf("entity/%08d", i), bytes.Repeat([]byte{byte(i)}, 64))
	}
	store := measure.Must(boltstore.Open("a.save", nil))
	measure.Check(store.Commit(&batch))
	var export bytes.Buffer
	measure.Check(save.Export(&export, store))
	measure.Check(store.Close())
	write("a.export", export.Bytes())
}
