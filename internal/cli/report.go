package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/safefile"
)

// report prints diagnostics on standard error; an error among them makes the
// exit code 1. It is safe for concurrent use.
func (a *app) report(list diag.List) {
	a.reporting.Lock()
	defer a.reporting.Unlock()
	for _, d := range list {
		if errors.Is(d.Err, errStdout) {
			continue
		}
		a.failed = a.failed || d.Severity == diag.Error
		if a.repeatsRefusal(&d) {
			continue
		}
		if hint := a.hintFor(&d); hint != "" {
			d.Notes = append(slices.Clip(d.Notes), diag.Notef(diag.Pos{}, "", "%s", hint))
		}
		a.term.print(&d)
	}
}

// reportErr reports err, if there is one, and lets the command go on.
func (a *app) reportErr(err error) { a.report(diag.From(err)) }

// hintFor names the flag that mends a problem, which a library cannot know.
func (a *app) hintFor(d *diag.Diagnostic) string {
	switch {
	case strings.Contains(d.Message, "--"):
	case d.Code == "key-needed":
		return "pass it with --key, or set COPRA_KEY"
	case d.Code == "invalid-utf8" && strings.Contains(d.Message, "such as gbk"):
		return "name it with --encoding"
	case d.Code == "wrong-key" && a.textureKey() == "" && a.flags.configKey == "":
		return "pass the game's own with --config-key"
	}
	return ""
}

// repeatsRefusal counts the writes that the system refuses, and reports whether
// one was already shown with this cause: a full disk is one problem, not one for each sprite.
func (a *app) repeatsRefusal(d *diag.Diagnostic) bool {
	if !safefile.Refused(d) {
		return false
	}
	a.refusals[d.Message]++
	return a.refusals[d.Message] > 1
}

func (a *app) reportRefusals() {
	more := 0
	for _, count := range a.refusals {
		more += count - 1
	}
	if more > 0 {
		fmt.Fprintf(a.term, "note: %s could not be written, for the same reason\n", human.Count(more, "more file"))
	}
	clear(a.refusals)
}
