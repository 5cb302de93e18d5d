// Command scale runs every command of copra on an input of a usual size and on
// one ten times as large, and reports how its processor time and memory grow.
//
// To profile a row, write its input into a folder, at so many times the usual size:
//
//	go run ./scale write 'frames in a sheet' in 10
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/copra-kit/copra/bench/internal/measure"
)

const (
	factor = 10
	// mostGrowth leaves room for a sort's logarithm and for falling out of the
	// processor's caches. Work that is quadratic grows a hundred times.
	mostGrowth = 20
	// A job that seems to grow by more than doubtfulGrowth is run again, for so many
	// rounds at most. The cheapest run counts, since other work only ever adds time.
	doubtfulGrowth, mostRounds = 12, 3
	// Below leastWork a time is mostly noise, so growth is counted from there.
	leastWork = 5 * time.Millisecond
)

// input is one way in which a game grows, and the commands that it bears on.
type input struct {
	name  string
	usual int
	// write fills the working directory with an input of size n.
	write func(n int)
	jobs  []job
}

func main() {
	if len(os.Args) == 5 && os.Args[1] == "write" {
		writeInput(os.Args[2], os.Args[3], measure.Must(strconv.Atoi(os.Args[4])))
		return
	}
	measure.Main(func(r *measure.Report) {
		dir := measure.Must(os.MkdirTemp("", "copra-scale"))
		defer os.RemoveAll(dir)
		copra := program(filepath.Join(dir, "copra"))
		measure.BuildCopra(string(copra))
		measure.Check(covered(copra))
		var start cost
		for range mostRounds {
			start = start.orLess(copra.run(job{line: "help"}, dir))
		}
		r.Row("columns: ten times the size; usual; growth in CPU, memory", "", "", "", "", true)
		r.Row("start-up, which growth leaves out", start.String(), "", "", "", true)
		for _, in := range inputs() {
			r.Part(in.name, func() { in.report(r, copra, filepath.Join(dir, "work"), start) })
		}
	})
}

func writeInput(name, dir string, times int) {
	at := slices.IndexFunc(inputs(), func(in input) bool { return in.name == name })
	if at < 0 {
		measure.Check(fmt.Errorf("there is no input named %q", name))
	}
	measure.Check(os.MkdirAll(dir, 0o777))
	measure.Check(os.Chdir(dir))
	inputs()[at].write(inputs()[at].usual * times)
}

func (in input) report(r *measure.Report, copra program, dir string, start cost) {
	defer os.RemoveAll(dir)
	usual, large := filepath.Join(dir, "usual"), filepath.Join(dir, "large")
	for folder, times := range map[string]int{usual: 1, large: factor} {
		// Linux counts a parent's peak memory into its child's, so this process must stay small.
		writer := exec.Command(measure.Must(os.Executable()), "write", in.name, filepath.Join(folder, "in"), strconv.Itoa(times))
		writer.Stderr = os.Stderr
		measure.Check(writer.Run())
	}
	r.Row(fmt.Sprintf("%s: %d and %d", in.name, factor*in.usual, in.usual), "", "", "", "", true)
	for _, j := range in.jobs {
		var more, less cost
		var cpu float64
		for round := 0; round == 0 || round < mostRounds && cpu > doubtfulGrowth; round++ {
			more, less = more.orLess(copra.run(j, large)), less.orLess(copra.run(j, usual))
			cpu = float64(more.cpu-start.cpu) / float64(max(less.cpu-start.cpu, leastWork))
		}
		memory := float64(more.memory) / float64(less.memory)
		r.Row(fmt.Sprintf("  %.56s", j.title()), more.String(), less.String(), fmt.Sprintf("%.1fx %.1fx", max(cpu, 0), memory),
			fmt.Sprintf("<= %dx", mostGrowth), max(cpu, memory) <= mostGrowth)
	}
}

// covered returns an error for a command that no job runs, so that a new one cannot be forgotten.
func covered(copra program) error {
	// These take no input that could grow.
	lines := []string{"completion", "help", "version", "demo", "particle new"}
	for _, in := range inputs() {
		for _, j := range in.jobs {
			lines = append(lines, j.line)
		}
	}
	for _, command := range copra.commands() {
		if !slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line+" ", command+" ") }) {
			return fmt.Errorf("no job runs copra %s", command)
		}
	}
	return nil
}
