package cli

import (
	"runtime/debug"
	"testing"
)

func TestVersionOfEachKindOfBuild(t *testing.T) {
	const commit = "0123456789abcdef0123456789abcdef01234567"
	checkout := []debug.BuildSetting{{Key: "vcs", Value: "git"}, {Key: "vcs.revision", Value: commit}}
	for name, tc := range map[string]struct {
		module          string
		settings        []debug.BuildSetting
		version, commit string
	}{
		"install at a tag":        {"v1.2.0", nil, "v1.2.0", ""},
		"install at a commit":     {"v0.0.0-20260102030405-0123456789ab", nil, "v0.0.0-20260102030405-0123456789ab", commit[:12]},
		"install after a tag":     {"v1.2.1-0.20260102030405-0123456789ab", nil, "v1.2.1-0.20260102030405-0123456789ab", commit[:12]},
		"a changed checkout":      {"v1.2.0+dirty", checkout, "v1.2.0+dirty", commit},
		"without version control": {"(devel)", nil, "devel", ""},
		"without build info":      {"", nil, "devel", ""},
	} {
		got := buildOf(&debug.BuildInfo{Main: debug.Module{Version: tc.module}, Settings: tc.settings})
		if got.Version != tc.version || got.Commit != tc.commit {
			t.Errorf("%s: got %+v, want %s and %q", name, got, tc.version, tc.commit)
		}
	}
}
