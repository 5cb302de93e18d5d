package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// embeddedWork is something of others' that a package holds as data, under a licence that is not its module's.
type embeddedWork struct {
	// pkg is an import path, or the start of some.
	pkg, title string
	// licence is named from the module's folder.
	licence string
}

var embeddedWorks = []embeddedWork{
	{module + "/internal/studio", "Preact", "internal/studio/page/lib/preact/LICENSE"},
	{module + "/examples/island/assets", "The sample game's fonts", "examples/island/assets/fonts/LICENSE.txt"},
	{"golang.org/x/image/font/gofont/", "The Go fonts", "font/gofont/ttfs/README"},
}

var (
	licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying)([-.](md|txt|mit|bsd|apache))?$`)
	noticeName  = regexp.MustCompile(`(?i)^(notice|patents)(\.md|\.txt)?$`)
)

// thirdPartyLicences returns the full licence texts of the packages, and of what they embed.
func thirdPartyLicences(packages []linkedPackage) ([]byte, error) {
	files := map[string]string{} // by title
	for _, p := range packages {
		for _, work := range embeddedWorks {
			if strings.HasPrefix(p.ImportPath, work.pkg) {
				files[work.title] = filepath.Join(p.Root, filepath.FromSlash(work.licence))
			}
		}
		if p.Module == nil || !p.Module.Main {
			if err := p.findLicences(files); err != nil {
				return nil, err
			}
		}
	}
	text := []byte("This copra binary contains the following works of others, under these terms.\n")
	for _, title := range slices.Sorted(maps.Keys(files)) {
		terms, err := os.ReadFile(files[title])
		if err != nil {
			return nil, fmt.Errorf("no licence for %s: %w", title, err)
		}
		if len(bytes.TrimSpace(terms)) == 0 {
			return nil, fmt.Errorf("no licence for %s: %s is empty", title, files[title])
		}
		text = fmt.Appendf(text, "\n%[1]s\n%[2]s\n%[1]s\n\n%[3]s\n", strings.Repeat("=", 80), title, bytes.TrimRight(terms, "\r\n"))
	}
	return text, nil
}

// findLicences adds those in each folder from the package's up to its module's,
// since a module may hold code that it took from elsewhere.
func (p linkedPackage) findLicences(files map[string]string) error {
	owner := "Go"
	if p.Module != nil {
		owner = p.Module.Path + " " + p.Module.Version
	}
	licensed := false
	for dir := p.Dir; strings.HasPrefix(dir, p.Root); dir = filepath.Dir(dir) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return err
		}
		for _, e := range entries {
			isLicence := licenceName.MatchString(e.Name())
			if !e.IsDir() && (isLicence || noticeName.MatchString(e.Name())) {
				path := filepath.Join(dir, e.Name())
				files[owner+": "+filepath.ToSlash(path[len(p.Root)+1:])] = path
				licensed = licensed || isLicence
			}
		}
	}
	if !licensed {
		return fmt.Errorf("no licence for %s in %s or above it", p.ImportPath, p.Dir)
	}
	return nil
}
