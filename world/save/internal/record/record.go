// Package record is the stored form of a value, the same in every store: the
// value, then a CRC-32C that also covers the key.
package record

import (
	"encoding/binary"
	"hash/crc32"
)

// Overhead is how many bytes Seal adds.
const Overhead = 4

// Seal returns the stored form of a value.
func Seal(key string, value []byte) []byte {
	stored := append(make([]byte, 0, len(value)+Overhead), value...)
	return binary.LittleEndian.AppendUint32(stored, checksum([]byte(key), value))
}

// Unseal returns the part of stored that is the value, and whether it is intact.
func Unseal(key, stored []byte) (value []byte, ok bool) {
	end := len(stored) - Overhead
	if end < 0 || binary.LittleEndian.Uint32(stored[end:]) != checksum(key, stored[:end]) {
		return nil, false
	}
	return stored[:end:end], true
}

// checksum starts from the key's length, so that moving the line between key and value changes it.
func checksum(key, value []byte) uint32 {
	table := crc32.MakeTable(crc32.Castagnoli)
	return crc32.Update(crc32.Update(uint32(len(key)), table, key), table, value)
}
