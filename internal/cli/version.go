package cli

import (
	"cmp"
	"fmt"
	"regexp"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// scripts/release sets these through the linker.
var releaseVersion, releaseCommit string

// build says which copra this is.
type build struct {
	Version string `json:"version"`
	Commit  string `json:"commit"`
	Go      string `json:"go"`
	OS      string `json:"os"`
	Arch    string `json:"arch"`
}

// addVersion gives root both "copra version" and "copra --version".
func (a *app) addVersion(root *cobra.Command) {
	info, _ := debug.ReadBuildInfo()
	this := buildOf(cmp.Or(info, &debug.BuildInfo{}))
	this.Version, this.Commit = cmp.Or(releaseVersion, this.Version), cmp.Or(releaseCommit, this.Commit)
	root.Version = this.String()
	root.Flags().Bool("version", false, "print the version") // cobra's own would take -v too

	var asJSON bool
	cmd := &cobra.Command{
		Use:               "version",
		Short:             "Print the version, and what it was built from",
		Example:           "  copra version\n  copra version --json",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			if asJSON {
				return a.printJSON(this)
			}
			fmt.Fprintln(a.stdout, "copra version", this)
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	root.AddCommand(cmd)
}

// buildOf reads what the go command recorded, which is nothing under "go run" or -buildvcs=false.
func buildOf(info *debug.BuildInfo) build {
	b := build{Version: info.Main.Version, Go: runtime.Version(), OS: runtime.GOOS, Arch: runtime.GOARCH}
	if b.Version == "" || b.Version == "(devel)" {
		b.Version = "devel"
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			b.Commit = setting.Value
		}
	}
	if b.Commit == "" { // "go install ...@commit" names it only in the pseudo-version
		if match := regexp.MustCompile(`[-.]\d{14}-([0-9a-f]{12})$`).FindStringSubmatch(b.Version); match != nil {
			b.Commit = match[1]
		}
	}
	return b
}

func (b build) String() string {
	commit := ""
	if b.Commit != "" {
		commit = fmt.Sprintf("commit %.12s, ", b.Commit)
	}
	return fmt.Sprintf("%s (%s%s, %s/%s)", b.Version, commit, b.Go, b.OS, b.Arch)
}
