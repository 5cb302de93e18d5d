package main

import (
	"context"
	"image"
	"maps"
	"slices"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/sample/art"
	"github.com/copra-kit/copra/pack"
)

func sheets() (files, error) {
	foot := new(geom.V(art.Foot.X, art.Foot.Y))
	made := files{}
	for _, sheet := range []struct {
		project pack.Project
		sprites map[string]*image.NRGBA
	}{
		{pack.Project{Data: "sheets/hero.plist", Anchor: foot}, art.Hero()},
		{pack.Project{Data: "sheets/props.plist", Anchor: foot}, art.Props()},
		// One sheet is stored as many shipped games store theirs.
		{pack.Project{Data: "sheets/animals.plist", Anchor: foot, Texture: "sheets/animals.pvr.ccz"}, art.Animals()},
		{pack.Project{Data: "sheets/icons.plist"}, art.Icons()},
	} {
		sheet.project.Mode = pack.Best
		for _, name := range slices.Sorted(maps.Keys(sheet.sprites)) {
			sheet.project.Sprites = append(sheet.project.Sprites, pack.Sprite{Name: name, Image: sheet.sprites[name]})
		}
		result, err := pack.Build(context.Background(), nil, &sheet.project)
		if err != nil {
			return nil, err
		}
		for _, file := range result.Files {
			made[file.Name] = file.Data
		}
	}
	return made, nil
}
