// Package finding is what the checker reports, and the table of its codes.
package finding

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/copra-kit/copra/diag"
)

// Finding is one fault, or one piece of waste.
type Finding struct {
	diag.Diagnostic
	// Subject is the frame, file or key that the finding is about. With the code
	// and the file it identifies the finding wherever its line moves.
	Subject string `json:"subject,omitempty"`
	// Cause is shared by the findings of a code that one change would cure.
	// Empty means the file.
	Cause string `json:"-"`
	// Spelling is what a Subject in the wrong case should be, if it can be spliced in.
	Spelling string `json:"-"`
}

// New returns a finding with its code's usual severity.
func New(code *Code, at diag.Pos, subject, format string, args ...any) Finding {
	return Finding{
		Diagnostic: diag.Diagnostic{Severity: code.Severity, Code: code.Name, Pos: at, Message: fmt.Sprintf(format, args...)},
		Subject:    subject,
	}
}

// HasCode reports whether the finding has the code.
func (f *Finding) HasCode(code *Code) bool { return f.Code == code.Name }

// AtMost returns the finding with a severity no worse than the given one.
func (f Finding) AtMost(severity diag.Severity) Finding {
	f.Severity = max(f.Severity, severity)
	return f
}

// Because returns the finding with a cause.
func (f Finding) Because(cause string) Finding {
	f.Cause = cause
	return f
}

// Noting returns the finding with one more note. A zero place makes it advice.
func (f Finding) Noting(at diag.Pos, format string, args ...any) Finding {
	f.Notes = append(slices.Clip(f.Notes), diag.Notef(at, "", format, args...))
	return f
}

// Fixable reports whether the finding has a safe repair.
func (f *Finding) Fixable() bool {
	return f.Spelling != "" || f.HasCode(EmbeddedTIFF) || f.HasCode(ZeroOffset)
}

// Tidy sorts findings by place and drops repeats, which arise when several
// files include or name a faulty one.
func Tidy(list []Finding) []Finding {
	order := func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col),
			cmp.Compare(a.Offset, b.Offset), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(list, order)
	return slices.CompactFunc(list, func(a, b Finding) bool { return order(a, b) == 0 })
}
