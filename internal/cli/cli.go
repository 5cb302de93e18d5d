// Package cli is the copra command: a file for each command, which turns flags
// into calls of the libraries and holds no logic of its own.
package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"

	"github.com/copra-kit/copra/internal/safefile"
	"github.com/spf13/cobra"
)

// The exit codes.
const (
	exitDone        = 0
	exitProblem     = 1
	exitUsage       = 2
	exitInterrupted = 130
	exitClosedPipe  = 141
)

// app is one run of the command.
type app struct {
	stdin  io.Reader
	stdout *checkedWriter
	term   *terminal
	flags  sharedFlags
	stop   interrupts
	// encodeJSON is where the tests learn the types of what --json prints.
	encodeJSON func(io.Writer, any) error
	// failed makes the exit code 1. Reporting an error sets it; so may a command with findings.
	failed bool
	// refusals counts the failed writes of each cause.
	refusals  map[string]int
	reporting sync.Mutex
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
	defer safefile.Shutdown()
	return a.run(a.watchInterrupts(), os.Args[1:])
}

func newApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	return &app{stdin: stdin, stdout: &checkedWriter{w: stdout}, term: newTerminal(stderr), refusals: map[string]int{}, encodeJSON: encodeJSON}
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "copra",
		Short: "Load, show, pack, check and edit a 2D game's data files",
		Example: `  copra demo                       # write the sample game and render it
  copra ls Resources               # what is in a game's folder
  copra unpack Resources -o art    # every sprite of every sheet`,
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
	root.SetUsageFunc(a.printUsage)
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	eachCommand(root, a.addCompletions)
	eachCommand(root, explainMistakes)
	return root
}

func (a *app) run(ctx context.Context, args []string) int {
	root := a.rootCommand()
	started := false
	eachCommand(root, func(cmd *cobra.Command) { noteStart(cmd, &started) })
	root.SetArgs(negativesAsArguments(root, args))
	cmd, err := root.ExecuteContextC(ctx)
	a.term.endProgress()

	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage || err != nil && !started && !errors.Is(err, errStdout) {
		a.printUsageError(cmd, err)
		return exitUsage
	}
	a.reportErr(err)
	a.reportRefusals()
	a.reportErr(a.stdout.problem())
	switch {
	case a.failed:
		return exitProblem
	case a.stdout.closed():
		return exitClosedPipe
	}
	return exitDone
}

// noteStart tells cobra's complaints about usage, which come before a command starts, from the command's own errors.
func noteStart(cmd *cobra.Command, started *bool) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			*started = true
			if err := refuseSharedStdout(cmd); err != nil {
				return err
			}
			return run(cmd, restoreNegatives(args))
		}
	}
}
