package pack

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	imageExtensions = []string{".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".tif", ".tiff", ".pvr.ccz", ".pvr.gz", ".pvr", ".pkm"}
	// unreadExtensions are art that TexturePacker would pack, so passing over it must be said.
	unreadExtensions = []string{".gif", ".psd", ".svg", ".svgz", ".swf", ".aseprite", ".ktx", ".dds", ".astc"}
)

// extensionAmong returns the end of name that is one of the extensions in any letter case, or "".
func extensionAmong(name string, extensions []string) string {
	for _, ext := range extensions {
		if end := name[max(len(name)-len(ext), 0):]; strings.EqualFold(end, ext) {
			return end
		}
	}
	return ""
}

func withoutImageExtension(name string) string {
	return strings.TrimSuffix(name, extensionAmong(name, imageExtensions))
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

type rename struct {
	pattern *regexp.Regexp
	text    string
}

var (
	backReference = regexp.MustCompile(`\\([0-9])`)
	frameIndex    = regexp.MustCompile(`^(.+)_0*([0-9]{1,9})$`)
)

func parseRenames(rules []string) ([]rename, error) {
	var all []rename
	for _, rule := range rules {
		cut := strings.LastIndex(rule, "=")
		if cut < 0 {
			return nil, badSetting("the rule %q is not of the form regexp=text", rule)
		}
		pattern, err := regexp.Compile(rule[:cut])
		if err != nil {
			return nil, badSetting("the rule %q: %v", rule, err)
		}
		// TexturePacker writes a group as \1, and $ is plain text.
		text := backReference.ReplaceAllString(strings.ReplaceAll(rule[cut+1:], "$", "$$"), "$${$1}")
		all = append(all, rename{pattern, text})
	}
	return all, nil
}

// wildcards matches paths against patterns in which * also crosses folders.
// A pattern may match the whole path or the part after any slash.
type wildcards []*regexp.Regexp

func newWildcards(patterns []string) wildcards {
	var all wildcards
	for _, pattern := range patterns {
		if pattern = strings.TrimSpace(pattern); pattern != "" {
			quoted := regexp.QuoteMeta(strings.ToValidUTF8(strings.ReplaceAll(pattern, `\`, "/"), "?"))
			all = append(all, regexp.MustCompile("(^|/)"+strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(quoted)+"$"))
		}
	}
	return all
}

func (w wildcards) match(name string) bool {
	return slices.ContainsFunc(w, func(pattern *regexp.Regexp) bool { return pattern.MatchString("/" + name) })
}

func isNumbered(template string) bool {
	return strings.Contains(template, "{n}") || strings.Contains(template, "{n1}")
}

// numbered fills in a sheet's number.
func numbered(template string, n int) string {
	return path.Clean(strings.NewReplacer("{n}", strconv.Itoa(n), "{n1}", strconv.Itoa(n+1)).Replace(template))
}
