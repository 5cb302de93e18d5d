package pack

import (
	"github.com/copra-kit/copra/atlas"
)

func splicePlist(versions, *atlas.Sheet) ([]byte, error) { return nil, errCannotSplice }
