package kinds

import (
	"bytes"
	"io"
	"math"
	"path"
	"regexp"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/check/scan"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/plist"
)

// Checker is an asset that tells the checker more than its problems: what it
// names, what it defines, and the faults that loading does not look for.
type Checker interface {
	CheckInto(into *facts.File)
}

// Facts returns what the checker needs of the file. It reports false for a file of no kind.
func (f *File) Facts(into *facts.File) bool {
	kind := f.Kind()
	if kind == nil {
		f.partFacts(into)
		return false
	}
	doc, _ := f.Plist() // if it is a broken one, loading says so
	if doc == nil && f.factsAsGBK(into) {
		return true
	}
	if doc != nil {
		if isAppleSettings(f.Name, doc) {
			return true
		}
		f.checkPortability(doc, into)
	}
	into.IsConfig = kind == ConfigKind
	asset, err := kind.Load(f)
	if err != nil {
		adoptNaming(into, diag.From(err))
		f.salvageKeys(into)
		return true
	}
	if closer, ok := asset.(io.Closer); ok {
		defer closer.Close()
	}
	if checker, ok := asset.(Checker); ok {
		checker.CheckInto(into)
	} else if doc != nil {
		scan.Plist(into, doc)
	} else {
		into.Adopt(asset.Problems())
	}
	return true
}

// factsAsGBK reads a property list that is not the UTF-8 that it claims to be. cocos passes
// its bytes on, so it works on Android, and its names match those of code that is read as GBK too.
func (f *File) factsAsGBK(into *facts.File) bool {
	_, err := f.Plist()
	if f.Encoding != "" || err == nil || diag.From(err)[0].Code != "invalid-utf8" {
		return false
	}
	again := f.withEncoding("gbk").File(f.Name)
	if _, gbkErr := again.Plist(); gbkErr != nil || !again.Facts(into) {
		return false
	}
	into.Add(finding.New(finding.FailsOnIOS, diag.From(err)[0].Pos, "", "the text is not valid UTF-8 (it is checked as GBK), so iOS refuses the whole file").Because("encoding"))
	return true
}

// isAppleSettings reports whether a property list is for Apple's tools, and never read by the engine.
func isAppleSettings(name string, doc *plist.Document) bool {
	for key := range doc.Root().Keys() {
		if strings.HasPrefix(key, "CFBundle") || strings.HasPrefix(key, "com.apple.") || strings.HasPrefix(key, "NSPrivacy") || key == "PreferenceSpecifiers" {
			return true
		}
	}
	return strings.HasPrefix(path.Ext(name), ".strings") || doc.Root().Get("$archiver").Exists() || strings.HasSuffix(path.Base(name), "Info.plist") && doc.Root().Get("GOOGLE_APP_ID").Exists()
}

var plistKey = regexp.MustCompile(`<key>([^<]+)</key>\s*<dict>`)

// salvageKeys takes the frames of a sheet that does not load for granted, so
// that one broken file is not reported again by everything that uses it.
func (f *File) salvageKeys(into *facts.File) {
	if data, err := f.Bytes(); err == nil && f.MayBePlist() {
		for _, match := range plistKey.FindAllSubmatch(data, -1) {
			into.Made = append(into.Made, string(match[1]))
		}
	}
}

// fileAtCaret matches the first file name in an attribute or an element.
var fileAtCaret = regexp.MustCompile(`[">]([^"<>=]+\.\w+)["<]`)

// adoptNaming adopts a loader's diagnostics, but hands those about a file that
// it cannot find to the checker as references, which adds the nearest match.
func adoptNaming(into *facts.File, list diag.List) {
	for _, found := range finding.Adopt(list) {
		if found.HasCode(finding.MissingFile) && found.Line > 0 {
			if match := fileAtCaret.FindStringSubmatch(found.Excerpt[max(found.Caret-1, 0):]); match != nil && strings.Contains(found.Message, path.Base(respath.Slashed(match[1]))) {
				into.Refs = append(into.Refs, fileBeside(match[1], facts.At(found.Pos)))
				continue
			}
		}
		into.Add(found)
	}
}

func fileBeside(name string, at facts.Place) facts.Ref {
	return facts.Ref{Name: name, At: at, Target: facts.OnlyFile, Weight: facts.Loaded, Beside: true}
}

var declaresUTF16 = regexp.MustCompile(`(?i)<\?xml[^>]*encoding=["']utf-16`)

// checkPortability finds what only one of Apple's reader and cocos's own reads rightly.
func (f *File) checkPortability(doc *plist.Document, into *facts.File) {
	into.Adopt(doc.Warnings())
	whole := diag.Pos{File: doc.Name()}
	if doc.Format() != plist.XMLFormat {
		into.Add(finding.New(finding.FailsOnAndroid, whole, "", "the property list is in the %s format, of which cocos's own reader loads nothing", doc.Format()).Because("format"))
		return
	}
	if encoding := doc.Encoding(); strings.HasPrefix(encoding, "utf-16") || strings.HasPrefix(encoding, "utf-32") {
		into.Add(finding.New(finding.FailsOnAndroid, whole, "", "the property list is %s, of which cocos's own reader loads nothing", strings.ToUpper(encoding)).Because("format"))
		return
	}
	data, _ := f.Bytes() // it has just been parsed
	if declaresUTF16.Match(data[:min(len(data), 128)]) {
		into.Add(finding.New(finding.FailsOnIOS, diag.Pos{File: doc.Name(), Line: 1}, "", "the file declares UTF-16 but is not, so iOS refuses it").Because("encoding"))
	}
	hasCDATA := bytes.Contains(data, []byte("[CDATA["))
	for v := range doc.Root().All() {
		if fault := misreadByCocos(v, hasCDATA); fault != "" {
			into.Add(finding.New(finding.FailsOnAndroid, v.Pos(), v.Path().String(), "cocos's own reader %s", fault))
		}
	}
}

func misreadByCocos(v plist.Value, hasCDATA bool) string {
	switch v.Kind() {
	case plist.KindData, plist.KindDate:
		return "drops <" + v.Kind().String() + "> values"
	case plist.KindInteger:
		// Up to 32 bits, the wrapped value is still the mask or colour that was meant.
		if n, exact := v.Int64(); !exact || n > math.MaxUint32 || n < math.MinInt32 {
			return "wraps an integer beyond 32 bits"
		}
		if spelling := v.Spelling(); v.Int() != 0 && strings.ContainsAny(spelling, "xX") && strings.HasPrefix(strings.TrimLeft(spelling, "+-"), "0") {
			return "reads a hex integer as 0"
		}
	case plist.KindString:
		if hasCDATA && strings.Contains(v.Spelling(), "<![CDATA[") {
			return "drops CDATA sections in version 4"
		}
	}
	if v.HasKey() && v.Key() == "" {
		return "gives the value of an empty key to the key before it"
	}
	return ""
}
