package cli

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/plist"
)

// addCompletions tells the shell what may follow each flag of cmd, and what
// each argument may be, going by the words that stand for them in its help.
func (a *app) addCompletions(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.NoOptDefVal == "" {
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, a.flagCompleter(cmd, flag)) // fails only on a second call
		}
	})
	if cmd.HasSubCommands() || cmd.ValidArgsFunction != nil || cmd.ValidArgs != nil {
		return
	}
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		words, word := operands(cmd), ""
		if len(args) < len(words) {
			word = words[len(args)]
		} else if last := len(words) - 1; last >= 0 && strings.HasSuffix(words[last], "...") {
			word = words[last]
		}
		return a.operandCompleter(cmd, strings.Trim(word, "[]."))(cmd, args, typed)
	}
}

func (a *app) flagCompleter(cmd *cobra.Command, flag *pflag.Flag) cobra.CompletionFunc {
	if choices := choicesOf(cmd, flag); choices != nil {
		return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			found := startingWith(typed, slices.Values(choices))
			for i, choice := range found {
				if !strings.HasPrefix(choice, typed) { // bash would drop it, and the flag takes either case
					found[i] = strings.ToLower(choice)
				}
			}
			return found, cobra.ShellCompDirectiveNoFileComp
		}
	}
	word, _ := pflag.UnquoteUsage(flag)
	if flag.Name == "name" || flag.Name == "object" {
		return a.fromFile(namesIn)
	}
	return pathCompleter(word)
}

func (a *app) operandCompleter(cmd *cobra.Command, word string) cobra.CompletionFunc {
	switch group := cmd.Parent().Name(); {
	case word == "FRAME" || word == "SECTION":
		return a.fromFile(namesIn)
	case word == "KEY":
		return a.fromFile(configKeys)
	case word == "PATH" && group == "plist":
		return a.fromFile(plistPaths)
	case word == "DIR" && group == "world": // a map will do too
		return pathCompleter("FILE")
	}
	return pathCompleter(word)
}

// pathCompleter offers files or folders for the words that mean them, and nothing for a number or a text.
func pathCompleter(word string) cobra.CompletionFunc {
	switch word {
	case "DIR":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case "FILE", "PATH", "IN", "OUT", "A", "B", "SRC", "SHEET", "IMAGE", "TYPEFACE", "MAP", "PACK", "SAVE":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	}
	return cobra.NoFileCompletions
}

// fromFile completes with what list finds in the file that the first argument names.
func (a *app) fromFile(list func(f *kinds.File, args []string, typed string) []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		directive := cobra.ShellCompDirectiveNoFileComp
		if len(args) == 0 || args[0] == standardStream {
			return nil, directive
		}
		f, err := a.open(args[0])
		if err != nil {
			return nil, directive
		}
		found := startingWith(typed, slices.Values(list(f, args[1:], typed)))
		if slices.ContainsFunc(found, func(path string) bool { return strings.HasSuffix(path, ":") }) {
			directive |= cobra.ShellCompDirectiveNoSpace
		}
		return found, directive
	}
}

// startingWith leaves out names with control characters too, which would break the lines that the shell reads.
func startingWith(typed string, candidates iter.Seq[string]) (found []string) {
	for name := range candidates {
		if strings.HasPrefix(strings.ToLower(name), strings.ToLower(typed)) && !strings.ContainsFunc(name, unicode.IsControl) {
			found = append(found, name)
		}
	}
	return found
}

func namesIn(f *kinds.File, _ []string, _ string) (names []string) {
	_ = using(f, func(asset kinds.Asset) error {
		if named, ok := asset.(kinds.Named); ok {
			names = named.Names()
		}
		return nil
	}) // a completion has nowhere to report a broken file
	return names
}

func configKeys(f *kinds.File, args []string, _ string) []string {
	asset, _ := f.Load()
	if cfg, ok := asset.(*kinds.Config); ok {
		return slices.Collect(cfg.Section(args[0]).Keys())
	}
	return nil
}

// plistPaths lists the keys beside the one being typed, with a colon after those that hold more.
func plistPaths(f *kinds.File, _ []string, typed string) (paths []string) {
	doc, err := f.AnyPlist(plist.AutomaticFormat)
	if err != nil {
		return nil
	}
	parent := plist.ParsePath(typed)
	parent = parent[:max(len(parent)-1, 0)]
	add := func(step string, v plist.Value) {
		path := append(slices.Clip(parent), step).String()
		if v.Kind() == plist.KindDict || v.Kind() == plist.KindArray {
			path += ":"
		}
		paths = append(paths, path)
	}
	container := doc.Root().At(parent)
	if container.Kind() == plist.KindArray {
		for i := range container.Len() {
			add(strconv.Itoa(i), container.Index(i))
		}
	}
	for key, v := range container.Entries() {
		add(key, v)
	}
	return paths
}
