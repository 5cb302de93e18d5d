package deflate

import (
	"bytes"

	"github.com/klauspost/compress/zlib"
)

// Level trades time for size.
type Level int

// The levels.
const (
	Good Level = iota
	Fast
	Best
)

// Options describes the data and the effort to spend on it.
type Options struct {
	Level     Level
	Row, Step int
}

// Zlib appends src to dst as a zlib stream.
func Zlib(dst, src []byte, opts Options) []byte {
	out := bytes.NewBuffer(dst)
	w, _ := zlib.NewWriterLevel(out, [...]int{7, 5, 9}[opts.Level])
	_, _ = w.Write(src)
	_ = w.Close()
	return out.Bytes()
}

// Deflate appends src to dst as a raw stream.
func Deflate(dst, src []byte, opts Options) []byte {
	z := Zlib(nil, src, opts)
	return append(dst, z[2:len(z)-4]...)
}
