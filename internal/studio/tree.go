package studio

import (
	"encoding/json"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/plist"
)

const (
	maxTreeWindow = 1000
	// maxRowText is how many bytes of a value its row carries.
	maxRowText = 240
)

func loadPlist(c *call) (*plist.Document, error) { return load(c, "plist", c.env.File(c.name).Plist) }

// treeShape says which of a property list's values have a row.
type treeShape struct {
	// Query keeps the values whose key or text holds it, with what leads to them.
	Query string
	// All opens every container. Otherwise only the root and the way to each match are open.
	All bool
	// Toggled are the containers that the user has opened or shut, whatever the rest says.
	Toggled []struct {
		Path plist.Path
		Open bool
	}
}

// toggles is treeShape.Toggled as a tree, so that a walk builds no paths.
type toggles struct {
	open  *bool
	below map[string]*toggles
}

func (t *toggles) child(step string) *toggles {
	if t == nil {
		return nil
	}
	return t.below[step]
}

func (t *toggles) set(path plist.Path, open bool) {
	for _, step := range path {
		if t.below == nil {
			t.below = map[string]*toggles{}
		}
		if t.below[step] == nil {
			t.below[step] = &toggles{}
		}
		t = t.below[step]
	}
	t.open = &open
}

// outline is the rows of a property list in one shape. The page asks for those in sight.
type outline struct {
	shape   string
	query   string
	all     bool
	rows    []outlineRow
	matches int
}

type outlineRow struct {
	value       plist.Value
	step        string
	parent      int
	open, match bool
}

func outlineOf(c *call, doc *plist.Document, shape treeShape) *outline {
	key, _ := json.Marshal(shape) //nolint:errchkjson // it came from JSON
	if o, ok := c.doc.loaded["outline"].(*outline); ok && o.shape == string(key) {
		return o
	}
	o, toggled := &outline{shape: string(key), query: strings.ToLower(shape.Query), all: shape.All}, &toggles{}
	for _, t := range shape.Toggled {
		toggled.set(t.Path, t.Open)
	}
	o.add(outlineRow{value: doc.Root(), parent: -1}, toggled, true)
	c.doc.loaded["outline"] = o
	return o
}

// add appends a row and those inside it, and reports whether any matches. One that is not wanted stays only if so.
func (o *outline) add(row outlineRow, toggled *toggles, wanted bool) (found bool) {
	at, searching := len(o.rows), o.query != ""
	if row.match = searching && o.matchesQuery(row.value); row.match {
		o.matches++
	}
	chosen := toggled != nil && toggled.open != nil
	if row.open = o.all || at == 0; chosen {
		row.open = *toggled.open
	}
	o.rows = append(o.rows, row)
	if row.open || searching {
		// A match is worth seeing whole, as is whatever the user opens.
		whole := !searching || row.open && (chosen || row.match || wanted && at > 0)
		for step, value := range children(row.value) {
			found = o.add(outlineRow{value: value, step: step, parent: at}, toggled.child(step), whole) || found
		}
	}
	o.rows[at].open = row.open || found && !chosen
	switch {
	case !wanted && !found && !row.match:
		o.rows = o.rows[:at]
	case !o.rows[at].open:
		o.rows = o.rows[:at+1]
	}
	return found || row.match
}

func (o *outline) matchesQuery(v plist.Value) bool {
	holds := func(text string) bool { return strings.Contains(strings.ToLower(text), o.query) }
	return holds(v.Key()) || v.Kind() != plist.KindData && holds(v.Text())
}

// children yields what a container holds, each with its step of a path.
func children(v plist.Value) iter.Seq2[string, plist.Value] {
	if v.Kind() == plist.KindDict {
		return v.Entries()
	}
	return func(yield func(string, plist.Value) bool) {
		for i, item := range v.Items() {
			if !yield(strconv.Itoa(i), item) {
				return
			}
		}
	}
}

func (o *outline) path(row int) plist.Path {
	path := plist.Path{}
	for ; row > 0; row = o.rows[row].parent {
		path = append(path, o.rows[row].step)
	}
	slices.Reverse(path)
	return path
}

// find returns the row of a path, or else of as much of it as has one.
func (o *outline) find(path plist.Path) (at int) {
	for i, row := range o.rows {
		if len(path) > 0 && row.parent == at && row.step == path[0] {
			at, path = i, path[1:]
		}
	}
	return at
}

type treeRow struct {
	Path   plist.Path `json:"path"`
	Parent int        `json:"parent"`
	Keyed  bool       `json:"keyed"`
	Kind   string     `json:"kind"`
	// Text is a scalar's, and Cut says that there is more of it.
	Text string `json:"text"`
	Cut  bool   `json:"cut"`
	// Count is a container's values, or the bytes of data.
	Count int  `json:"count"`
	Open  bool `json:"open"`
	Match bool `json:"match"`
	Line  int  `json:"line"`
}

func (o *outline) describe(at int) treeRow {
	row := o.rows[at]
	v := row.value
	out := treeRow{
		Path: o.path(at), Parent: row.parent, Keyed: v.HasKey(), Kind: v.Kind().String(), Text: v.Text(),
		Count: v.Len() + len(v.Data()), Open: row.open, Match: row.match, Line: v.KeyPos().Line,
	}
	if out.Cut = len(out.Text) > maxRowText; out.Cut {
		out.Text = strings.ToValidUTF8(out.Text[:maxRowText], "")
	}
	return out
}

// The answer is Count rows from From on, and the selected row: that of Path if there is one, else row At.
func onTreeRows(c *call, args struct {
	treeShape
	From, Count, At int
	Path            plist.Path
},
) (any, error) {
	doc, err := loadPlist(c)
	if err != nil {
		return nil, err
	}
	o := outlineOf(c, doc, args.treeShape)
	count := min(max(args.Count, 0), maxTreeWindow, len(o.rows))
	from := min(max(args.From, 0), len(o.rows)-count)
	rows := make([]treeRow, count)
	for i := range rows {
		rows[i] = o.describe(from + i)
	}
	at := min(max(args.At, 0), len(o.rows)-1)
	if args.Path != nil {
		at = o.find(args.Path)
	}
	return map[string]any{
		"total": len(o.rows), "matches": o.matches, "from": from, "rows": rows, "at": at, "selected": o.describe(at),
		"format": doc.Format().String(), "encoding": doc.Encoding(), "kinds": kindsOf(doc.Format()),
	}, nil
}

func onTreeText(c *call, args struct{ Path plist.Path }) (any, error) {
	doc, err := loadPlist(c)
	if err != nil {
		return nil, err
	}
	value, err := doc.Find(args.Path)
	return value.Text(), err
}

// The answer is the path of the last value that starts on or before a line of the file.
func onTreePathAt(c *call, args struct{ Line int }) (any, error) {
	doc, err := loadPlist(c)
	if err != nil {
		return nil, err
	}
	found := doc.Root()
	for value := range doc.Root().All() {
		if line := value.KeyPos().Line; line == 0 || line > args.Line {
			break
		}
		found = value
	}
	return append(plist.Path{}, found.Path()...), nil
}
