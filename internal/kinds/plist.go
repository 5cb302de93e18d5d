package kinds

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/internal/xmltree"
	"github.com/copra-kit/copra/plist"
)

var errNotPlist = errors.New("this is not a property list")

// Plist returns the file as a property list, parsed once for all the kinds that
// ask. A file that does not start like one is not read further.
func (f *File) Plist() (*plist.Document, error) {
	return memoize(f, "plist", func() (*plist.Document, error) {
		if !f.MayBePlist() {
			return nil, errNotPlist
		}
		data, err := f.Bytes()
		if err != nil {
			return nil, err
		}
		return plist.Parse(f.Name, data, &plist.Options{Encoding: f.Encoding})
	})
}

// openStepStart matches a dictionary's first key and its "=".
var openStepStart = regexp.MustCompile(`^(\x{feff})?(\s|//.*\n)*\{\s*("[^"]*"|[\w$/.-]+)\s*=[^=]*[;{(]`)

// MayBePlist reports whether the file looks like a property list. It goes by the
// name too, since the text formats have no signature.
func (f *File) MayBePlist() bool {
	if slices.Contains([]string{".plist", ".strings"}, strings.ToLower(path.Ext(f.Name))) || bytes.HasPrefix(f.Head(), []byte("bplist")) {
		return true
	}
	switch xmltree.RootName(f.Head()) {
	case "plist":
		return true
	case "dict":
		return bytes.Contains(f.Head(), []byte("<key>"))
	}
	return openStepStart.Match(f.Head())
}

var plistKind = &Kind{Name: "plist", General: true, Sniff: (*File).MayBePlist, Load: loadPlist}

type plistAsset struct{ doc *plist.Document }

func loadPlist(f *File) (Asset, error) {
	doc, err := f.Plist()
	if err != nil {
		return nil, err
	}
	return plistAsset{doc}, nil
}

func (p plistAsset) Summary() Summary {
	root := p.doc.Root()
	unit := map[plist.Kind]string{plist.KindDict: "key", plist.KindArray: "item"}[root.Kind()]
	return Summary{Format: p.doc.Format().String(), Count: root.Len(), Unit: unit}
}

func (p plistAsset) Problems() diag.List { return p.doc.Warnings() }

func (p plistAsset) Show(w io.Writer, _ ShowOptions) error { return ShowPlist(w, p.doc.Root()) }

func (p plistAsset) JSON(ShowOptions) (any, error) {
	data, err := plist.Marshal(p.doc, plist.JSONFormat)
	return json.RawMessage(data), err
}

func (p plistAsset) Diff(newer Asset, _ DiffOptions) (*Difference, error) {
	other, ok := newer.(plistAsset)
	if !ok {
		return nil, errNotPlist
	}
	return &Difference{Changes: DiffPlists(p.doc.Root(), other.doc.Root())}, nil
}

func (p plistAsset) Convert(out string, opts ConvertOptions) ([]safefile.File, diag.List, error) {
	format := PlistFormatFor(out)
	if opts.To != "" {
		var err error
		if format, err = ParsePlistFormat(opts.To); err != nil {
			return nil, nil, diag.Errorf(diag.Pos{}, "unknown-format", "cannot write a plist as %q: %w", opts.To, err)
		}
	}
	data, lost, err := ConvertPlist(p.doc, &plist.EncodeOptions{Format: format})
	return []safefile.File{{Path: out, Data: data}}, lost, err
}

// LintPlist returns the faults of the file as a property list, whatever its name.
func (f *File) LintPlist(strict bool) diag.List {
	data, err := f.Bytes()
	if err != nil {
		return diag.From(err)
	}
	doc, err := plist.Parse(f.Name, data, &plist.Options{Encoding: f.Encoding, Strict: strict})
	if err != nil {
		return diag.From(err)
	}
	return doc.Warnings()
}
