package xmltree

import (
	"errors"
	"strings"

	"github.com/copra-kit/copra/diag"
)

// ErrTooManyItems is in the error for a file past [Options.MaxItems].
var ErrTooManyItems = errors.New("the list is too long")

// checkCounts refuses a file with too many elements before any is built, since
// each takes many times its bytes.
func (d *Document) checkCounts(limits Options) error {
	if limits.Item != "" {
		if at := nthTag(d.Text, limits.Item, limits.MaxItems); at >= 0 {
			return diag.Errorf(d.Pos(at), "too-large", "%w: the limit is %d <%s> elements", ErrTooManyItems, limits.MaxItems, limits.Item)
		}
	}
	if at := nthTag(d.Text, "", limits.MaxElements); at >= 0 {
		return d.tooManyElements(at, limits.MaxElements)
	}
	return nil
}

func (d *Document) tooManyElements(at, limit int) error {
	return diag.Errorf(d.Pos(at), "too-large", "the file has more than the limit of %d elements", limit)
}

// nthTag returns the offset of the start tag that follows n others of that name, or -1. An empty name is any.
func nthTag(text, name string, n int) int {
	if len(text)/(len(name)+2) <= n {
		return -1
	}
	for rest := text; ; {
		if _, rest, _ = strings.Cut(rest, "<"); rest == "" {
			return -1
		}
		switch after, named := strings.CutPrefix(rest, name); {
		case strings.HasPrefix(rest, "!--"):
			_, rest, _ = strings.Cut(rest[len("!--"):], "-->")
		case strings.HasPrefix(rest, "![CDATA["):
			_, rest, _ = strings.Cut(rest, "]]>")
		case rest[0] == '?':
			_, rest, _ = strings.Cut(rest, "?>")
		case rest[0] == '/' || rest[0] == '!' || !named:
		case name == "" || after != "" && strings.ContainsAny(after[:1], space+"/>"):
			if n--; n < 0 {
				return len(text) - len(rest) - 1
			}
		}
	}
}
