package plist

import (
	"math"
	"strconv"
	"strings"
	"time"
)

const (
	// epoch is 2001-01-01T00:00:00Z in Unix time. Dates count seconds from it.
	epoch = 978307200
	// maxSeconds keeps a year within nine digits.
	maxSeconds = 3e16
)

func secondsOf(t time.Time) float64 {
	return float64(t.Unix()-epoch) + float64(t.Nanosecond())/1e9
}

// timeOf rounds to the microsecond, which is as fine as a float64 holds today's dates.
func timeOf(seconds float64) time.Time {
	whole := math.Floor(seconds)
	return time.Unix(int64(whole)+epoch, int64(math.Round((seconds-whole)*1e6))*1e3).UTC()
}

func validSeconds(seconds float64) bool { return math.Abs(seconds) <= maxSeconds }

func appendDate(b []byte, seconds float64) []byte {
	return timeOf(seconds).AppendFormat(b, time.RFC3339Nano)
}

// parseDate reads RFC 3339 with a year of any length or sign. A date is exact
// if it has neither a fraction nor a zone offset.
func parseDate(s string) (seconds float64, exact, ok bool) {
	unsigned := strings.TrimPrefix(s, "-")
	rest := skipDigits(unsigned)
	year, err := strconv.Atoi(s[:len(s)-len(rest)])
	if digits := len(unsigned) - len(rest); err != nil || digits < 4 || digits > 9 {
		return 0, false, false
	}
	// The calendar repeats every 400 years, so a stand-in year checks the other fields.
	standIn := 2000 + year%400
	t, err := time.Parse(time.RFC3339, strconv.Itoa(standIn)+rest)
	if err != nil {
		return 0, false, false
	}
	seconds = secondsOf(t.AddDate(year-standIn, 0, 0))
	return seconds, len(rest) == len("-01-01T00:00:00Z"), validSeconds(seconds)
}

const gnustepDate = "2006-01-02 15:04:05 -0700"

// parseAnyDate also reads the form that OpenStep and GNUstep files use.
func parseAnyDate(s string) (seconds float64, ok bool) {
	if t, err := time.Parse(gnustepDate, s); err == nil {
		return secondsOf(t), true
	}
	seconds, _, ok = parseDate(s)
	return seconds, ok
}
