package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/charset"
	"github.com/copra-kit/copra/internal/check/finding"
)

// baselineVersion is the version that is written, and the newest that is read.
const baselineVersion = 1

// Namer gives a file's name as baselines and ignore rules hold it: from the
// game's folder, so that it is the same wherever the command is run.
type Namer func(file string) string

// Baseline is the findings that a game has accepted for now. It holds no lines
// or messages, so edits and new versions of Copra leave it valid.
type Baseline map[identity]int

type identity struct {
	File    string `json:"file"`
	Code    string `json:"code"`
	Subject string `json:"subject,omitempty"`
}

type baselineEntry struct {
	identity
	// Count is how many findings are alike. Zero means one.
	Count int `json:"count,omitempty"`
}

func identify(f *finding.Finding, name Namer) identity {
	// A JSON file can hold only UTF-8, and must read back as it was written.
	return identity{string([]rune(name(f.File))), f.Code, string([]rune(f.Subject))}
}

// NewBaseline returns the baseline that accepts findings.
func NewBaseline(findings []finding.Finding, name Namer) Baseline {
	b := Baseline{}
	for i := range findings {
		if f := &findings[i]; !f.HasCode(finding.TextureMemory) {
			b[identify(f, name)]++
		}
	}
	return b
}

// ParseBaseline reads a baseline file.
func ParseBaseline(name string, data []byte) (Baseline, error) {
	var file struct {
		Version  int             `json:"copraBaseline"`
		Findings json.RawMessage `json:"findings"`
	}
	at := diag.Pos{File: name}
	if err := json.Unmarshal(charset.Unmarked(data), &file); err != nil {
		return nil, diag.Errorf(at, "bad-baseline", "this is not a baseline: %w", err)
	}
	if file.Version > baselineVersion {
		return nil, diag.Unsupportedf(at, "unsupported-version", "the baseline has version %d, and this Copra reads up to %d", file.Version, baselineVersion)
	}
	var entries []baselineEntry
	if file.Version < 1 || json.Unmarshal(file.Findings, &entries) != nil {
		return nil, diag.Errorf(at, "bad-baseline", `this is not a baseline: it needs "copraBaseline" and a list of "findings"`)
	}
	b := Baseline{}
	for _, entry := range entries {
		b[entry.identity] += max(entry.Count, 1)
	}
	return b, nil
}

// Bytes returns the file: sorted, an entry a line, so that it diffs and merges well.
func (b Baseline) Bytes() []byte {
	out := fmt.Appendf(nil, "{\n  \"copraBaseline\": %d,\n  \"findings\": [", baselineVersion)
	for i, id := range slices.SortedFunc(maps.Keys(b), func(x, y identity) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Code, y.Code), cmp.Compare(x.Subject, y.Subject))
	}) {
		entry := baselineEntry{identity: id}
		if b[id] > 1 {
			entry.Count = b[id]
		}
		line, _ := json.Marshal(entry) // strings and a number cannot fail
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(out, "\n    "...), line...)
	}
	return append(out, "\n  ]\n}\n"...)
}

// Filter returns the findings that the baseline does not accept, and how many of its own are gone.
func (b Baseline) Filter(findings []finding.Finding, name Namer) (fresh []finding.Finding, gone int) {
	left := maps.Clone(b)
	for i := range findings {
		if id := identify(&findings[i], name); left[id] > 0 {
			left[id]--
		} else {
			fresh = append(fresh, findings[i])
		}
	}
	for _, count := range left {
		gone += count
	}
	return fresh, gone
}
