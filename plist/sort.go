package plist

import (
	"reflect"
	"slices"
	"strings"
)

// mapEntries are a map's keys and values, and the order that sorts them.
type mapEntries struct {
	names  []string
	values reflect.Value
	order  []uint32
}

func (m marshaller) sortedEntries(v reflect.Value) (e mapEntries, err error) {
	count := v.Len()
	e.names, e.order = make([]string, count), make([]uint32, 2*count)
	e.values = reflect.MakeSlice(reflect.SliceOf(v.Type().Elem()), count, count)
	key := reflect.New(v.Type().Key()).Elem()
	for i, it := 0, v.MapRange(); it.Next(); i++ {
		key.SetIterKey(it)
		if e.names[i], err = m.keyName(key); err != nil {
			return e, err
		}
		e.values.Index(i).SetIterValue(it)
		e.order[i] = uint32(i)
	}
	sortByName(e.names, e.order[:count], e.order[count:], 0)
	e.order = e.order[:count]
	return e, nil
}

// sortByName orders indexes of names that are alike up to the given byte. It is
// a radix sort, since frame names share long prefixes that comparing reads again and again.
func sortByName(names []string, order, scratch []uint32, at int) {
	const fewNames, deepest = 5, 64
	if len(order) <= fewNames || at > deepest {
		slices.SortFunc(order, func(a, b uint32) int { return strings.Compare(names[a], names[b]) })
		return
	}
	bucket := func(i uint32) int {
		if name := names[i]; at < len(name) {
			return int(name[at]) + 1
		}
		return 0
	}
	var ends [257]uint32
	low, high := len(ends), 0
	for _, i := range order {
		b := bucket(i)
		ends[b]++
		low, high = min(low, b), max(high, b)
	}
	if low == high {
		sortByName(names, order, scratch, max(at+1, commonPrefix(names, order, at)))
		return
	}
	var start uint32
	for b := low; b <= high; b++ {
		ends[b], start = start, start+ends[b]
	}
	for _, i := range order {
		b := bucket(i)
		scratch[ends[b]] = i
		ends[b]++
	}
	copy(order, scratch)
	start = 0
	for _, end := range ends[low : high+1] {
		if end-start > 1 {
			sortByName(names, order[start:end], scratch, at+1)
		}
		start = end
	}
}

// commonPrefix returns how far names are alike that are so up to the given byte.
func commonPrefix(names []string, order []uint32, from int) int {
	first := names[order[0]]
	for _, i := range order[1:] {
		name, alike := names[i], min(from, len(first))
		for alike < len(first) && alike < len(name) && first[alike] == name[alike] {
			alike++
		}
		first = first[:alike]
	}
	return len(first)
}
