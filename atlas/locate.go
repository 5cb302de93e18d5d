package atlas

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
)

// FindTextures sets the File of each page whose texture it finds, and warns if
// that is not where the engine would look. [Open] calls it.
func (s *Sheet) FindTextures(fsys fs.FS, opts *Options) {
	opts = opts.withDefaults()
	for i := range s.Pages {
		page := &s.Pages[i]
		if opts.TextureFile != "" && len(s.Pages) == 1 {
			page.File = opts.TextureFile
		} else {
			s.findTexture(fsys, page, opts.SearchPaths)
		}
	}
}

func (s *Sheet) findTexture(fsys fs.FS, page *Page, searchPaths []string) {
	refs := s.textureRefs(page)
	var beside, elsewhere []string
	for _, ref := range refs {
		beside = append(beside, respath.Beside(s.Name, ref))
		for _, dir := range searchPaths {
			elsewhere = append(elsewhere, respath.Join(dir, ref))
		}
	}
	// A search path is the user's word, so the right name there beats a guess beside the sheet.
	named := slices.Concat(beside[:1], elsewhere[:len(searchPaths)])
	candidates := slices.Concat(named, beside[1:], elsewhere[len(searchPaths):])
	found, _ := respath.Find(fsys, candidates...)
	switch page.File = found; {
	case found == "" || slices.Contains(named, found):
	case slices.ContainsFunc(named, func(name string) bool { return strings.EqualFold(name, found) }):
		s.Warnings = append(s.Warnings, respath.WrongCase(s.posOr(page.origin), refs[0], found))
	default:
		s.warn(page.origin, "texture-fallback", "the texture %q is not there; using %s", refs[0], s.relative(found))
	}
}

// textureRefs returns the names that a page's texture may have, the engine's choice first.
func (s *Sheet) textureRefs(page *Page) []string {
	base := path.Base(s.Name)
	stem := strings.TrimSuffix(base, path.Ext(base))
	refs := []string{page.Image}
	if page.Image == "" {
		refs[0] = stem + ".png"
	}
	refs = append(refs, page.otherNames...)
	for _, ref := range refs {
		refs = append(refs, path.Base(respath.Slashed(ref)))
	}
	if len(s.Pages) == 1 {
		for _, ext := range []string{".png", ".pvr.ccz", ".pvr.gz", ".pvr", ".webp", ".jpg", ".pkm"} {
			refs = append(refs, stem+ext)
		}
	}
	var distinct []string
	for _, ref := range refs {
		if !slices.Contains(distinct, ref) {
			distinct = append(distinct, ref)
		}
	}
	return distinct
}

// relative shortens the name of a file in or below the sheet's folder.
func (s *Sheet) relative(name string) string { return strings.TrimPrefix(name, path.Dir(s.Name)+"/") }

func (s *Sheet) missingTexture(page *Page) error {
	err := diag.Errorf(s.posOr(page.origin), "missing-texture", "cannot find the texture %q", s.textureRefs(page)[0])
	err.Err = fs.ErrNotExist
	err.Notes = append(err.Notes, diag.Notef(diag.Pos{}, "missing-texture",
		"if it is kept elsewhere, name it (--texture) or its folder (--search-path)"))
	return err
}
