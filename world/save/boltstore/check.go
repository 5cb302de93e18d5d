//go:build !wasm

package boltstore

import (
	"bytes"
	"encoding/binary"
	"hash/fnv"
	"os"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/world/save/internal/fault"
	"github.com/copra-kit/copra/world/save/internal/record"
)

// bbolt's file format, version 2. Numbers are in the machine's byte order.
const (
	boltMagic = 0xED0CDAED

	pageHeaderSize   = 16 // id 8, kind 2, count 2, overflow pages 4
	elementSize      = 16
	metaSize         = 64 // magic 4, version 4, page size 4, flags 4, root 16, free list 8, pages 8, commit 8, checksum 8
	bucketHeaderSize = 16 // root page 8, sequence 8

	branchPage = 1
	leafPage   = 2
	metaPage   = 4

	maxDepth    = 64
	recordsLost = "a record is missing or out of date"
)

func u16(b []byte) uint64 { return uint64(binary.NativeEndian.Uint16(b)) }
func u32(b []byte) uint64 { return uint64(binary.NativeEndian.Uint32(b)) }
func u64(b []byte) uint64 { return binary.NativeEndian.Uint64(b) }

// Sniff reports whether a file that starts with head is a bbolt file, as a save is.
func Sniff(head []byte) bool {
	return len(head) >= pageHeaderSize+4 && u32(head[pageHeaderSize:]) == boltMagic
}

// fingerprint spreads an intact record's length and CRC over 64 bits.
func fingerprint(stored []byte) uint64 {
	x := uint64(len(stored))<<32 | uint64(binary.LittleEndian.Uint32(stored[len(stored)-record.Overhead:]))
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// meta is the header that a commit writes last. A file has its newest two.
type meta struct{ pageSize, root, pages, commit uint64 }

// version tells one state of a save from another.
type version struct{ commit, sum uint64 }

// checker reads a file without trusting any number in it.
type checker struct {
	meta
	path    string
	file    *os.File
	seen    []bool           // by page
	buffers [maxDepth][]byte // by depth
	lastKey []byte
}

type visitor func(flags uint64, key, value []byte) error

func checkFile(path string) error {
	_, err := inspect(path, (*checker).checkAll)
	return err
}

func inspect(path string, look func(*checker) (version, error)) (version, error) {
	file, err := os.Open(path)
	if err != nil {
		return version{}, fault.IO(path, "open", cause(err))
	}
	defer file.Close()
	c := &checker{path: path, file: file}
	if err := c.readMetas(); err != nil {
		return version{}, err
	}
	return look(c)
}

// readMetas wants both headers whole: given one, bbolt would quietly undo the last commit.
// A crash cannot tear a header, which lies within one disk sector.
func (c *checker) readMetas() error {
	first, firstOK := c.readMeta(0)
	c.meta = first
	second, secondOK := c.readMeta(1)
	if !firstOK || !secondOK || first.pageSize != second.pageSize {
		return fault.Damaged(c.path, "a header fails its checksum")
	}
	if second.commit > first.commit {
		c.meta = second
	}
	info, err := c.file.Stat()
	if err != nil {
		return fault.IO(c.path, "read", cause(err))
	}
	if uint64(info.Size())/c.pageSize < c.pages {
		return fault.Damaged(c.path, "the file was cut short at %d of %d bytes", info.Size(), c.pages*c.pageSize)
	}
	c.seen = make([]bool, c.pages)
	return nil
}

func (c *checker) readMeta(id uint64) (meta, bool) {
	page := make([]byte, pageHeaderSize+metaSize)
	if _, err := c.file.ReadAt(page, int64(id*c.pageSize)); err != nil {
		return meta{}, false
	}
	body := page[pageHeaderSize:]
	sum := fnv.New64a()
	sum.Write(body[:56])
	m := meta{pageSize: u32(body[8:]), root: u64(body[16:]), pages: u64(body[40:]), commit: u64(body[48:])}
	return m, u64(page) == id && u16(page[8:]) == metaPage && u64(body[56:]) == sum.Sum64() && m.pageSize >= 512
}

// bucket returns the header of the one bucket, and after it the records of a small save.
func (c *checker) bucket() (header []byte, err error) {
	foreign := false
	_, err = c.walkPage(c.root, 0, func(flags uint64, key, value []byte) error {
		if bytes.HasPrefix(key, []byte(laterBucket)) {
			return fault.Newer(c.path)
		}
		foreign = foreign || header != nil || flags != 1 || string(key) != bucketName || len(value) < bucketHeaderSize
		header = bytes.Clone(value)
		return nil
	})
	if err == nil && (foreign || header == nil) {
		err = c.foreign()
	}
	c.lastKey = nil
	return header, err
}

func (c *checker) foreign() *diag.Diagnostic {
	return fault.Damaged(c.path, "its table of contents is wrong, or it is another program's database")
}

func (c *checker) version() (version, error) {
	header, err := c.bucket()
	if err != nil {
		return version{}, err
	}
	return version{c.commit, u64(header[8:])}, nil
}

func (c *checker) checkAll() (version, error) {
	header, err := c.bucket()
	if err != nil {
		return version{}, err
	}
	var sum uint64
	visit := func(flags uint64, key, stored []byte) error {
		if _, ok := record.Unseal(key, stored); !ok || flags != 0 {
			return fault.BadRecord(c.path, key)
		}
		sum += fingerprint(stored)
		return nil
	}
	switch root, inline := u64(header), header[bucketHeaderSize:]; {
	case root != 0 && len(inline) == 0:
		_, err = c.walkPage(root, 0, visit)
	case root == 0 && len(inline) >= pageHeaderSize && u64(inline) == 0 && u16(inline[8:]) == leafPage && u32(inline[12:]) == 0:
		_, err = c.walkElements(inline, 0, visit)
	default:
		err = c.foreign()
	}
	if err == nil && sum != u64(header[8:]) {
		err = fault.Damaged(c.path, recordsLost)
	}
	return version{c.commit, sum}, err
}

func (c *checker) badPage(id uint64) error {
	return fault.Damaged(c.path, "page %d is unreadable", id)
}

// walkPage visits the records under a page and returns the page's first key.
func (c *checker) walkPage(id uint64, depth int, visit visitor) (first []byte, err error) {
	if id < 2 || id >= c.pages || depth == maxDepth {
		return nil, c.badPage(id)
	}
	page, err := c.read(id, 1, depth)
	if err != nil {
		return nil, err
	}
	span := 1 + u32(page[12:])
	if u64(page) != id || span > c.pages-id {
		return nil, c.badPage(id)
	}
	for p := id; p < id+span; p++ {
		if c.seen[p] {
			return nil, c.badPage(p)
		}
		c.seen[p] = true
	}
	if span > 1 {
		if page, err = c.read(id, span, depth); err != nil {
			return nil, err
		}
	}
	return c.walkElements(page, depth, visit)
}

func (c *checker) read(id, span uint64, depth int) ([]byte, error) {
	size := span * c.pageSize
	if uint64(len(c.buffers[depth])) < size {
		c.buffers[depth] = make([]byte, size)
	}
	pages := c.buffers[depth][:size]
	if _, err := c.file.ReadAt(pages, int64(id*c.pageSize)); err != nil {
		return nil, fault.IO(c.path, "read", cause(err))
	}
	return pages, nil
}

func (c *checker) walkElements(page []byte, depth int, visit visitor) (first []byte, err error) {
	kind, count := u16(page[8:]), u16(page[10:])
	if kind != leafPage && (kind != branchPage || count == 0) || pageHeaderSize+count*elementSize > uint64(len(page)) {
		return nil, c.badPage(u64(page))
	}
	for i := range count {
		var key []byte
		var sound bool
		if element := page[pageHeaderSize+i*elementSize:]; kind == leafPage {
			key, sound, err = c.leaf(element, visit)
		} else {
			key, sound, err = c.branch(element, depth, visit)
		}
		if err != nil {
			return nil, err
		}
		if !sound {
			return nil, c.badPage(u64(page))
		}
		if i == 0 {
			first = key
		}
	}
	return first, nil
}

// leaf reads flags, offset, key length and value length. element runs to the page's end.
func (c *checker) leaf(element []byte, visit visitor) (key []byte, sound bool, err error) {
	start := u32(element[4:])
	middle := start + u32(element[8:])
	end := middle + u32(element[12:])
	if end > uint64(len(element)) {
		return nil, false, nil
	}
	key = element[start:middle]
	sound = bytes.Compare(c.lastKey, key) < 0
	c.lastKey = append(c.lastKey[:0], key...)
	return key, sound, visit(u32(element), key, element[middle:end])
}

// branch reads offset, key length and child. Look-ups go astray unless the key is the child's first.
func (c *checker) branch(element []byte, depth int, visit visitor) (key []byte, sound bool, err error) {
	start := u32(element)
	end := start + u32(element[4:])
	if end > uint64(len(element)) {
		return nil, false, nil
	}
	key = element[start:end]
	first, err := c.walkPage(u64(element[8:]), depth+1, visit)
	return key, bytes.Equal(key, first), err
}
