package asset_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/copra-kit/copra/asset"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/orxconf"
)

type note struct {
	text     string
	releases atomic.Int32
}

func (n *note) Release() { n.releases.Add(1) }

type noteOptions struct {
	Suffix string
	Gate   chan struct{}
}

func loadNote(fsys fs.FS, name string, opts *noteOptions) (*note, error) {
	if opts == nil {
		opts = &noteOptions{}
	}
	if opts.Gate != nil {
		<-opts.Gate
	}
	data, err := fs.ReadFile(fsys, name)
	switch string(data) {
	case "broken":
		return nil, diag.Errorf(diag.Pos{File: name}, "broken", "broken")
	case "panic":
		panic("oops")
	}
	return &note{text: string(data) + opts.Suffix}, err
}

func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return fsys
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func codes(err error) (all []string) {
	for _, d := range diag.From(err) {
		all = append(all, d.Code)
	}
	return all
}

func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSpace(fmt.Sprintln(got...)); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func poll(store *asset.Store) string {
	changed, err := store.Poll()
	return fmt.Sprint(changed, codes(err))
}

func TestSearchOrder(t *testing.T) {
	order := []string{"mod/ui/hd/a", "mod/ui/a", "base/ui/hd/a", "base/ui/a", "ui/hd/a", "ui/a"}
	fsys := files("ui/b", "")
	for _, name := range order {
		fsys[name] = &fstest.MapFile{}
	}
	store := asset.NewStore(fsys, &asset.Options{SearchPaths: []string{"mod", "base/"}, Resolutions: []string{"hd"}})
	for _, want := range order {
		expect(t, want, must(store.Find(`x\..\ui\a`)))
		delete(fsys, want)
	}
	_, err := store.Find("ui/B")
	expect(t, "true [missing-file] 1", errors.Is(err, fs.ErrNotExist), codes(err), len(diag.From(err)[0].Notes))
}

func TestSharingAndRelease(t *testing.T) {
	store := asset.NewStore(files("a", "A"), nil)
	one := must(asset.Load(store, "a", loadNote, nil))
	two := must(asset.Load(store, "./a", loadNote, &noteOptions{}))
	other := must(asset.Load(store, "a", loadNote, &noteOptions{Suffix: "!"}))
	expect(t, "true A! 2 0", one.Get() == two.Get(), other.Get().text, store.Len(), testing.AllocsPerRun(10, func() { one.Get() }))
	one.Release()
	one.Release()
	expect(t, "0", two.Get().releases.Load())
	two.Release()
	expect(t, "1 1", two.Get().releases.Load(), store.Len())
	store.Close()
	other.Release()
	_, err := asset.Load(store, "a", loadNote, nil)
	expect(t, "1 0 [store-closed]", other.Get().releases.Load(), store.Len(), codes(err))
}

func TestConcurrentRequestsLoadOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := asset.NewStore(files("a", "A"), nil)
		opts := &noteOptions{Gate: make(chan struct{})}
		notes := make([]*note, 16)
		var all sync.WaitGroup
		for i := range notes {
			all.Go(func() { notes[i] = must(asset.Load(store, "a", loadNote, opts)).Get() })
		}
		synctest.Wait()
		opts.Gate <- struct{}{} // a second load would wait for ever
		all.Wait()
		for _, n := range notes {
			expect(t, "true", n == notes[0])
		}
	})
}

func TestReloadKeepsTheLastGoodValue(t *testing.T) {
	fsys := files("a", "one")
	store := asset.NewStore(fsys, &asset.Options{SearchPaths: []string{"mod"}, CompareContent: true})
	h := must(asset.Load(store, "a", loadNote, nil))
	first := h.Get()
	expect(t, "[] []", poll(store))
	for _, bad := range [][2]string{{"broken", "broken"}, {"panic", "loader-panic"}} {
		fsys["a"].Data = []byte(bad[0])
		expect(t, "[] ["+bad[1]+"] [] [] one true 0", poll(store), poll(store), h.Get().text, h.Err() != nil, first.releases.Load())
	}
	delete(fsys, "a")
	expect(t, "[] [missing-file] one", poll(store), h.Get().text)
	fsys["a"] = &fstest.MapFile{Data: []byte("two")}
	expect(t, "[a] [] two 2 <nil> 1", poll(store), h.Get().text, h.Version(), h.Err(), first.releases.Load())
	fsys["a"].Data = []byte("2wo")
	expect(t, "[a] [] 2wo", poll(store), h.Get().text)
	fsys["mod/a"] = &fstest.MapFile{Data: []byte("mod")}
	expect(t, "[a] [] mod/a true", poll(store), h.File(), h.Get() == must(asset.Load(store, "a", loadNote, nil)).Get())
}

func TestWatchesWhatALoadReadOrMissed(t *testing.T) {
	dir, clock := t.TempDir(), time.Unix(1e9, 0)
	write := func(name, text string) {
		clock = clock.Add(time.Second)
		file := filepath.Join(dir, name)
		if err := errors.Join(os.WriteFile(file, []byte(text), 0o644), os.Chtimes(file, clock, clock)); err != nil {
			t.Fatal(err)
		}
	}
	write("game.ini", "@hero.ini@\n@dev.ini@\n")
	write("hero.ini", "[Hero]\nSpeed = 1\n")
	write("other.ini", "")
	store := asset.NewStore(os.DirFS(dir), nil)
	h := must(asset.Load(store, "game.ini", orxconf.Load, nil))
	speed := func() string { return h.Get().Section("Hero").Get("Speed").Literal() }
	write("other.ini", "unrelated")
	write(".game.ini.swp", "")
	expect(t, "[] []", poll(store))
	write("hero.ini", "[Hero]\nSpeed = 2\n")
	expect(t, "[game.ini] [] 2", poll(store), speed())
	write("dev.ini", "[Hero]\nSpeed = 9\n")
	expect(t, "[game.ini] [] 9", poll(store), speed())
}

func TestPreload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := asset.NewStore(files("a", "A", "b", "broken", "c", "C"), nil)
		gated := &noteOptions{Gate: make(chan struct{})}
		batch := store.Preload(asset.Want("a", loadNote, nil), asset.Want("b", loadNote, nil), asset.Want("z", loadNote, nil), asset.Want("c", loadNote, gated))
		synctest.Wait()
		finished, total := batch.Progress()
		expect(t, "3 4", finished, total)
		gated.Gate <- struct{}{}
		expect(t, "[broken missing-file] 2", codes(batch.Wait()), store.Len())
		kept := must(asset.Load(store, "c", loadNote, gated))
		batch.Release()
		expect(t, "1 0", store.Len(), kept.Get().releases.Load())
	})
}

func Example() {
	fsys := fstest.MapFS{"game.ini": {Data: []byte("[Hero]\nSpeed = 4\n")}}
	store := asset.NewStore(fsys, nil)
	game, _ := asset.Load(store, "game.ini", orxconf.Load, nil)
	defer game.Release()

	fsys["game.ini"].Data = []byte("[Hero]\nSpeed = 10\n")
	changed, _ := store.Poll()
	fmt.Println(changed, game.Get().Section("Hero").Get("Speed").Literal())
	// Output: [game.ini] 10
}
