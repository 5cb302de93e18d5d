package charset

import (
	"testing"

	"github.com/copra-kit/copra/diag"
)

func TestDecode(t *testing.T) {
	for _, c := range []struct{ data, encoding, want string }{
		{"a\u4e2d", "", "a\u4e2d"},
		{"\ufeffa\u4e2d", "gbk", "a\u4e2d"},
		{"\xff\xfea\x00\x2d\x4e", "gbk", "a\u4e2d"},
		{"\x00a\x4e\x2d", "", "a\u4e2d"},
		{"a\xd6\xd0", "CP936", "a\u4e2d"},
		{"\ufffd\n\xd6\xd0", "", "invalid-utf8"},
		{"a", "klingon", "unknown-encoding"},
		{"\xff\xfe\x00\x00a\x00\x00\x00", "", "unsupported-encoding"},
	} {
		got, err := Decode("a", []byte(c.data), c.encoding)
		if err != nil {
			got = diag.From(err)[0].Code
		}
		if got != c.want {
			t.Errorf("%q as %q: got %q, want %q", c.data, c.encoding, got, c.want)
		}
	}
}

func TestUnmarkedLeavesLegacyBytes(t *testing.T) {
	for data, want := range map[string]string{"\ufeffa\xd6": "a\xd6", "\xfe\xff\x00a": "a", "\xd6\xd0": "\xd6\xd0"} {
		if got := string(Unmarked([]byte(data))); got != want {
			t.Errorf("%q: got %q, want %q", data, got, want)
		}
	}
}
