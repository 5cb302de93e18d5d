package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// sharedFlag marks, among a flag's annotations, one that many commands have.
const sharedFlag = "shared"

// printUsage writes the part of a help page that follows the description. A
// command's own flags stand apart from the shared ones, which would bury them.
func (a *app) printUsage(cmd *cobra.Command) error {
	w := cmd.OutOrStderr()
	fmt.Fprintf(w, "Usage:\n  %s\n", usageLine(cmd))
	if cmd.HasExample() {
		fmt.Fprintf(w, "\nExamples:\n%s\n", cmd.Example)
	}
	for _, group := range cmd.Groups() {
		printCommands(w, group.Title, cmd, group.ID)
	}
	if len(cmd.Groups()) > 0 {
		printCommands(w, "Copra itself:", cmd, "")
	} else {
		printCommands(w, "Commands:", cmd, "")
	}
	a.printFlags(w, "Flags:", cmd, false)
	a.printFlags(w, "Finding and reading files:", cmd, true)
	if cmd.HasAvailableSubCommands() {
		fmt.Fprintf(w, "\nRun '%s --help' for a command's flags and examples.\n", usageLine(cmd))
	}
	return nil
}

func printCommands(w io.Writer, title string, parent *cobra.Command, group string) {
	commands := slices.DeleteFunc(slices.Clone(parent.Commands()), func(c *cobra.Command) bool { return c.GroupID != group || c.Hidden })
	if len(commands) > 0 {
		fmt.Fprintf(w, "\n%s\n", title)
	}
	for _, c := range commands {
		fmt.Fprintf(w, "  %-*s %s\n", c.NamePadding(), c.Name(), c.Short)
	}
}

func (a *app) printFlags(w io.Writer, title string, cmd *cobra.Command, shared bool) {
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.SortFlags = false
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if _, isShared := f.Annotations[sharedFlag]; isShared == shared && f.Name != "help" {
			set.AddFlag(f)
		}
	})
	if set.HasAvailableFlags() {
		fmt.Fprintf(w, "\n%s\n%s", title, set.FlagUsagesWrapped(columns(a.stdout.w)))
	}
}
