package cli

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// negativeMark hides a leading minus from the flag parser. No real argument can hold a NUL.
const negativeMark = "\x00"

var negativeNumber = regexp.MustCompile(`^-\.?[0-9]`)

// negativesAsArguments marks each negative number that is not a flag's value,
// so that "plist set fire.plist gravityy -40" needs no "--".
func negativesAsArguments(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil {
		return args
	}
	args = slices.Clone(args)
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		if negativeNumber.MatchString(args[i]) {
			args[i] = negativeMark + args[i]
		} else if takesValue(cmd, args[i]) {
			i++
		}
	}
	return args
}

func takesValue(cmd *cobra.Command, arg string) bool {
	flag := cmd.Flag(strings.TrimPrefix(arg, "--"))
	if len(arg) == 2 && arg[0] == '-' {
		flag = cmd.Flags().ShorthandLookup(arg[1:])
	}
	return strings.HasPrefix(arg, "-") && flag != nil && flag.NoOptDefVal == ""
}

func restoreNegatives(args []string) []string {
	for i := range args {
		args[i] = strings.TrimPrefix(args[i], negativeMark)
	}
	return args
}
