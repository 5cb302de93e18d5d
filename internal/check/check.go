// Package check finds the faults that lie between a game's files, and between its files and its code.
//
//	report, err := check.Run(ctx, os.DirFS("game"), "Resources", &check.Options{Sources: []string{"Classes"}})
//	for _, f := range report.Findings {
//		fmt.Print(f.Detail())
//	}
//
// Each file is read once, on its own, into [facts.File]; the table in package
// kinds says how. The rules here then hold those facts against each other.
package check

import (
	"cmp"
	"context"
	"io/fs"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/check/finding"
)

// Engine says whose limits apply.
type Engine string

// The engines. The zero value tells them apart by the game's files.
const (
	Cocos       Engine = "cocos"
	OtherEngine Engine = "other"
)

// Options adjusts a run. Nil, and each zero field, mean the default. Every path is a name in the file system.
type Options struct {
	// Sources are folders or files of code whose strings are checked too.
	Sources []string
	// SearchPaths are folders that the game searches, besides those that its strings name.
	SearchPaths []string
	// Encoding names the encoding of text that is not UTF-8. For code the default is GBK.
	Encoding string
	// Key is the 32 hex digits that unlock protected textures.
	Key string
	// ConfigKey is the text that the game encrypts its config with.
	ConfigKey string
	Engine    Engine
	// MaxBytes is the size past which a file is passed over. Zero means 64 MiB.
	MaxBytes int64
	// Progress is called, from any goroutine, as files are read.
	Progress func(done, total int)
}

func (o *Options) withDefaults() Options {
	opts := *cmp.Or(o, &Options{})
	opts.MaxBytes = cmp.Or(opts.MaxBytes, 64<<20)
	return opts
}

// Report is the result of a run.
type Report struct {
	// Findings are in the order of their places.
	Findings []finding.Finding
	// Files and Sources count the game's files and its source files.
	Files, Sources int
}

// Diagnostics returns the findings as plain diagnostics.
func (r *Report) Diagnostics() diag.List {
	list := make(diag.List, len(r.Findings))
	for i := range r.Findings {
		list[i] = r.Findings[i].Diagnostic
	}
	return list
}

// Run checks the game in dir. It fails only if dir or a source cannot be
// opened, or ctx ends: a file that cannot be read is a finding.
func Run(ctx context.Context, fsys fs.FS, dir string, opts *Options) (*Report, error) {
	g, err := readGame(ctx, fsys, dir, opts.withDefaults())
	if err != nil {
		return nil, err
	}
	g.checkConfigs()
	g.checkReferences()
	g.checkSheets()
	g.checkClashes()
	g.checkEffects()
	g.checkWaste()
	if !g.isCocos() {
		g.findings = slices.DeleteFunc(g.findings, func(f finding.Finding) bool {
			return slices.ContainsFunc(cocosOnly, f.HasCode)
		})
	}
	return &Report{Findings: finding.Tidy(g.findings), Files: len(g.names), Sources: g.sources}, ctx.Err()
}

// cocosOnly are the faults of cocos's own readers, which a game on another engine never meets.
var cocosOnly = []*finding.Code{finding.UnsupportedMap, finding.FailsOnAndroid, finding.FailsOnIOS, finding.EmbeddedTIFF, finding.BadFont}

// isCocos takes a game for a cocos one unless its code is seen to be Orx's or Go.
func (g *game) isCocos() bool {
	if g.opts.Engine != "" {
		return g.opts.Engine == Cocos
	}
	return g.habits&facts.UsesCocos != 0 || g.habits&facts.UsesOther == 0
}
