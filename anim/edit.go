package anim

import (
	"strconv"

	"github.com/copra-kit/copra/plist"
)

// UnitPath returns where the file keeps a clip's [Clip.Unit], so that an editor
// can set it in the plist.Document and leave every other byte alone.
func (f *File) UnitPath(clip string) plist.Path {
	return plist.Path{"animations", clip, unitKey(f.Format)}
}

// DelayPath returns where the file keeps how many units a key lasts. Keys are
// counted as written, before [File.Bind] drops any. It returns false for format
// 1, in which every key lasts one unit.
func (f *File) DelayPath(clip string, key int) (plist.Path, bool) {
	if f.Format == 1 {
		return nil, false
	}
	return plist.Path{"animations", clip, "frames", strconv.Itoa(key), "delayUnits"}, true
}
