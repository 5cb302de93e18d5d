package world

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
	"io/fs"
	"slices"
	"sync"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
)

// PackOptions adjusts the reading of a pack. Nil means the defaults.
type PackOptions struct {
	// MaxRecordBytes limits one chunk's record, and the catalogue. Zero means 64 MiB.
	MaxRecordBytes int64
	// MaxBytes limits a pack that must be read whole, because its file system
	// cannot read at an offset (a zip archive cannot). Zero means 1 GiB.
	MaxBytes int64
}

const (
	defaultMaxRecordBytes = 64 << 20
	// keptIndexes bounds the memory of region indexes, at 8 KB each.
	keptIndexes = 128
)

// Pack is a baked world: one file that never changes, read a chunk at a time.
// It is safe for concurrent use.
type Pack struct {
	name      string
	file      io.ReaderAt
	closer    io.Closer
	maxRecord int64
	catalogue catalogue

	mu      sync.Mutex
	indexes map[region]*regionIndex
}

// regionIndex holds where each slot's record starts; the next slot's start is its end.
type regionIndex [regionChunks + 1]int64

// LoadPack opens a pack, which stays open until Close.
func LoadPack(fsys fs.FS, name string, opts *PackOptions) (*Pack, error) {
	if opts == nil {
		opts = &PackOptions{}
	}
	if info, err := fs.Stat(fsys, name); err == nil && info.Mode().IsRegular() {
		if file, err := fsys.Open(name); err == nil {
			if at, ok := file.(io.ReaderAt); ok {
				return readAndOwn(name, at, file, opts)
			}
			file.Close()
		}
	}
	data, err := respath.Read(fsys, name, cmp.Or(opts.MaxBytes, 1<<30))
	if err != nil {
		return nil, err
	}
	return ParsePack(name, data, opts)
}

func readAndOwn(name string, at io.ReaderAt, file fs.File, opts *PackOptions) (p *Pack, err error) {
	info, err := file.Stat()
	if err == nil {
		p, err = readPack(name, at, info.Size(), opts)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	p.closer = file
	return p, nil
}

// ParsePack opens a pack held in memory, which must not change afterwards.
func ParsePack(name string, data []byte, opts *PackOptions) (*Pack, error) {
	return readPack(name, bytes.NewReader(data), int64(len(data)), opts)
}

// readPack opens a pack of the given size. It reads only the catalogue: damage
// elsewhere shows when that chunk is read, or to [Pack.Verify].
func readPack(name string, file io.ReaderAt, size int64, opts *PackOptions) (*Pack, error) {
	p := &Pack{name: name, file: file, maxRecord: defaultMaxRecordBytes, indexes: map[region]*regionIndex{}}
	if opts != nil {
		p.maxRecord = cmp.Or(opts.MaxRecordBytes, p.maxRecord)
	}
	if err := p.checkHeader(size); err != nil {
		return nil, err
	}
	end := size - footerSize
	footer, err := p.part(end, footerSize, ChunkPos{}, "the footer")
	if err != nil {
		return nil, err
	}
	start := int64(binary.LittleEndian.Uint64(footer))
	if start < int64(headerSize) || start > end {
		return nil, p.damaged(end, "the footer")
	}
	data, err := p.part(start, end-start, ChunkPos{}, "the catalogue")
	if err != nil {
		return nil, err
	}
	r := reader{rest: data}
	if p.catalogue = r.catalogue(start); !r.done() {
		return nil, p.damaged(start, "the catalogue")
	}
	p.catalogue.stats.Bytes = size
	return p, nil
}

func (p *Pack) checkHeader(size int64) error {
	head, err := p.bytes(0, min(size, int64(headerSize)))
	switch at := (diag.Pos{File: p.name}); {
	case err != nil:
		return err
	case !SniffPack(head):
		return diag.Errorf(at, "not-pack", "this is not a world pack")
	case size < int64(headerSize+footerSize):
		return p.damaged(size, "the footer")
	case binary.LittleEndian.Uint32(head[len(packMagic):]) != packVersion:
		return diag.Unsupportedf(at, "unsupported-version", "the pack has format version %d, and this Copra reads version %d",
			binary.LittleEndian.Uint32(head[len(packMagic):]), packVersion)
	}
	return nil
}

func (p *Pack) damaged(offset int64, what string) error {
	return diag.Errorf(diag.Pos{File: p.name, Offset: int(offset)}, "pack-damaged", "%s is damaged or cut short; bake the world again", what)
}

func (p *Pack) bytes(offset, size int64) ([]byte, error) {
	at := diag.Pos{File: p.name, Offset: int(offset)}
	if size > p.maxRecord {
		return nil, diag.Errorf(at, "too-large", "a record has %d bytes; the limit (MaxRecordBytes) is %d", size, p.maxRecord)
	}
	data := make([]byte, max(size, 0))
	if n, err := p.file.ReadAt(data, offset); n < len(data) {
		return nil, diag.Errorf(at, "io", "cannot read the pack: %w", err)
	}
	return data, nil
}

// part reads a sealed part of the file and checks it.
func (p *Pack) part(offset, size int64, at ChunkPos, what string) ([]byte, error) {
	sealed, err := p.bytes(offset, size)
	if err != nil {
		return nil, err
	}
	data, ok := unseal(sealed, at)
	if !ok {
		return nil, p.damaged(offset, what)
	}
	return data, nil
}

// Info describes the world. Do not change its map or slice.
func (p *Pack) Info() Info { return p.catalogue.Info }

// Stats counts what the pack holds.
func (p *Pack) Stats() PackStats { return p.catalogue.stats }

// Close closes the file that LoadPack or BakeCached opened.
func (p *Pack) Close() error {
	if p.closer == nil {
		return nil
	}
	return p.closer.Close()
}

func (p *Pack) info() (Info, error) { return p.Info(), nil }

// index returns nil for a region that holds nothing.
func (p *Pack) index(at region) (*regionIndex, error) {
	i, found := slices.BinarySearchFunc(p.catalogue.regions, at, func(e regionEntry, at region) int { return regionOrder(e.region, at) })
	if !found {
		return nil, nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if index := p.indexes[at]; index != nil {
		return index, nil
	}
	index, err := p.readIndex(p.catalogue.regions[i])
	if err != nil {
		return nil, err
	}
	if len(p.indexes) >= keptIndexes {
		clear(p.indexes)
	}
	p.indexes[at] = index
	return index, nil
}

func (p *Pack) readIndex(e regionEntry) (*regionIndex, error) {
	end := e.start + e.recordBytes
	data, err := p.part(end, e.indexBytes, ChunkPos(e.region), "an index")
	if err != nil {
		return nil, err
	}
	index, r := new(regionIndex), reader{rest: data}
	slot, offset := 0, e.start
	for len(r.rest) > 0 && slot < regionChunks {
		for range r.upTo(uint64(regionChunks-1-slot)) + 1 {
			index[slot] = offset
			slot++
		}
		offset += int64(r.upTo(uint64(end - offset)))
	}
	for ; slot <= regionChunks; slot++ {
		index[slot] = offset
	}
	if !r.done() || offset != end {
		return nil, p.damaged(end, "an index")
	}
	return index, nil
}

// record returns a chunk's record and its offset, which is 0 if it has none.
func (p *Pack) record(at ChunkPos) (chunkRecord, int64, error) {
	index, err := p.index(at.region())
	if index == nil {
		return chunkRecord{}, 0, err
	}
	start, end := index[at.slot()], index[at.slot()+1]
	if start == end {
		return chunkRecord{}, 0, nil
	}
	sealed, err := p.bytes(start, end-start)
	if err != nil {
		return chunkRecord{}, 0, err
	}
	record, ok := splitRecord(sealed, at)
	if !ok {
		return chunkRecord{}, 0, p.damaged(start, chunkName(at))
	}
	return record, start, nil
}

func (p *Pack) read(at ChunkPos) (b baked, err error) {
	record, offset, err := p.record(at)
	if offset == 0 {
		return b, err
	}
	r := reader{rest: record.entities}
	if len(r.rest) > 0 {
		b.entities = r.entities(at, p.catalogue.CellSize, false)
		nameBaked(b.entities)
	}
	if !r.done() || !b.decodeCells(record.cells) {
		return baked{}, p.damaged(offset, chunkName(at))
	}
	return b, nil
}

func (p *Pack) summary(at ChunkPos) ([]byte, error) {
	record, _, err := p.record(at)
	return record.summary, err
}

// Verify reads and decodes every chunk, and returns the first fault.
func (p *Pack) Verify() error {
	return p.eachChunk(func(at ChunkPos) error {
		_, err := p.read(at)
		return err
	})
}

// intact checks every checksum and decodes nothing.
func (p *Pack) intact() bool {
	return nil == p.eachChunk(func(at ChunkPos) error {
		_, _, err := p.record(at)
		return err
	})
}

func (p *Pack) eachChunk(visit func(ChunkPos) error) error {
	for _, e := range p.catalogue.regions {
		index, err := p.index(e.region)
		for slot := 0; slot < regionChunks && err == nil; slot++ {
			if index[slot] != index[slot+1] {
				err = visit(e.chunk(slot))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
