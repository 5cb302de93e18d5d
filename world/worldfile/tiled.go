package worldfile

import (
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/world"
)

func (l *Level) readMap() error {
	return diag.Unsupportedf(diag.Pos{File: l.Name}, "not-a-world", "TMX maps cannot be baked")
}

func (l *Level) mapSource() (*world.Source, error) { return nil, l.readMap() }
