package binpack

import (
	"cmp"
	"slices"
)

// orderKeys rank items for placing, greatest first.
var orderKeys = [...]func(Item) int{
	func(it Item) int { return it.W * it.H },
	func(it Item) int { return max(it.W, it.H) },
	func(it Item) int { return it.W + it.H },
	func(it Item) int {
		if it.MayTurn {
			return min(it.W, it.H)
		}
		return it.H
	},
}

// order is the items in the sequence in which a pass prefers them, with equal
// sizes grouped and indexed so that the skyline need not look at them all.
type order struct {
	items             []int
	groups            []group
	poses             []pose
	byWidth, byHeight map[int][]pose
	widths            []int // the keys of byWidth, rising
}

// group is a run of interchangeable items: items[next:end] are still to be placed.
type group struct{ start, next, end int }

// pose is one way that a group's items can lie.
type pose struct{ w, h, group int }

func newOrder(items []Item, key func(Item) int) *order {
	o := &order{items: make([]int, len(items)), byWidth: map[int][]pose{}, byHeight: map[int][]pose{}}
	flat := make([]Item, len(items))
	keys := make([]int, len(items))
	for i, it := range items {
		if it.MayTurn {
			it.W, it.H = max(it.W, it.H), min(it.W, it.H)
		}
		o.items[i], flat[i], keys[i] = i, it, key(it)
	}
	slices.SortFunc(o.items, func(a, b int) int {
		return cmp.Or(keys[b]-keys[a], flat[b].W-flat[a].W, flat[b].H-flat[a].H, a-b)
	})
	for n, i := range o.items {
		if n > 0 && flat[i] == flat[o.items[n-1]] {
			o.groups[len(o.groups)-1].end++
			continue
		}
		o.add(pose{flat[i].W, flat[i].H, len(o.groups)})
		if flat[i].MayTurn {
			o.add(pose{flat[i].H, flat[i].W, len(o.groups)})
		}
		o.groups = append(o.groups, group{start: n, end: n + 1})
	}
	slices.Sort(o.widths)
	return o
}

func (o *order) add(p pose) {
	if o.byWidth[p.w] == nil {
		o.widths = append(o.widths, p.w)
	}
	o.poses = append(o.poses, p)
	o.byWidth[p.w] = append(o.byWidth[p.w], p)
	o.byHeight[p.h] = append(o.byHeight[p.h], p)
}

func (o *order) spent(p pose) bool { return o.groups[p.group].next == o.groups[p.group].end }
