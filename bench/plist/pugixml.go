package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/copra-kit/copra/bench/internal/measure"
)

// againstPugixml needs a C++ compiler and Debian's libpugixml-dev.
func againstPugixml(r *measure.Report, layouts []layout) {
	dir := measure.Must(os.MkdirTemp("", "copra-bench"))
	defer os.RemoveAll(dir)
	program, input := filepath.Join(dir, "parse"), filepath.Join(dir, "sheet.plist")
	if out, err := exec.Command("c++", "-std=c++17", "-O2", "-o", program, "pugixml/parse.cpp", "-lpugixml").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "cannot build the pugixml rival (install g++ and libpugixml-dev): %v\n%s", err, out)
		r.Row("XML parse, against pugixml", "", "not built", "", ">= 1x", false)
		return
	}
	for _, l := range layouts {
		measure.Check(os.WriteFile(input, l.data, 0o600))
		keys := 0
		for v := range parse(l.data).Root().All() {
			if v.HasKey() {
				keys++
			}
		}
		times := measure.Medians(func() time.Duration { return timeParse(l.data) }, func() (each time.Duration) {
			var theirKeys int
			measure.Must(fmt.Sscan(string(measure.Must(exec.Command(program, input).Output())), &each, &theirKeys))
			measure.Agree("keys", keys, theirKeys)
			return each
		})
		r.Faster("XML parse, "+l.name+", against pugixml", times[0], times[1], 1)
	}
}

func timeParse(data []byte) time.Duration {
	calls, start := 0, time.Now()
	for ; time.Since(start) < 100*time.Millisecond; calls++ {
		parse(data)
	}
	return time.Since(start) / time.Duration(calls)
}
