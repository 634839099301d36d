package sheet

import (
	"strconv"
	"strings"
	"time"
)

// ParseDuration reads numbers with units, such as 28d, 1h30m or 1.5 hours, or else
// h:mm:ss. The result is a float, as a model's horizon may be beyond a Duration's 292 years.
func ParseDuration(text string) (nanoseconds float64, ok bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if strings.Count(text, ":") == 2 {
		seconds, ok := ParseClock(text)
		return seconds * float64(time.Second), ok
	}
	for ok = text != ""; text != "" && ok; {
		var number, word string
		number, text = CutRun(text, "0123456789.")
		word, text = CutRun(text, "abcdefghijklmnopqrstuvwxyzμ")
		x, err := strconv.ParseFloat(number, 64)
		ok = err == nil && UnitNamed(word) != 0
		nanoseconds += x * float64(UnitNamed(word))
	}
	return nanoseconds, ok
}

// CutRun splits off the leading characters that are in set, and the spaces after them.
func CutRun(text, set string) (run, rest string) {
	rest = strings.TrimLeft(text, set)
	return text[:len(text)-len(rest)], strings.TrimLeft(rest, " ")
}

// ParseClock reads two or three fields in base 60, as a count of the last.
func ParseClock(text string) (float64, bool) {
	fields := strings.Split(strings.Replace(text, ",", ".", 1), ":")
	total := 0.0
	for i, field := range fields {
		digits := "0123456789"
		if i == len(fields)-1 {
			digits = "0123456789."
		}
		x, err := strconv.ParseFloat(field, 64)
		if err != nil || strings.Trim(field, digits) != "" || i > 0 && x >= 60 {
			return 0, false
		}
		total = 60*total + x
	}
	return total, len(fields) <= 3
}

// UnitNamed returns 0 for a word that is no unit.
func UnitNamed(word string) time.Duration {
	switch word {
	case "ns":
		return time.Nanosecond
	case "us", "μs":
		return time.Microsecond
	case "ms":
		return time.Millisecond
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	case "m", "min", "mins", "minute", "minutes":
		return time.Minute
	case "h", "hr", "hrs", "hour", "hours":
		return time.Hour
	case "d", "day", "days":
		return 24 * time.Hour
	case "w", "week", "weeks":
		return 7 * 24 * time.Hour
	}
	return 0
}
