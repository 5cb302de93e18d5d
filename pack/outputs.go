package pack

import (
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/respath"
)

// textureFile returns the name that page n's texture is written under.
func (j *job) textureFile(n int) string {
	name, ext := j.Texture, textureFormats[j.TextureFormat].ext
	if name == "" {
		if old := j.ownOldTexture(n); old != "" {
			if j.old.infoErr == nil && textureFormats[textureFormatOf(j.old.info)].ext == ext {
				return old
			}
			return strings.TrimSuffix(old, textureExtension(old)) + ext
		}
		name = withoutExtension(j.Data) + ext
	}
	if n > 0 && !isNumbered(name) { // libGDX's way: ui.png, ui2.png
		ext = textureExtension(name)
		name = strings.TrimSuffix(name, ext) + strconv.Itoa(n+1) + ext
	}
	return numbered(name, n)
}

// ownOldTexture returns the old page's texture, unless that belongs to another
// sheet, as it does when the data file began as a copy.
func (j *job) ownOldTexture(n int) string {
	if n >= len(j.old.all.Pages) || j.old.all.Pages[n].File == "" {
		return ""
	}
	file, data := j.old.all.Pages[n].File, numbered(j.Data, n)
	owner := strings.TrimSuffix(file, textureExtension(file)) + path.Ext(data)
	if !strings.EqualFold(owner, data) && respath.IsFile(j.fsys, owner) {
		return ""
	}
	return file
}

// textureReference returns how a data file names page n's texture.
func (j *job) textureReference(data string, n int) string {
	file := spelledOnDisk(j.fsys, j.textureFile(n))
	if j.TexturePath != "" {
		return path.Join(respath.Slashed(j.TexturePath), path.Base(file))
	}
	if j.asked.Texture == "" && n < len(j.old.all.Pages) && j.old.all.Pages[n].File == j.textureFile(n) {
		if old := j.old.all.Pages[n].Image; old != "" || j.Format == j.old.sheets[0].Format {
			return old
		}
	}
	if ref := relativeTo(path.Dir(data), file); !respath.IsAbs(respath.FromWindows(ref)) {
		return ref
	}
	return path.Base(file) // it is on another drive, where no game could follow
}

// relativeTo returns the way from a folder to a file, or the file's whole name if there is none.
func relativeTo(dir, file string) string {
	from, to := respath.Volume(dir), respath.Volume(file)
	if from != "" && dir == from {
		dir += "/" // "C:" alone is that drive's working folder
	}
	dir, file = respath.Shown(dir), respath.Shown(file)
	if from != "" && to != "" && !strings.EqualFold(from, to) {
		return file
	}
	rel, err := filepath.Rel(dir, file)
	if err != nil { // one is absolute, or climbs above the working folder
		absDir, _ := filepath.Abs(dir)
		absFile, _ := filepath.Abs(file)
		if rel, err = filepath.Rel(absDir, absFile); err != nil {
			return file
		}
	}
	return filepath.ToSlash(rel)
}

// withoutOutputs drops the job's own textures from the inputs. It refuses to
// overwrite an input that no old sheet shows to be an output.
func (j *job) withoutOutputs(sources []*source) ([]*source, error) {
	for n := range j.old.all.Pages {
		if own := j.ownOldTexture(n); own != "" {
			sources = slices.DeleteFunc(sources, isFile(j.fsys, own))
		}
	}
	for n := 0; n == 0 || j.Multipack; n++ {
		name := j.textureFile(n)
		if _, err := fs.Stat(j.fsys, name); err != nil && n > 0 {
			break
		}
		at := slices.IndexFunc(sources, isFile(j.fsys, name))
		if at >= 0 && !j.Repack {
			return nil, diag.Errorf(sources[at].origin(), "output-is-input",
				"this image would be overwritten by the sheet's texture; choose another output, or give --repack if it is an old texture")
		}
		sources = slices.DeleteFunc(sources, isFile(j.fsys, name))
	}
	return sources, nil
}

// reportRemoved says when frames are gone, since the old sheet may have been their only copy.
func (j *job) reportRemoved(l *layout) {
	gone := maps.Clone(j.old.frames)
	for _, s := range l.sprites {
		delete(gone, s.Name)
	}
	if len(gone) > 0 {
		j.note("frames-removed", "removed %s that no input has, starting with %q", human.Count(len(gone), "frame"), slices.Min(slices.Collect(maps.Keys(gone))))
	}
}

// reportLeftovers names the files of an earlier run that nothing uses now.
func (j *job) reportLeftovers(sheets, pages int) {
	var stale []string
	for _, sheet := range j.old.sheets[min(sheets, len(j.old.sheets)):] {
		stale = append(stale, sheet.Name)
	}
	for n := range j.old.all.Pages {
		if old := j.ownOldTexture(n); old != "" && (n >= pages || relativeTo(spelledOnDisk(j.fsys, old), spelledOnDisk(j.fsys, j.textureFile(n))) != ".") {
			stale = append(stale, old)
		}
	}
	for _, name := range stale {
		j.result.Warnings = append(j.result.Warnings, diag.Warningf(diag.Pos{File: name}, "leftover", "this file is left from an earlier run, and can be deleted"))
	}
}

// spelledOnDisk gives a file's own name the letter case that it has, and keeps
// when it is replaced, on a disk where Hero.png and hero.png are one file.
func spelledOnDisk(fsys fs.FS, name string) string {
	if respath.IsFile(fsys, name) {
		if found, ok := respath.FindFold(fsys, name); ok {
			return path.Join(path.Dir(name), path.Base(found))
		}
	}
	return name
}
