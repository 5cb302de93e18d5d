package pack

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/copra-kit/copra/atlas"
)

// jsonNode is a JSON value with its place. An element of an array has the key of its "filename" or "image".
type jsonNode struct {
	key, text string
	// lead is the white space before it, and head that with its key and colon.
	lead, head string
	children   []*jsonNode
	tail       string // the white space before a container's end
}

// parseJSONNode splits one level of a valid JSON value, and depth more.
func parseJSONNode(text string, depth int) *jsonNode {
	n := &jsonNode{text: text}
	if depth < 0 || text[0] != '{' && text[0] != '[' {
		return n
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	_, _ = decoder.Token()
	from := 1
	for decoder.More() {
		var key json.Token
		if text[0] == '{' {
			key, _ = decoder.Token()
		}
		var raw json.RawMessage
		if decoder.Decode(&raw) != nil {
			break
		}
		end := int(decoder.InputOffset())
		child := parseJSONNode(string(raw), depth-1)
		child.head = text[from : end-len(raw)]
		if len(n.children) > 0 {
			_, child.head, _ = strings.Cut(child.head, ",")
		}
		child.lead = strings.TrimSuffix(child.head, strings.TrimLeft(child.head, " \t\r\n"))
		if name := cmp.Or(child.child("filename"), child.child("image")); key == nil && name != nil {
			_ = json.Unmarshal([]byte(name.text), &key)
		}
		child.key, _ = key.(string)
		n.children, from = append(n.children, child), end
	}
	n.tail = text[from : len(text)-1]
	return n
}

func (n *jsonNode) child(key string) *jsonNode {
	if at := slices.IndexFunc(n.children, func(c *jsonNode) bool { return c.key == key }); at >= 0 {
		return n.children[at]
	}
	return nil
}

func (n *jsonNode) byKey() map[string]*jsonNode {
	all := make(map[string]*jsonNode, len(n.children))
	for _, c := range n.children {
		all[c.key] = c
	}
	return all
}

// merged returns n's text with the changes that lead from was to want.
func (n *jsonNode) merged(was, want *jsonNode) string {
	switch {
	case was != nil && was.text == want.text:
		return n.text
	case was == nil || len(n.children) == 0 || n.text[0] != want.text[0] || n.children[0].key == "":
		return want.text
	}
	has, before, after := n.byKey(), was.byKey(), want.byKey()
	var parts []string
	for _, c := range n.children {
		if after[c.key] != nil {
			parts = append(parts, c.head+c.merged(before[c.key], after[c.key]))
		} else if before[c.key] == nil {
			parts = append(parts, c.head+c.text)
		}
	}
	for _, c := range want.children {
		if has[c.key] == nil && (before[c.key] == nil || before[c.key].text != c.text) {
			parts = append(parts, n.children[len(n.children)-1].lead+c.head[len(c.lead):]+c.text)
		}
	}
	return n.text[:1] + strings.Join(parts, ",") + n.tail + n.text[len(n.text)-1:]
}

func spliceJSON(v versions, format atlas.Format) ([]byte, error) {
	depth := 3 // the root, the frames, a frame, and its rectangles
	if format == atlas.PhaserMulti {
		depth += 2 // the textures, and one of them
	}
	var roots []*jsonNode
	for _, data := range [][]byte{v.file, v.was, v.want} {
		data = bytes.TrimSpace(data)
		if !json.Valid(data) {
			return nil, errCannotSplice
		}
		roots = append(roots, parseJSONNode(string(data), depth))
	}
	return bytes.Replace(v.file, []byte(roots[0].text), []byte(roots[0].merged(roots[1], roots[2])), 1), nil
}
