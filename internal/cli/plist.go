package cli

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/suggest"
	"github.com/copra-kit/copra/plist"
)

func (a *app) plistCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "plist",
		GroupID: groupFormat,
		Short:   "Check, convert, read and change property lists",
		Long: `Check, convert, read and change property lists: XML, binary, OpenStep and .strings.

A PATH is keys and array indexes joined by colons, such as frames:hero.png:offset.
Write a colon in a key as \:. The empty PATH is the root.`,
		Example: "  copra plist get hero.plist metadata:size\n  copra plist set fire.plist maxParticles 200",
	}
	cmd.AddCommand(a.plistLintCommand(), a.plistConvertCommand(), a.plistGetCommand(), a.plistSetCommand(), a.plistDeleteCommand())
	return cmd
}

// withPlist makes cmd load its first argument and call run with the others.
func (a *app) withPlist(cmd *cobra.Command, run func(doc *plist.Document, args []string) error) *cobra.Command {
	var from plist.Format
	cmd.Flags().Var(parsed(&from, kinds.ParsePlistFormat), "from", "read JSON input as `json|typed-json` (default: as it looks)")
	a.addShared(cmd, textFlags)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		f, err := a.open(args[0])
		if err != nil {
			return err
		}
		doc, err := f.AnyPlist(from)
		if err != nil {
			return err
		}
		a.report(doc.Warnings())
		if from == plist.AutomaticFormat && doc.Format() == plist.TypedJSONFormat && doc.Root().Len() == 0 {
			a.report(diag.List{diag.Notef(f.Pos(), "ambiguous-json", "read as typed JSON; for a dictionary with that one key, add --from json")})
		}
		return run(doc, args[1:])
	}
	return cmd
}

func (a *app) plistLintCommand() *cobra.Command {
	var strict, asJSON, quiet bool
	cmd := &cobra.Command{
		Use:   "lint FILE...",
		Short: "Check the syntax of property lists",
		Long: `Check the syntax of property lists. A warning is a fault that cocos2d-x reads past;
Apple's reader refuses most of them. In a folder, other kinds of file are passed over.`,
		Example: "  copra plist lint hero.plist\n  copra plist lint Resources --strict",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			inputs, err := a.inputs(withWildcards(args))
			all := diag.List{}
			for _, in := range inputs {
				f := in.env.File(in.name)
				if in.folder != "" && f.Err() == nil && !f.MayBePlist() {
					continue
				}
				problems := f.LintPlist(strict)
				all = append(all, problems...)
				if !asJSON {
					a.report(problems)
				}
				if !asJSON && !quiet && len(problems) == 0 {
					fmt.Fprintf(a.stdout, "%s: OK\n", human.Name(f.Name))
				}
			}
			if err != nil || !asJSON {
				return err
			}
			a.failed = a.failed || all.Err() != nil
			return a.printJSON(all)
		},
	}
	cmd.Flags().BoolVar(&strict, "strict", false, "treat warnings as errors")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the problems as JSON")
	cmd.Flags().BoolVarP(&quiet, "quiet", "q", false, "print only warnings and errors")
	a.addShared(cmd, textFlags)
	return cmd
}

func (a *app) plistConvertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert FILE --to FORMAT",
		Short: "Write a property list in another format",
		Long: `Write a property list, or JSON, in another format, with a warning for whatever
that format cannot hold. Comments are not carried over.`,
		Example: "  copra plist convert Info.plist --to json\n  copra plist convert level.json --to binary -o level.plist",
		Args:    cobra.ExactArgs(1),
	}
	var opts plist.EncodeOptions
	f := cmd.Flags()
	f.Var(parsed(&opts.Format, kinds.ParsePlistFormat), "to", "the `FORMAT`: xml, binary, openstep, gnustep, strings, json or typed-json")
	f.BoolVar(&opts.Apple, "apple", false, "write XML exactly as Apple's tools do, with sorted keys")
	f.BoolVar(&opts.Compact, "compact", false, "leave out line breaks and indentation")
	f.BoolVar(&opts.NoExponents, "no-exponents", false, "write reals in full, for cocos2d-x versions that misread exponents")
	out := f.StringP("output", "o", standardStream, "the `FILE` to write, or - for standard output")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if opts.Format == plist.AutomaticFormat && *out == standardStream && !opts.Apple {
			return usagef("say which format to write with --to")
		}
		return nil
	}
	return a.withPlist(cmd, func(doc *plist.Document, _ []string) error {
		opts.Format = cmp.Or(opts.Format, kinds.PlistFormatFor(*out))
		data, lost, err := kinds.ConvertPlist(doc, &opts)
		if err != nil {
			return err
		}
		a.report(lost)
		return a.write(*out, data)
	})
}

func (a *app) plistGetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "get FILE [PATH]",
		Short:   "Print one value",
		Long:    "Print one value: a scalar bare, data as base64, and a container as an outline.",
		Example: "  copra plist get hero.plist frames:hero.png:offset\n  copra plist get hero.plist metadata --json",
		Args:    cobra.RangeArgs(1, 2),
	}
	var format plist.Format
	cmd.Flags().Var(parsed(&format, kinds.ParsePlistFormat), "to", "print the value as a document in this `FORMAT`")
	asJSON := cmd.Flags().Bool("json", false, "the same as --to json")
	return a.withPlist(cmd, func(doc *plist.Document, args []string) error {
		v, err := doc.Find(plist.ParsePath(cmp.Or(args...)))
		if *asJSON {
			format = plist.JSONFormat
		}
		switch {
		case err != nil:
			return err
		case format != plist.AutomaticFormat:
			data, lost, err := plist.Encode(v, &plist.EncodeOptions{Format: format})
			a.report(lost)
			return cmp.Or(err, a.write(standardStream, data))
		case v.Kind() == plist.KindDict || v.Kind() == plist.KindArray:
			return kinds.ShowPlist(a.stdout, v)
		}
		return a.write(standardStream, []byte(v.Text()+"\n"))
	})
}

// editingPlist is withPlist for a command that changes the file.
func (a *app) editingPlist(cmd *cobra.Command, edit func(doc *plist.Document, args []string) error) *cobra.Command {
	out := cmd.Flags().StringP("output", "o", "", "write to this `FILE`, or - for standard output, and leave the input alone")
	return a.withPlist(cmd, func(doc *plist.Document, args []string) error {
		if err := edit(doc, args); err != nil {
			return err
		}
		if doc.Format() >= plist.JSONFormat {
			a.report(diag.List{diag.Notef(diag.Pos{File: doc.Name()}, "rewritten", "JSON is written afresh: its values stay, but not its layout")})
		}
		return a.write(cmp.Or(*out, hostfs.Path(doc.Name())), doc.Bytes())
	})
}

func (a *app) plistSetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "set FILE PATH VALUE",
		Short: "Change or add a value in place, keeping every other byte",
		Long: `Change or add a value in place, keeping comments, layout and encoding. A value keeps
its type, and a new one is a string, unless --type says otherwise. Write data as
base64, and a dict or array as JSON. A PATH that ends in a colon appends to an array.`,
		Example: "  copra plist set fire.plist maxParticles 200\n  copra plist set game.plist sizes \"[32, 64]\" --type array\n  copra plist set game.plist sizes: 128 --type integer",
		Args:    cobra.ExactArgs(3),
	}
	var kind plist.Kind
	cmd.Flags().Var(parsed(&kind, kinds.ParsePlistKind), "type", "the type `T`: string, integer, real, bool, date, data, uid, dict or array")
	return a.editingPlist(cmd, func(doc *plist.Document, args []string) error {
		path := plist.ParsePath(args[0])
		var slip diag.List
		if last := len(path) - 1; last >= 0 && !doc.Root().At(path).Exists() {
			slip = addedBesideTwin(doc.Name(), path[last], doc.Root().At(path[:last]).Keys())
		}
		lost, err := kinds.SetPlistText(doc, path, kind, args[1])
		if a.report(lost); err == nil {
			a.report(slip)
		}
		return err
	})
}

// addedBesideTwin notes a new key that is nearly one of the old, since a slip of the name would otherwise pass for a change.
func addedBesideTwin(file, key string, old iter.Seq[string]) diag.List {
	added := diag.Notef(diag.Pos{File: file}, "key-added", "there was no key %q, so it is added", key)
	if added.Notes = suggest.Notes(key, old); added.Notes == nil {
		return nil
	}
	return diag.List{added}
}

func (a *app) plistDeleteCommand() *cobra.Command {
	return a.editingPlist(&cobra.Command{
		Use:     "delete FILE PATH",
		Short:   "Remove a key or item in place, keeping every other byte",
		Example: "  copra plist delete fire.plist textureImageData",
		Args:    cobra.ExactArgs(2),
	}, func(doc *plist.Document, args []string) error { return doc.Delete(plist.ParsePath(args[0])) })
}
