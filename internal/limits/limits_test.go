package limits

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/testenv"
)

const mib = 1 << 20

// A probe is one way to reach a row's limit.
type probe struct {
	// row is the row's first two cells, without backticks. What follows a # tells the probes of a row apart.
	row string
	// feed prepares input of size n, and returns the work of reading it under a limit, where 0 is the default.
	feed feeder
	// small is a lowered limit to try too. A fixed limit has none.
	small int
	// memory is the MiB that refusing may allocate. Zero means 2.
	memory uint64
	cost   cost
	// rough says that sizes come in steps, so half the limit and twice it are tried.
	rough bool
}

type feeder func(t *testing.T, n, limit int) (work func() error)

// cost says what is too dear to try at the documented limit.
type cost uint8

const (
	cheap      cost = iota
	dearWithin      // accepting
	dearPast        // refusing too, so input far past the lowered limit stands in
)

// errHeld is a probe's answer when a limit that has no code took effect.
var errHeld = errors.New("the limit held")

func heldIf(held bool) error {
	if held {
		return errHeld
	}
	return nil
}

// A row is one of docs/limits.md.
type row struct {
	limit   int
	codes   []string
	unnamed bool // it can take effect without a code
}

func (r row) explains(err error) bool {
	return r.unnamed && errors.Is(err, errHeld) ||
		slices.ContainsFunc(diag.From(err), func(d diag.Diagnostic) bool { return slices.Contains(r.codes, d.Code) })
}

func TestLimits(t *testing.T) {
	rows, probed := documented(t), map[string]bool{}
	for _, p := range slices.Concat(plistProbes, pictureProbes, configProbes, worldProbes, runningProbes, commandProbes, studioProbes) {
		name, _, _ := strings.Cut(p.row, " #")
		r, found := rows[name]
		if probed[name] = true; !found {
			t.Errorf("docs/limits.md has no row %q", name)
			continue
		}
		t.Run(p.row, func(t *testing.T) { p.try(t, r) })
	}
	for name := range rows {
		if !probed[name] {
			t.Errorf("no probe tries the row %q", name)
		}
	}
}

func (p probe) try(t *testing.T, r row) {
	if p.small > 0 {
		if err := p.feed(t, p.within(p.small), p.small)(); err != nil {
			t.Errorf("at a limit of %d: %v", p.small, err)
		}
		p.refuses(t, r, p.past(p.small), p.small)
	}
	if p.cost != dearPast && p.memory >= heavy && testenv.Race {
		t.Skip("the documented limit is tried without the race detector")
	}
	if p.cost == cheap {
		// Input this large is mostly a header that claims it, which may fail further on.
		if err := p.feed(t, p.within(r.limit), 0)(); r.explains(err) {
			t.Errorf("at the documented limit of %d: %v", r.limit, err)
		}
	}
	if p.cost == dearPast {
		p.refuses(t, r, 100*p.small, p.small)
	} else {
		p.refuses(t, r, p.past(r.limit), 0)
	}
}

// heavy is the MiB from which a probe takes minutes at its documented limit under
// the race detector, which has nothing to find in one goroutine's work.
const heavy = 8

func (p probe) within(limit int) int {
	if p.rough {
		return limit / 2
	}
	return limit
}

func (p probe) past(limit int) int {
	if p.rough {
		return 2 * limit
	}
	return limit + 1
}

func (p probe) refuses(t *testing.T, r row, n, limit int) {
	work := p.feed(t, n, limit)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := work()
	runtime.ReadMemStats(&after)
	if !r.explains(err) {
		t.Errorf("%d against a limit of %d gave %.300v, want %v", n, cmp.Or(limit, r.limit), err, r.codes)
	}
	// This catches a default below the documented one, where trying input at it is too dear.
	if stated := statedLimit.FindStringSubmatch(fmt.Sprint(err)); stated != nil && p.cost != cheap && stated[1] != strconv.Itoa(cmp.Or(limit, r.limit)) {
		t.Errorf("the message states another limit than %d: %.300v", cmp.Or(limit, r.limit), err)
	}
	used, most := after.TotalAlloc-before.TotalAlloc, max(p.memory, 2)*mib
	if t.Logf("%d against %d allocated %d KiB", n, cmp.Or(limit, r.limit), used>>10); used > most {
		t.Errorf("that is more than %d MiB", most/mib)
	}
}

var (
	statedLimit     = regexp.MustCompile(`(?:limit (?:of|is|\(\w+\) is)|more than|larger than) (\d+)\b(?: [^KMG]|$|[;,])`)
	codePattern     = regexp.MustCompile("`([a-z-]+)`")
	quantityPattern = regexp.MustCompile(`^(\d+(?:,\d{3})*)([⁰¹²³⁴⁵⁶⁷⁸⁹]*)(?: × (\d+)| ([KMG])iB)?`)
)

func documented(t *testing.T) map[string]row {
	page, err := os.ReadFile("../../docs/limits.md")
	check(t, err)
	rows, owner, inBody := map[string]row{}, "", false
	for line := range strings.Lines(string(page)) {
		cells := strings.Split(strings.TrimSpace(line), "|")
		if inBody = inBody && len(cells) > 1; !inBody {
			inBody = strings.HasPrefix(line, "|---")
			continue
		}
		owner = cmp.Or(strings.TrimSpace(cells[1]), owner)
		outcome := strings.TrimSpace(cells[len(cells)-2])
		r := row{limit: quantity(t, strings.TrimSpace(cells[3]))}
		for _, match := range codePattern.FindAllStringSubmatch(outcome, -1) {
			r.codes = append(r.codes, match[1])
		}
		r.unnamed = r.codes == nil || strings.Contains(outcome, "usage error")
		rows[strings.ReplaceAll(owner+" "+strings.TrimSpace(cells[2]), "`", "")] = r
	}
	return rows
}

// quantity reads the start of a cell such as "64 MiB", "2²⁰", "4096 × 4096" or "1,024 bytes".
func quantity(t *testing.T, cell string) int {
	parts := quantityPattern.FindStringSubmatch(cell)
	if parts == nil {
		t.Fatalf("%q does not start with a quantity", cell)
	}
	n, _ := strconv.Atoi(strings.ReplaceAll(parts[1], ",", ""))
	if parts[2] != "" {
		power := 0
		for _, digit := range parts[2] {
			power = 10*power + slices.Index([]rune("⁰¹²³⁴⁵⁶⁷⁸⁹"), digit)
		}
		return 1 << power
	}
	factor, _ := strconv.Atoi(cmp.Or(parts[3], "1"))
	return n * factor << map[string]int{"K": 10, "M": 20, "G": 30}[parts[4]]
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func failure[T any](_ T, err error) error { return err }

// warned makes an error of warnings.
func warned(warnings diag.List) error {
	if len(warnings) == 0 {
		return nil
	}
	return warnings
}

// numbered joins n copies of format, each given its number and the next.
func numbered(format string, n int) string {
	var text []byte
	for i := range n {
		text = fmt.Appendf(text, format, i, i+1)
	}
	return string(text)
}
