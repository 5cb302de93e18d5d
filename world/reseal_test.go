package world

import "encoding/binary"

// Reseal puts right, in place, every checksum that it can find in a pack.
func Reseal(data []byte) {
	mend := func(start, end int64, at ChunkPos) {
		if start >= 0 && start <= end-crcSize && end <= int64(len(data)) {
			seal(data[start:end-crcSize], at)
		}
	}
	footer := int64(len(data) - footerSize)
	if footer < 0 {
		return
	}
	mend(footer, footer+footerSize, ChunkPos{})
	mend(int64(binary.LittleEndian.Uint64(data[footer:])), footer, ChunkPos{})
	p, err := ParsePack("", data, nil)
	if err != nil {
		return
	}
	for _, e := range p.catalogue.regions {
		mend(e.start+e.recordBytes, e.start+e.recordBytes+e.indexBytes, ChunkPos(e.region))
		if index, err := p.readIndex(e); err == nil {
			for slot := range regionChunks {
				mend(index[slot], index[slot+1], e.chunk(slot))
			}
		}
	}
}
