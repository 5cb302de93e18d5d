package plist_test

import (
	"bytes"
	"maps"
	"math"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/plist"
)

type Base struct {
	ID     int `plist:"id"`
	Hidden string
}

type shout string

func (s shout) MarshalPlist() (any, error) { return []string{strings.ToUpper(string(s))}, nil }

func (s *shout) UnmarshalPlist(unmarshal func(any) error) error {
	var words [1]string
	err := unmarshal(&words)
	*s = shout(strings.ToLower(words[0]))
	return err
}

type everything struct {
	*Base
	Hidden  bool
	Skipped string    `plist:"-"`
	Empty   string    `plist:",omitempty"`
	Never   time.Time `plist:",omitzero"`
	Absent  *int
	Big     uint64
	Narrow  float32
	When    time.Time
	Bytes   []byte
	Sum     [2]byte
	Ref     plist.UID
	Custom  shout
	Address netip.Addr
	ByID    map[int]*Base
	Any     any
	Ordered plist.Dict
}

func TestStructsRoundTrip(t *testing.T) {
	in := everything{
		Base: &Base{ID: -7}, Hidden: true, Big: math.MaxUint64, Narrow: 0.1, When: time.Date(1999, 1, 2, 3, 4, 5, 0, time.UTC),
		Bytes: []byte{0, 255}, Sum: [2]byte{1, 2}, Ref: 300, Custom: "hey", Address: netip.MustParseAddr("192.0.2.1"),
		ByID: map[int]*Base{-1: {1, "英雄"}}, Any: map[string]any{"k": []any{"v"}}, Ordered: plist.Dict{{Key: "z", Value: "1"}, {Key: "a", Value: "2"}},
	}
	for format := plist.XMLFormat; format <= plist.StringsFormat; format++ {
		var buffer bytes.Buffer
		must(t, plist.NewEncoderForFormat(&buffer, format).Encode(in))
		data := buffer.Bytes()
		for _, key := range []string{"Skipped", "Empty", "Never", "Absent", "0.100"} {
			if bytes.Contains(data, []byte(key)) {
				t.Errorf("%v: %s was written", format, key)
			}
		}
		var out everything
		got, err := plist.Unmarshal(data, &out)
		must(t, err)
		clear(data) // nothing may point into it
		if got != format || !reflect.DeepEqual(in, out) {
			t.Errorf("%v read as %v:\ngot  %+v\nwant %+v", format, got, out, in)
		}
	}
}

func TestDecodeErrorsGivePathAndLine(t *testing.T) {
	var out struct {
		Sizes []int8
		Name  string
		Whole int
	}
	_, err := plist.Unmarshal([]byte("<dict><key>sizes</key><array><integer>1</integer>\n<integer>300</integer></array>"+
		"<key>Name</key><string>exact</string><key>name</key><string>folded</string><key>Whole</key><real>3</real></dict>"), &out)
	if d := wantCode(t, err, "wrong-type"); d.Key != "sizes:1" || d.Line != 2 {
		t.Errorf("wrong place: %v", err)
	}
	if out.Name != "exact" || out.Whole != 3 {
		t.Errorf("the rest decoded as %+v", out)
	}
	_, err = plist.Unmarshal([]byte("a"), out)
	wantCode(t, err, "unsupported-type")
}

func TestValuesThatCannotBeWritten(t *testing.T) {
	loop := map[string]any{}
	loop["self"] = loop
	var pointer any
	pointer = &pointer
	for code, v := range map[string]any{
		"too-deep": loop, "cycle": pointer, "unsupported-type": []any{func() {}}, "unsupported-value": []*int{nil},
		"invalid-utf8": "\xff", "integer-range": plist.UID(1 << 32),
	} {
		_, err := plist.Marshal(v, plist.XMLFormat)
		wantCode(t, err, code)
	}
	_, _, err := plist.Encode([][]int{{}}, &plist.EncodeOptions{MaxDepth: 1})
	wantCode(t, err, "too-deep")
}

func TestLossesAreReported(t *testing.T) {
	for _, c := range []struct {
		value  any
		format plist.Format
		code   string
	}{
		{[]int{1, 2}, plist.OpenStepFormat, "lost"},
		{time.Unix(1, 5e8), plist.XMLFormat, "lost"},
		{"\x01", plist.XMLFormat, "control-character"},
	} {
		_, lost, err := plist.Encode(c.value, &plist.EncodeOptions{Format: c.format})
		if err != nil || len(lost) != 1 || lost[0].Code != c.code {
			t.Errorf("%v: got %v and %v, want %s", c.value, lost, err, c.code)
		}
	}
}

func TestBinaryKeepsLookalikesApart(t *testing.T) {
	in := []any{uint64(1), 1.0, true, "1", plist.UID(1), 0.0, math.Copysign(0, -1), int64(-1), uint64(math.MaxUint64), []byte("1")}
	data, err := plist.Marshal(in, plist.BinaryFormat)
	must(t, err)
	wantModel(t, parse(t, string(data)), in)
}

// A Dict around a value sends it through the tree, and a struct the direct way.
func TestDirectWritingMatchesTheTree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		type row struct {
			Name  string `plist:"a<b"`
			On    *bool
			Sizes []float32
			Extra any `plist:",omitempty"`
		}
		names := rapid.OneOf(textGen, rapid.StringMatching(`hero_[ab<>&=?]{0,20}`))
		rows := map[string]row{}
		for _, name := range rapid.SliceOfN(names, 0, 1).Draw(t, "first") {
			rows[name] = row{name, rapid.Ptr(rapid.Bool(), true).Draw(t, "on"), []float32{0.1}, drawValue(t, 2, false)}
		}
		for _, name := range rapid.SliceOfN(names, 60, 60).Draw(t, "names") {
			rows[name+"."] = row{Name: name}
		}
		for _, format := range []plist.Format{plist.XMLFormat, plist.BinaryFormat} {
			direct, err := plist.Marshal(struct{ Rows any }{rows}, format)
			must(t, err)
			viaTree, err := plist.Marshal(plist.Dict{{Key: "Rows", Value: rows}}, format)
			must(t, err)
			if !bytes.Equal(direct, viaTree) {
				t.Fatalf("got  %q\nwant %q", direct, viaTree)
			}
			if keys := slices.Collect(parse(t, string(direct)).Root().Get("Rows").Keys()); !slices.Equal(keys, slices.Sorted(maps.Keys(rows))) {
				t.Fatalf("the keys are %q", keys)
			}
		}
	})
}

type lowerKey string

func (k *lowerKey) UnmarshalText(text []byte) error {
	*k = lowerKey(bytes.ToLower(text))
	return nil
}

func TestAStringKeyMayReadItself(t *testing.T) {
	var got map[lowerKey]int
	if _, err := plist.Unmarshal([]byte("{HP = 3;}"), &got); err != nil || got["hp"] != 3 {
		t.Error(got, err)
	}
}
