package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/copra-kit/copra/internal/suggest"
)

// usageError is a mistake in how the command was called.
type usageError struct{ error }

// usagef returns an error that ends the command with exit code 2.
func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func (a *app) printUsageError(cmd *cobra.Command, err error) {
	fmt.Fprintf(a.term, "%s: %v\nUsage: %s\nRun '%[1]s --help' for more.\n", cmd.CommandPath(), err, usageLine(cmd))
}

func usageLine(cmd *cobra.Command) string {
	if cmd.HasAvailableSubCommands() {
		return cmd.CommandPath() + " COMMAND"
	}
	return cmd.UseLine()
}

// eachCommand visits cmd and every command below it.
func eachCommand(cmd *cobra.Command, visit func(*cobra.Command)) {
	visit(cmd)
	for _, sub := range cmd.Commands() {
		eachCommand(sub, visit)
	}
}

// operands returns the words of a command's usage line that stand for arguments, such as "SRC..." and "[DIR]".
func operands(cmd *cobra.Command) []string {
	words := strings.Fields(cmd.Use)[1:]
	if i := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(strings.TrimLeft(word, "[("), "-") }); i >= 0 {
		return words[:i]
	}
	return words
}

// explainMistakes puts plain words, and a guess at what was meant, in place of cobra's complaints.
func explainMistakes(cmd *cobra.Command) {
	cmd.SetFlagErrorFunc(explainFlag)
	accepts := cmd.Args
	switch {
	case cmd.HasSubCommands():
		cmd.Args = refuseWords
		cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	case cmd.Name() == "help":
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			topic, rest, _ := cmd.Root().Find(args)
			return refuseWords(topic, rest)
		}
	case accepts != nil:
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if accepts(cmd, args) == nil {
				return nil
			}
			return explainCount(cmd, restoreNegatives(slices.Clone(args)))
		}
	}
}

func explainCount(cmd *cobra.Command, args []string) error {
	wanted := operands(cmd)
	if len(args) > len(wanted) {
		return fmt.Errorf("%q is one argument too many%s", args[len(wanted)], forgottenFlag(cmd))
	}
	missing := slices.DeleteFunc(wanted[len(args):], func(word string) bool { return word[0] == '[' })
	return fmt.Errorf("missing %s", strings.ReplaceAll(strings.Join(missing, " "), "...", ""))
}

// forgottenFlag names the flag that a spare argument most likely belongs to.
func forgottenFlag(cmd *cobra.Command) string {
	switch {
	case strings.Contains(cmd.Use, "-o ") && !cmd.Flags().Changed("output"):
		return "; name the output with -o"
	case cmd.Flags().Lookup("src") != nil:
		return "; name a folder of code with --src"
	}
	return ""
}

// refuseWords is the check of arguments for a command that only holds others.
func refuseWords(group *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	word := restoreNegatives(slices.Clone(args))[0]
	paths := map[string][]string{}
	eachCommand(group, func(cmd *cobra.Command) {
		if cmd != group && !cmd.Hidden {
			paths[cmd.Name()] = append(paths[cmd.Name()], "'"+cmd.CommandPath()+"'")
		}
	})
	near, _ := suggest.Nearest(word, maps.Keys(paths))
	if paths[word] != nil { // it is further down, as bake is under world
		near = word
	}
	if paths[near] != nil {
		return fmt.Errorf("there is no command %q; did you mean %s?", word, strings.Join(paths[near], " or "))
	}
	return fmt.Errorf("there is no command %q", word)
}

func explainFlag(cmd *cobra.Command, err error) error {
	if cmd.HasSubCommands() && cmd.Flags().NArg() > 0 { // the flag belongs to a misspelled command
		return refuseWords(cmd, cmd.Flags().Args())
	}
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		cause := bad.Unwrap()
		if _, fromStrconv := errors.AsType[*strconv.NumError](cause); fromStrconv {
			cause = errors.New(wantedFor(bad.GetFlag().Value.Type()))
		}
		return fmt.Errorf("--%s cannot be %q: %w", bad.GetFlag().Name, bad.GetValue(), cause)
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	name, typed := unknown.GetSpecifiedName(), "--"+unknown.GetSpecifiedName()
	if letters := unknown.GetSpecifiedShortnames(); letters != "" { // perhaps a long flag with one dash
		name, typed = letters, "-"+letters
	}
	if near, found := nearestFlag(cmd, name); found {
		return fmt.Errorf("there is no flag %s; did you mean --%s?", typed, near)
	}
	return fmt.Errorf("there is no flag %s", typed)
}

func wantedFor(flagType string) string {
	switch {
	case flagType == "bool":
		return "want true or false"
	case strings.HasPrefix(flagType, "uint"):
		return "want a whole number, 0 or more"
	case strings.HasSuffix(flagType, "Slice"):
		return "want whole numbers with commas between"
	}
	return "want a whole number"
}

// nearestFlag returns a flag that name misspells, or failing that one that it is a part of.
func nearestFlag(cmd *cobra.Command, name string) (string, bool) {
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if !f.Hidden {
			names = append(names, f.Name)
		}
	})
	if len(name) < 3 {
		return "", false
	}
	if near, found := suggest.Nearest(name, slices.Values(names)); found {
		return near, true
	}
	if i := slices.IndexFunc(names, func(flag string) bool { return strings.Contains(flag, name) }); i >= 0 {
		return names[i], true
	}
	return "", false
}
