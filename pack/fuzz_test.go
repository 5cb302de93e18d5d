package pack_test

import (
	"strings"
	"testing"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/pack"
)

// FuzzProject reads text as a project, and as the record in a folder of sprites.
func FuzzProject(f *testing.F) {
	f.Add(sample(f, "hero.tps"))
	f.Add(strings.Replace(sample(f, "record-v1.json"), `"format"`, `"inputs": ["../art"], "data": "a.plist", "format"`, 1))
	f.Add(`{"copraPack":1,"inputs":["../art"],"data":"a{v}.json","scale":0.5,"variants":[{"scale":2,"name":"-hd"}],"animations":{"a":["s00.png"]},
"sprites":[{"file":"s00.png","center":[1,1,1,1],"content":[1,1,2,2],"scale":2},{"file":"s01.png","aliasOf":"s00.png"}]}`)
	limits := pack.Limits{MaxPixels: 1 << 16}
	f.Fuzz(func(t *testing.T, text string) {
		testenv.LimitMemory(t, 64<<20)
		g := newGame(t, assorted(2))
		g.write("tps/p", text)
		p, err := pack.LoadProject(g.fsys, "tps/p", &pack.ProjectOptions{Limits: limits})
		if err != nil {
			return
		}
		build := func(p *pack.Project) {
			p.Mode, p.Limits = pack.Fast, limits
			if result, err := pack.Build(t.Context(), g.fsys, p); err == nil && len(result.Files) < 2 {
				t.Errorf("a first build made %d files", len(result.Files))
			}
		}
		build(p)
		g.write("art/"+pack.RecordName, text)
		build(g.project(""))
	})
}

// FuzzReplace edits any data file in place. The other frames must stay as they were.
func FuzzReplace(f *testing.F) {
	g := newGame(f, assorted(2))
	for _, format := range atlas.Formats() {
		name := "out" + format.Ext()
		delete(g.fsys, name)
		g.pack("data=" + name + " format=" + string(format))
		f.Add("\n"+g.read(name), "s00.png")
		f.Add(strings.ReplaceAll(g.read(name), "\n", "\r\n"), "new")
	}
	opts := atlas.Options{MaxPixels: 1 << 16}
	f.Fuzz(func(t *testing.T, text, frame string) {
		testenv.LimitMemory(t, 64<<20)
		edited := newGame(t, nil)
		edited.write("out.png", g.read("out.png"))
		edited.write("sheet", text)
		before, err := atlas.Load(edited.fsys, "sheet", &opts)
		if err != nil {
			return
		}
		result, err := pack.Replace(edited.fsys, "sheet", frame, noise(3, 9, 0, 1), &pack.ReplaceOptions{Sheet: opts, MaxSize: 256})
		if err != nil {
			return
		}
		edited.save(result, nil)
		after := edited.load("sheet")
		for i := range before.Frames {
			if old := &before.Frames[i]; !strings.HasPrefix(frame, strings.TrimSuffix(old.Name, ".png")) && old.SourceW*old.SourceH > 0 {
				wantSprite(t, after, old.Name, before.Cut(before.Frame(old.Name)))
			}
		}
	})
}
