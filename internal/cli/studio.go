package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/examples/island/assets"
	"github.com/copra-kit/copra/internal/demo"
	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/studio"
)

type studioFlags struct {
	port           int
	noOpen, sample bool
}

func (a *app) studioCommand() *cobra.Command {
	var flags studioFlags
	cmd := &cobra.Command{
		Use:     "studio [DIR]",
		GroupID: groupAny,
		Short:   "Edit a game's files in the browser",
		Long: `Open the editor for the effects, sheets, plists, config and worlds in DIR, or for a
temporary copy of the sample game. Saving edits files in place, changing only what you
changed. It serves this machine alone, touches nothing outside DIR, and runs until Ctrl-C.`,
		Example: "  copra studio\n  copra studio Resources --port 8080 --no-open",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.port < 0 || flags.port > 65535 {
				return usagef("--port is a number up to 65535, not %d", flags.port)
			}
			a.stop.byContext.Store(true)
			if len(args) == 0 {
				return a.runSampleStudio(cmd.Context(), flags)
			}
			_, err := a.runStudio(cmd.Context(), args[0], flags)
			return err
		},
	}
	f := cmd.Flags()
	f.IntVar(&flags.port, "port", 0, fmt.Sprintf("listen on port `N` (default %d, or a free one if that is taken)", studio.DefaultPort))
	f.BoolVar(&flags.noOpen, "no-open", false, "only print the address; do not start a browser")
	a.addShared(cmd, pictureFlags&^flagRoot|flagConfigKey) // DIR is the root
	return cmd
}

// runSampleStudio removes the copy afterwards, unless the user has work in it.
func (a *app) runSampleStudio(ctx context.Context, flags studioFlags) error {
	dir, err := os.MkdirTemp("", "copra-sample-")
	if err != nil {
		return err
	}
	var unsaved []string
	if _, _, err = demo.Write(assets.FS, dir); err == nil {
		flags.sample = true
		unsaved, err = a.runStudio(ctx, dir, flags)
	}
	if len(unsaved) > 0 || demo.Changed(assets.FS, dir) {
		fmt.Fprintf(a.stdout, "You changed the sample, so it is kept in %s\n", dir)
		return err
	}
	return errors.Join(err, os.RemoveAll(dir))
}

// runStudio serves until ctx ends, and returns the files that were left unsaved.
func (a *app) runStudio(ctx context.Context, dir string, flags studioFlags) (unsaved []string, err error) {
	env, err := a.envIn(hostfs.Name(dir))
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, usagef("%s is a file; give the game's folder, such as %s", dir, filepath.Dir(dir))
	}
	opts := &studio.Options{Encoding: env.Encoding, Key: env.Key, ConfigKey: env.ConfigKey, Sample: flags.sample}
	if opts.SearchPaths, err = namesWithin(dir, env.SearchPaths); err != nil {
		return nil, err
	}
	server, err := studio.New(dir, opts)
	if err != nil {
		return nil, err
	}
	defer server.Close()
	listener, err := studio.Listen(flags.port)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another --port", err)
	}
	url := server.URL(listener.Addr())
	fmt.Fprintf(a.stdout, "Copra Studio is editing %s\n\n  %s\n\nPress Ctrl-C to stop.\n", dir, url)
	if !flags.noOpen && studio.OpenBrowser(url) != nil {
		fmt.Fprintln(a.term, "copra: no browser could be started; open the address yourself")
	}
	err = server.Serve(ctx, listener)
	if unsaved = server.Unsaved(); len(unsaved) > 0 {
		fmt.Fprintf(a.term, "copra: not saved: %s; the page keeps these changes\n", strings.Join(unsaved, ", "))
	}
	return unsaved, err
}

// namesWithin returns each of paths as it is named from dir, which must hold it.
func namesWithin(dir string, paths []string) (names []string, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	for _, path := range paths {
		name, err := filepath.Abs(hostfs.Path(path))
		if err == nil {
			name, err = filepath.Rel(dir, name)
		}
		if err != nil || !filepath.IsLocal(name) {
			return nil, usagef("--search-path %s is outside %s, and the studio reads nothing there", path, dir)
		}
		names = append(names, filepath.ToSlash(name))
	}
	return names, nil
}
