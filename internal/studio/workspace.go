package studio

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/outname"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/safefile"
)

const maxFileBytes = 1 << 30

// workspace is the served folder and the unsaved work on it.
type workspace struct {
	dir  string
	root *os.Root

	// writing is held through each change to drafts or to the disk; mu only while the maps are used.
	writing   sync.Mutex
	mu        sync.Mutex
	drafts    map[string]*draft
	edits     int64
	documents map[string]*document
}

// draft is the unsaved content of a file. It never changes.
type draft struct {
	data []byte
	// base is the digest of the file that the changes were made to.
	base string
	// document is the one that last changed it.
	document string
	edit     int64
}

func openWorkspace(dir string) (*workspace, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return &workspace{dir: dir, root: root, drafts: map[string]*draft{}, documents: map[string]*document{}}, nil
}

func (w *workspace) close() error {
	w.mu.Lock()
	documents := slices.Collect(maps.Values(w.documents))
	w.mu.Unlock()
	for _, doc := range documents {
		doc.mu.Lock()
		doc.forget(nil)
		doc.mu.Unlock()
	}
	w.writing.Lock()
	defer w.writing.Unlock()
	return w.root.Close()
}

// checkName refuses a name that leads out of the folder, or into what the listing hides, such as .git.
func checkName(name string) error {
	pos := diag.Pos{File: name}
	switch {
	case name == "" || name == "." || strings.HasSuffix(name, "/"):
		return diag.Errorf(pos, "bad-name", "a file's name is needed")
	case runtime.GOOS == "windows" && isUnfitForWindows(name):
		return diag.Errorf(pos, "bad-name", "Windows cannot hold this name; try %s", outname.Clean(name))
	case !filepath.IsLocal(name) || path.Clean(name) != name || strings.Contains(name, `\`):
		return diag.Errorf(pos, "outside-root", "the name must be a plain path inside the folder, such as effects/fire.plist")
	case strings.Contains("/"+name, "/."):
		return diag.Errorf(pos, "bad-name", "the studio leaves hidden files and folders alone")
	}
	return nil
}

// isUnfitForWindows finds a device's name, a character that is forbidden there,
// and a last dot or space, which Windows drops: "a.ini." would be a.ini under a second name.
func isUnfitForWindows(name string) bool {
	return fs.ValidPath(name) && !respath.IsAbs(name) && outname.Clean(name) != name
}

// digest identifies content. That of a file that does not exist, nil, is empty.
func digest(data []byte) string {
	if data == nil {
		return ""
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func (w *workspace) draft(name string) *draft {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.drafts[name]
}

// setDraft sets a file's draft, or drops it if d is empty or holds just what it is based on.
func (w *workspace) setDraft(name string, d draft) {
	clean := d.data == nil || digest(d.data) == d.base
	w.mu.Lock()
	defer w.mu.Unlock()
	w.edits++
	if clean {
		delete(w.drafts, name)
	} else {
		d.edit = w.edits
		w.drafts[name] = &d
	}
}

func (w *workspace) unsaved() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Sorted(maps.Keys(w.drafts))
}

// onDisk returns a file's saved bytes, which are nil only if it does not exist.
func (w *workspace) onDisk(name string) ([]byte, error) {
	// Only the root can say that a file is absent: to loaders, one outside it is missing too.
	if _, err := w.root.Stat(name); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	data, err := respath.Read(overlay{work: w, savedOnly: true}, name, maxFileBytes)
	if err == nil && data == nil {
		data = []byte{}
	}
	return data, err
}

// current returns a file as the editor has it, and the digest of the saved file that this came from.
func (w *workspace) current(name string) (data []byte, base string, err error) {
	if d := w.draft(name); d != nil {
		return d.data, d.base, nil
	}
	data, err = w.onDisk(name)
	return data, digest(data), err
}

// save writes the drafts of the named files, all or none. Unless forced, it
// refuses if any of them is no longer on disk what the changes were made to.
func (w *workspace) save(names []string, force bool) error {
	w.writing.Lock()
	defer w.writing.Unlock()
	var files []safefile.File
	var conflicts diag.List
	for _, name := range names {
		d := w.draft(name)
		if d == nil {
			continue
		}
		saved, err := w.onDisk(name)
		if err != nil {
			return err
		}
		if now := digest(saved); !force && now != d.base && now != digest(d.data) {
			conflicts = append(conflicts, *conflict(name, d.base, now))
		}
		files = append(files, safefile.File{Path: name, Data: d.data})
	}
	if len(conflicts) > 0 {
		return conflicts
	}
	if err := safefile.WriteAllIn(w.root, files...); err != nil {
		return err
	}
	for _, name := range names {
		w.setDraft(name, draft{})
	}
	return nil
}

func conflict(name, base, now string) *diag.Diagnostic {
	what := "the file has changed on disk since it was opened"
	if base == "" {
		what = "a file of this name already exists"
	} else if now == "" {
		what = "the file has been deleted since it was opened"
	}
	return diag.Errorf(diag.Pos{File: name}, "conflict", "%s", what)
}

// create writes a file that has no draft.
func (w *workspace) create(name string, data []byte, replace bool) error {
	w.writing.Lock()
	defer w.writing.Unlock()
	if w.draft(name) != nil {
		return diag.Errorf(diag.Pos{File: name}, "unsaved", "the file has unsaved changes; save or revert it first")
	}
	saved, err := w.onDisk(name)
	if err != nil {
		return err
	}
	if saved != nil && !replace {
		return conflict(name, "", digest(saved))
	}
	return safefile.WriteAllIn(w.root, safefile.File{Path: name, Data: data})
}
