package assaved

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// folder holds the content of files by their names.
type folder map[string]string

// habit is one way in which real files differ from clean ones. It has one of its functions.
type habit struct {
	name string
	// text changes the content of a text file.
	text func(string) string
	// rename changes a file's base name, and every reference to it.
	rename func(string) string
	// beside returns the name of a stray file to put beside each file.
	beside func(string) string
	// root is the name of the folder that holds it all.
	root string
}

const byteOrderMark = "\ufeff"

func withCRLF(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func inUTF16(order unicode.Endianness, text string) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text) // any UTF-8 can be
	return encoded
}

var habits = []habit{
	{name: "byte-order mark", text: func(text string) string { return byteOrderMark + text }},
	{name: "CRLF", text: withCRLF},
	{name: "UTF-16 from Notepad", text: func(text string) string { return inUTF16(unicode.LittleEndian, withCRLF(text)) }},
	{name: "UTF-16 big-endian", text: func(text string) string { return inUTF16(unicode.BigEndian, text) }},
	{name: "blank first line", text: func(text string) string { return "\n" + text }},
	{name: "Chinese and spaces in names", root: "我的 游戏 (2)", rename: func(base string) string {
		if slices.Contains([]string{"land.xml", "plant.xml", "world.ini"}, base) {
			return base // these are found by their names
		}
		return strings.Replace(base, ".", " 新的.", 1)
	}},
	{name: "upper-case extensions", rename: func(base string) string {
		stem, extensions, _ := strings.Cut(base, ".")
		return stem + "." + strings.ToUpper(extensions)
	}},
	{name: "macOS twins", beside: func(name string) string { return path.Join(path.Dir(name), "._"+path.Base(name)) }},
	{name: "a zip from macOS", beside: func(name string) string {
		return path.Join(path.Dir(name), "__MACOSX", "._"+path.Base(name))
	}},
}

// appleDouble is how the files start in which macOS keeps another's attributes.
const appleDouble = "\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X        \x00\x02\x00\x00\x00\x09"

func isText(name string) bool {
	return !slices.Contains([]string{".png", ".ccz", ".gif", ".ttf", ".pack"}, strings.ToLower(path.Ext(name)))
}

var fileName = regexp.MustCompile(`[\w.]+\.\w+`)

// renamer returns a function that renames the files of clean wherever a text names them, and its inverse.
func (h habit) renamer(clean folder) (do, undo func(string) string) {
	// A texture that is copied under a new name keeps its extension.
	names, back := map[string]string{}, []string{"b.PNG", "b.png"}
	for _, name := range slices.Sorted(maps.Keys(clean)) {
		// cocos knows a nine-patch only by ".9.png" in lower case.
		if base := path.Base(name); h.rename != nil && base[0] != '.' && !strings.HasSuffix(base, ".9.png") {
			names[base], back = h.rename(base), append(back, h.rename(base), base)
		}
	}
	do = func(text string) string {
		return fileName.ReplaceAllStringFunc(text, func(name string) string {
			if renamed, ok := names[name]; ok {
				return renamed
			}
			return name
		})
	}
	return do, strings.NewReplacer(back...).Replace
}

// apply returns a folder as someone with the habit would have it. Only the
// content of the text files whose names match resaved is changed.
func (h habit) apply(clean folder, resaved *regexp.Regexp) folder {
	rename, _ := h.renamer(clean)
	saved := folder{}
	for name, content := range clean {
		if isText(name) && h.rename != nil {
			content = rename(content)
		}
		if isText(name) && h.text != nil && resaved.MatchString(name) {
			content = h.text(content)
		}
		if h.beside != nil {
			saved[h.beside(name)] = appleDouble
		}
		saved[rename(name)] = content
	}
	return saved
}
