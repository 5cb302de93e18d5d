// Command orxconf measures config loading and reading against gopkg.in/ini.v1,
// on 20,000 sections.
package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"runtime"
	"testing"
	"time"

	"gopkg.in/ini.v1"

	"github.com/copra-kit/copra/bench/internal/confgen"
	"github.com/copra-kit/copra/bench/internal/measure"
	"github.com/copra-kit/copra/event"
	"github.com/copra-kit/copra/orxconf"
)

const (
	families = 5000
	// inputSum pins the input, so that figures stay comparable.
	inputSum = "1cfac0e94cb3e16ef35f5c9d88a91c707e47c7a0df7aa43badcdf3763fc0c9e1"
)

func main() {
	measure.Main(func(r *measure.Report) {
		data := confgen.Families(families)
		measure.Agree("the input's SHA-256", fmt.Sprintf("%x", sha256.Sum256(data)), inputSum)
		// Parse keeps its bytes, so it is charged for a copy.
		ours := func() *orxconf.Config { return measure.Must(orxconf.Parse("big.ini", bytes.Clone(data), nil)) }
		theirs := func() *ini.File {
			return measure.Must(ini.LoadSources(ini.LoadOptions{IgnoreInlineComment: true}, data))
		}
		r.Part("load", func() {
			times := measure.Race(func() { ours() }, func() { theirs() })
			r.Faster("load 20,000 sections, against ini.v1", times[0], times[1], 4)
			measure.AtMost(r, "memory held after loading", held(ours), held(theirs), measure.Bytes, 0.4)
			runtime.KeepAlive(data)
		})
		r.Part("read", func() { reads(r, ours(), theirs()) })
		r.Part("event", func() {
			var topic event.Topic[int]
			topic.Add(func(event.ID, int) bool { return true })
			allocations(r, "allocations in an event send", func() { topic.Send(0, 1) })
		})
	})
}

func held[T any](load func() T) int64 {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heap()
	value := load()
	defer runtime.KeepAlive(value)
	return heap() - before
}

// reads times reading one key of every Obj section, found by its name each time.
func reads(r *measure.Report, cfg *orxconf.Config, file *ini.File) {
	var names, headers []string
	for i := range families {
		names, headers = append(names, fmt.Sprint("Obj", i)), append(headers, fmt.Sprintf("Obj%d@Variant%[1]d", i))
	}
	rng := orxconf.NewRand(1)
	ourInt := func(key string) func() int {
		return sumOf(func(i int) int { return measure.Must(cfg.Section(names[i]).Get(key).Int(rng)) })
	}
	theirInt := sumOf(func(i int) int { return measure.Must(file.Section(headers[i]).Key("Health").Int()) })
	theirArmor := sumOf(func(i int) int { return measure.Must(file.Section(fmt.Sprint("Base", i)).Key("Armor").Int()) })
	ourFloat := sumOf(func(i int) float64 { return measure.Must(cfg.Section(names[i]).Get("Rotation").Float(rng)) })
	theirFloat := sumOf(func(i int) float64 { return measure.Must(file.Section(headers[i]).Key("Rotation").Float64()) })
	ownInt, inherited := ourInt("Health"), ourInt("Armor")
	measure.Agree("the sum of Health", ownInt(), theirInt())
	measure.Agree("the sum of Armor", inherited(), theirArmor())
	measure.Agree("the sum of Rotation", ourFloat(), theirFloat())

	times := measure.Race(func() { ownInt() }, func() { theirInt() }, func() { ourFloat() }, func() { theirFloat() }, func() { inherited() })
	each := func(i int) time.Duration { return times[i] / families }
	r.Faster("read an int", each(0), each(1), 2)
	r.Faster("read a float", each(2), each(3), 2)
	r.Faster("read an int through three parents, against ini.v1's own key", each(4), each(1), 1)
	allocations(r, "allocations in 15,000 reads", func() { ownInt(); ourFloat(); inherited() })
}

func sumOf[T int | float64](read func(i int) T) func() T {
	return func() (sum T) {
		for i := range families {
			sum += read(i)
		}
		return sum
	}
}

func allocations(r *measure.Report, name string, job func()) {
	n := testing.AllocsPerRun(10, job)
	r.Row(name, fmt.Sprint(n), "", "", "0", n == 0)
}
