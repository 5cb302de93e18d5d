package studio

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/copra-kit/copra/plist"
)

// kindsOf names the types that a format can hold.
func kindsOf(format plist.Format) []string {
	switch format {
	case plist.OpenStepFormat, plist.StringsFormat:
		return []string{"string", "data", "array", "dict"}
	case plist.BinaryFormat:
		return []string{"string", "integer", "real", "bool", "date", "data", "uid", "array", "dict"}
	}
	return []string{"string", "integer", "real", "bool", "date", "data", "array", "dict"}
}

// editPlist changes the document's property list at the value that path leads to.
func editPlist(c *call, path plist.Path, edit func(*plist.Batch, plist.Value) error) error {
	doc, err := loadPlist(c)
	if err != nil {
		return err
	}
	value, err := doc.Find(path)
	if err != nil {
		return err
	}
	err = doc.Edit(func(b *plist.Batch) error {
		b.NoExponents = true // some cocos2d-x versions misread them
		return edit(b, value)
	})
	if err == nil {
		c.put(c.name, doc.Bytes())
	}
	return err
}

// treeEdit names a value. Text is its new text, key or type.
type treeEdit struct {
	Path plist.Path
	Text string
}

func onTreeSet(c *call, args treeEdit) (any, error) {
	return args.Path, editPlist(c, args.Path, func(b *plist.Batch, old plist.Value) error {
		value, err := plist.ParseScalar(old.Kind(), args.Text)
		if err != nil {
			return err
		}
		return b.Set(args.Path, value)
	})
}

func onTreeRename(c *call, args treeEdit) (any, error) {
	return beside(args.Path, args.Text), editPlist(c, args.Path, func(b *plist.Batch, _ plist.Value) error {
		return b.Rename(args.Path, args.Text)
	})
}

func onTreeRetype(c *call, args treeEdit) (any, error) {
	return args.Path, editPlist(c, args.Path, func(b *plist.Batch, old plist.Value) error {
		for kind := plist.KindDict; kind <= plist.KindUID; kind++ {
			if kind.String() == args.Text {
				return b.Set(args.Path, retyped(old, kind))
			}
		}
		return badRequest("there is no type %q", args.Text)
	})
}

// retyped returns as much of old as a value of another kind can hold.
func retyped(old plist.Value, kind plist.Kind) any {
	if kind == old.Kind() {
		return old
	}
	if value, err := plist.ParseScalar(kind, old.Text()); err == nil {
		return value
	}
	switch kind {
	case plist.KindDict:
		dict := plist.Dict{}
		for step, value := range children(old) {
			dict.Add(step, value)
		}
		return dict
	case plist.KindArray:
		array := []any{}
		for _, value := range children(old) {
			array = append(array, value)
		}
		return array
	case plist.KindInteger:
		return old.Int()
	case plist.KindReal:
		return old.Float()
	case plist.KindBool:
		return old.Text() != "" && old.Bool()
	case plist.KindDate:
		return time.Now().UTC().Truncate(time.Second)
	case plist.KindUID:
		return plist.UID(0)
	}
	return []byte(old.Text())
}

// The answer is the path of the value that takes its place, or of the one before, or of its container.
func onTreeDelete(c *call, args treeEdit) (any, error) {
	parent, steps, at, err := placeOf(c, args.Path)
	if err != nil {
		return nil, err
	}
	next := args.Path[:len(args.Path)-1]
	switch {
	case at+1 < len(steps) && parent.Kind() == plist.KindArray:
		next = args.Path
	case at+1 < len(steps):
		next = beside(args.Path, steps[at+1])
	case at > 0:
		next = beside(args.Path, steps[at-1])
	}
	return next, editPlist(c, args.Path, func(b *plist.Batch, _ plist.Value) error { return b.Delete(args.Path) })
}

// A new value goes after the one at Path, or at the end of it if Inside. It is an
// empty string, or with Copy the same as that one. The answer is its path.
func onTreeAdd(c *call, args struct {
	Path         plist.Path
	Inside, Copy bool
},
) (any, error) {
	var added plist.Path
	err := editPlist(c, args.Path, func(b *plist.Batch, near plist.Value) error {
		if args.Inside {
			added = append(slices.Clone(args.Path), freeStep(near, "new key", near.Len()))
			return b.Insert(added, "")
		}
		parent, steps, at, err := placeOf(c, args.Path)
		if err != nil {
			return err
		}
		key, value := "new key", any("")
		if args.Copy {
			key, value = near.Key()+" copy", near
		}
		key = freeStep(parent, key, at+1)
		if added = beside(args.Path, key); parent.Kind() == plist.KindDict && at+1 < len(steps) {
			return b.InsertBefore(beside(args.Path, steps[at+1]), key, value)
		}
		return b.Insert(added, value)
	})
	return added, err
}

// placeOf returns the container of the value at path, the steps to all its values, and which of them that is.
func placeOf(c *call, path plist.Path) (parent plist.Value, steps []string, at int, err error) {
	doc, err := loadPlist(c)
	if err != nil {
		return parent, nil, 0, err
	}
	if len(path) == 0 {
		return parent, nil, 0, badRequest("a property list has exactly one root")
	}
	parent, err = doc.Find(path[:len(path)-1])
	for step := range children(parent) {
		steps = append(steps, step)
	}
	return parent, steps, slices.Index(steps, path[len(path)-1]), err
}

// freeStep returns a key like key that a dictionary lacks, or for an array the index.
func freeStep(container plist.Value, key string, index int) string {
	if container.Kind() != plist.KindDict {
		return strconv.Itoa(index)
	}
	taken := map[string]bool{}
	for other := range container.Keys() {
		if strings.HasPrefix(other, key) {
			taken[other] = true
		}
	}
	free := key
	for n := 2; taken[free]; n++ {
		free = key + " " + strconv.Itoa(n)
	}
	return free
}

// beside returns path with another last step.
func beside(path plist.Path, step string) plist.Path {
	return append(slices.Clone(path[:max(len(path)-1, 0)]), step)
}
