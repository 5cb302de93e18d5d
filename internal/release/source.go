package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

// source is the checkout that a release is built from.
type source struct {
	root, version, commit string
	// time is the commit's, and so that of every file in an archive.
	time  time.Time
	dirty bool
}

var semanticVersion = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

// readSource describes a checkout. Without a version it takes the commit's tag,
// or else its time and hash in the form of Go's pseudo-versions.
func readSource(root, version string) (source, error) {
	git := func(args ...string) (string, error) {
		out, err := output(exec.Command("git", append([]string{"-C", root}, args...)...))
		return strings.TrimSpace(string(out)), err
	}
	src := source{root: root, version: version}
	head, err := git("log", "-1", "--no-show-signature", "--format=%H %ct")
	if err != nil {
		return src, err
	}
	var seconds int64
	if _, err := fmt.Sscan(head, &src.commit, &seconds); err != nil {
		return src, fmt.Errorf("git log printed %q: %w", head, err)
	}
	src.time = time.Unix(seconds, 0).UTC()
	changes, err := git("status", "--porcelain")
	if err != nil {
		return src, err
	}
	src.dirty = changes != ""

	if version == "" {
		if src.version, _ = git("describe", "--tags", "--exact-match", "--match=v*"); !semanticVersion.MatchString(src.version) {
			src.version = fmt.Sprintf("v0.0.0-%s-%.12s", src.time.Format("20060102150405"), src.commit)
		}
	} else if !semanticVersion.MatchString(version) {
		return src, fmt.Errorf("a version looks like v1.2.3 or v1.2.3-rc.1, not %q", version)
	}
	return src, nil
}

// output is cmd.Output with the command's own complaint in the error.
func output(cmd *exec.Cmd) ([]byte, error) {
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args, " "), err, bytes.TrimSpace(complaint.Bytes()))
	}
	return out, nil
}
