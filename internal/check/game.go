package check

import (
	"bytes"
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/check/orx"
	"github.com/copra-kit/copra/internal/check/resolve"
	"github.com/copra-kit/copra/internal/check/scan"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/parallel"
	"github.com/copra-kit/copra/internal/respath"
)

// game is everything that one run has read and found.
type game struct {
	root string
	opts Options
	tree *resolve.Tree
	// names are the files below root, and files the facts of those and then of the sources.
	names   []string
	files   []*facts.File
	byName  map[string]*facts.File
	sources int
	index   *resolve.Index
	configs *orx.Game

	habits facts.Habits
	// hidesFrames says that a file which may be a sheet could not be read.
	hidesFrames bool
	// made holds the names that come into being at run time.
	made map[string]bool
	// used holds the files that something names, and given the texture that code loads a sheet with.
	used  map[string]bool
	given map[string]string
	// textures are the files of each sheet's pages, where they are known.
	textures map[*facts.File][]string
	findings []finding.Finding
}

func (g *game) add(found ...finding.Finding) { g.findings = append(g.findings, found...) }

func readGame(ctx context.Context, fsys fs.FS, dir string, opts Options) (*game, error) {
	dir = path.Clean(dir)
	g := &game{
		root: dir, opts: opts, tree: resolve.NewTree(fsys, dir), byName: map[string]*facts.File{},
		made: map[string]bool{}, used: map[string]bool{}, given: map[string]string{}, textures: map[*facts.File][]string{},
	}
	sources, err := g.list()
	if err != nil {
		return nil, err
	}
	env := &kinds.Env{FS: g.tree, Root: dir, SearchPaths: opts.SearchPaths, Encoding: opts.Encoding, Key: opts.Key, ConfigKey: opts.ConfigKey}
	all := slices.Concat(g.names, sources)
	g.files, g.sources = make([]*facts.File, len(all)), len(sources)
	var done atomic.Int64
	parallel.Each(len(all), func(i int) {
		g.files[i] = &facts.File{Name: all[i]}
		switch {
		case ctx.Err() != nil:
		case i >= len(g.names):
			g.readSource(g.files[i])
		case !isOpaque(all[i]):
			g.readAsset(env.File(all[i]), g.files[i])
		}
		if opts.Progress != nil {
			opts.Progress(int(done.Add(1)), len(all))
		}
	})
	g.gather()
	return g, ctx.Err()
}

// list sets the names of the game's files and returns those of its sources.
func (g *game) list() (sources []string, err error) {
	if info, err := fs.Stat(g.tree.FS, g.root); err == nil && !info.IsDir() {
		return nil, diag.Errorf(diag.Pos{File: g.root}, "not-folder", "this is a file; name the game's folder, since faults lie between files")
	}
	if _, err := g.tree.ReadDir(g.root); err != nil {
		return nil, err
	}
	g.names = g.walk(g.root, false)
	for _, source := range g.opts.Sources {
		info, err := fs.Stat(g.tree.FS, source)
		if err != nil {
			return nil, err
		}
		if info.IsDir() {
			sources = append(sources, slices.DeleteFunc(g.walk(source, true), func(name string) bool { return !scan.IsCode(name) })...)
		} else {
			sources = append(sources, source)
		}
	}
	slices.Sort(sources)
	return slices.Compact(sources), nil
}

func (g *game) walk(dir string, forCode bool) []string {
	names, problems := kinds.Walk(ownFolders{g.tree, forCode}, dir)
	g.add(finding.Adopt(problems)...)
	return names
}

func (g *game) gather() {
	for _, file := range g.files {
		if !file.IsCode {
			g.byName[file.Name] = file
		}
		for _, name := range file.Made {
			g.made[name] = true
		}
		g.habits |= file.Habits
	}
	g.configs = orx.Read(g.files, g.made)
	for _, file := range g.files {
		g.add(file.Findings...)
		if path.Ext(file.Name) == ".plist" && slices.ContainsFunc(file.Findings, isUnread) {
			g.hidesFrames = true
		}
	}
	g.index = resolve.NewIndex(g.tree, g.names, g.files, g.opts.SearchPaths)
}

func isUnread(f finding.Finding) bool {
	return f.HasCode(finding.NotChecked) || f.HasCode(finding.Unreadable)
}

// isOpaque reports whether a file's name says that it holds nothing to check, so that it need not be opened.
func isOpaque(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".ttf", ".otf", ".mp4", ".zip", ".apk", ".psd", ".exe", ".dll", ".so", ".a", ".lib", ".o", ".tps", ".ccb", ".ccbproj", ".meta", ".entitlements":
		return true
	}
	return facts.FamilyOf(name) == facts.Sound || scan.IsCode(name) || orx.IsManual(name)
}

func (g *game) readAsset(f *kinds.File, into *facts.File) {
	switch {
	case f.Err() != nil:
		into.Adopt(diag.From(f.Err()))
	case f.Size() > g.opts.MaxBytes:
		if facts.FamilyOf(f.Name) != facts.NoAsset {
			into.Add(finding.New(finding.NotChecked, f.Pos(), "", "the file has %s; the limit is %s", human.Bytes(f.Size()), human.Bytes(g.opts.MaxBytes)))
		}
	case bytes.HasPrefix(f.Head(), []byte("version https://git-lfs")):
		into.Add(finding.New(finding.NotChecked, f.Pos(), "", "this is a Git LFS pointer; run git lfs pull").Because("lfs"))
	case path.Ext(f.Name) == ".plist" && isScrambled(f.Head()):
		into.Add(finding.New(finding.NotChecked, f.Pos(), "", "this is no property list that Copra reads; it may be encrypted").Because("plist"))
	case f.Facts(into):
	case scan.IsData(f.Name):
		data, err := f.Bytes()
		into.Adopt(diag.From(err))
		scan.Data(into, data, g.opts.Encoding)
	case facts.FamilyOf(f.Name) == facts.Picture && f.Size() == 0:
		into.Add(finding.New(finding.BrokenFile, f.Pos(), "", "the image file is empty"))
	case facts.FamilyOf(f.Name) == facts.Picture:
		into.Add(finding.New(finding.NotChecked, f.Pos(), "", "this is no image that Copra reads; it may be encrypted").Because("image"))
	}
}

// isScrambled reports whether a file starts like neither a binary property list nor text in any encoding.
func isScrambled(head []byte) bool {
	controls := 0
	for _, c := range head {
		if c > 0 && c < '\t' || c > '\r' && c < ' ' {
			controls++
		}
	}
	const oneIn = 20 // random bytes have twice as many
	return controls*oneIn > len(head) && !bytes.HasPrefix(head, []byte("bplist")) && !bytes.HasPrefix(head, []byte("\xff\xfe")) && !bytes.HasPrefix(head, []byte("\xfe\xff"))
}

func (g *game) readSource(into *facts.File) {
	data, err := respath.Read(g.tree.FS, into.Name, g.opts.MaxBytes)
	into.Adopt(diag.From(err))
	scan.Code(into, data, g.opts.Encoding)
}

func (g *game) checkConfigs() { g.add(g.configs.Check()...) }
