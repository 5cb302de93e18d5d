package deflate

import "slices"

// codeLengths fills lengths with those of a Huffman code for at most 288
// counts, none longer than limit. At least two symbols get a code, which makes
// the code complete.
func codeLengths(lengths []uint8, counts []uint32, limit int) {
	const symbolBits = 9
	leaves := make([]uint64, 0, 288)
	for symbol, n := range counts {
		if n != 0 {
			leaves = append(leaves, uint64(n)<<symbolBits|uint64(symbol))
		}
	}
	for symbol := 0; len(leaves) < 2; symbol++ {
		if counts[symbol] == 0 {
			leaves = append(leaves, uint64(symbol))
		}
	}
	slices.Sort(leaves)

	var weights [2 * 288]uint64
	for i, leaf := range leaves {
		weights[i] = leaf >> symbolBits
	}
	perLength := leavesPerDepth(weights[:2*len(leaves)-1], limit)
	clear(lengths)
	for length := limit; length > 0; length-- {
		for _, leaf := range leaves[:perLength[length]] {
			lengths[leaf&(1<<symbolBits-1)] = uint8(length)
		}
		leaves = leaves[perLength[length]:]
	}
}

// leavesPerDepth builds a tree in nodes, whose first half and one are the
// leaves' weights in rising order, and flattens it to the limit.
func leavesPerDepth(nodes []uint64, limit int) (perDepth [maxCodeLen + 1]int) {
	var parent, depth [2 * 288]uint16
	leaves := len(nodes)/2 + 1
	for leaf, inner, next := 0, leaves, leaves; next < len(nodes); next++ {
		for range 2 {
			lightest := &inner
			if leaf < leaves && (inner == next || nodes[leaf] <= nodes[inner]) {
				lightest = &leaf
			}
			nodes[next], parent[*lightest] = nodes[next]+nodes[*lightest], uint16(next)
			*lightest++
		}
	}
	excess := -1 << limit
	for node := len(nodes) - 2; node >= 0; node-- {
		if depth[node] = depth[parent[node]] + 1; node < leaves {
			kept := min(int(depth[node]), limit)
			perDepth[kept]++
			excess += 1 << (limit - kept)
		}
	}
	// Each round pairs a leaf at the limit with the deepest one above it.
	for ; excess > 0; excess-- {
		above := limit - 1
		for perDepth[above] == 0 {
			above--
		}
		perDepth[limit]--
		perDepth[above]--
		perDepth[above+1] += 2
	}
	return perDepth
}
