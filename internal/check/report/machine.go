package report

import (
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/respath"
)

// WriteGitHub writes the workflow commands that GitHub Actions shows as annotations.
func WriteGitHub(w io.Writer, findings []finding.Finding) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	levels := [...]string{diag.Error: "error", diag.Warning: "warning", diag.Note: "notice"}
	for i := range findings {
		f := &findings[i]
		place := "file=" + property.Replace(f.File)
		if f.Line > 0 {
			place += fmt.Sprintf(",line=%d,col=%d", f.Line, max(f.Col, 1))
		}
		fmt.Fprintf(w, "::%s %s,title=%s::%s\n", levels[f.Severity], place, f.Code, data.Replace(f.Message))
	}
}

type object = map[string]any

// SARIF returns a SARIF 2.1.0 log, as a value to marshal.
func SARIF(findings []finding.Finding) any {
	codes := finding.Codes()
	rules := make([]object, len(codes))
	for i, code := range codes {
		rules[i] = object{
			"id": code.Name, "shortDescription": sarifText(code.Summary), "help": sarifText(code.Cure),
			"defaultConfiguration": object{"level": code.Severity},
		}
	}
	results := make([]object, len(findings))
	for i := range findings {
		f := &findings[i]
		results[i] = object{
			"ruleId": f.Code, "ruleIndex": slices.IndexFunc(codes, f.HasCode), "level": f.Severity,
			"message": sarifText(f.Message), "locations": []object{sarifLocation(f.Pos)},
		}
		related := []object{}
		for _, note := range f.Notes {
			if note.File != "" {
				location := sarifLocation(note.Pos)
				location["id"], location["message"] = len(related), sarifText(note.Message)
				related = append(related, location)
			}
		}
		results[i]["relatedLocations"] = related
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs":    []object{{"tool": object{"driver": object{"name": "copra", "rules": rules}}, "columnKind": "unicodeCodePoints", "results": results}},
	}
}

func sarifText(text string) object { return object{"text": text} }

func sarifLocation(at diag.Pos) object {
	uri := url.URL{Path: at.File}
	if share, ok := strings.CutPrefix(respath.Shown(at.File), "//"); ok {
		host, rest, _ := strings.Cut(share, "/")
		uri = url.URL{Scheme: "file", Host: host, Path: "/" + rest}
	} else if respath.IsAbs(at.File) {
		uri.Scheme, uri.Path = "file", path.Join("/", at.File)
	}
	physical := object{"artifactLocation": object{"uri": uri.String()}}
	switch {
	case at.Line > 0:
		physical["region"] = object{"startLine": at.Line, "startColumn": max(at.Col, 1)}
	case at.Offset > 0:
		physical["region"] = object{"byteOffset": at.Offset}
	}
	return object{"physicalLocation": physical}
}
