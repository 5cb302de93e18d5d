package testenv

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"io"
)

// MendPNG returns data with the checksums of a PNG put right, so that a fuzzer's
// changes reach the code behind them. Any other file is returned as it is.
func MendPNG(data []byte) []byte {
	const signature = "\x89PNG\r\n\x1a\n"
	if !bytes.HasPrefix(data, []byte(signature)) {
		return data
	}
	data = bytes.Clone(data)
	for rest := data[len(signature):]; len(rest) >= 12; {
		end := 8 + int64(binary.BigEndian.Uint32(rest))
		if end+4 > int64(len(rest)) {
			break
		}
		if string(rest[4:8]) == "IDAT" {
			mendZlib(rest[8:end])
		}
		binary.BigEndian.PutUint32(rest[end:], crc32.ChecksumIEEE(rest[4:end]))
		rest = rest[end+4:]
	}
	return data
}

func mendZlib(stream []byte) {
	if len(stream) < 6 || stream[0] != 0x78 {
		return
	}
	sum, packed := adler32.New(), bytes.NewReader(stream[2:])
	if _, err := io.Copy(sum, flate.NewReader(packed)); err == nil && packed.Len() >= 4 {
		binary.BigEndian.PutUint32(stream[len(stream)-packed.Len():], sum.Sum32())
	}
}
