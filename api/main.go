// Command api holds the exported API to its snapshot, with apidiff.
//
//	go run -C api .            # fail on any difference
//	go run -C api . -update    # record additions; a break still fails
//
// The snapshot is Go source without bodies, one file a package. Unlike the
// compiler's export data it can be read in a review, and by any version of Go.
package main

import (
	"errors"
	"flag"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/copra-kit/copra"

// browserOnly packages declare their API only for js/wasm.
var browserOnly = []string{module + "/world/save/idbstore"}

func main() {
	update := flag.Bool("update", false, "record compatible changes in the snapshot")
	flag.Parse()
	public, err := loadPublic("..")
	if err == nil {
		err = check("snapshot", public, *update)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Printf("%d packages match the snapshot\n", len(public))
}

// loadPublic returns the packages that another module can import.
func loadPublic(dir string) (public []*types.Package, err error) {
	listed, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.NeedName}, "./...")
	if err != nil {
		return nil, err
	}
	var native []string
	for _, p := range listed {
		if p.Name != "main" && !strings.Contains(p.PkgPath+"/", "/internal/") && !slices.Contains(browserOnly, p.PkgPath) {
			native = append(native, p.PkgPath)
		}
	}
	for system, paths := range map[[2]string][]string{{"GOOS=linux", "GOARCH=amd64"}: native, {"GOOS=js", "GOARCH=wasm"}: browserOnly} {
		loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedTypes, Env: append(os.Environ(), system[:]...)}, paths...)
		if err != nil {
			return nil, err
		}
		if packages.PrintErrors(loaded) > 0 {
			return nil, errors.New("the packages do not compile")
		}
		for _, p := range loaded {
			public = append(public, p.Types)
		}
	}
	slices.SortFunc(public, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	return public, nil
}

func fileOf(dir string, pkg *types.Package) string {
	return filepath.Join(dir, strings.ReplaceAll(strings.TrimPrefix(pkg.Path(), module+"/"), "/", "-")+".txt")
}

// check compares packages with the snapshot in dir.
func check(dir string, public []*types.Package, update bool) error {
	gone, err := filepath.Glob(filepath.Join(dir, "*.txt"))
	problems := []error{err}
	for _, pkg := range public {
		file := fileOf(dir, pkg)
		gone = slices.DeleteFunc(gone, func(other string) bool { return other == file })
		if err := checkPackage(file, pkg, update); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", pkg.Path(), err))
		}
	}
	for _, file := range gone {
		problems = append(problems, fmt.Errorf("%s: this breaks programs: the package is gone", file))
	}
	return errors.Join(problems...)
}

func checkPackage(file string, pkg *types.Package, update bool) error {
	promised, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	breaks, additions := []string(nil), []string{"the package is new"}
	if err == nil {
		breaks, additions = compare(file, promised, pkg)
	}
	switch {
	case len(breaks) > 0:
		return fmt.Errorf("this breaks programs:\n\t%s", strings.Join(breaks, "\n\t"))
	case update:
		return record(file, pkg)
	case len(additions) > 0:
		return fmt.Errorf("to promise this for good, run `go run -C api . -update`:\n\t%s", strings.Join(additions, "\n\t"))
	}
	return nil
}

// record writes a package's snapshot, once it is sure that the text says all that the package does.
func record(file string, pkg *types.Package) error {
	text, err := outline(pkg)
	if err != nil {
		return err
	}
	if breaks, additions := compare(file, text, pkg); len(breaks)+len(additions) > 0 {
		return fmt.Errorf("the outline differs from the package:\n\t%s", strings.Join(append(breaks, additions...), "\n\t"))
	}
	return os.WriteFile(file, text, 0o644)
}
