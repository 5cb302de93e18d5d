package atlas

import (
	"bytes"
	"fmt"

	"github.com/copra-kit/copra/internal/cnum"
	"github.com/copra-kit/copra/internal/xmltree"
)

// fields is a dictionary to be written in TexturePacker's layout, so that
// repacking one of its sheets changes only the lines whose values change.
type fields []field

type field struct {
	key   string
	value any // fields, []string, string, int, float64 or bool
}

func (d *fields) add(key string, value any) { *d = append(*d, field{key, value}) }

const indentStep = "    "

func (d *fields) document() []byte {
	var b bytes.Buffer
	b.WriteString(`<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple Computer//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
`)
	writeValue(&b, *d, indentStep)
	b.WriteString("</plist>\n")
	return b.Bytes()
}

func writeValue(b *bytes.Buffer, value any, indent string) {
	b.WriteString(indent)
	inner := indent + indentStep
	switch v := value.(type) {
	case fields:
		b.WriteString("<dict>\n")
		for _, f := range v {
			fmt.Fprintf(b, "%s<key>%s</key>\n", inner, xmltree.Escape(f.key))
			writeValue(b, f.value, inner)
		}
		fmt.Fprintf(b, "%s</dict>\n", indent)
	case []string:
		if len(v) == 0 {
			b.WriteString("<array/>\n")
			return
		}
		b.WriteString("<array>\n")
		for _, item := range v {
			writeValue(b, item, inner)
		}
		fmt.Fprintf(b, "%s</array>\n", indent)
	case string:
		fmt.Fprintf(b, "<string>%s</string>\n", xmltree.Escape(v))
	case int:
		fmt.Fprintf(b, "<integer>%d</integer>\n", v)
	case float64:
		fmt.Fprintf(b, "<real>%s</real>\n", cnum.Format(v))
	case bool:
		fmt.Fprintf(b, "<%t/>\n", v)
	}
}
