// Package deflate compresses and expands whole buffers in the DEFLATE, zlib and
// gzip formats.
package deflate

import (
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
)

// ErrTooLong means that a stream holds more than the caller has room for.
var ErrTooLong = errors.New("it unpacks to more bytes than declared")

// CanHold reports whether a stream of so many bytes can expand to size, which
// lets a reader refuse a false size before allocating it.
func CanHold(compressed, size int) bool { return size/1032 <= compressed }

// Gunzip expands a gzip file to at most limit bytes.
func Gunzip(src []byte, limit int) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(src))
	if err != nil {
		return nil, err
	}
	out, err := io.ReadAll(io.LimitReader(r, int64(max(limit, limit+1))))
	if len(out) > limit {
		return nil, ErrTooLong
	}
	return out, err
}

// Inflate expands a raw stream into dst.
func Inflate(dst, src []byte) (int, error) { return fill(dst, flate.NewReader(bytes.NewReader(src))) }

// Unzlib expands a zlib stream into dst.
func Unzlib(dst, src []byte) (int, error) {
	r, err := zlib.NewReader(bytes.NewReader(src))
	if err != nil {
		return 0, err
	}
	return fill(dst, r)
}

func fill(dst []byte, r io.Reader) (int, error) {
	n, err := io.ReadFull(r, dst)
	if err != nil {
		return n, err
	}
	if extra, err := io.ReadAll(io.LimitReader(r, 1)); err != nil || len(extra) == 0 {
		return n, err
	}
	return n, ErrTooLong
}
