package outname

import "testing"

func TestClean(t *testing.T) {
	for name, want := range map[string]string{
		`ui\ok.png`: "ui/ok.png", "../../etc/x": "etc/x", "/a//./b": "a/b", `C:\a`: "C_/a", "..": "_", "英雄 1.png": "英雄 1.png",
		"NUL.png": "_NUL.png", "console.png": "console.png", ".. /a?": ".. _/a_", "a\x00\xff": "a__",
	} {
		if got := Clean(name); got != want {
			t.Errorf("Clean(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestClaim(t *testing.T) {
	var s Set
	for _, step := range [][2]string{
		{"a.png", "a.png"}, {"A.png", "A~2.png"}, {"a~2.png", "a~2~2.png"}, {"a.png", "a~3.png"},
		{"a.png/b", "a~4.png/b"}, {"d/x", "d/x"}, {"D/X", "D/X~2"}, {"d", "d~2"}, {"é", "é"}, {"e\u0301", "e\u0301~2"},
	} {
		if got, renamed := s.Claim(step[0]); got != step[1] || renamed != (step[0] != step[1]) {
			t.Errorf("Claim(%q) = %q, %v; want %q", step[0], got, renamed, step[1])
		}
	}
}
