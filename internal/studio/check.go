package studio

import (
	"io"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/kinds"
)

var _ = folderAction("check", func(c *call, _ none) (any, error) {
	names, found := kinds.Walk(c.env.FS, ".")
	for _, name := range names {
		if f := c.env.File(name); kindName(f) != "" {
			asset, err := f.Load()
			if found = append(found, diag.From(err)...); err == nil {
				found = append(found, asset.Problems()...)
			}
			if closer, ok := asset.(io.Closer); ok && err == nil {
				_ = closer.Close()
			}
		}
	}
	return problemsOf(found), nil
})
