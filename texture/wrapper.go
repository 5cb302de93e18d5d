package texture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"

	"github.com/copra-kit/copra/internal/deflate"
)

const (
	cczHeaderSize = 16
	headSize      = 512 // holds the header of every container that starts with one
	// worthALook is the size from which reading a header twice costs nothing beside unpacking.
	worthALook = 1 << 22
)

func wrapperOf(data []byte) Wrapper {
	switch {
	case hasAt(data, 0, "CCZ!"):
		return CCZ
	case hasAt(data, 0, "CCZp"):
		return CCZp
	case hasAt(data, 0, "\x1f\x8b"):
		return Gzip
	}
	return ""
}

// unwrap replaces f.data with what its wrapper holds. With headerOnly that is
// just the start, if it is a PVR.
func (f *file) unwrap(headerOnly bool) (err error) {
	var inner []byte
	switch f.Wrapper = wrapperOf(f.data); f.Wrapper {
	case "":
		return nil
	case Gzip:
		inner, err = f.gunzip(headerOnly)
	default:
		inner, err = f.unCCZ(headerOnly)
	}
	f.data, f.owned = inner, true
	return err
}

func isPVR(head []byte) bool {
	return len(head) >= pvrHeaderSize && Info{Container: containerOf(head)}.IsPVR()
}

// settledBy reports whether the start of a wrapper's content gives the answer that all of it
// would. So an archive of something else, or a texture past the limits, is never unpacked.
func (f *file) settledBy(head []byte, headerOnly bool) bool {
	if !isPVR(head) {
		return len(head) == headSize && containerOf(head) == ""
	}
	_, err := (&file{data: head, opts: f.opts}).readHeader()
	return headerOnly || len(head) == headSize && err != nil
}

// readHead returns as much of the start of a stream as can be read.
func readHead(r io.Reader, err error) []byte {
	if err != nil {
		return nil
	}
	head, _ := io.ReadAll(io.LimitReader(r, headSize))
	return head
}

func gunzipHead(data []byte) []byte { return readHead(gzip.NewReader(bytes.NewReader(data))) }

func (f *file) gunzip(headerOnly bool) ([]byte, error) {
	if head := gunzipHead(f.data); f.settledBy(head, headerOnly) {
		return head, nil
	}
	inner, err := deflate.Gunzip(f.data, int(min(f.opts.MaxBytes, math.MaxInt)))
	if errors.Is(err, deflate.ErrTooLong) {
		return nil, f.errorf(0, "too-large", "the file unpacks to more than the limit of %d bytes", f.opts.MaxBytes)
	}
	return inner, f.streamError(0, err)
}

func (f *file) unCCZ(headerOnly bool) ([]byte, error) {
	data := f.data
	if len(data) < cczHeaderSize {
		return nil, f.cut("its header")
	}
	if method := binary.BigEndian.Uint16(data[4:]); method != 0 {
		return nil, f.unsupported("CCZ compression method %d is not supported, here or in cocos; only zlib (0) is", method)
	}
	if version := binary.BigEndian.Uint16(data[6:]); version > 2 {
		return nil, f.unsupported("CCZ version %d is not supported, here or in cocos", version)
	}
	if f.Wrapper == CCZp {
		data = bytes.Clone(data)
		if err := f.decrypt(data); err != nil {
			return nil, err
		}
	}
	size, stream := int64(binary.BigEndian.Uint32(data[12:])), data[cczHeaderSize:]
	if size > f.opts.MaxBytes {
		return nil, f.errorf(12, "too-large", "the file unpacks to %d bytes; the limit is %d", size, f.opts.MaxBytes)
	}
	if headerOnly || size > worthALook {
		if head := readHead(zlib.NewReader(bytes.NewReader(stream))); f.settledBy(head, headerOnly) {
			return head, nil
		}
	}
	if !deflate.CanHold(len(stream), int(size)) {
		return nil, f.cut("its compressed data")
	}
	inner := make([]byte, size)
	n, err := deflate.Unzlib(inner, stream)
	return inner[:n], f.streamError(cczHeaderSize, err)
}

// streamError describes a fault in the compressed data that starts at offset.
func (f *file) streamError(offset int, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.ErrUnexpectedEOF):
		return f.cut("its compressed data")
	}
	return f.corrupt(offset, "the compressed data is damaged: %v", err)
}
