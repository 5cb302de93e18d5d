package finding

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/diag"
)

// adopted gives the checker's code for those of the format packages. A warning
// that is not here does no harm in a game, or is found in another way.
var adopted = byCause(map[*Code]string{
	Unreadable:          "io",
	BrokenFile:          "unsupported-encoding",
	NotChecked:          "too-large wrong-key key-needed outside-root",
	MissingFile:         "missing-file missing-texture",
	OutsideTexture:      "glyph-outside-texture",
	FormatMismatch:      "format-mismatch",
	BadFrame:            "bad-frame bad-geometry bad-mesh no-aliases duplicate-alias duplicate-frame bad-tag",
	ZeroOffset:          "zero-offset",
	BadAnimation:        "empty-animation no-duration incomplete-properties",
	BadFont:             "several-pages no-final-newline unsupported-font",
	EmbeddedTIFF:        "embedded-tiff",
	HiddenTexture:       "hidden-texture",
	IgnoredEmissionRate: "ignored-emission-rate",
	BadEffect:           "unknown-blend creator-blend frozen-particles",
	FailsOnIOS: "bad-entity comment-in-text padded-number bad-integer bad-real empty-number empty-data loose-date " +
		"unknown-element stray-text missing-value unclosed-plist",
	DuplicateKey: "duplicate-key",
	UnsupportedMap: "cocos-infinite cocos-oblique cocos-image-collection cocos-tileset-folder cocos-layer-offset " +
		"cocos-group cocos-image-layer cocos-zstd cocos-mixed-tilesets cocos-many-tiles cocos-template",
	BadMap:        "unknown-tile name-case loose-number",
	SwallowedLine: "swallowed-line lost-line",
	ConfigSyntax: "unclosed-header empty-section-name no-equals value-too-long odd-space unclosed-block unclosed-list " +
		"append-refused append-replaces unclosed-include",
	ConfigCycle: "parent-cycle reference-cycle include-cycle command-cycle",
})

func byCause(causes map[*Code]string) map[string]*Code {
	table := map[string]*Code{}
	for code, names := range causes {
		for name := range strings.FieldsSeq(names) {
			table[name] = code
		}
	}
	return table
}

var quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// Adopt turns the diagnostics of a format package into findings.
func Adopt(list diag.List) (found []Finding) {
	for _, d := range list {
		code := adopted[d.Code]
		switch {
		case code == BadFrame && d.Severity == diag.Error:
			code = BrokenFile // property lists have a bad-tag of their own, which stops the whole file
		case code != nil:
		case d.Severity != diag.Error:
			continue
		case errors.Is(&d, errors.ErrUnsupported):
			code = NotChecked
		default:
			code = BrokenFile
		}
		f := Finding{Diagnostic: d, Subject: d.Key, Cause: d.File + "\x00" + d.Code}
		if f.Subject == "" {
			f.Subject, _ = strconv.Unquote(quoted.FindString(d.Message))
		}
		if f.Code = code.Name; d.Severity != diag.Note {
			f.Severity = code.Severity
		}
		if code == FailsOnIOS {
			f.Message += "; iOS refuses the whole file"
		}
		f.Notes = nil
		for _, note := range d.Notes {
			f = f.Noting(note.Pos, "%s", note.Message)
		}
		found = append(found, f)
	}
	return found
}
