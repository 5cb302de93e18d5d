package kinds

import (
	"bytes"
	"errors"
	"path"
	"strings"

	"github.com/copra-kit/copra/internal/xmltree"
	"github.com/copra-kit/copra/plist"
)

var errNotPlist = errors.New("this is not a property list")

// Plist returns the file as a property list, parsed once for all the kinds that
// ask. A file that does not start like one is not read further.
func (f *File) Plist() (*plist.Document, error) {
	return memoize(f, "plist", func() (*plist.Document, error) {
		if !f.mayBePlist() {
			return nil, errNotPlist
		}
		data, err := f.Bytes()
		if err != nil {
			return nil, err
		}
		return plist.Parse(f.Name, data, &plist.Options{Encoding: f.Encoding})
	})
}

// mayBePlist goes by the name too, since the text formats have no signature.
func (f *File) mayBePlist() bool {
	return strings.EqualFold(path.Ext(f.Name), ".plist") || bytes.HasPrefix(f.Head(), []byte("bplist")) || xmltree.RootName(f.Head()) == "plist"
}
