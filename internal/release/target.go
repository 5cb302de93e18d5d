package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	module  = "github.com/copra-kit/copra"
	command = module + "/cmd/copra"
)

// target is a system to build for.
type target struct{ os, arch string }

func targets() []target {
	return []target{
		{"darwin", "amd64"}, {"darwin", "arm64"},
		{"linux", "amd64"}, {"linux", "arm64"},
		{"windows", "amd64"}, {"windows", "arm64"},
	}
}

func (t target) String() string { return t.os + "/" + t.arch }

func (t target) program() string {
	if t.os == "windows" {
		return "copra.exe"
	}
	return "copra"
}

// goCommand runs go for the target, overriding the builder's settings that would change a binary.
func (t target) goCommand(root string, args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir = root
	cmd.Env = append(cmd.Environ(), "GOOS="+t.os, "GOARCH="+t.arch, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0",
		"GOFLAGS=-trimpath -buildvcs=false", "GOEXPERIMENT=", "GOFIPS140=off", "GOWORK=off")
	return output(cmd)
}

// build returns the command's binary.
func (t target) build(src source) ([]byte, error) {
	dir, err := os.MkdirTemp("", "copra-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	version := src.version
	if src.dirty {
		version += "+dirty"
	}
	stamp := fmt.Sprintf("-X %[1]s.releaseVersion=%[2]s -X %[1]s.releaseCommit=%[3]s", module+"/internal/cli", version, src.commit)
	binary := filepath.Join(dir, t.program())
	if _, err := t.goCommand(src.root, "build", "-ldflags=-s -w "+stamp, "-o", binary, command); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

// linkedPackage is the part of "go list -json" that leads to a package's licences.
type linkedPackage struct {
	ImportPath, Dir string
	// Root is the folder of its module, or of Go itself. The one that go list gives is wrong for what Go vendors.
	Root   string
	Module *linkedModule
}

type linkedModule struct {
	Path, Version, Dir string
	Main               bool
}

// linked lists the packages that the command has on this target.
func (t target) linked(root string) (packages []linkedPackage, err error) {
	goroot, err := t.goCommand(root, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	out, err := t.goCommand(root, "list", "-deps", "-json=ImportPath,Dir,Module", command)
	for decoder := json.NewDecoder(bytes.NewReader(out)); err == nil && decoder.More(); {
		p := linkedPackage{Root: filepath.Clean(string(bytes.TrimSpace(goroot)))}
		if err = decoder.Decode(&p); p.Module != nil {
			p.Root = p.Module.Dir
		}
		packages = append(packages, p)
	}
	return packages, err
}
