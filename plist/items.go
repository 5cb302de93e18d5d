package plist

import "math/rand/v2"

// An itemTree holds an opened array's live items in order, so that finding,
// inserting or removing one anywhere takes logarithmic time. It is a randomised
// binary tree: chance decides its shape, and never a result. Nil is empty.
type itemTree struct {
	item        *draft
	left, right *itemTree
	size        int
}

// newItemTree builds a balanced tree in nodes, which is as long as items.
func newItemTree(items []draft, nodes []itemTree) *itemTree {
	if len(items) == 0 {
		return nil
	}
	middle := len(items) / 2
	nodes[middle] = itemTree{
		item: &items[middle], size: len(items),
		left: newItemTree(items[:middle], nodes[:middle]), right: newItemTree(items[middle+1:], nodes[middle+1:]),
	}
	return &nodes[middle]
}

func (t *itemTree) length() int {
	if t == nil {
		return 0
	}
	return t.size
}

// at returns nil if there is no such item.
func (t *itemTree) at(i int) *draft {
	for t != nil {
		switch own := t.left.length(); {
		case i == own:
			return t.item
		case i < own:
			t = t.left
		default:
			t, i = t.right, i-own-1
		}
	}
	return nil
}

// split takes t apart into its first n items and the rest.
func (t *itemTree) split(n int) (first, rest *itemTree) {
	if t == nil {
		return nil, nil
	}
	if own := t.left.length(); n <= own {
		first, t.left = t.left.split(n)
		t.size -= first.length()
		return first, t
	}
	t.right, rest = t.right.split(n - t.left.length() - 1)
	t.size -= rest.length()
	return t, rest
}

// join returns t's items followed by next's, and uses up both trees.
func (t *itemTree) join(next *itemTree) *itemTree {
	switch {
	case t == nil:
		return next
	case next == nil:
		return t
	case rand.IntN(t.size+next.size) < t.size: //nolint:gosec // only balance depends on it
		t.size += next.size
		t.right = t.right.join(next)
		return t
	}
	next.size += t.size
	next.left = t.join(next.left)
	return next
}
