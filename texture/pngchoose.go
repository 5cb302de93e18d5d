package texture

import "github.com/copra-kit/copra/internal/deflate"

func (r *raster) compress(compress func(dst, src []byte, opts deflate.Options) []byte, effort Effort) []byte {
	rows := make([]byte, 0, (r.rowBytes()+1)*r.height)
	for y := range r.height {
		rows = append(append(rows, filterNone), r.row(y)...)
	}
	return compress(nil, rows, deflate.Options{Level: effort.level()})
}
