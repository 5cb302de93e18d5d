package check

import (
	"io/fs"
	"path"
	"regexp"
	"slices"

	"github.com/copra-kit/copra/internal/check/resolve"
)

// ownFolders hides the folders that are not the game's own work: a vendored
// engine, platform projects, and builds with their copies of every asset.
type ownFolders struct {
	*resolve.Tree
	forCode bool
}

var (
	engineFolder = regexp.MustCompile(`(?i)^(cocos2d(-?x.*|-html5|-js.*|-iphone|-objc)?|axmol|proj\..+|.+\.(xcodeproj|xcworkspace|xcassets|app|framework|win32)|CMakeFiles)$`)
	// libraryFolder holds others' code. Assets may well be in a folder of such a name.
	libraryFolder = regexp.MustCompile(`(?i)^(cocos|vendor|third_?party|3rd_?party|3rd|external|CocosDenshion|Box2D|chipmunk|testdata)$`)
	// buildFolders are where the cocos command puts its builds.
	buildFolders = []string{"simulator", "publish", "runtime", "bin", "build"}
	// foreignMarks are files that only such folders have.
	foreignMarks     = []string{"CMakeCache.txt", "AndroidManifest.xml", "cocos/cocos2d.h", "core/axmol.h", "CCBoot.js", "code/include/orx.h"}
	foreignCodeMarks = []string{"cocos2d.h", "include/cocos2d.h", "axmol.h", "orx.h", "cocos-ext.h", "cocos2d/Cocos2d.lua", "Cocos2d.lua", "cc/init.lua"}
)

// ReadDir implements [fs.ReadDirFS].
func (o ownFolders) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := o.Tree.ReadDir(dir)
	return slices.DeleteFunc(slices.Clone(entries), func(entry fs.DirEntry) bool {
		return entry.IsDir() && o.isForeign(path.Join(dir, entry.Name()))
	}), err
}

func (o ownFolders) holds(dir, name string) bool {
	spelled, _ := o.Spell(dir, name)
	return spelled == name
}

func (o ownFolders) isForeign(dir string) bool {
	has := func(mark string) bool { return o.holds(dir, mark) }
	base := path.Base(dir)
	switch {
	case base[0] == '.' || base == "node_modules":
		return true
	case slices.Contains(buildFolders, base) && o.holds(path.Dir(dir), ".cocos-project.json"):
		return true
	case has("Classes") && has("Resources") && path.Ext(base) == "":
		return false // a game, whatever it is called
	case o.forCode:
		return engineFolder.MatchString(base) || libraryFolder.MatchString(base) ||
			slices.ContainsFunc(foreignMarks, has) || slices.ContainsFunc(foreignCodeMarks, has)
	case engineFolder.MatchString(base):
		// A folder of art may be named after the engine, but holds no code.
		return path.Ext(base) != "" || slices.ContainsFunc([]string{"cocos", "core", "cocos2d", "cocos2dx", "platform", "CMakeLists.txt"}, has)
	}
	return slices.ContainsFunc(foreignMarks, has)
}
