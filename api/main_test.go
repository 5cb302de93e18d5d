package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

const released = `package p
const Limit, Half = 10, 0.5
type Options struct{ Size int; secret int }
type Store interface{ Get(key string) []byte }
type Box[T any] struct{ Item T }
func (b *Box[T]) Take() T { return b.Item }
func (o Options) Area() int { return o.Size * o.secret }
func Load(name string, opts *Options) error { return nil }
`

func compile(t *testing.T, source string) []*types.Package {
	t.Helper()
	positions := token.NewFileSet()
	syntax, err := parser.ParseFile(positions, "p.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check(module+"/p", positions, []*ast.File{syntax}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return []*types.Package{pkg}
}

func TestChanges(t *testing.T) {
	const same, addition, broken = "", "-update", "breaks programs"
	for _, c := range []struct{ old, new, want string }{
		{"secret", "other", same},
		{"name string", "file string", same},
		{"Size int", "Size, Depth int", addition},
		{"func Load", "func Save() {}\nfunc Load", addition},
		{"func Load", "func Open", broken},
		{"opts *Options", "opts Options", broken},
		{"= 10", "= 11", broken},
		{"0.5", "0.25", broken},
		{"[]byte }", "[]byte; Close() }", broken},
		{"secret int", "secret int; list []int", broken},
		{"(o Options)", "(o *Options)", broken},
		{"Take()", "Take(n int)", broken},
	} {
		dir := t.TempDir()
		if err := check(dir, compile(t, released), true); err != nil {
			t.Fatal(err)
		}
		changed := compile(t, strings.ReplaceAll(released, c.old, c.new))
		if err := check(dir, changed, false); (err == nil) != (c.want == same) || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q to %q: got %v, want %q", c.old, c.new, err, c.want)
		}
		if err := check(dir, changed, true); (err != nil) != (c.want == broken) {
			t.Errorf("%q to %q: updating gives %v", c.old, c.new, err)
		}
		if err := check(dir, nil, true); err == nil {
			t.Error("a package went unmissed")
		}
	}
}
