// Command check measures "copra check" on a generated game, beside the time that
// howett.net/plist takes merely to parse the game's plists.
package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"howett.net/plist"

	"github.com/copra-kit/copra/bench/internal/gamegen"
	"github.com/copra-kit/copra/bench/internal/measure"
)

// The game has 30,000 frames and 200,000 lines of source.
const sheets = 2500

func main() {
	measure.Main(func(r *measure.Report) {
		dir := measure.Must(os.MkdirTemp("", "copra-check"))
		defer os.RemoveAll(dir)
		copra, game := filepath.Join(dir, "copra"), filepath.Join(dir, "game")
		measure.BuildCopra(copra)
		plists := gamegen.Write(game, sheets)
		r.Part("speed", func() {
			var texts [][]byte // the rival is not charged for reading
			for _, name := range plists {
				texts = append(texts, measure.Must(os.ReadFile(name)))
			}
			times := measure.Medians(checking(copra, game, sheets), func() time.Duration { return parse(texts) })
			r.Faster("check 2,500 sheets and 200,000 lines, against howett's parse", times[0], times[1], 1)
		})
		r.Part("growth", func() {
			large := filepath.Join(dir, "large")
			gamegen.Write(large, 10*sheets)
			times := measure.Medians(checking(copra, large, 10*sheets), checking(copra, game, sheets))
			measure.AtMost(r, "time at ten times the size", times[0], times[1], measure.Duration, 12)
		})
	})
}

// checking times the whole command, and makes sure that it finds the planted faults and no others.
func checking(copra, game string, sheets int) func() time.Duration {
	return func() time.Duration {
		cmd := exec.Command(copra, "check", "Resources", "--src", "Classes", "--json")
		cmd.Dir, cmd.Stderr = game, os.Stderr
		start := time.Now()
		out, err := cmd.Output()
		took := time.Since(start)
		if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
			measure.Check(err)
		}
		var findings []struct{ Code string }
		measure.Check(json.Unmarshal(out, &findings))
		measure.Agree("findings", len(findings), 2*sheets/gamegen.FaultEvery+1) // and the total of texture memory
		return took
	}
}

func parse(texts [][]byte) time.Duration {
	start, frames := time.Now(), 0
	for _, text := range texts {
		var root map[string]any
		measure.Must(plist.Unmarshal(text, &root))
		dict, _ := root["frames"].(map[string]any)
		frames += len(dict)
	}
	took := time.Since(start)
	measure.Agree("frames", sheets*gamegen.FramesPerSheet, frames)
	return took
}
