package studio

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/charset"
	"github.com/copra-kit/copra/internal/respath"
)

const (
	maxSourceBytes = 32 << 20
	utf8Mark       = "\ufeff"
)

var lineEnd = regexp.MustCompile(`\r\n|\r|\n`)

// Only UTF-8 can be edited as text, since only there is every other byte sure to survive.
func onSourceRead(c *call, _ none) (any, error) {
	data, err := respath.Read(c.env.FS, c.name, maxSourceBytes)
	if err != nil {
		return nil, err
	}
	text := charset.Unmarked(data)
	if bytes.IndexByte(text, 0) >= 0 {
		return map[string]any{"binary": true, "text": ""}, nil
	}
	return map[string]any{"text": string(text), "editable": utf8.Valid(data)}, nil
}

// The text replaces one line, counted from 1, whose end stays. It may hold several.
func onSourceSetLine(c *call, args struct {
	Line int
	Text string
},
) (any, error) {
	data, err := respath.Read(c.env.FS, c.name, maxSourceBytes)
	if err != nil {
		return nil, err
	}
	ends := append(lineEnd.FindAllIndex(data, -1), []int{len(data), len(data)})
	if args.Line < 1 || args.Line > len(ends) || !utf8.Valid(data) {
		return nil, diag.Errorf(diag.Pos{File: c.name}, "bad-request", "line %d cannot be edited as text", args.Line)
	}
	start := len(data) - len(bytes.TrimPrefix(data, []byte(utf8Mark)))
	if args.Line > 1 {
		start = ends[args.Line-2][1]
	}
	if len(ends) > 1 {
		args.Text = strings.ReplaceAll(args.Text, "\n", string(data[ends[0][0]:ends[0][1]]))
	}
	c.put(c.name, slices.Concat(data[:start], []byte(args.Text), data[ends[args.Line-1][0]:]))
	return nil, nil
}
