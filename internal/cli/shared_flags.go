package cli

import (
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// sharedFlags are the flags that say how input is found and read.
type sharedFlags struct {
	root, encoding, texture, key, configKey string
	searchPaths, sheets                     []string
	premultiplied                           optionalBool
}

// A sharedSet says which of the shared flags a command has: those that can change what it does.
type sharedSet uint

const (
	flagRoot sharedSet = 1 << iota
	flagSearchPath
	flagEncoding
	flagKey
	flagTexture
	flagPremultiplied
	flagSheet
	flagConfigKey

	textFlags    = flagRoot | flagEncoding
	pictureFlags = textFlags | flagSearchPath | flagKey
	sheetFlags   = pictureFlags | flagTexture | flagPremultiplied
	anyKindFlags = sheetFlags | flagSheet | flagConfigKey
)

// addShared gives a command shared flags, each with the one name and meaning that it has everywhere.
func (a *app) addShared(cmd *cobra.Command, set sharedSet) {
	all, v := pflag.NewFlagSet("", pflag.ContinueOnError), &a.flags
	all.StringVar(&v.root, "root", "", "the game's resource `DIR`; nothing outside it is read")
	all.StringArrayVar(&v.searchPaths, "search-path", nil, "another `DIR` in which to look for the files that a file names (repeatable)")
	all.StringVar(&v.encoding, "encoding", "", "the encoding `NAME` of text that does not declare one, such as gbk or shift_jis")
	all.StringVar(&v.key, "key", "", "the `HEX32` key of protected .pvr.ccz textures (or set COPRA_KEY)")
	all.StringVar(&v.texture, "texture", "", "the `IMAGE` to use in place of the one that the sheet names")
	all.VarPF(&v.premultiplied, "premultiplied", "", "the texture's alpha is premultiplied, or with =false is not (default: detect it)").NoOptDefVal = "true"
	all.StringArrayVar(&v.sheets, "sheet", nil, "a `SHEET` with an animation's frames (repeatable; default: search the root)")
	all.StringVar(&v.configKey, "config-key", "", "the `TEXT` that the game encrypts its config with (default: Orx's own key)")
	for bit, name := range map[sharedSet]string{
		flagRoot: "root", flagSearchPath: "search-path", flagEncoding: "encoding", flagKey: "key",
		flagTexture: "texture", flagPremultiplied: "premultiplied", flagSheet: "sheet", flagConfigKey: "config-key",
	} {
		if flag := all.Lookup(name); set&bit != 0 {
			flag.Annotations = map[string][]string{sharedFlag: nil}
			cmd.Flags().AddFlag(flag)
		}
	}
}

// addOutputFlag gives a command the -o flag that it cannot do without.
func addOutputFlag(cmd *cobra.Command, out *string, usage string) {
	cmd.Flags().StringVarP(out, "output", "o", "", usage)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *out == "" {
			return usagef("say where to write with -o")
		}
		return nil
	}
}

// optionalBool is a switch that may also be left unsaid.
type optionalBool struct{ value *bool }

func (b *optionalBool) String() string { return "" }
func (b *optionalBool) Type() string   { return "bool" }

func (b *optionalBool) Set(text string) error {
	on, err := strconv.ParseBool(text)
	b.value = &on
	return err
}
