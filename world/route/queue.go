package route

// queue is a binary heap of nodes. A node whose cost falls is pushed again, and its older entries are skipped.
type queue []queued

type queued struct {
	estimate float64 // of the whole path through the node
	left     float32 // of the way still to go; of two equal paths the further along goes first
	node     uint32
}

func (a queued) before(b queued) bool {
	return a.estimate < b.estimate || a.estimate == b.estimate && a.left < b.left
}

func (q *queue) push(item queued) {
	*q = append(*q, item)
	heap, i := *q, len(*q)-1
	for ; i > 0 && item.before(heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = item
}

func (q *queue) pop() queued {
	heap := *q
	first, last := heap[0], heap[len(heap)-1]
	heap = heap[:len(heap)-1]
	*q = heap
	i := 0
	for child := 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(last) {
			break
		}
		heap[i] = heap[child]
	}
	if i < len(heap) {
		heap[i] = last
	}
	return first
}
