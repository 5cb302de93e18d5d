package report

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/finding"
)

func asItIs(file string) string { return file }

func at(code *finding.Code, file string, line int, subject string) finding.Finding {
	return finding.New(code, diag.Pos{File: file, Line: line, Col: min(line, 3)}, subject, "about %s", subject)
}

func sample(shift int) []finding.Finding {
	return []finding.Finding{
		at(finding.MissingFile, "../Classes/Hero.cpp", 10+shift, "sfx/hit.wav"),
		at(finding.MissingFile, "../Classes/Hero.cpp", 20+shift, "sfx/hit.wav"),
		at(finding.EmbeddedTIFF, "effects/fire.plist", 5+shift, "textureImageData"),
		at(finding.UnusedArt, "old/标题.png", 0, ""),
	}
}

// Games keep this file, so every later version must read it as it stands.
func TestVersion1BaselineSurvivesMovedLines(t *testing.T) {
	data, err := os.ReadFile("testdata/baseline-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	if got := NewBaseline(sample(0), asItIs).Bytes(); string(got) != string(data) {
		t.Errorf("wrote\n%s", got)
	}
	baseline, err := ParseBaseline("b.json", data)
	if err != nil {
		t.Fatal(err)
	}
	if want := NewBaseline(sample(0), asItIs); !maps.Equal(baseline, want) {
		t.Errorf("read %v, want %v", baseline, want)
	}
	third := at(finding.MissingFile, "../Classes/Hero.cpp", 99, "sfx/hit.wav")
	fresh, gone := baseline.Filter(append(sample(7)[:3], third), asItIs)
	if len(fresh) != 1 || fresh[0].Line != 99 || gone != 1 {
		t.Errorf("fresh %v, gone %d", fresh, gone)
	}
}

func TestOtherFilesAreNoBaselines(t *testing.T) {
	for text, unsupported := range map[string]bool{
		"": false, "[]": false, `{"findings": []}`: false, `{"copraBaseline": 1, "findings": 3}`: false, `{"copraBaseline": 2, "findings": {}}`: true,
	} {
		_, err := ParseBaseline("b.json", []byte(text))
		if err == nil || diag.From(err)[0].Code != map[bool]string{false: "bad-baseline", true: "unsupported-version"}[unsupported] || errors.Is(err, errors.ErrUnsupported) != unsupported {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestIgnoreRules(t *testing.T) {
	for text, want := range map[string]int{
		"unused-art": 3, "old": 3, "old/": 3, "ol": 4, "/Classes": 4, "Classes": 2, "*.plist": 3, "effects/** missing-file": 4, "**/Hero.cpp missing-file": 2,
		"name=*.wav": 2, "name=hit.wav": 4, "\ufeff# why\r\n\r\nunused-art embedded-tiff # both\r\n": 2,
	} {
		rules, err := ParseRules("r", []byte(text))
		if got := len(Ignore(sample(0), rules, asItIs)); err != nil || got != want {
			t.Errorf("%q leaves %d, want %d (%v)", text, got, want, err)
		}
	}
	if _, err := ParseRules("r", []byte("\nunused-arts")); err == nil || diag.From(err)[0].Line != 2 {
		t.Errorf("a misspelt code gave %v", err)
	}
	marked := sample(0)
	marked[0].Excerpt = `play("sfx/hit.wav"); // copra:ignore`
	if got := Ignore(marked, nil, asItIs); len(got) != 3 || got[0].Line != 20 {
		t.Errorf("the mark leaves %v", got)
	}
}

func TestFoldKeepsOneOfACauseAndErrorsLast(t *testing.T) {
	findings := sample(0)
	if got := Fold(findings); len(got) != 4 || got[0].Severity != diag.Note || got[3].Severity != diag.Error {
		t.Errorf("two of a cause gave %v", got)
	}
	got := Fold(append(findings, at(finding.MissingFile, "../Classes/Hero.cpp", 30, "b.png")))
	if len(got) != 3 || got[2].Line != 10 || len(got[2].Notes) != 1 || !strings.Contains(got[2].Notes[0].Message, "2 more") {
		t.Errorf("three of a cause gave %v", got)
	}
}

func TestGitHubAnnotationsEscapeNames(t *testing.T) {
	var out strings.Builder
	WriteGitHub(&out, []finding.Finding{at(finding.MissingFile, "a,b:c.lua", 4, "5%\n::stop"), at(finding.UnusedArt, "a.png", 0, "it")})
	want := "::error file=a%2Cb%3Ac.lua,line=4,col=3,title=missing-file::about 5%25%0A::stop\n::notice file=a.png,title=unused-art::about it\n"
	if out.String() != want {
		t.Errorf("got %s", out.String())
	}
}

func TestSARIFPointsAtRulesAndPlaces(t *testing.T) {
	data, err := json.Marshal(SARIF([]finding.Finding{at(finding.UnusedArt, "/a b.png", 0, ""), at(finding.ZeroOffset, "res/#1.plist", 4, "")}))
	var log struct {
		Runs []struct {
			Tool struct {
				Driver struct{ Rules []struct{ ID string } }
			}
			Results []struct {
				RuleID, Level string
				RuleIndex     int
				Locations     []struct{ PhysicalLocation json.RawMessage }
			}
		}
	}
	if err := errors.Join(err, json.Unmarshal(data, &log)); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range log.Runs[0].Results {
		got = append(got, log.Runs[0].Tool.Driver.Rules[r.RuleIndex].ID, r.RuleID, r.Level, string(r.Locations[0].PhysicalLocation))
	}
	want := []string{
		"unused-art", "unused-art", "note", `{"artifactLocation":{"uri":"file:///a%20b.png"}}`,
		"zero-offset", "zero-offset", "warning", `{"artifactLocation":{"uri":"res/%231.plist"},"region":{"startColumn":3,"startLine":4}}`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
