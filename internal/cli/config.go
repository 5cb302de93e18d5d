package cli

import (
	"bufio"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/suggest"
	"github.com/copra-kit/copra/orxconf"
)

func (a *app) configCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "config",
		GroupID: groupFormat,
		Short:   "Read, explain, change and encrypt Orx config files",
		Example: "  copra config explain game.ini Goblin Speed\n  copra config set game.ini Goblin Speed \"40 ~ 60\"",
	}
	cmd.AddCommand(
		a.configDumpCommand(), a.configGetCommand(), a.configSetCommand(), a.configExplainCommand(),
		a.configEncryptCommand(), a.configDecryptCommand(),
	)
	return cmd
}

// withConfig makes cmd load the config that its first argument names, and then run.
func (a *app) withConfig(cmd *cobra.Command, run func(cfg *kinds.Config, args []string) error) *cobra.Command {
	var opts orxconf.Options
	cmd.Flags().StringToStringVar(&opts.System, "system", nil, "a `KEY=VALUE` of [System] for conditional includes, such as Platform=android")
	cmd.Flags().Lookup("system").DefValue = ""              // keeps "(default [])" out of the help
	a.addShared(cmd, flagRoot|flagSearchPath|flagConfigKey) // no --encoding: Orx takes bytes as they are
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		f, err := a.open(args[0])
		if err != nil {
			return err
		}
		cfg, err := kinds.LoadConfig(f, opts)
		if err != nil {
			return err
		}
		err = run(cfg, args[1:])
		for _, d := range cfg.Warnings {
			// An absent include is normal, and worth a word only when it may be the cause.
			if d.Severity != diag.Note || err != nil || a.failed || cmd.Name() == "dump" {
				a.report(diag.List{d})
			}
		}
		return err
	}
	return cmd
}

func (a *app) configDumpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dump FILE",
		Short: "Print every section with parents and references resolved",
		Long: `Print every key of every section, with parents and references resolved and the
line that each inherited value comes from. Ranges and commands stay text.`,
		Example: "  copra config dump game.ini\n  copra config dump game.ini --json --system Platform=android",
		Args:    cobra.ExactArgs(1),
	}
	asJSON := cmd.Flags().Bool("json", false, `print JSON: {"Section": {"Key": ["item", ...]}}`)
	return a.withConfig(cmd, func(cfg *kinds.Config, _ []string) error {
		defer a.report(cfg.Check())
		if *asJSON {
			sections, err := cfg.JSON(kinds.ShowOptions{})
			if err != nil {
				return err
			}
			return a.printJSON(sections)
		}
		out := bufio.NewWriter(a.stdout)
		defer out.Flush()
		return cfg.Show(out, kinds.ShowOptions{})
	})
}

// configLine is the JSON of copra config set.
type configLine struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Section string `json:"section"`
	Key     string `json:"key"`
	Text    string `json:"text"`
}

func (a *app) configSetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "set FILE SECTION KEY VALUE",
		Short: "Change a key in place, keeping comments and layout",
		Long: `Change a key in place. The file that changes is the one whose line last assigns
the key, which may be one that FILE includes; every other byte stays. A key that
the section only inherits is added to it. VALUE may be a list (a # b), a range
(1 ~ 5) or a reference (@Section.Key). With FILE as -, the result is printed.`,
		Example: "  copra config set game.ini Goblin Speed \"40 ~ 60\"\n  copra config set game.ini English Hint \"Press #1\" --literal",
		Args:    cobra.ExactArgs(4),
	}
	literal := cmd.Flags().Bool("literal", false, "store VALUE as exact text, in which # ~ @ % mean nothing")
	asJSON := cmd.Flags().Bool("json", false, "print the line that was changed as JSON")
	cmd.PreRunE = func(_ *cobra.Command, args []string) error {
		if *asJSON && args[0] == standardStream {
			return usagef("with FILE as -, the result takes standard output, so --json cannot")
		}
		return nil
	}
	return a.withConfig(cmd, func(cfg *kinds.Config, args []string) error {
		var value any = args[2]
		if *literal {
			value = orxconf.Text(args[2])
		}
		edit, err := cfg.Edit(args[0], args[1], value)
		if err != nil {
			return err
		}
		if v := edit.Config.Section(args[0]).Get(args[1]); v.Exists() && v.Err() != nil {
			return v.Err()
		}
		if err := a.write(hostfs.Path(edit.File), edit.Data); err != nil || edit.File == standardStream {
			return err
		}
		line, _ := edit.Config.Section(args[0]).Assignment(args[1])
		if !cfg.Section(args[0]).Exists() { // a slip of the name would otherwise pass for a change
			added := diag.Notef(diag.Pos{File: edit.File}, "section-added", "there was no section %q, so it is added", args[0])
			added.Notes = suggest.Notes(args[0], cfg.SectionNames())
			a.report(diag.List{added})
		} else if keys := cfg.Section(args[0]).Keys(); !slices.Contains(slices.Collect(keys), line.Key) {
			a.report(addedBesideTwin(edit.File, line.Key, keys))
		}
		if *asJSON {
			return a.printJSON(configLine{line.Pos.File, line.Pos.Line, args[0], line.Key, line.Raw})
		}
		fmt.Fprintf(a.stdout, "%s:%d: [%s] %s = %s\n", line.Pos.File, line.Pos.Line, args[0], line.Key, line.Raw)
		return nil
	})
}

func (a *app) configEncryptCommand() *cobra.Command {
	return a.configCipher(&cobra.Command{
		Use:   "encrypt FILE",
		Short: "Obscure one file as Orx does",
		Long: `Obscure one file as Orx does; the files it includes are not touched. This is a
repeating XOR that anyone can undo. It does not protect secrets.`,
		Example: "  copra config encrypt game.ini -o release/game.ini --config-key \"my key\"",
	}, func(name string, data []byte, key string) ([]byte, error) {
		if orxconf.IsEncrypted(data) {
			return nil, diag.Errorf(diag.Pos{File: name}, "already-encrypted", "the file is already encrypted")
		}
		return orxconf.Encrypt(data, key), nil
	})
}

func (a *app) configDecryptCommand() *cobra.Command {
	return a.configCipher(&cobra.Command{
		Use:     "decrypt FILE",
		Short:   "Turn an encrypted file back into text",
		Example: "  copra config decrypt save.ini\n  copra config decrypt save.ini -o plain.ini --config-key \"my key\"",
	}, orxconf.Decrypt)
}

func (a *app) configCipher(cmd *cobra.Command, convert func(name string, data []byte, key string) ([]byte, error)) *cobra.Command {
	a.addShared(cmd, flagConfigKey)
	out := cmd.Flags().StringP("output", "o", standardStream, "the `FILE` to write, or - for standard output")
	cmd.Args = cobra.ExactArgs(1)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		f, err := a.open(args[0])
		if err != nil {
			return err
		}
		data, err := f.Bytes()
		if err != nil {
			return err
		}
		if data, err = convert(f.Name, data, f.ConfigKey); err != nil {
			return err
		}
		return a.write(*out, data)
	}
	return cmd
}
