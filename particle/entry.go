package particle

import (
	"fmt"

	"github.com/copra-kit/copra/internal/cnum"
)

// entry is a key to write. Its value is a float64, int, bool or string.
type entry struct {
	key   string
	value any
}

// String spells the value as a .pex file does.
func (e entry) String() string {
	switch v := e.value.(type) {
	case float64:
		return cnum.Format(v)
	case bool:
		if v {
			return "1"
		}
		return "0"
	}
	return fmt.Sprint(e.value)
}

// entries returns every key of d.
func (d *Def) entries() (all []entry) {
	for _, p := range properties {
		var value any = p.get(d)
		switch p.Type {
		case "integer":
			value = int(p.get(d))
		case "bool":
			value = p.get(d) != 0
		}
		all = append(all, entry{p.Key, value})
	}
	for _, t := range texts {
		all = append(all, entry{t.key, *t.field(d)})
	}
	return all
}
