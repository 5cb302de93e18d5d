package kinds

import (
	"errors"
	"path"
	"regexp"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/plist"
)

// ParsePlistFormat reads a format's name, in our spelling or in plutil's or plistutil's.
func ParsePlistFormat(name string) (plist.Format, error) {
	for format := plist.XMLFormat; format <= plist.TypedJSONFormat; format++ {
		if strings.EqualFold(strings.TrimSuffix(name, "1"), format.String()) || name == "bin" && format == plist.BinaryFormat {
			return format, nil
		}
	}
	return 0, errors.New("want xml, binary, openstep, gnustep, strings, json or typed-json")
}

// PlistFormatFor returns the format that a file's extension suggests.
func PlistFormatFor(name string) plist.Format {
	switch strings.ToLower(path.Ext(name)) {
	case ".json":
		return plist.JSONFormat
	case ".strings":
		return plist.StringsFormat
	case ".bplist":
		return plist.BinaryFormat
	}
	return plist.XMLFormat
}

// typedContainer matches the start of a dictionary or array in typed JSON.
var typedContainer = regexp.MustCompile(`^(\x{feff})?\s*\{\s*"(dict"\s*:\s*\[\s*[\[\]]|array"\s*:\s*\[\s*(\]|\{\s*"(dict|array|string|integer|real|bool|date|data|uid)"))`)

// AnyPlist reads the file as a property list, whatever its name, or failing
// that as JSON: of the given form, or else of the one it looks like.
func (f *File) AnyPlist(jsonForm plist.Format) (*plist.Document, error) {
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	var doc *plist.Document
	forms := []plist.Format{plist.AutomaticFormat, plist.TypedJSONFormat, plist.JSONFormat}
	switch {
	case jsonForm != plist.AutomaticFormat:
		forms = []plist.Format{jsonForm}
	case typedContainer.Match(f.Head()):
		forms = []plist.Format{plist.TypedJSONFormat}
	case strings.EqualFold(path.Ext(f.Name), ".json"):
		forms = forms[1:]
	}
	for _, form := range forms {
		if doc, err = plist.Parse(f.Name, data, &plist.Options{Encoding: f.Encoding, JSON: form}); err == nil {
			break
		}
	}
	return doc, err
}

// ConvertPlist writes doc in another format, and says what that changes.
func ConvertPlist(doc *plist.Document, opts *plist.EncodeOptions) ([]byte, diag.List, error) {
	data, lost, err := plist.Encode(doc, opts)
	if err != nil || doc.Encoding() == "" || strings.HasPrefix(doc.Encoding(), "utf-") {
		return data, lost, err
	}
	for v := range doc.Root().All() {
		if strings.ContainsFunc(v.Key()+v.Text(), func(r rune) bool { return r > 0x7f }) {
			return data, append(lost, v.Warningf("encoding-changed",
				"the text is no longer %s; cocos2d-x compares raw bytes, so the game must now ask for such names in UTF-8", doc.Encoding())), nil
		}
	}
	return data, lost, nil
}
