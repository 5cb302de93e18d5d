package pack

import (
	"fmt"
	"hash/fnv"
	"io/fs"
)

// Fingerprint returns a number that changes when an input image is added,
// removed or saved. It reads no image, so a watcher can poll it.
func (p *Project) Fingerprint(fsys fs.FS) uint64 {
	found := collect(fsys, p)
	h := fnv.New64a()
	for _, s := range found.sources {
		if s.info != nil {
			fmt.Fprintln(h, s.File, s.Name, s.info.Size(), s.info.ModTime().UnixNano())
		}
	}
	return h.Sum64()
}
