package main

import (
	"fmt"

	"github.com/copra-kit/copra/internal/sample/art"
	"github.com/copra-kit/copra/plist"
)

// The shape of a cocos animation file of format 2.
type (
	animationFile struct {
		Animations map[string]animation `plist:"animations"`
		Properties animationProperties  `plist:"properties"`
	}
	animationProperties struct {
		Format int      `plist:"format"`
		Sheets []string `plist:"spritesheets"`
	}
	animation struct {
		DelayPerUnit float64          `plist:"delayPerUnit"`
		Loops        int              `plist:"loops"`
		Frames       []animationFrame `plist:"frames"`
	}
	animationFrame struct {
		Name         string            `plist:"spriteframe"`
		Units        int               `plist:"delayUnits"`
		Notification map[string]string `plist:"notification,omitempty"`
	}
)

const forever = -1

// numbered plays the frames name_01.png and on, one unit each.
func numbered(name string, count int, delay float64, loops int) animation {
	a := animation{DelayPerUnit: delay, Loops: loops}
	for i := range count {
		a.Frames = append(a.Frames, animationFrame{Name: fmt.Sprintf("%s_%02d.png", name, i+1), Units: 1})
	}
	return a
}

func (a animation) notifying(event string, frames ...int) animation {
	for _, i := range frames {
		a.Frames[i].Notification = map[string]string{"event": event}
	}
	return a
}

func (a animation) holding(frame, units int) animation {
	a.Frames[frame].Units = units
	return a
}

func animations() (files, error) {
	hero := map[string]animation{}
	for _, facing := range art.Facings {
		walk, idle, chop := "walk_"+facing, "idle_"+facing, "chop_"+facing
		hero[walk] = numbered(walk, art.WalkFrames, 0.07, forever).notifying("step", 2, 6)
		hero[idle] = numbered(idle, art.IdleFrames, 0.15, forever).holding(0, 6).holding(2, 6)
		hero[chop] = numbered(chop, art.ChopFrames, 0.06, 1).holding(1, 2).holding(3, 2).notifying("hit", 3)
	}
	animals := map[string]animation{
		"crab_walk":  numbered("crab", art.CrabFrames, 0.09, forever),
		"crab_idle":  numbered("crab", art.CrabFrames, 0.4, forever),
		"rabbit_hop": numbered("rabbit", art.RabbitFrames, 0.07, forever).holding(0, 2),
		"rabbit_sit": numbered("rabbit", 1, 1, forever),
	}
	made := files{}
	for name, all := range map[string]map[string]animation{"hero": hero, "animals": animals} {
		data, err := plist.MarshalIndent(animationFile{all, animationProperties{2, []string{"../sheets/" + name + ".plist"}}}, plist.XMLFormat, "\t")
		if err != nil {
			return nil, err
		}
		made["animations/"+name+".plist"] = data
	}
	return made, nil
}
