package pixel

import "github.com/copra-kit/copra/diag"

// Repeats limits the pixels of images that one file has decoded more than once.
// Naming an image again costs a few bytes, and decoding it again may cost a GiB.
type Repeats struct {
	Limit int

	areas map[string]int
	spent int
}

// Note records the area of an image that was decoded. One with no file is passed over.
func (r *Repeats) Note(file string, area int) {
	if r.areas == nil {
		r.areas = map[string]int{}
	}
	if file != "" {
		r.areas[file] = area
	}
}

// Admit refuses, at the place that names it, an image whose repeat would pass the limit.
func (r *Repeats) Admit(file string, at diag.Pos) error {
	if r.areas[file] > r.Limit-r.spent {
		return diag.Errorf(at, "too-large", "%s is named so often that its repeats pass the limit of %d pixels", file, r.Limit)
	}
	r.spent += r.areas[file]
	return nil
}
