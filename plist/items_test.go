package plist

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func (t *itemTree) depth() int {
	if t == nil {
		return 0
	}
	return 1 + max(t.left.depth(), t.right.depth())
}

// An edit costs the tree's depth, so a batch is only as linear as the tree is shallow.
func TestArrayEditsAnywhereKeepTheTreeShallow(t *testing.T) {
	const edits = 10_000
	random := rand.New(rand.NewPCG(1, 2))
	for name, place := range map[string]func(length int) int{
		"front":     func(int) int { return 0 },
		"end":       func(length int) int { return length },
		"both ends": func(length int) int { return length % 2 * length },
		"anywhere":  func(length int) int { return random.IntN(length + 1) },
	} {
		array, err := valueOf([]int{}, XMLFormat, 0)
		if err != nil {
			t.Fatal(err)
		}
		opened := draft{value: array}
		opened.open()
		var want []*draft
		for n := range edits {
			i := place(len(want))
			want = slices.Insert(want, i, new(draft))
			opened.children.insertItem(i, want[i])
			if n%5 == 0 {
				i = place(len(want) - 1)
				want = slices.Delete(want, i, i+1)
				opened.children.removeItem(i)
			}
		}
		items := opened.children.items
		if items.length() != len(want) || items.depth() > 100 {
			t.Errorf("%s: %d items at a depth of %d", name, items.length(), items.depth())
		}
		for i, item := range want {
			if items.at(i) != item {
				t.Fatalf("%s: item %d is another", name, i)
			}
		}
	}
}
