package kinds

import (
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/copra-kit/copra/internal/parallel"
	"github.com/copra-kit/copra/texture"
)

type countingFS struct {
	files fstest.MapFS
	opens map[string]*atomic.Int64
}

func (c countingFS) Stat(name string) (fs.FileInfo, error) { return c.files.Stat(name) }

func (c countingFS) Open(name string) (fs.File, error) {
	if count := c.opens[name]; count != nil {
		count.Add(1)
	}
	return c.files.Open(name)
}

func TestAnimationFilesShareTheirSheet(t *testing.T) {
	red := color.RGBA{R: 255, A: 255}
	png, err := texture.Encode(image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{red}), nil)
	if err != nil {
		t.Fatal(err)
	}
	const animation = `{animations = {run = {delay = 1; frames = (f);};}; properties = {spritesheets = (a.atlas, unused.atlas);};}`
	fsys := countingFS{fstest.MapFS{
		"run.plist": {Data: []byte(animation)}, "a.png": {Data: png},
		"a.atlas":      {Data: []byte("a.png\nsize: 1,1\nf\nbounds: 0,0,1,1\n")},
		"unused.atlas": {Data: []byte("absent.png\nsize: 1,1\ng\nbounds: 0,0,1,1\n")},
	}, map[string]*atomic.Int64{"a.atlas": {}, "a.png": {}}}
	env := &Env{FS: fsys}
	parallel.Each(8, func(int) {
		asset, err := env.File("run.plist").Load()
		if err != nil {
			t.Error(err)
			return
		}
		pictures, err := asset.(Renderer).Render(RenderOptions{Motion: Still, Time: 0.5})
		if err != nil || len(pictures) != 1 || color.RGBAModel.Convert(pictures[0].Frames[0].At(0, 0)) != red {
			t.Errorf("got %d pictures and %v, want a red one", len(pictures), err)
		}
	})
	for name, opens := range fsys.opens {
		if opens.Load() != 1 {
			t.Errorf("%s was opened %d times", name, opens.Load())
		}
	}
}

func TestOnlyTheSheetsUsedLastAreKept(t *testing.T) {
	var env Env
	get := func(name string) *sharedSheet { return env.recent.get(env.File(name)) }
	often, once := get("often"), get("once")
	for i := range mostRecentSheets {
		if get(fmt.Sprint(i)); get("often") != often {
			t.Fatal("a sheet in use was let go")
		}
	}
	if get("once") == once {
		t.Error("an old sheet was kept")
	}
}
