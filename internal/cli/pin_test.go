package cli

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var update = flag.Bool("update", false, "add what is new to the files in testdata/promised")

// checkPromises compares lines with a committed file, each line of which is a
// promise to scripts. No flag takes one back.
func checkPromises(t *testing.T, file string, lines []string) {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil && !*update {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
	lines = slices.Compact(slices.Sorted(slices.Values(lines)))
	broken, added := without(promised, lines), without(lines, promised)
	switch {
	case len(broken) > 0:
		t.Errorf("%s promises these, which are gone or changed:\n%s\n\nnew:\n%s", file, strings.Join(broken, "\n"), strings.Join(added, "\n"))
	case len(added) > 0 && !*update:
		t.Errorf("to promise these for good, run go test ./internal/cli -run Promised -update:\n%s", strings.Join(added, "\n"))
	case len(added) > 0:
		if err := os.WriteFile(file, []byte(strings.Join(lines, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

func quietApp() *app { return newApp(nil, io.Discard, io.Discard) }

func TestPromisedCommands(t *testing.T) {
	var lines []string
	eachCommand(quietApp().rootCommand(), func(cmd *cobra.Command) {
		lines = append(lines, strings.Join(append([]string{cmd.CommandPath()}, operands(cmd)...), " "))
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			name := cmd.CommandPath() + " --" + f.Name
			lines = append(lines, name+" "+describeFlag(f))
			if f.Shorthand != "" {
				lines = append(lines, name+" is also -"+f.Shorthand)
			}
			if word, _ := pflag.UnquoteUsage(f); word != "COLOR" {
				for _, choice := range choicesOf(cmd, f) {
					lines = append(lines, name+" takes "+choice)
				}
			}
		})
	})
	checkPromises(t, filepath.Join("testdata", "promised", "commands.txt"), lines)
}

// statedDefault finds a default that the help states because the flag's own is "not given".
var statedDefault = regexp.MustCompile(`\(default:? ([^)]+)\)|(\w+) \(default\)`)

func describeFlag(f *pflag.Flag) string {
	text := "(" + f.Value.Type() + ")"
	if stated := statedDefault.FindStringSubmatch(f.Usage); stated != nil {
		return fmt.Sprintf("%s default: %s", text, stated[1]+stated[2])
	}
	if !slices.Contains([]string{"", "false", "[]"}, f.DefValue) {
		text += " default: " + f.DefValue
	}
	return text
}

// The same word must not be a switch in one command and take a value in another, nor gain and lose its letter.
func TestFlagsAgreeBetweenCommands(t *testing.T) {
	first := map[string]*pflag.Flag{}
	eachCommand(quietApp().rootCommand(), func(cmd *cobra.Command) {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			other := cmp.Or(first[f.Name], f)
			first[f.Name] = other
			if f.Shorthand != other.Shorthand || f.NoOptDefVal != other.NoOptDefVal {
				t.Errorf("--%s of %s is unlike that of another command", f.Name, cmd.CommandPath())
			}
		})
	})
}
