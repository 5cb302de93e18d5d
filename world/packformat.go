package world

import (
	"encoding/binary"
	"hash/crc32"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/copra-kit/copra/geom"
)

// A pack is a header, then each region's chunk records followed by its index,
// then the catalogue, then a footer that says where the catalogue starts.
// Every part but the header ends with a CRC-32C. docs/worlds.md has the layout.
const (
	packMagic   = "COPRAWLD"
	packVersion = 1
	headerSize  = len(packMagic) + 4
	crcSize     = 4
	footerSize  = 8 + crcSize
)

// SniffPack reports whether the first bytes of a file are those of a pack.
func SniffPack(head []byte) bool {
	return len(head) >= len(packMagic) && string(head[:len(packMagic)]) == packMagic
}

// checksum covers a part and its place, so that a part read for the wrong chunk fails too.
func checksum(part []byte, at ChunkPos) uint32 {
	place := uint32(mix(uint64(uint32(at.X))<<32 | uint64(uint32(at.Y))))
	return crc32.Update(place, crc32.MakeTable(crc32.Castagnoli), part)
}

func seal(part []byte, at ChunkPos) []byte {
	return binary.LittleEndian.AppendUint32(part, checksum(part, at))
}

func unseal(sealed []byte, at ChunkPos) ([]byte, bool) {
	end := len(sealed) - crcSize
	if end < 0 {
		return nil, false
	}
	return sealed[:end], binary.LittleEndian.Uint32(sealed[end:]) == checksum(sealed[:end], at)
}

// chunkRecord is a chunk's record split into its parts, each still coded.
type chunkRecord struct{ key, cells, summary, entities []byte }

func (c chunkRecord) sealed(at ChunkPos) []byte {
	b := make([]byte, 0, len(c.key)+len(c.cells)+len(c.summary)+len(c.entities)+12)
	b = appendBytes(appendBytes(appendBytes(b, c.key), c.cells), c.summary)
	return seal(append(b, c.entities...), at)
}

func splitRecord(sealed []byte, at ChunkPos) (chunkRecord, bool) {
	part, ok := unseal(sealed, at)
	r := reader{rest: part}
	c := chunkRecord{key: r.bytes(), cells: r.bytes(), summary: r.bytes()}
	c.entities = r.rest
	return c, ok && !r.bad
}

// PackStats counts what a pack holds.
type PackStats struct {
	// Chunks counts the stored ones; a chunk of nothing but land 0 needs no record.
	Chunks   int64 `json:"chunks"`
	Entities int64 `json:"entities"`
	// Bytes is the size of the file. All but EntityBytes and SummaryBytes is spent
	// on the cells, their index and their checksums.
	Bytes        int64 `json:"bytes"`
	EntityBytes  int64 `json:"entityBytes"`
	SummaryBytes int64 `json:"summaryBytes"`
}

// regionEntry places a region in the file: its records, and then its index.
type regionEntry struct {
	region
	start, recordBytes, indexBytes int64
}

type catalogue struct {
	Info
	stats   PackStats
	regions []regionEntry // in regionOrder
}

func (c *catalogue) append(b []byte) []byte {
	b = appendInfo(b, c.Info)
	for _, n := range []int64{c.stats.Chunks, c.stats.Entities, c.stats.EntityBytes, c.stats.SummaryBytes} {
		b = binary.AppendUvarint(b, uint64(n))
	}
	b = appendCount(b, len(c.regions))
	for _, e := range c.regions {
		b = appendInt32(appendInt32(b, e.X), e.Y)
		b = binary.AppendUvarint(binary.AppendUvarint(b, uint64(e.recordBytes)), uint64(e.indexBytes))
	}
	return b
}

// catalogue reads one whose regions must fill the file from the header to end.
func (r *reader) catalogue(end int64) catalogue {
	c := catalogue{Info: r.info()}
	for _, n := range []*int64{&c.stats.Chunks, &c.stats.Entities, &c.stats.EntityBytes, &c.stats.SummaryBytes} {
		*n = int64(r.upTo(uint64(end)))
	}
	start := int64(headerSize)
	for i := range r.count(4) {
		e := regionEntry{region: region{r.int32(), r.int32()}, start: start}
		e.recordBytes, e.indexBytes = int64(r.upTo(uint64(end))), int64(r.upTo(16*regionChunks))
		start += e.recordBytes + e.indexBytes
		if r.bad || start > end || i > 0 && regionOrder(c.regions[i-1].region, e.region) >= 0 {
			break
		}
		c.regions = append(c.regions, e)
	}
	if start != end {
		r.fail()
	}
	return c
}

func appendInfo(b []byte, info Info) []byte {
	b = appendVec(append(b, info.Key[:]...), info.CellSize)
	for _, n := range []int32{info.Bounds.X, info.Bounds.Y, info.Bounds.W, info.Bounds.H, info.Axes.Rows} {
		b = appendInt32(b, n)
	}
	b = appendBool(b, info.Axes.Up)
	types := info.Legend.Types()
	b = appendCount(b, len(types))
	for _, land := range slices.Sorted(maps.Keys(types)) {
		t := types[land]
		b = appendBytes(appendCount(b, int(land)), t.Name)
		b = appendColor(appendFloat(appendBool(b, t.Solid), t.Cost), t.Color)
	}
	b = appendCount(b, len(info.Kinds))
	for _, kind := range slices.Sorted(maps.Keys(info.Kinds)) {
		k := info.Kinds[kind]
		b = appendColor(appendBytes(appendBytes(appendInt32(b, int32(kind)), k.Name), k.Object), k.Color)
	}
	b = appendCount(b, len(info.Art))
	for _, art := range info.Art {
		b = appendRect(appendRect(appendBytes(b, art.Image), art.Part), art.Rect)
	}
	return b
}

func (r *reader) info() Info {
	info := Info{Key: r.key(), CellSize: r.vec(), Bounds: Area{r.int32(), r.int32(), r.int32(), r.int32()}}
	info.Axes = Axes{Rows: r.int32(), Up: r.bool()}
	types := map[Land]LandType{}
	for range r.count(15) {
		land := Land(r.upTo(math.MaxUint16))
		types[land] = LandType{Name: string(r.bytes()), Solid: r.bool(), Cost: r.float(), Color: r.color()}
	}
	info.Legend, info.Kinds = NewLegend(types), map[Kind]KindInfo{}
	for range r.count(7) {
		kind := Kind(r.int32())
		info.Kinds[kind] = KindInfo{Name: string(r.bytes()), Object: string(r.bytes()), Color: r.color()}
	}
	for range r.count(65) {
		info.Art = append(info.Art, Art{Image: string(r.bytes()), Part: r.rect(), Rect: r.rect()})
	}
	info, err := info.checked()
	if err != nil {
		r.fail()
	}
	return info
}

func appendColor(b []byte, c color.NRGBA) []byte { return append(b, c.R, c.G, c.B, c.A) }

func (r *reader) color() color.NRGBA {
	b := r.take(4)
	return color.NRGBA{b[0], b[1], b[2], b[3]}
}

func appendRect(b []byte, r geom.Rect) []byte { return appendVec(appendVec(b, r.Min()), r.Size()) }

func (r *reader) rect() geom.Rect { return geom.R(r.float(), r.float(), r.float(), r.float()) }
