package main

import (
	"image"
	"slices"

	"github.com/copra-kit/copra/internal/sample/art"
	"github.com/copra-kit/copra/texture"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/worldfile"
)

// The land types of world.ini.
const (
	sea world.Land = iota
	sand
	grass
	woods
	marsh
	pond
)

// patch is a blob whose centre stands at a point of the world, y down.
type patch struct {
	blob string
	at   image.Point
}

// layer is one picture of each of some patches.
type layer struct {
	name    string
	land    world.Land
	draw    func(*art.Blob) *image.NRGBA
	patches []patch
	inset   float64 // from a blob's edge to the picture's
}

const shoreMargin = 150

var blobs = map[string]*art.Blob{
	"wide":  art.NewBlob(11, image.Pt(1920, 1440), shoreMargin),
	"tall":  art.NewBlob(24, image.Pt(1440, 1680), shoreMargin),
	"small": art.NewBlob(37, image.Pt(1200, 960), shoreMargin),
	"grove": art.NewBlob(41, image.Pt(880, 640), 20),
	"pool":  art.NewBlob(58, image.Pt(480, 340), 20),
}

// The camp is at the origin, by the south beach. Coasts run from north to
// south, so that each meadow covers the edge of the one above it.
var coasts = []patch{
	{"small", image.Pt(2350, -2350)},
	{"wide", image.Pt(-350, -1900)}, {"small", image.Pt(560, -2150)}, {"tall", image.Pt(-1250, -1450)},
	{"wide", image.Pt(1050, -1350)}, {"wide", image.Pt(-100, -1100)}, {"small", image.Pt(-1800, -900)},
	{"small", image.Pt(-780, -1100)}, {"small", image.Pt(60, -760)},
	{"tall", image.Pt(1600, -700)}, {"wide", image.Pt(-900, -620)}, {"wide", image.Pt(150, -330)}, {"small", image.Pt(1900, -150)},
}

var layers = []layer{
	{"shallows", sea, (*art.Blob).Shallows, coasts, 0},
	{"surf", sea, (*art.Blob).Surf, coasts, 0},
	{"sand", sand, (*art.Blob).Sand, coasts, 0},
	{"grass", grass, (*art.Blob).Grass, coasts, art.GrassInset},
	{"woods", woods, (*art.Blob).Woods, []patch{{"grove", image.Pt(-380, -1880)}, {"grove", image.Pt(-620, -1400)}, {"grove", image.Pt(-700, -740)}}, 0},
	{"marsh", marsh, (*art.Blob).Marsh, []patch{{"grove", image.Pt(1080, -1340)}}, 0},
	{"pond", pond, (*art.Blob).Pond, []patch{{"pool", image.Pt(1060, -1340)}, {"pool", image.Pt(90, -1130)}}, 0},
}

// groundAt returns the land at a point, and how far the point is from any border between lands.
func groundAt(p image.Point) (land world.Land, clearance float64) {
	clearance = 1e9
	for _, l := range layers {
		nearest := 1e9
		for _, patch := range l.patches {
			offset := p.Sub(patch.at)
			nearest = min(nearest, blobs[patch.blob].Distance(float64(offset.X), float64(offset.Y))+l.inset)
		}
		if nearest < 0 {
			land = l.land
		}
		clearance = min(clearance, max(nearest, -nearest))
	}
	return land, clearance
}

func island() (files, error) {
	made := files{}
	var lands worldfile.LandFile
	for _, l := range layers {
		for _, patch := range l.patches {
			blob, sprite := blobs[patch.blob], l.name+"_"+patch.blob+".png"
			if made["world/"+sprite] == nil {
				data, err := encodeLand(l.draw(blob), l.name == "shallows")
				if err != nil {
					return nil, err
				}
				made["world/"+sprite] = data
			}
			lands.Add(worldfile.Land{
				Type: l.land, Sprite: sprite, X: int32(patch.at.X - blob.Size.X/2), Y: int32(-patch.at.Y - blob.Size.Y/2),
				Width: int32(blob.Size.X), Height: int32(blob.Size.Y), HasWidth: true, HasHeight: true,
			})
		}
	}
	var plants worldfile.PlantFile
	for _, plant := range slices.Concat(camp, wildlife()) {
		plants.Add(plant)
	}
	var err error
	if made["world/land.xml"], err = lands.Bytes(); err != nil {
		return nil, err
	}
	made["world/plant.xml"], err = plants.Bytes()
	return made, err
}

// encodeLand uses a palette, which makes flat art small, unless the picture is all soft edge.
func encodeLand(img *image.NRGBA, soft bool) ([]byte, error) {
	if soft {
		return texture.Encode(img, nil)
	}
	return texture.Encode(img, &texture.EncodeOptions{PixelFormat: texture.Indexed})
}
