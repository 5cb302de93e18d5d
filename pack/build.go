package pack

import (
	"cmp"
	"context"
	"io/fs"
	"slices"
	"testing/fstest"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
)

// Result is what [Build] or [Replace] made.
type Result struct {
	// Files are those whose bytes are new. Save all of them or none, because a
	// data file and its texture must agree.
	Files []File
	// Sheets are the sheets as they now are. Unless UpToDate, they hold their
	// pixels, and [atlas.Sheet.MakeTextures] makes them drawable.
	Sheets []*atlas.Sheet
	// UpToDate says that nothing was packed, because nothing has changed.
	UpToDate bool
	// Kept counts the frames that stayed where they were.
	Kept int
	// Warnings holds warnings and notes.
	Warnings diag.List
}

// File is an output, named in the file system that the inputs were read from.
type File struct {
	Name string
	Data []byte
}

// Build packs a project. It reads the inputs, and any sheets already at the
// output names, from fsys, which may be nil if all the sprites are in memory.
// The error reports every input that is at fault. Once ctx ends, Build returns
// its error after the image or the layout in hand.
func Build(ctx context.Context, fsys fs.FS, p *Project) (*Result, error) {
	if fsys == nil {
		fsys = fstest.MapFS{}
	}
	result := &Result{}
	jobs, err := planJobs(ctx, fsys, p, result)
	if err != nil {
		return nil, err
	}
	if !p.Force && !p.Repack && !slices.ContainsFunc(jobs, (*job).outOfDate) {
		result.UpToDate = true
		for _, j := range jobs {
			result.Sheets = append(result.Sheets, j.old.sheets...)
		}
		return result, nil
	}
	for _, j := range jobs {
		if err := j.inheritFromPixels(); err != nil {
			return nil, err
		}
	}
	if p.IdenticalLayout && len(jobs) > 1 {
		err = runTogether(jobs)
	} else {
		for i := 0; i < len(jobs) && err == nil; i++ {
			err = jobs[i].run()
		}
	}
	if err = cmp.Or(err, result.settle(fsys)); err != nil {
		return nil, err
	}
	return result, nil
}

// job is the making of one variant.
type job struct {
	// Project is the settings in effect; asked is the same before anything was inherited.
	Project
	asked      Project
	variant    Variant
	scaleGiven bool

	ctx     context.Context
	fsys    fs.FS
	result  *Result
	old     *previous
	record  *Project // what unpacking left among the inputs; never nil
	sources []*source
	inputs  string // the hash of the settings and images
	// keeping says that sprites are to stay where the old sheet has them.
	keeping bool
	// grid, gap and edge are the layout's terms: positions are multiples of grid,
	// frames lie gap apart, and edge from the sheet's sides.
	grid, gap, edge int
}

// planJobs does everything that comes before decoding an image.
func planJobs(ctx context.Context, fsys fs.FS, p *Project, result *Result) ([]*job, error) {
	if err := p.checkValues(); err != nil {
		return nil, err
	}
	jobs, err := p.variantJobs()
	if err != nil {
		return nil, err
	}
	found := collect(fsys, p)
	if err := found.problems.Err(); err != nil {
		return nil, err
	}
	result.Warnings = found.problems
	sources := found.sources
	for _, j := range jobs {
		j.ctx, j.fsys, j.result = ctx, fsys, result
		if j.old, err = j.openPrevious(); err != nil {
			return nil, err
		}
		if err := j.inheritTypes(found.record); err != nil {
			return nil, err
		}
		if sources, err = j.withoutOutputs(sources); err != nil {
			return nil, err
		}
	}
	if sources, err = p.nameSources(sources, jobs[0].Format); err != nil {
		return nil, err
	}
	if err := readSources(ctx, fsys, sources, p.withDefaults()); err != nil {
		return nil, err
	}
	for _, j := range jobs {
		if j.sources = slices.DeleteFunc(slices.Clone(sources), j.variant.leavesOut()); len(j.sources) == 0 {
			return nil, diag.Errorf(diag.Pos{File: j.Data}, "no-sprites", "there are no images to pack into this sheet")
		}
		j.inputs = j.hashInputs()
	}
	return jobs, nil
}

func readSources(ctx context.Context, fsys fs.FS, sources []*source, limits Limits) error {
	return eachSource(ctx, sources, func(_ int, s *source) (err error) {
		if s.Image == nil {
			s.data, err = respath.Read(fsys, s.File, limits.MaxBytes)
		}
		s.digest = s.hash()
		return err
	})
}

func (j *job) run() error {
	j.grid, j.gap, j.edge = 1, *j.ShapePadding+2**j.Extrude, *j.BorderPadding+*j.Extrude
	l, err := j.layOut()
	if err = cmp.Or(err, j.ctx.Err()); err != nil {
		return err
	}
	return j.publish(l)
}

func (j *job) warn(code, format string, args ...any) {
	j.result.Warnings = append(j.result.Warnings, diag.Warningf(diag.Pos{File: numbered(j.Data, 0)}, code, format, args...))
}

func (j *job) note(code, format string, args ...any) {
	j.result.Warnings = append(j.result.Warnings, diag.Notef(diag.Pos{File: numbered(j.Data, 0)}, code, format, args...))
}

// settle drops the files that would not change, and refuses two outputs with one name.
func (r *Result) settle(fsys fs.FS) error {
	seen := map[string]bool{}
	for _, f := range r.Files {
		if seen[f.Name] {
			return diag.Errorf(diag.Pos{File: f.Name}, "output-clash", "two different outputs would have this name")
		}
		seen[f.Name] = true
	}
	r.Files = slices.DeleteFunc(r.Files, func(f File) bool {
		old, err := respath.Read(fsys, f.Name, int64(len(f.Data)))
		return err == nil && slices.Equal(old, f.Data)
	})
	return nil
}
