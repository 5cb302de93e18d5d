package cli

import (
	"cmp"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/charset"
	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/respath"
)

var hexKey = regexp.MustCompile(`^[0-9a-fA-F]{32}$`)

func (a *app) textureKey() string { return cmp.Or(a.flags.key, os.Getenv("COPRA_KEY")) }

// env returns the settings that the shared flags ask for. A path becomes a name
// in its file system through hostfs.Name.
func (a *app) env() (*kinds.Env, error) { return a.envIn("") }

// envIn is env for the files of a game's folder, which is their root unless --root names another.
func (a *app) envIn(folder string) (*kinds.Env, error) {
	fsys, err := hostfs.New(a.flags.root, a.stdin)
	if err != nil {
		return nil, err
	}
	env := &kinds.Env{
		FS: &respath.Listed{FS: fsys}, Root: cmp.Or(optionalName(a.flags.root), folder), Texture: optionalName(a.flags.texture), Sheets: names(a.flags.sheets),
		Encoding: a.flags.encoding, Key: a.textureKey(), ConfigKey: a.flags.configKey, Premultiplied: a.flags.premultiplied.value,
	}
	if env.Key != "" && !hexKey.MatchString(env.Key) {
		return nil, usagef("the key (--key or COPRA_KEY) must be 32 hex digits")
	}
	// Readers know the UTFs themselves.
	if name := env.Encoding; name != "" && !strings.HasPrefix(strings.ToLower(name), "utf") {
		if _, err := charset.Named(diag.Pos{}, name); err != nil {
			return nil, usagef("--encoding cannot be %q: want one such as gbk, big5, shift_jis, euc-kr or windows-1252", name)
		}
	}
	for _, dir := range names(a.flags.searchPaths) {
		found, err := findSearchPath(cmp.Or(folder, env.Root), dir)
		if err != nil {
			return nil, err
		}
		env.SearchPaths = append(env.SearchPaths, found)
	}
	return env, nil
}

// findSearchPath looks in the game's folder first: a game's code writes a search path from there, and so may the user.
func findSearchPath(game, dir string) (string, error) {
	if inside := path.Join(game, dir); !respath.IsAbs(dir) && isFolder(inside) {
		return inside, nil
	}
	if isFolder(dir) {
		return dir, nil
	}
	if game == "" || game == "." {
		return "", diag.Errorf(diag.Pos{File: dir}, "missing-file", "the search path is no folder")
	}
	return "", diag.Errorf(diag.Pos{File: dir}, "missing-file", "the search path is no folder, here or in %s", game)
}

// open returns the file at path, which may be "-", not yet read. A world's
// folder stands for the world.
func (a *app) open(path string) (*kinds.File, error) {
	env, err := a.env()
	if err != nil {
		return nil, err
	}
	name := hostfs.Name(path)
	if isFolder(name) {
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

// inputs returns the files at paths, going through folders.
func (a *app) inputs(paths []string) ([]input, error) {
	var all []input
	envs := map[string]*kinds.Env{} // files that are named share one, and with it their folders' listings and sheets
	for _, name := range names(paths) {
		folder := ""
		if isFolder(name) {
			folder = name
		}
		env := envs[folder]
		if env == nil {
			var err error
			if env, err = a.envIn(folder); err != nil {
				return nil, err
			}
			envs[folder] = env
		}
		if folder == "" {
			all = append(all, input{env: env, name: name})
			continue
		}
		if env.Texture != "" {
			return nil, usagef("--texture is for one sheet, but %s is a folder; try --search-path", name)
		}
		found, problems := kinds.Walk(env.FS, name)
		a.report(problems)
		for _, file := range found {
			all = append(all, input{env: env, name: file, folder: name})
		}
	}
	return all, nil
}

func isFolder(name string) bool {
	info, err := os.Stat(hostfs.Path(name))
	return err == nil && info.IsDir() && name != standardStream
}

// withWildcards expands the wildcards in paths, which Windows' shells leave to the program.
func withWildcards(paths []string) (all []string) {
	anywhere, _ := hostfs.New("", nil) // only a root can be refused
	for _, path := range paths {
		matches := respath.Matches(anywhere, hostfs.Name(path))
		if len(matches) == 0 {
			all = append(all, path)
		}
		for _, name := range matches {
			all = append(all, hostfs.Path(name))
		}
	}
	return all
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
