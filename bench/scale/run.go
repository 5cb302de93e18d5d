package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/copra-kit/copra/bench/internal/measure"
)

const patience = 2 * time.Minute

// job is one command line. It finds its input in the folder "in", and writes into
// "out", which is emptied for each run, or beside them for a later job.
type job struct {
	// line is split at spaces. A word that starts with @ stands for the text of that file.
	line string
	exit int
	// edits says that "out" starts as a copy of "in".
	edits bool
}

func does(line string) job  { return job{line: line} }
func finds(line string) job { return job{line: line, exit: 1} }
func edits(line string) job { return job{line: line, edits: true} }

func (j job) title() string { return strings.NewReplacer("in/", "", "out/", "").Replace(j.line) }

type cost struct {
	cpu    time.Duration
	memory int64
}

func (c cost) String() string { return fmt.Sprintf("%dms %dMB", c.cpu.Milliseconds(), c.memory/1e6) }

// orLess returns the lesser of each figure. A zero cost stands for none yet.
func (c cost) orLess(other cost) cost {
	return cost{min(cmp.Or(c.cpu, other.cpu), other.cpu), min(cmp.Or(c.memory, other.memory), other.memory)}
}

// program is the path of the built command.
type program string

func (p program) run(j job, dir string) cost {
	out := filepath.Join(dir, "out")
	measure.Check(os.RemoveAll(out))
	measure.Check(os.MkdirAll(out, 0o777))
	if j.edits {
		measure.Check(os.CopyFS(out, os.DirFS(filepath.Join(dir, "in"))))
	}
	args := strings.Fields(j.line)
	for i, arg := range args {
		if name, ok := strings.CutPrefix(arg, "@"); ok {
			args[i] = string(measure.Must(os.ReadFile(filepath.Join(dir, name))))
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	said := measure.Must(os.Create(filepath.Join(dir, "said")))
	defer said.Close()
	cmd := exec.CommandContext(ctx, string(p), args...)
	cmd.Dir, cmd.Stderr, cmd.Env = dir, said, append(os.Environ(), "GOGC=")
	if args[0] == "studio" {
		visit(cmd)
	} else {
		measure.Check(cmd.Start())
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != j.exit {
		measure.Check(fmt.Errorf("copra %s: want exit code %d, got %w\n%.1000s", j.line, j.exit, err, measure.Must(os.ReadFile(said.Name()))))
	}
	return costOf(cmd.ProcessState)
}

func costOf(state *os.ProcessState) cost {
	usage, _ := state.SysUsage().(*syscall.Rusage)
	c := cost{state.UserTime() + state.SystemTime(), usage.Maxrss}
	if runtime.GOOS != "darwin" { // which alone counts bytes
		c.memory *= 1024
	}
	return c
}

var address = regexp.MustCompile(`http://\S+`)

// visit starts the studio, asks for its list of files as the page does, and interrupts it.
func visit(cmd *exec.Cmd) {
	lines := bufio.NewScanner(measure.Must(cmd.StdoutPipe()))
	measure.Check(cmd.Start())
	for lines.Scan() && !address.Match(lines.Bytes()) {
	}
	page := measure.Must(url.Parse(address.FindString(lines.Text())))
	listing := measure.Must(http.Post(page.JoinPath("api/files").String(), "application/json", strings.NewReader("null")))
	measure.Agree("the studio's answer", listing.StatusCode, http.StatusOK)
	measure.Must(io.Copy(io.Discard, listing.Body))
	measure.Check(listing.Body.Close())
	measure.Check(cmd.Process.Signal(os.Interrupt))
}

var listedCommand = regexp.MustCompile(`(?m)^  ([a-z]+) {2,}[A-Z]`)

// commands returns every command below a group, as its help lists them.
func (p program) commands(group ...string) (all []string) {
	help := measure.Must(exec.Command(string(p), slices.Concat(group, []string{"--help"})...).Output())
	listed := listedCommand.FindAllStringSubmatch(string(help), -1)
	if len(group) > 0 && (!strings.Contains(string(help), "[command]") || group[0] == "completion") {
		return []string{strings.Join(group, " ")}
	}
	for _, match := range listed {
		all = append(all, p.commands(append(slices.Clip(group), match[1])...)...)
	}
	return all
}
