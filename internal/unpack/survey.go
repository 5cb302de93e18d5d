package unpack

import (
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/outname"
	"github.com/copra-kit/copra/internal/parallel"
)

// job is one sheet's share of the work.
type job struct {
	name     string
	frames   int
	textures []string
	// dir is the sheet's folder below the output, and reserved the folders of other sheets inside it.
	dir      string
	reserved []string

	sprites  int
	problems diag.List
}

// survey finds the sheets and gives each its folder, before anything is written.
func (r *run) survey(names []string) []*job {
	jobs := make([]*job, len(names))
	parallel.Each(len(names), func(i int) { jobs[i] = r.examine(r.env.File(names[i])) })
	jobs = slices.DeleteFunc(jobs, func(j *job) bool { return j == nil })
	r.inputs = inputSet{}
	for _, j := range jobs {
		r.total += j.frames
		r.inputs.add(append(j.textures, j.name)...)
	}
	if r.Folder != "" {
		assignFolders(jobs, r.Folder)
	}
	return jobs
}

// examine returns nil for a file in a folder that is surely no sheet.
func (r *run) examine(f *kinds.File) *job {
	if !f.IsSheet() {
		err := f.Err()
		if kind := f.Kind(); kind != nil && kind.General {
			// A sheet that is cut short is only a broken plist, and must not vanish in silence.
			_, err = f.Plist()
		}
		if err == nil && r.Folder == "" {
			err = notASheet(f)
		}
		if err == nil {
			return nil
		}
		return &job{name: f.Name, problems: diag.From(err)}
	}
	sheet, err := f.Sheet()
	if err != nil {
		return &job{name: f.Name, problems: diag.From(err)}
	}
	j := &job{name: f.Name, frames: len(sheet.Frames)}
	for _, page := range sheet.Pages {
		j.textures = append(j.textures, strings.Clone(page.File))
	}
	return j
}

func notASheet(f *kinds.File) error {
	err := diag.Errorf(f.Pos(), "not-sheet", "this is not a sprite sheet")
	if kind := f.Kind(); kind != nil && kind.Name == "texture" {
		err.Message += " but an image; name the .plist, .json, .atlas or .xml file that goes with it"
	}
	return err
}

// assignFolders names each sheet's folder after its path. Twins such as
// hero.plist and hero.json get "hero" and "hero~2".
func assignFolders(jobs []*job, root string) {
	// Claimed as one name, a path is unique and yet may hold another.
	flatten, unflatten := strings.NewReplacer("/", "\x00"), strings.NewReplacer("\x00", "/")
	var taken outname.Set
	byFolder := map[string]*job{}
	for _, j := range jobs {
		if j.problems == nil {
			name := kinds.Below(root, j.name)
			flat, _ := taken.Claim(flatten.Replace(outname.Clean(strings.TrimSuffix(name, path.Ext(name)))) + ".d")
			j.dir = unflatten.Replace(strings.TrimSuffix(flat, ".d"))
			byFolder[fold(j.dir)] = j
		}
	}
	for _, j := range jobs {
		parts := strings.Split(j.dir, "/")
		for depth := 1; depth < len(parts); depth++ {
			if outer := byFolder[fold(path.Join(parts[:depth]...))]; outer != nil {
				outer.reserved = append(outer.reserved, path.Join(parts[depth:]...))
			}
		}
	}
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// inputSet holds the files being read, by their last name in lower case. A frame
// is often called what its texture is, and must not replace it.
type inputSet map[string][]string

func (s inputSet) add(names ...string) {
	for _, name := range names {
		key := fold(path.Base(name))
		s[key] = append(s[key], name)
	}
}

func (s inputSet) has(file os.FileInfo) bool {
	return slices.ContainsFunc(s[fold(file.Name())], func(name string) bool {
		input, err := os.Stat(hostfs.Path(name))
		return err == nil && os.SameFile(input, file)
	})
}
