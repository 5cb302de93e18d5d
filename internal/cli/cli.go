// Package cli is the copra command: a file for each command, which turns flags
// into calls of the libraries and holds no logic of its own.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
)

// The exit codes.
const (
	exitDone        = 0
	exitProblem     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// app is one run of the command.
type app struct {
	stdin  io.Reader
	stdout *checkedWriter
	term   *terminal
	flags  sharedFlags
	stop   interrupts
	// failed makes the exit code 1. Reporting an error sets it; so may a command with findings.
	failed bool
}

// The groups of the help page, for a command's GroupID.
const (
	groupAny    = "any"
	groupSheets = "sheets"
	groupFormat = "format"
)

// Main runs the command on the process's own arguments and returns its exit code.
func Main() int {
	a := newApp(os.Stdin, os.Stdout, os.Stderr)
	return a.run(a.watchInterrupts(), os.Args[1:])
}

func newApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	return &app{stdin: stdin, stdout: &checkedWriter{w: stdout}, term: newTerminal(stderr)}
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "copra",
		Short: "Load, show, pack, check and edit a 2D game's data files",
		Example: `  copra demo                       write the sample game and render it
  copra ls Resources               what is in a game's folder
  copra unpack Resources -o art    every sprite of every sheet`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddGroup(
		&cobra.Group{ID: groupAny, Title: "Any kind of file:"},
		&cobra.Group{ID: groupSheets, Title: "Sheets and fonts:"},
		&cobra.Group{ID: groupFormat, Title: "One format:"},
	)
	root.AddCommand(
		a.checkCommand(), a.configCommand(), a.convertCommand(), a.demoCommand(),
		a.diffCommand(), a.findCommand(), a.fontCommand(), a.lsCommand(),
		a.packCommand(), a.particleCommand(), a.plistCommand(), a.renderCommand(),
		a.replaceCommand(), a.showCommand(), a.studioCommand(), a.unpackCommand(),
		a.worldCommand(),
	)
	a.addVersion(root)
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.term)
	return root
}

func (a *app) run(ctx context.Context, args []string) int {
	root := a.rootCommand()
	started := false
	prepare(root, &started)
	root.SetArgs(negativesAsArguments(root, args))
	cmd, err := root.ExecuteContextC(ctx)
	a.term.endProgress()

	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage || err != nil && !started {
		fmt.Fprintf(a.term, "%s: %v\nUsage: %s\nRun '%[1]s --help' for more.\n", cmd.CommandPath(), err, cmd.UseLine())
		return exitUsage
	}
	if a.stdout.err != nil {
		if err == nil || errors.Is(err, a.stdout.err) {
			err = a.stdout.explain()
		}
	}
	a.reportErr(err)
	if a.failed {
		return exitProblem
	}
	return exitDone
}

// prepare tells cobra's complaints about usage from a command's own errors, and
// makes a group such as "copra plist" refuse a word that is none of its commands.
func prepare(cmd *cobra.Command, started *bool) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			*started = true
			return run(cmd, restoreNegatives(args))
		}
	} else if cmd.HasParent() && cmd.Run == nil {
		cmd.Args = cobra.NoArgs
		cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	for _, sub := range cmd.Commands() {
		prepare(sub, started)
	}
}

// usageError is a mistake in how the command was called.
type usageError struct{ error }

// usagef returns an error that ends the command with exit code 2.
func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }
