package plist

import (
	"encoding/base64"
	"math"
	"strconv"
	"time"

	"github.com/copra-kit/copra/internal/cnum"
)

// Text returns a string as it is, and any other scalar as text: numbers in
// decimal, "true" or "false", a date in RFC 3339, data in base64. A container
// or a missing value gives "".
func (v Value) Text() string {
	switch v.Kind() {
	case KindString:
		return v.payload()
	case KindInteger, KindUID:
		return string(v.integer().append(nil))
	case KindReal:
		return string(appendReal(nil, v.Float()))
	case KindBool:
		return strconv.FormatBool(v.Bool())
	case KindDate:
		return string(appendDate(nil, v.seconds()))
	case KindData:
		return base64.StdEncoding.EncodeToString(asBytes(v.payload()))
	}
	return ""
}

// Int returns v as an integer, the way cocos2d-x does: a real is truncated, a
// string read as by C's atoi, true is 1 and anything else 0. Out of range it
// gives the nearest int.
func (v Value) Int() int {
	var n int64
	switch v.Kind() {
	case KindInteger, KindUID:
		n, _ = v.Int64()
	case KindString:
		n, _ = cnum.Int(v.payload())
	case KindBool:
		return v.node().extra()
	case KindReal:
		n = truncate(v.Float())
	}
	return int(min(max(n, math.MinInt), math.MaxInt))
}

func truncate(f float64) int64 {
	switch {
	case math.IsNaN(f):
		return 0
	case f >= math.MaxInt64:
		return math.MaxInt64
	}
	return int64(max(f, math.MinInt64))
}

// Int64 returns an integer or UID, and whether v is one that int64 holds exactly.
func (v Value) Int64() (n int64, exact bool) {
	if k := v.Kind(); k != KindInteger && k != KindUID {
		return 0, false
	}
	i := v.integer()
	if !i.negative && i.bits > math.MaxInt64 {
		return math.MaxInt64, false
	}
	return int64(i.bits), true
}

// Uint64 returns an integer or UID, and whether v is one that uint64 holds exactly.
func (v Value) Uint64() (n uint64, exact bool) {
	if k := v.Kind(); k != KindInteger && k != KindUID || v.integer().negative {
		return 0, false
	}
	return v.integer().bits, true
}

// Float returns v as a real, the way cocos2d-x does: a string is read as by C's
// atof, true is 1, and anything else that is not a number is 0.
func (v Value) Float() float64 {
	switch n := v.node(); n.kind() {
	case KindReal:
		return v.t.real(n)
	case KindInteger, KindUID:
		return v.integer().float()
	case KindString:
		f, _ := cnum.Float(v.payload())
		return f
	case KindBool:
		return float64(n.extra())
	}
	return 0
}

// Bool returns v as a boolean, the way cocos2d-x does: a number is true unless
// it is zero, and a string unless it is "0" or "false". Other kinds are false.
func (v Value) Bool() bool {
	switch n := v.node(); n.kind() {
	case KindBool:
		return n.extra() != 0
	case KindInteger, KindReal:
		return v.Float() != 0
	case KindString:
		s := v.payload()
		return s != "0" && s != "false"
	}
	return false
}

// Time returns a date in UTC, and the zero time for other kinds.
func (v Value) Time() time.Time {
	if v.Kind() != KindDate {
		return time.Time{}
	}
	return timeOf(v.seconds())
}

// Data returns a copy of a data value's bytes, and nil for other kinds.
func (v Value) Data() []byte {
	if v.Kind() != KindData {
		return nil
	}
	return append([]byte{}, v.payload()...)
}

func (v Value) integer() integer { return v.t.integer(v.node()) }

func (v Value) seconds() float64 { return math.Float64frombits(bigEndian(v.payload())) }

func (t *tree) integer(n node) integer {
	payload := t.payload(n)
	if !t.packed && n.kind() == KindInteger {
		i, _ := parseInteger(payload)
		return i
	}
	// Only the 8- and 16-byte forms are signed.
	return integer{bigEndian(payload), len(payload) >= 8 && payload[0] >= 0x80}
}

func (t *tree) real(n node) float64 {
	payload := t.payload(n)
	switch {
	case !t.packed:
		return parseReal(payload)
	case len(payload) == 4:
		return float64(math.Float32frombits(uint32(bigEndian(payload))))
	}
	return math.Float64frombits(bigEndian(payload))
}
