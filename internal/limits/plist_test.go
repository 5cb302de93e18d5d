package limits

import (
	"encoding/binary"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/copra-kit/copra/plist"
)

var plistProbes = []probe{
	fileSize("plist MaxBytes", "{}", func(fsys fs.FS, limit int64) error {
		return failure(plist.Load(fsys, "f", &plist.Options{MaxBytes: limit}))
	}),
	{row: "plist MaxBytes #Decoder", small: 8000, cost: dearWithin, feed: func(t *testing.T, n, limit int) func() error {
		decoder := plist.NewDecoder(opened(t, strings.Repeat(" ", min(n, mib)-2)+"{}", n))
		decoder.Options.MaxBytes = int64(limit)
		return func() error { return decoder.Decode(new(any)) }
	}},
	{row: "plist The highest MaxBytes", feed: calling(func(n, _ int) error {
		return failure(plist.Load(grown(files("f", ""), n), "f", &plist.Options{MaxBytes: math.MaxInt64}))
	})},

	{row: "plist MaxDepth #XML", small: 9, feed: reading(nested("<array>", "</array>"), parseToDepth)},
	{row: "plist MaxDepth #text", small: 9, feed: reading(nested("(", ")"), parseToDepth)},
	{row: "plist MaxDepth #JSON", small: 9, feed: reading(nested("[", "]"), parseToDepth)},
	{row: "plist MaxDepth #binary", small: 9, feed: reading(func(n int) string {
		objects := [][]byte{binaryArray()}
		for i := range n - 1 {
			objects = append(objects, binaryArray(i))
		}
		return binaryPlist(objects...)
	}, parseToDepth)},
	{row: "plist MaxDepth #written", small: 9, feed: calling(func(n, limit int) error {
		value := []any{}
		for range n - 1 {
			value = []any{value}
		}
		_, _, err := plist.Encode(value, &plist.EncodeOptions{Format: plist.BinaryFormat, MaxDepth: limit})
		return err
	})},
	{row: "plist The highest MaxDepth", memory: 32, feed: reading(nested("(", ")"), func(data []byte, _ int) error { return parseToDepth(data, math.MaxInt) })},

	{row: "plist MaxNodes", small: 5000, feed: reading(func(n int) string {
		// The root, then shared arrays of 1,000 nodes, then single values.
		return binaryPlist([]byte{0x09}, binaryArray(make([]int, 999)...), binaryArray(append(slices.Repeat([]int{1}, (n-1)/1000), make([]int, (n-1)%1000)...)...))
	}, func(data []byte, limit int) error {
		return failure(plist.Parse("f", data, &plist.Options{MaxNodes: limit}))
	})},
	{row: "plist MaxExpandedBytes", small: 50_000, feed: reading(func(n int) string {
		const piece = 1 << 14
		return binaryPlist(append(counted(0x40, n%piece), make([]byte, n%piece)...), append(counted(0x40, piece), make([]byte, piece)...),
			binaryArray(append(slices.Repeat([]int{1}, n/piece), 0)...))
	}, func(data []byte, limit int) error {
		return failure(plist.Parse("f", data, &plist.Options{MaxExpandedBytes: int64(limit)}))
	})},
	{row: "plist Values in one container", cost: dearWithin, feed: func(_ *testing.T, n, _ int) func() error {
		// One array of references of a byte each, which are never touched.
		start := append([]byte("bplist00"), counted(0xa0, n)...)
		data := make([]byte, len(start)+n+1+32)
		copy(data, start)
		copy(data[len(start)+n:], append([]byte{8}, trailer(1, 1, 1, len(start)+n)...))
		return func() error { return failure(plist.Parse("f", data, nil)) }
	}},

	{row: "plist MaxWarnings", small: 3, feed: reading(repeated("{a=1;", "a=1;", "}"), func(data []byte, limit int) error {
		doc, err := plist.Parse("f", data, &plist.Options{MaxWarnings: limit})
		if err != nil {
			return err
		}
		return heldIf(doc.Warnings()[len(doc.Warnings())-1].Code == "more-warnings")
	})},
}

// opened returns a real file of n bytes.
func opened(t *testing.T, start string, n int) *os.File {
	file, err := os.Open(sparse(t, t.TempDir(), "f", start, n))
	check(t, err)
	t.Cleanup(func() { file.Close() })
	return file
}

func nested(open, shut string) func(int) string {
	return func(n int) string { return strings.Repeat(open, n) + strings.Repeat(shut, n) }
}

func parseToDepth(data []byte, limit int) error {
	return failure(plist.Parse("f", data, &plist.Options{MaxDepth: limit, JSON: plist.JSONFormat}))
}

func counted(marker byte, count int) []byte {
	return binary.BigEndian.AppendUint32([]byte{marker | 0xf, 0x12}, uint32(count))
}

func binaryArray(refs ...int) []byte {
	object := counted(0xa0, len(refs))
	for _, ref := range refs {
		object = binary.BigEndian.AppendUint16(object, uint16(ref))
	}
	return object
}

// binaryPlist makes a file whose root is the last object.
func binaryPlist(objects ...[]byte) string {
	data, offsets := []byte("bplist00"), []byte(nil)
	for _, object := range objects {
		offsets, data = binary.BigEndian.AppendUint32(offsets, uint32(len(data))), append(data, object...)
	}
	return string(slices.Concat(data, offsets, trailer(4, 2, len(objects), len(data))))
}

func trailer(offsetSize, refSize byte, count, table int) []byte {
	out := []byte{6: offsetSize, 7: refSize}
	for _, n := range []int{count, count - 1, table} {
		out = binary.BigEndian.AppendUint64(out, uint64(n))
	}
	return out
}
