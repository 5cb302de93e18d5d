package main

import (
	"container/heap"
	"math"

	"github.com/copra-kit/copra/world"
)

// arrayAStar is textbook A* over flat arrays, which it keeps between searches and stamps instead of clearing.
type arrayAStar struct {
	*grid
	cost         []float64
	parent       []int32
	seen, closed []uint32
	search       uint32
	open         frontier
}

type entry struct {
	estimate, cost float64
	cell           int32
}

type frontier []entry

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f frontier) Less(i, j int) bool {
	return f[i].estimate < f[j].estimate || f[i].estimate == f[j].estimate && f[i].cost > f[j].cost
}
func (f *frontier) Push(any) {} // callers append and then Fix, so that no entry is boxed
func (f *frontier) Pop() any {
	*f = (*f)[:len(*f)-1]
	return nil
}

func newArrayAStar(g *grid) *arrayAStar {
	n := len(g.open)
	return &arrayAStar{grid: g, cost: make([]float64, n), parent: make([]int32, n), seen: make([]uint32, n), closed: make([]uint32, n)}
}

func (a *arrayAStar) offer(x, y, parent int32, cost float64, goal world.Cell) {
	cell := y*a.width + x
	if a.seen[cell] == a.search && cost >= a.cost[cell] {
		return
	}
	a.seen[cell], a.cost[cell], a.parent[cell] = a.search, cost, parent
	dx, dy := max(x-goal.X, goal.X-x), max(y-goal.Y, goal.Y-y)
	a.open = append(a.open, entry{cost + float64(max(dx, dy)) + (math.Sqrt2-1)*float64(min(dx, dy)), cost, cell})
	heap.Fix(&a.open, len(a.open)-1)
}

// length returns the length of a shortest path, or -1.
func (a *arrayAStar) length(from, to world.Cell) float64 {
	a.search++
	a.open = a.open[:0]
	a.offer(from.X, from.Y, -1, 0, to)
	for len(a.open) > 0 {
		e := a.open[0]
		heap.Pop(&a.open)
		if a.closed[e.cell] == a.search {
			continue
		}
		a.closed[e.cell] = a.search
		x, y := e.cell%a.width, e.cell/a.width
		if x == to.X && y == to.Y {
			return e.cost
		}
		for _, d := range [...][2]int32{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			switch nx, ny := x+d[0], y+d[1]; {
			case !a.isOpen(nx, ny):
			case d[0] == 0 || d[1] == 0:
				a.offer(nx, ny, e.cell, e.cost+1, to)
			case a.isOpen(nx, y) && a.isOpen(x, ny):
				a.offer(nx, ny, e.cell, e.cost+math.Sqrt2, to)
			}
		}
	}
	return -1
}
