package cli

import (
	"fmt"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/check/report"
	"github.com/copra-kit/copra/internal/human"
)

func (a *app) printFindings(result *check.Report, baseline report.Baseline, g *gameFolder, flags *checkFlags) error {
	a.term.endProgress()
	total, gone := len(result.Findings), 0
	if len(baseline) > 0 {
		result.Findings, gone = baseline.Filter(result.Findings, g.fromGame)
	}
	tally, fixable := report.Count(result.Findings)
	a.failed = a.failed || tally[diag.Error] > 0 || flags.strict && tally[diag.Warning] > 0
	switch flags.format {
	case "json":
		return a.printJSON(append([]finding.Finding{}, result.Findings...))
	case "sarif":
		return a.printJSON(report.SARIF(result.Findings))
	case "github":
		report.WriteGitHub(a.stdout, result.Findings)
		return nil
	}
	shown := result.Diagnostics()
	if !flags.all {
		shown = report.Fold(result.Findings)
	}
	out := newTerminal(a.stdout.w) // findings are this command's result, so they go to standard output
	out.w = a.stdout
	for i := range shown {
		out.print(&shown[i])
	}
	fmt.Fprintf(out, "%s in %s and %s\n", tally, human.Count(result.Files, "file"), human.Count(result.Sources, "source file"))
	if len(baseline) > 0 {
		fmt.Fprintf(out, "the baseline accepts %s\n", human.Count(total-len(result.Findings), "more finding"))
	}
	if gone > 0 {
		fmt.Fprintf(out, "it also holds %s now gone; --write-baseline brings it up to date\n", human.Count(gone, "finding"))
	}
	if fixable > 0 && !flags.fix {
		fmt.Fprintf(out, "--fix repairs %s\n", human.Count(fixable, "finding"))
	}
	return nil
}
