package deflate

import (
	"math"
	"slices"
)

// graph is every match in a band. Those at its i-th byte are matches[first[i]:first[i+1]].
type graph struct {
	data    []byte
	first   []int32
	matches []token
	// cheapest and via are the least cost of reaching each byte, and the last token on that way.
	cheapest []int32
	via      []token
}

// longMatch is the length from which a match is trusted: inside it only its
// last bytes are searched again.
const longMatch, searchedTail = 64, 12

func newGraph(src []byte, start, end int, opts Options) *graph {
	m := newMatcher(src, start, end, opts)
	defer m.release()
	m.stride = 1
	size := end - start
	g := &graph{data: src[start:end], first: make([]int32, size+1), cheapest: make([]int32, size+1), via: make([]token, size+1)}
	for i, resume := 0, 0; i < size; i++ {
		if i >= resume && i+8 <= size {
			m.insertTo(m.start + i)
			g.matches = m.find(g.matches, m.start+i)
			if n := len(g.matches); n > int(g.first[i]) && g.matches[n-1].size() >= longMatch {
				if resume = i + g.matches[n-1].size(); resume < i+maxMatch {
					resume -= searchedTail
				}
			}
		}
		g.first[i+1] = int32(len(g.matches))
	}
	return g
}

// optimise parses each block again as the cheapest path under its own costs.
func optimise(src []byte, start, end int, blocks []*block, opts Options) []*block {
	const passes = 3
	g := newGraph(src, start, end, opts)
	var all []token
	at := 0
	for _, best := range blocks {
		for range passes {
			var prices costs
			prices.set(&best.histogram)
			again := &block{tokens: g.cheapestPath(at, best, &prices)}
			if again.add(again.tokens); again.entropy() >= best.entropy() {
				break
			}
			best = again
		}
		all, at = append(all, best.tokens...), at+best.size
	}
	return splitBlocks(all)
}

// cheapestPath may also use the matches of the known parse, which include
// those that were grown backwards.
func (g *graph) cheapestPath(start int, known *block, prices *costs) (tokens []token) {
	cheapest, via := g.cheapest[:known.size+1], g.via[:known.size+1]
	for i := range cheapest {
		cheapest[i] = math.MaxInt32 / 2
	}
	cheapest[0] = 0
	offer := func(at, shortest int, match token) {
		base := cheapest[at] + prices.distance[distCode(match.distance())]
		longest := min(match.size(), known.size-at)
		if longest >= longMatch {
			shortest = max(shortest, longest-searchedTail)
		}
		for length := shortest; length <= longest; length++ {
			if cost := base + prices.length[lengthCode[length&511]&31]; cost < cheapest[at+length] {
				cheapest[at+length], via[at+length] = cost, matchToken(length, match.distance())
			}
		}
	}
	rest, next := known.tokens, 0
	for at, literal := range g.data[start:][:known.size] {
		if cost := cheapest[at] + prices.literal[literal]; cost < cheapest[at+1] {
			cheapest[at+1], via[at+1] = cost, token(literal)
		}
		if at == next {
			if !rest[0].isLiteral() {
				offer(at, minMatch, rest[0])
			}
			rest, next = rest[1:], next+rest[0].size()
		}
		shortest := minMatch
		for _, match := range g.matches[g.first[start+at]:g.first[start+at+1]] {
			offer(at, shortest, match)
			shortest = match.size() + 1
		}
	}
	for at := known.size; at > 0; at -= via[at].size() {
		tokens = append(tokens, via[at])
	}
	slices.Reverse(tokens)
	return tokens
}
