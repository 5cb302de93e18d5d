package world_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
)

// straddling crosses the borders of chunks and regions at the origin, and fills no chunk exactly.
var straddling = world.Area{X: -70, Y: -10, W: 150, H: 30}

func TestPackHoldsItsSource(t *testing.T) {
	src := striped(straddling, 0)
	src.Kinds = map[world.Kind]world.KindInfo{-4: {Name: "桦树", Object: "Birch"}}
	src.Art = []world.Art{{Image: "a b.png", Part: geom.R(0, 1, 2, 3), Rect: geom.R(-4, 5, 6, 7)}}
	src.Axes, src.CellSize = world.Axes{Up: true, Rows: 3}, geom.V(10, 10)
	pack := packOf(src)
	if diff := cmp.Diff(src.Info, pack.Info(), cmp.Transformer("", (*world.Legend).Types)); diff != "" {
		t.Error(diff)
	}
	baked, direct := must(world.New(pack, nil)), must(world.New(src, nil))
	for c := (world.Cell{Y: -80}); c.Y < 80; c.Y++ {
		for c.X = -140; c.X < 140; c.X++ {
			want := world.Land(0)
			if straddling.Contains(c) {
				want = stripes(c, 0)
			}
			if landAt(baked, c) != want || landAt(direct, c) != want || baked.Solid(c) != (want == 2) {
				t.Fatalf("cell %v: baked %d, direct %d, want %d", c, landAt(baked, c), landAt(direct, c), want)
			}
		}
	}
	for at := range straddling.Chunks() {
		if got := entitiesIn(baked, at); len(got) != 1 || !cmp.Equal(got, entitiesIn(direct, at)) {
			t.Errorf("chunk %v: baked %v, direct %v", at, got, entitiesIn(direct, at))
		}
	}
}

func TestBakeIgnoresTheNumberOfWorkers(t *testing.T) {
	src := striped(world.Area{X: -500, Y: -500, W: 1000, H: 1000}, 0)
	src.Key = world.Key{}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := bakeBytes(src, nil)
	runtime.GOMAXPROCS(7)
	if !bytes.Equal(one, bakeBytes(src, nil)) {
		t.Error("one worker and seven wrote different packs")
	}
	other := striped(src.Bounds, 1)
	other.Key = world.Key{}
	if packOf(src).Info().Key == packOf(other).Info().Key {
		t.Error("different content got one key")
	}
}

func verify(data []byte) error {
	pack, err := world.ParsePack("test.pack", data, nil)
	if err != nil {
		return err
	}
	return pack.Verify()
}

func TestEveryFlippedBitAndCutIsReported(t *testing.T) {
	data := bakeBytes(striped(world.Area{X: -3, Y: 0, W: 9, H: 2}, 0), nil)
	check(verify(data))
	for i := range data {
		if verify(data[:i]) == nil {
			t.Errorf("a cut at byte %d passed", i)
		}
		for bit := range 8 {
			data[i] ^= 1 << bit
			if verify(data) == nil {
				t.Errorf("bit %d of byte %d flipped and passed", bit, i)
			}
			data[i] ^= 1 << bit
		}
	}
	wantCode(t, verify([]byte("<ROOT/>")), "not-pack")
	data[8] = 99
	if err := verify(data); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("a later version gave %v", err)
	}
}

func zipped(data []byte) *zip.Reader {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	must(must(w.Create("world.pack")).Write(data))
	check(w.Close())
	return must(zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len())))
}

func TestPackLimits(t *testing.T) {
	src := striped(straddling, 0)
	data := bakeBytes(src, nil)
	check(must(world.LoadPack(zipped(data), "world.pack", nil)).Verify())
	_, err := world.LoadPack(zipped(data), "world.pack", &world.PackOptions{MaxBytes: int64(len(data) - 1)})
	wantCode(t, err, "too-large")
	_, err = world.ParsePack("test.pack", data, &world.PackOptions{MaxRecordBytes: 20})
	wantCode(t, err, "too-large")
	for _, opts := range []*world.BakeOptions{{MaxChunks: 7}, {MaxRecordBytes: 20}} {
		_, err = world.Bake(t.Context(), io.Discard, src, opts)
		wantCode(t, err, "too-large")
	}
	_, err = world.Bake(t.Context(), io.Discard, striped(world.Area{W: math.MaxInt32, H: math.MaxInt32}, 0), nil)
	wantCode(t, err, "too-large")
}

func TestBadSources(t *testing.T) {
	stray := func(p geom.Vec) func(*world.Source) {
		return func(s *world.Source) {
			s.Entities = func(world.ChunkPos, *world.Cells) []world.Entity { return []world.Entity{{Position: p}} }
		}
	}
	for _, spoil := range []func(*world.Source){
		func(s *world.Source) { s.CellSize = geom.V(10, -1) },
		func(s *world.Source) { s.Bounds.X = math.MaxInt32 - 5 },
		stray(geom.V(1e6, 0)), stray(geom.V(math.NaN(), 0)),
	} {
		src := striped(straddling, 0)
		spoil(src)
		_, err := world.Bake(t.Context(), io.Discard, src, nil)
		wantCode(t, err, "world-source")
	}
}

func TestCache(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "world.cache")
	src := striped(straddling, 0)
	src.ChunkKey = func(world.ChunkPos) world.Key { return world.Key{1} }
	wantBaked := func(why string, want int64) {
		t.Helper()
		pack, stats, err := world.BakeCached(t.Context(), path, src, nil)
		check(err)
		check(pack.Close())
		if stats.Baked != want || !bytes.Equal(must(os.ReadFile(path)), bakeBytes(src, nil)) {
			t.Errorf("%s: baked %d chunks, want %d and the bytes of a fresh bake", why, stats.Baked, want)
		}
	}
	wantBaked("no cache", 8)
	wantBaked("a fresh cache", 0)
	src.Legend = nil
	wantBaked("another legend", 0)

	data := must(os.ReadFile(path))
	data[40] ^= 4
	check(os.WriteFile(path, data, 0o644))
	wantBaked("one damaged chunk", 1)
	check(os.Truncate(path, 100))
	wantBaked("a cut file", 8)

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := world.BakeCached(cancelled, path, striped(straddling, 1), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled bake gave %v", err)
	}
	wantBaked("after a cancelled bake", 0)

	check(os.WriteFile(path, []byte("<ROOT>years of work</ROOT>"), 0o644))
	_, _, err := world.BakeCached(t.Context(), path, src, nil)
	wantCode(t, err, "not-pack")
}

func TestSummaries(t *testing.T) {
	data := bakeBytes(striped(straddling, 0), &world.BakeOptions{Summarize: func(*world.Chunk) []byte { return []byte("sum") }})
	pack := must(world.ParsePack("test.pack", data, nil))
	w := must(world.New(pack, nil))
	if got := must(w.Summary(world.ChunkPos{})); string(got) != "sum" || w.Stats().Chunks != 0 {
		t.Errorf("got %q with %d chunks loaded", got, w.Stats().Chunks)
	}
	check(w.SetLand(world.Cell{}, 9))
	other := must(world.New(pack, &world.Options{Legend: world.NewLegend(nil)}))
	if must(w.Summary(world.ChunkPos{})) != nil || must(other.Summary(world.ChunkPos{})) != nil {
		t.Error("a summary outlived an edit, or a change of the solid lands")
	}
}
