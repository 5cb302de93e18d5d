// Release builds the archives that users download, each with the licences of
// all that its binary holds. Run it through scripts/release.
//
// The same commit, version and Go toolchain give the same bytes on any machine.
package main

import (
	"cmp"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/copra-kit/copra/internal/safefile"
)

func main() {
	root := flag.String("root", ".", "the checkout's `DIR`")
	out := flag.String("o", "", "write into `DIR` (default dist in the checkout)")
	only := flag.String("only", "", "build for one `OS/ARCH`")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: scripts/release [-o DIR] [-only OS/ARCH] [VERSION]")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() > 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*root, cmp.Or(*out, filepath.Join(*root, "dist")), *only, flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

// run writes every archive and their sums, or nothing.
func run(root, out, only, version string) error {
	chosen := slices.DeleteFunc(targets(), func(t target) bool { return only != "" && only != t.String() })
	if len(chosen) == 0 {
		return fmt.Errorf("%s is not one of %v", only, targets())
	}
	src, err := readSource(root, version)
	if err != nil {
		return err
	}
	if src.dirty {
		fmt.Fprintln(os.Stderr, "release: the checkout has uncommitted changes, so the binaries say +dirty")
	}
	var files []safefile.File
	var sums []byte
	for _, t := range chosen {
		name, data, err := archiveFor(src, t)
		if err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
		files = append(files, safefile.File{Path: filepath.Join(out, name), Data: data})
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println(filepath.Join(out, name))
	}
	return safefile.WriteAll(append(files, safefile.File{Path: filepath.Join(out, "SHA256SUMS"), Data: sums})...)
}

func archiveFor(src source, t target) (name string, data []byte, err error) {
	entries, err := contents(src, t)
	if err != nil {
		return "", nil, err
	}
	folder := fmt.Sprintf("copra-%s-%s-%s", src.version, t.os, t.arch)
	if t.os == "windows" {
		data, err = zipOf(folder, entries, src.time)
		return folder + ".zip", data, err
	}
	data, err = tarGzOf(folder, entries, src.time)
	return folder + ".tar.gz", data, err
}

func contents(src source, t target) ([]entry, error) {
	packages, err := t.linked(src.root)
	if err != nil {
		return nil, err
	}
	notices, err := thirdPartyLicences(packages)
	if err != nil {
		return nil, err
	}
	binary, err := t.build(src)
	if err != nil {
		return nil, err
	}
	entries := []entry{{t.program(), 0o755, binary}, {"THIRD-PARTY-LICENSES.txt", 0o644, notices}}
	for _, name := range []string{"LICENSE", "README.md"} {
		data, err := os.ReadFile(filepath.Join(src.root, name))
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry{name, 0o644, data})
	}
	return entries, nil
}
