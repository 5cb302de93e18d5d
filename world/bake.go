package world

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/parallel"
)

// BakeOptions adjusts a bake. Nil means the defaults.
type BakeOptions struct {
	// Previous is an earlier bake, from which the cells of chunks whose keys are
	// unchanged are taken. Whatever is damaged in it is baked again.
	Previous *Pack
	// Summarize, if set, is called for each chunk of more than one land, from
	// several goroutines. [World.Summary] gives back what it returns.
	Summarize func(*Chunk) []byte
	// Progress, if set, is told how many chunks are done after every thousand or so.
	Progress func(done, total int64)
	// MaxChunks limits how many chunks a source may have. Zero means 4,194,304,
	// which is 131,072 cells square.
	MaxChunks int64
	// MaxRecordBytes limits one chunk's record, and the catalogue, as in
	// [PackOptions]. Zero means 64 MiB.
	MaxRecordBytes int64
}

// BakeStats says what a bake did.
type BakeStats struct {
	PackStats
	// Baked counts the chunks whose cells were made, and Reused those taken from before.
	Baked  int64 `json:"baked"`
	Reused int64 `json:"reused"`
}

type baker struct {
	src       *Source
	opts      BakeOptions
	out       *bufio.Writer
	content   hash.Hash // of all that is written, when the source has no key
	catalogue catalogue
	stats     BakeStats
	scratch   sync.Pool
}

type bakeScratch struct {
	cells   Cells
	encoder cellEncoder
	coded   []byte
}

// bakedRecord is one chunk's result.
type bakedRecord struct {
	sealed                              []byte
	entities, entityBytes, summaryBytes int
	reused                              bool
	err                                 error
}

// Bake writes src to out as a pack, using every core. The bytes depend on
// nothing but the source. It holds one region of 32 × 32 chunks at a time.
func Bake(ctx context.Context, out io.Writer, src *Source, opts *BakeOptions) (BakeStats, error) {
	b := &baker{src: src, out: bufio.NewWriterSize(out, 1<<16), content: sha256.New()}
	if opts != nil {
		b.opts = *opts
	}
	b.opts.MaxRecordBytes = cmp.Or(b.opts.MaxRecordBytes, defaultMaxRecordBytes)
	b.scratch.New = func() any { return new(bakeScratch) }
	var err error
	if b.catalogue.Info, err = src.info(); err != nil {
		return BakeStats{}, err
	}
	plan, total, err := planBake(src, cmp.Or(b.opts.MaxChunks, 1<<22))
	if err != nil {
		return BakeStats{}, err
	}
	err = b.write(binary.LittleEndian.AppendUint32([]byte(packMagic), packVersion))
	for _, at := range slices.SortedFunc(maps.Keys(plan), regionOrder) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			break
		}
		err = b.region(at, plan[at])
		if b.opts.Progress != nil {
			b.opts.Progress(b.stats.Baked+b.stats.Reused, total)
		}
	}
	if err == nil {
		err = b.finish()
	}
	return b.stats, err
}

// slotSet has a bit for each chunk of a region.
type slotSet [regionChunks / 8]byte

func (s *slotSet) has(slot int) bool { return s[slot/8]>>(slot%8)&1 != 0 }

func (s *slotSet) set(slot int, on bool) {
	s[slot/8] &^= 1 << (slot % 8)
	if on {
		s[slot/8] |= 1 << (slot % 8)
	}
}

func (s *slotSet) appendChunks(chunks []ChunkPos, at region) []ChunkPos {
	for slot := range regionChunks {
		if s.has(slot) {
			chunks = append(chunks, at.chunk(slot))
		}
	}
	return chunks
}

// planBake returns the chunks to bake, by region, and how many they are.
func planBake(src *Source, limit int64) (plan map[region]*slotSet, total int64, err error) {
	bounds := src.Bounds.chunks()
	chunks, count := src.Bounds.Chunks(), bounds.count()
	if src.Chunks != nil {
		chunks, count = slices.Values(src.Chunks), int64(len(src.Chunks))
	}
	if count > limit {
		return nil, 0, diag.Errorf(diag.Pos{}, "too-large", "the world has %d chunks of 64 × 64 cells; the limit (MaxChunks) is %d", count, limit)
	}
	plan = map[region]*slotSet{}
	for at := range chunks {
		slots := plan[at.region()]
		if slots == nil {
			slots = new(slotSet)
			plan[at.region()] = slots
		}
		if bounds.contains(at) && !slots.has(at.slot()) {
			slots.set(at.slot(), true)
			total++
		}
	}
	return plan, total, nil
}

func (b *baker) write(data []byte) error {
	if int64(len(data)) > b.opts.MaxRecordBytes {
		return diag.Errorf(diag.Pos{}, "too-large", "a record has %d bytes; the limit (MaxRecordBytes) is %d", len(data), b.opts.MaxRecordBytes)
	}
	if b.src.Key == (Key{}) {
		b.content.Write(data)
	}
	b.stats.Bytes += int64(len(data))
	_, err := b.out.Write(data)
	return err
}

func (b *baker) region(at region, slots *slotSet) error {
	chunks := slots.appendChunks(nil, at)
	records := make([]bakedRecord, len(chunks))
	parallel.Each(len(chunks), func(job int) {
		// Neighbours wait for the same image, so workers start far apart. The
		// stride is a prime above any count, which makes this a permutation.
		i := job * 1657 % len(chunks)
		records[i] = b.chunk(chunks[i])
	})
	entry, next := regionEntry{region: at}, 0
	var index []byte
	for i, record := range records {
		if err := cmp.Or(record.err, b.write(record.sealed)); err != nil {
			return err
		}
		b.stats.add(record)
		if slot := chunks[i].slot(); record.sealed != nil {
			index = appendCount(appendCount(index, slot-next), len(record.sealed))
			entry.recordBytes, next = entry.recordBytes+int64(len(record.sealed)), slot+1
		}
	}
	if index == nil {
		return nil
	}
	index = seal(index, ChunkPos(at))
	entry.indexBytes = int64(len(index))
	b.catalogue.regions = append(b.catalogue.regions, entry)
	return b.write(index)
}

func (s *BakeStats) add(record bakedRecord) {
	if record.reused {
		s.Reused++
	} else {
		s.Baked++
	}
	if record.sealed != nil {
		s.Chunks++
	}
	s.Entities += int64(record.entities)
	s.EntityBytes += int64(record.entityBytes)
	s.SummaryBytes += int64(record.summaryBytes)
}

func (b *baker) chunk(at ChunkPos) (result bakedRecord) {
	s := b.scratch.Get().(*bakeScratch)
	defer b.scratch.Put(s)
	record := chunkRecord{key: b.chunkKey(at)}
	if record.cells = b.reuse(at, record.key, &s.cells); record.cells != nil {
		result.reused = true
	} else {
		clear(s.cells[:])
		if result.err = b.src.fill(at, &s.cells); result.err != nil {
			return result
		}
		s.coded = s.encoder.append(s.coded[:0], &s.cells)
		record.cells = s.coded
	}
	entities, err := b.src.populate(at, &s.cells)
	if len(entities) > 0 {
		record.entities = appendEntities(nil, entities, false)
	}
	uniform := record.cells[0] == codecUniform
	if !uniform && b.opts.Summarize != nil {
		record.summary = b.opts.Summarize(NewChunk(&s.cells, b.src.Legend))
	}
	// An empty chunk that has a key is stored, to spare the next bake finding it empty again.
	if !uniform || s.cells[0] != 0 || record.entities != nil || record.key != nil {
		result.sealed = record.sealed(at)
	}
	result.entities, result.entityBytes, result.summaryBytes = len(entities), len(record.entities), len(record.summary)
	result.err = err
	return result
}

// chunkKey returns the source's key for a chunk, or nil.
func (b *baker) chunkKey(at ChunkPos) []byte {
	if b.src.ChunkKey != nil {
		if key := b.src.ChunkKey(at); key != (Key{}) {
			return key[:]
		}
	}
	return nil
}

// reuse returns the previous bake's coded cells, and decodes them, if they have this key.
func (b *baker) reuse(at ChunkPos, key []byte, cells *Cells) []byte {
	if b.opts.Previous == nil || key == nil {
		return nil
	}
	record, _, err := b.opts.Previous.record(at)
	var old baked
	if err != nil || !bytes.Equal(record.key, key) || !old.decodeCells(record.cells) {
		return nil
	}
	(&Chunk{cells: old.cells, only: old.only}).copyTo(cells)
	return record.cells
}

func (b *baker) finish() error {
	if b.catalogue.Key == (Key{}) {
		b.catalogue.Key = Key(b.content.Sum(nil))
	}
	b.catalogue.stats = b.stats.PackStats
	footer := binary.LittleEndian.AppendUint64(nil, uint64(b.stats.Bytes))
	return cmp.Or(b.write(seal(b.catalogue.append(nil), ChunkPos{})), b.write(seal(footer, ChunkPos{})), b.out.Flush())
}
