package plist

import "math"

// Equal reports whether two values have the same types and contents, with keys
// in the same order. Spelling does not count. NaN equals NaN, and 0.0 is not -0.0.
func (v Value) Equal(other Value) bool {
	if v.t == nil || other.t == nil {
		return v.t == other.t
	}
	count := v.t.next(v.i) - v.i
	if count != other.t.next(other.i)-other.i {
		return false
	}
	for i := range count {
		if !sameNode(Value{v.t, v.i + i}, Value{other.t, other.i + i}) {
			return false
		}
	}
	return true
}

func sameNode(a, b Value) bool {
	if a.Kind() != b.Kind() {
		return false
	}
	switch a.Kind() {
	case KindDict, KindArray, KindBool:
		return a.node().extra() == b.node().extra()
	case KindInteger, KindUID:
		return a.integer() == b.integer()
	case KindReal:
		x, y := a.Float(), b.Float()
		return math.Float64bits(x) == math.Float64bits(y) || math.IsNaN(x) && math.IsNaN(y)
	}
	return a.payload() == b.payload()
}
