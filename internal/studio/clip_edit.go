package studio

import (
	"math"
	"path"
	"path/filepath"
	"strconv"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/plist"
)

// What is "unit", "units" (of Key), "loops" or "restore".
func onClipSet(c *call, args struct {
	Clip, What string
	Key        int
	Value      float64
},
) (any, error) {
	sheets, err := loadClipSheets(c)
	if err != nil {
		return nil, err
	}
	file, err := loadAnimation(c)
	if err != nil {
		return nil, err
	}
	at, carried := plist.Path{"animations", args.Clip, args.What}, file.Format == 2
	switch args.What {
	case "unit":
		at, carried = file.UnitPath(args.Clip), true
	case "units":
		at, carried = file.DelayPath(args.Clip, args.Key)
	case "restore":
		at = beside(at, "restoreOriginalFrame")
	case "loops":
	default:
		carried = false
	}
	if !carried || args.Value < 0 && args.What != "loops" {
		return nil, diag.Errorf(diag.Pos{File: c.name}, "bad-value", "an animation of format %d cannot have %s of %g", file.Format, args.What, args.Value)
	}
	c.keep("clip sheets", sheets)
	return nil, editPlist(c, at[:len(at)-1], func(b *plist.Batch, dict plist.Value) error {
		if args.What == "restore" {
			return b.Set(at, args.Value != 0)
		}
		return b.Set(at, numberLike(dict.Get(at[len(at)-1]), args.Value))
	})
}

// numberLike returns n in the type that old has, if that can hold it.
func numberLike(old plist.Value, n float64) any {
	switch {
	case old.Kind() == plist.KindString:
		return strconv.FormatFloat(n, 'f', -1, 64)
	case old.Kind() != plist.KindReal && n == math.Trunc(n) && math.Abs(n) < 1<<53:
		return int64(n)
	}
	return n
}

// Saving writes a cocos animation file, of format 2, that plays frames of the document's sheet.
func onClipSaveAs(c *call, args struct {
	newFile
	Clip timeline
},
) (any, error) {
	var keys []plist.Dict
	for _, key := range args.Clip.Keys {
		keys = append(keys, plist.Dict{{Key: "spriteframe", Value: key.Frame}, {Key: "delayUnits", Value: numberLike(plist.Value{}, key.Units)}})
	}
	if args.Name == c.name {
		return nil, diag.Errorf(diag.Pos{File: c.name}, "bad-name", "this is the sheet itself; the animation needs a file of its own")
	}
	sheet, err := filepath.Rel(path.Dir(args.Name), c.name) // the engine looks beside the animation file
	if err != nil {
		return nil, checkName(args.Name)
	}
	clip := plist.Dict{{Key: "delayPerUnit", Value: args.Clip.Unit}, {Key: "loops", Value: args.Clip.Loops}, {Key: "frames", Value: keys}}
	data, _, err := plist.Encode(plist.Dict{
		{Key: "animations", Value: plist.Dict{{Key: args.Clip.Name, Value: clip}}},
		{Key: "properties", Value: plist.Dict{{Key: "format", Value: 2}, {Key: "spritesheets", Value: []string{filepath.ToSlash(sheet)}}}},
	}, &plist.EncodeOptions{NoExponents: true})
	if err != nil {
		return nil, err
	}
	return nil, c.create(args.newFile, data)
}
