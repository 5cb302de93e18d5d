package cli

import (
	"cmp"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/kinds"
)

// sharedFlags are the flags that say how input is found and read.
type sharedFlags struct {
	root, encoding, texture, key, configKey, premultiplied string
	searchPaths, sheets                                    []string
}

// addInputFlags gives a command --root, --search-path and --encoding.
func (a *app) addInputFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringVar(&a.flags.root, "root", "", "the game's resource `DIR`; nothing outside it is read")
	f.StringArrayVar(&a.flags.searchPaths, "search-path", nil, "another `DIR` in which to look for the files that a file names (repeatable)")
	f.StringVar(&a.flags.encoding, "encoding", "", "the encoding `NAME` of text that does not declare one, such as gbk or shift_jis")
}

// addSheetFlags gives a command --texture, --key and --premultiplied.
func (a *app) addSheetFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringVar(&a.flags.texture, "texture", "", "the image `FILE` to use in place of the one that the sheet names")
	f.StringVar(&a.flags.key, "key", "", "the `HEX32` key of protected .pvr.ccz textures (or set COPRA_KEY)")
	f.StringVar(&a.flags.premultiplied, "premultiplied", "", "say whether a sheet's texture has premultiplied alpha, `true|false`, in place of detecting it")
	f.Lookup("premultiplied").NoOptDefVal = "true"
}

func (a *app) addConfigKeyFlag(cmd *cobra.Command, name string) {
	cmd.Flags().StringVar(&a.flags.configKey, name, "", "the `TEXT` that the game encrypts its config with (default: Orx's own key)")
}

// addAssetFlags gives a command that takes any kind of file all the flags that loading one may need.
func (a *app) addAssetFlags(cmd *cobra.Command) {
	a.addInputFlags(cmd)
	a.addSheetFlags(cmd)
	a.addConfigKeyFlag(cmd, "config-key")
	cmd.Flags().StringArrayVar(&a.flags.sheets, "sheet", nil, "a sheet `FILE` with an animation's frames (repeatable; default: search the root)")
}

var hexKey = regexp.MustCompile(`^[0-9a-fA-F]{32}$`)

// env returns the settings that the shared flags ask for. A path becomes a name
// in its file system through hostfs.Name.
func (a *app) env() (*kinds.Env, error) {
	fsys, err := hostfs.New(a.flags.root, a.stdin)
	if err != nil {
		return nil, err
	}
	env := &kinds.Env{
		FS: fsys, Root: optionalName(a.flags.root), Texture: optionalName(a.flags.texture),
		SearchPaths: names(a.flags.searchPaths), Sheets: names(a.flags.sheets),
		Encoding: a.flags.encoding, Key: cmp.Or(a.flags.key, os.Getenv("COPRA_KEY")), ConfigKey: a.flags.configKey,
	}
	if env.Key != "" && !hexKey.MatchString(env.Key) {
		return nil, usagef("the key (--key or COPRA_KEY) must be 32 hex digits")
	}
	if a.flags.premultiplied != "" {
		premultiplied, err := strconv.ParseBool(a.flags.premultiplied)
		if err != nil {
			return nil, usagef("--premultiplied is true or false, not %q", a.flags.premultiplied)
		}
		env.Premultiplied = &premultiplied
	}
	return env, nil
}

// open returns the file at path, which may be "-", not yet read. A world's
// folder stands for the world.
func (a *app) open(path string) (*kinds.File, error) {
	env, err := a.env()
	if err != nil {
		return nil, err
	}
	name := hostfs.Name(path)
	if isFolder(env.FS, name) {
		if world, ok := kinds.WorldIn(env.FS, name); ok {
			name = world
		}
	}
	return env.File(name), nil
}

// input is a file that the user named, or one found in a folder that they named.
type input struct {
	env  *kinds.Env
	name string
	// folder is the folder it was found in, or empty if it was named itself.
	folder string
}

// file returns the file, or nil if it was only found in a folder and is of no known kind.
func (in input) file() *kinds.File {
	f := in.env.File(in.name)
	if in.folder != "" && f.Kind() == nil && f.Err() == nil {
		return nil
	}
	return f
}

// inputs returns the files at paths, going through folders. A folder is the
// root of its own files unless --root names another.
func (a *app) inputs(paths []string) ([]input, error) {
	var all []input
	for _, name := range names(paths) {
		env, err := a.env()
		if err != nil {
			return nil, err
		}
		if !isFolder(env.FS, name) {
			all = append(all, input{env: env, name: name})
			continue
		}
		if env.Texture != "" {
			return nil, usagef("--texture is for one sheet, but %s is a folder; try --search-path", name)
		}
		env.Root = cmp.Or(env.Root, name)
		found, problems := kinds.Walk(env.FS, name)
		a.report(problems)
		for _, file := range found {
			all = append(all, input{env: env, name: file, folder: name})
		}
	}
	return all, nil
}

func isFolder(fsys fs.FS, name string) bool {
	info, err := fs.Stat(fsys, name)
	return err == nil && info.IsDir()
}

func optionalName(path string) string {
	if path == "" {
		return ""
	}
	return hostfs.Name(path)
}

func names(paths []string) []string {
	var all []string
	for _, path := range paths {
		all = append(all, hostfs.Name(path))
	}
	return all
}

// withoutFolder drops the inputs that lie in a folder, such as earlier output.
func withoutFolder(inputs []input, path string) []input {
	prefix := hostfs.Name(path) + "/"
	return slices.DeleteFunc(inputs, func(in input) bool { return strings.HasPrefix(in.name, prefix) })
}
