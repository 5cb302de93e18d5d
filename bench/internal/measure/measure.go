// Package measure is what every benchmark topic shares: interleaved rounds,
// medians, and one row for each measure.
//
//	func main() {
//		measure.Main(func(r *measure.Report) {
//			times := measure.Race(ours, theirs)
//			r.Faster("parse, against howett", times[0], times[1], 40)
//		})
//	}
//
// A topic runs with its own folder as the working directory.
package measure

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"
)

// Rounds is how many times each contender is measured.
const Rounds = 5

// shortestRound is how long a quick job is repeated for, to rise above the clock's noise.
const shortestRound = 100 * time.Millisecond

// Race returns the median wall time of one call of each job, over interleaved rounds.
func Race(jobs ...func()) []time.Duration {
	samplers := make([]func() time.Duration, len(jobs))
	for i, job := range jobs {
		samplers[i] = func() time.Duration {
			calls, start := 0, time.Now()
			for batch := 1; time.Since(start) < shortestRound; batch = max(1, calls/2) {
				for range batch {
					job()
				}
				calls += batch
			}
			return time.Since(start) / time.Duration(max(calls, 1))
		}
	}
	return Medians(samplers...)
}

// Medians is Race for jobs that measure themselves, such as another program or CPU time.
func Medians[T ~int | ~int64 | ~float64](samplers ...func() T) []T {
	samples := make([][]T, len(samplers))
	for range Rounds {
		for i, sample := range samplers {
			runtime.GC()
			samples[i] = append(samples[i], sample())
		}
	}
	medians := make([]T, len(samplers))
	for i := range samples {
		slices.Sort(samples[i])
		medians[i] = samples[i][Rounds/2]
	}
	return medians
}

// Report prints the rows of one topic.
type Report struct {
	only   string
	missed bool
}

// Main runs a topic. With --check it exits 1 when a target is missed.
func Main(topic func(r *Report)) {
	var r Report
	check := flag.Bool("check", false, "exit 1 when a target is missed")
	flag.StringVar(&r.only, "only", "", "run only the parts whose name contains this")
	flag.Parse()
	printRow("measure", "Copra", "rival", "ratio", "target", "")
	topic(&r)
	if *check && r.missed {
		os.Exit(1)
	}
}

// Part runs one part of a topic, unless --only leaves it out.
func (r *Report) Part(name string, run func()) {
	if strings.Contains(name, r.only) {
		run()
	}
}

// Faster reports a target of being at least so many times as fast as the rival.
func (r *Report) Faster(name string, ours, rival time.Duration, atLeast float64) {
	ratio := float64(rival) / float64(ours)
	r.Row(name, Duration(ours), Duration(rival), times(ratio), fmt.Sprintf(">= %gx", atLeast), ratio >= atLeast)
}

// AtMost reports a target of costing at most so many times what the rival does.
func AtMost[T ~int | ~int64 | ~uint64 | ~float64](r *Report, name string, ours, rival T, show func(T) string, atMost float64) {
	ratio := float64(ours) / float64(rival)
	r.Row(name, show(ours), show(rival), times(ratio), fmt.Sprintf("<= %gx", atMost), ratio <= atMost)
}

// Row reports any other measure. One with no target is only a figure.
func (r *Report) Row(name, ours, rival, ratio, target string, met bool) {
	verdict := ""
	if target != "" {
		verdict = map[bool]string{true: "ok", false: "MISSED"}[met]
		r.missed = r.missed || !met
	}
	printRow(name, ours, rival, ratio, target, verdict)
}

func printRow(name, ours, rival, ratio, target, verdict string) {
	fmt.Println(strings.TrimRight(fmt.Sprintf("%-62s %12s %12s %8s  %-12s %s", name, ours, rival, ratio, target, verdict), " "))
}

func times(ratio float64) string { return fmt.Sprintf("%.3gx", ratio) }

// Duration writes a time to three figures.
func Duration(d time.Duration) string {
	unit := time.Duration(1)
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit).String()
}

// Bytes writes a size in megabytes or kilobytes.
func Bytes[T ~int | ~int64 | ~uint64](n T) string {
	if n >= 1e6 {
		return fmt.Sprintf("%.1f MB", float64(n)/1e6)
	}
	return fmt.Sprintf("%.1f kB", float64(n)/1e3)
}

// BuildCopra builds the command at an absolute path, in its own module as a user would.
func BuildCopra(path string) {
	build := exec.Command("go", "build", "-C", "../..", "-o", path, "./cmd/copra")
	build.Stderr = os.Stderr
	Check(build.Run())
}

// Must returns v, or ends the run if there is an error.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}

// Check ends the run if there is an error.
func Check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// Agree ends the run unless both contenders computed the same thing.
func Agree[T comparable](what string, ours, rival T) {
	if ours != rival {
		Check(fmt.Errorf("%s: Copra gives %v and the rival %v", what, ours, rival))
	}
}
