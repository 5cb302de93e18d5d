package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/exp/apidiff"
)

// compare returns apidiff's findings on how a package differs from its outline.
func compare(file string, promised []byte, pkg *types.Package) (breaks, additions []string) {
	positions := token.NewFileSet()
	syntax, err := parser.ParseFile(positions, file, promised, 0)
	if err != nil {
		return []string{err.Error()}, nil
	}
	config := types.Config{Importer: importsOf(pkg), IgnoreFuncBodies: true, Error: func(err error) {
		if !strings.Contains(err.Error(), "missing function body") {
			breaks = append(breaks, err.Error())
		}
	}}
	old, _ := config.Check(pkg.Path(), positions, []*ast.File{syntax}, nil)
	if len(breaks) > 0 {
		return breaks, nil
	}
	for _, change := range apidiff.Changes(old, pkg).Changes {
		if change.Compatible {
			additions = append(additions, change.Message)
		} else if !aboutConstraint(change, pkg) {
			breaks = append(breaks, change.Message)
		}
	}
	return breaks, additions
}

// aboutConstraint picks out findings that a type does not implement a generic
// interface, which go/types cannot tell until that has its type arguments.
func aboutConstraint(change apidiff.Change, pkg *types.Package) bool {
	_, name, _ := strings.Cut(change.Message, ": no longer implements ")
	if object := pkg.Scope().Lookup(name); object != nil {
		named, isNamed := object.Type().(*types.Named)
		return isNamed && named.TypeParams().Len() > 0
	}
	return false
}

// imports gives an outline the very packages that the real one uses.
type imports map[string]*types.Package

func importsOf(pkg *types.Package) imports {
	all := imports{}
	for queue := pkg.Imports(); len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; all[next.Path()] == nil {
			all[next.Path()], queue = next, append(queue[:len(queue):len(queue)], next.Imports()...)
		}
	}
	return all
}

func (all imports) Import(path string) (*types.Package, error) {
	if all[path] == nil {
		return nil, fmt.Errorf("the package no longer uses %s", path)
	}
	all[path].MarkComplete() // export data holds only the part that is used, which is enough
	return all[path], nil
}
