// Package unpack writes every sprite of some sheets as a PNG file.
package unpack

import (
	"context"
	"image"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/parallel"
	"github.com/copra-kit/copra/internal/sheetconv"
)

// Options say what to write, and where.
type Options struct {
	// Out is the output folder, as a path of this system.
	Out string
	// Folder is the folder in which the files were found. Each sheet then gets a
	// folder named after its path below that. Empty means one sheet, written straight into Out.
	Folder string
	// Trimmed leaves off the clear border that the packer trimmed.
	Trimmed bool
	// Progress, if it is not nil, is told how many frames are done.
	Progress func(done, total int)
}

// Result is what was written.
type Result struct {
	Sheets  int `json:"sheets"`
	Sprites int `json:"sprites"`
	// Failed counts the files that had an error, which may have given some sprites too.
	Failed   int       `json:"failed"`
	Problems diag.List `json:"-"`
}

// pixelBudget bounds the textures in memory at once, however many cores there
// are: eight of 2048×2048. A larger texture goes alone.
const pixelBudget = 8 * 2048 * 2048

type run struct {
	Options
	env      *kinds.Env
	inputs   inputSet
	textures *semaphore.Weighted // in pixels
	encoders *semaphore.Weighted // in cores
	cores    int64

	mu          sync.Mutex
	done, total int
}

// Run unpacks the sheets among the named files. A bad file or frame does not stop the rest.
func Run(env *kinds.Env, names []string, opts Options) Result {
	cores := int64(runtime.GOMAXPROCS(0))
	r := &run{Options: opts, env: env, cores: cores, textures: semaphore.NewWeighted(pixelBudget), encoders: semaphore.NewWeighted(cores)}
	jobs := r.survey(names)
	parallel.Each(len(jobs), func(i int) {
		if job := jobs[i]; job.problems == nil {
			r.unpackSheet(job)
		}
	})
	var result Result
	for _, job := range jobs {
		result.Sprites += job.sprites
		result.Problems = append(result.Problems, job.problems...)
		if job.problems.Err() != nil {
			result.Failed++
		}
		if job.sprites > 0 || job.problems.Err() == nil {
			result.Sheets++
		}
	}
	return result
}

func (r *run) unpackSheet(job *job) {
	// The survey kept no sheet, so that memory does not grow with the game.
	sheet, err := r.env.File(job.name).Sheet()
	if err == nil {
		defer hold(r.textures, min(extent(sheet), pixelBudget))()
		err = sheet.LoadPixels(r.env.FS, r.env.SheetOptions())
		job.problems = strictly(sheet.Warnings)
	}
	if err != nil {
		job.problems = append(job.problems, about(job.name, err)...)
		r.advance(job.frames)
		return
	}
	sprites, renames := nameSprites(sheet, job.reserved)
	job.problems = append(job.problems, renames...)
	parallel.Each(len(sprites), func(i int) {
		// A huge sprite takes the share of several cores, so that sprites too stay within the budget.
		f := sprites[i].frame
		defer hold(r.encoders, min(1+int64(f.SourceW)*int64(f.SourceH)*r.cores/pixelBudget, r.cores))()
		r.writeSprite(sheet, &sprites[i], job.dir)
		r.advance(1)
	})
	for _, s := range sprites {
		job.sprites += s.written
		job.problems = append(job.problems, s.problems...)
	}
	if job.sprites > 0 && !r.Trimmed {
		job.problems = append(job.problems, diag.From(r.writeRecord(sheet, sprites, job.dir))...)
	}
}

func hold(s *semaphore.Weighted, n int64) (release func()) {
	_ = s.Acquire(context.Background(), n) // it fails only when cancelled
	return func() { s.Release(n) }
}

// extent guesses the textures' area before they are read, by how far the frames reach.
func extent(sheet *atlas.Sheet) (pixels int64) {
	reach := make([]image.Rectangle, len(sheet.Pages))
	for i := range sheet.Frames {
		f := &sheet.Frames[i]
		reach[f.Page] = reach[f.Page].Union(f.Footprint())
	}
	for _, r := range reach {
		pixels += min(int64(max(r.Max.X, 0))*int64(max(r.Max.Y, 0)), pixelBudget)
	}
	return pixels
}

// strictly makes errors of the warnings which mean that a sprite is missing or wrong.
func strictly(warnings diag.List) diag.List {
	for i, d := range warnings {
		if sheetconv.LosesSprite(d.Code) {
			warnings[i].Severity = diag.Error
		}
	}
	return warnings
}

// about returns an error's diagnostics, saying which sheet is lost if they are about its texture.
func about(sheet string, err error) diag.List {
	list := diag.From(err)
	if first := &list[0]; first.File != sheet {
		first.Notes = append(first.Notes, diag.Notef(diag.Pos{File: sheet}, first.Code, "so this sheet is not unpacked"))
	}
	return list
}

func (r *run) advance(frames int) {
	if r.Progress != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.done += frames
		r.Progress(r.done, r.total)
	}
}
