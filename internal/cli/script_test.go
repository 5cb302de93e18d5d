package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/internal/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"copra": func() { os.Exit(Main()) }})
}

// TestScripts runs testdata/script. A script sees the module's folder as $REPO,
// and "exits N copra ..." runs a command that must end with that code.
// "copyfiles FROM TO NAME..." copies files between folders, keeping their paths.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", testenv.ModuleRoot(t))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "copyfiles": copyFiles},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit code %d, want %d", got, want)
	}
}

func copyFiles(ts *testscript.TestScript, _ bool, args []string) {
	for _, name := range args[2:] {
		ts.Check(safefile.WriteDerived(ts.MkAbs(filepath.Join(args[1], name)), []byte(ts.ReadFile(filepath.Join(args[0], name)))))
	}
}
