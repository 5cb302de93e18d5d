package deflate

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/internal/testenv"
)

// mixture is noise of uneven odds, runs, and copies from near and far.
func mixture(seed uint64, size int) []byte {
	random := rand.New(rand.NewPCG(seed, 1))
	data := []byte{255}
	for len(data) < size {
		n, distance := 1+random.IntN(1<<random.IntN(11)), 1+random.IntN(min(len(data), 1<<random.IntN(17)))
		for kind := random.IntN(4); n > 0; n-- {
			data = append(data, [...]byte{byte(random.Uint32()), byte(random.ExpFloat64() * 2), data[len(data)-distance], 255}[kind])
		}
	}
	return data[:size]
}

func checkBothWays(t interface{ Fatalf(string, ...any) }, data []byte, opts Options, theirLevel int) {
	ours := Zlib(nil, data, opts)
	r, _ := zlib.NewReader(bytes.NewReader(ours))
	if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, data) {
		t.Fatalf("compress/zlib cannot read ours: %v", err)
	}
	var theirs bytes.Buffer
	w, _ := zlib.NewWriterLevel(&theirs, theirLevel)
	_, _ = w.Write(data)
	_ = w.Close()
	for _, stream := range [][]byte{ours, theirs.Bytes()} {
		got := make([]byte, len(data))
		if n, err := Unzlib(got, stream); err != nil || !bytes.Equal(got[:n], data) {
			t.Fatalf("cannot read the stream: %v", err)
		}
		if _, err := Unzlib(got, stream[:len(stream)*2/3]); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Fatalf("a cut stream gave %v", err)
		}
		if _, err := Unzlib(got[:len(got)/2], stream); len(data) > 0 && !errors.Is(err, ErrTooLong) {
			t.Fatalf("too little room gave %v", err)
		}
	}
}

func TestAgainstTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := mixture(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, 100_000).Draw(t, "size"))
		opts := Options{Level(rapid.IntRange(0, 2).Draw(t, "level")), rapid.IntRange(0, 40_000).Draw(t, "row"), rapid.IntRange(0, 4).Draw(t, "step")}
		checkBothWays(t, data, opts, rapid.IntRange(-2, 6).Draw(t, "theirs"))
	})
}

func TestBandsGiveTheSameBytesOnAnyCoreCount(t *testing.T) {
	data := mixture(7, 2*bandSize+5)
	for level := range Best + 1 {
		checkBothWays(t, data[:bandSize+5000], Options{level, 4001, 4}, 1)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := Deflate(nil, data, Options{})
	if runtime.GOMAXPROCS(3); !bytes.Equal(alone, Deflate(nil, data, Options{})) {
		t.Error("the bytes differ")
	}
}

func TestLongCodesAreLimited(t *testing.T) {
	counts := []uint32{1, 1}
	for len(counts) < 30 {
		counts = append(counts, counts[len(counts)-1]+counts[len(counts)-2])
	}
	lengths := make([]uint8, len(counts))
	if codeLengths(lengths, counts, 7); lengths[0] != 7 || canonicalCodes(make([]uint16, 30), lengths) != 0 {
		t.Errorf("the code %v is too long or not complete", lengths)
	}
}

func FuzzInflate(f *testing.F) {
	f.Add(Deflate(nil, mixture(1, 900), Options{}))
	f.Add(Deflate(nil, []byte("short"), Options{}))
	f.Fuzz(func(t *testing.T, stream []byte) {
		testenv.LimitMemory(t, 64<<20)
		got := make([]byte, 4096)
		n, err := Inflate(got, stream)
		want, theirs := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(stream)), 4097))
		if theirs == nil && len(want) <= 4096 && (err != nil || !bytes.Equal(got[:n], want)) {
			t.Errorf("got %d bytes and %v, want %d", n, err, len(want))
		}
		checkBothWays(t, stream, Options{Level(n % 3), n % 50, n % 5}, 1)
	})
}
