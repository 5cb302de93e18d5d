package deflate

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/klauspost/compress/gzip"
)

// Gunzip expands a gzip file to at most limit bytes.
func Gunzip(src []byte, limit int) ([]byte, error) {
	guess := 0
	if len(src) >= 4 { // a file ends with its size, unless it is padded
		if size := int64(binary.LittleEndian.Uint32(src[len(src)-4:])); size <= int64(limit) && CanHold(len(src), int(size)) {
			guess = int(size)
		}
	}
	return Expand(func() (io.Reader, error) {
		r, err := gzip.NewReader(bytes.NewReader(src))
		if err == nil {
			r.Multistream(false) // what follows is padding, which zlib ignores too
		}
		return r, err
	}, guess, limit)
}

// Expand returns the bytes of a stream, or [ErrTooLong] if they pass limit. A stream
// longer than guess is measured and then opened again, so a bomb takes no memory.
func Expand(open func() (io.Reader, error), guess, limit int) ([]byte, error) {
	r, err := open()
	if err != nil {
		return nil, err
	}
	r = io.LimitReader(r, int64(max(limit, limit+1)))
	start := bytes.NewBuffer(make([]byte, 0, min(guess, limit)+bytes.MinRead))
	if _, err := start.ReadFrom(io.LimitReader(r, int64(min(guess, limit)))); err != nil {
		return nil, err
	}
	rest, err := io.Copy(io.Discard, r)
	switch {
	case rest > int64(limit-start.Len()):
		return nil, ErrTooLong
	case err != nil:
		return nil, err
	case rest == 0:
		return start.Bytes(), nil
	}
	if r, err = open(); err != nil {
		return nil, err
	}
	whole := make([]byte, start.Len()+int(rest))
	_, err = io.ReadFull(r, whole)
	return whole, err
}
