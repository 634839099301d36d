package input

import (
	"cmp"
	"math"
	"regexp"
	"strings"
	"time"

	"github.com/tocher-sim/tocher/internal/sheet"
	"github.com/tocher-sim/tocher/random"
)

// Durations returns the column in the model's unit, in the order of the file. A
// duration is a plain number, h:mm:ss, or numbers with units such as 1h30m,
// 12 min or PT3M30S. None may be negative.
func (c *Column) Durations() ([]float64, error) {
	values, err := c.amounts()
	return own(c, values), err
}

func (s *source) readDurations() ([]float64, error) {
	values, err := s.durations()
	if err == nil {
		err = s.refuseSum(values)
	}
	if err != nil {
		return nil, err
	}
	return values, nil
}

func (s *source) durations() ([]float64, error) {
	if err := s.refuseCompactStamps("duration"); err != nil {
		return nil, err
	}
	values := make([]float64, len(s.cells))
	bare, bareIndex := make([]cell, 0, len(s.cells)), make([]int, 0, len(s.cells))
	for i, at := range s.cells {
		if isNumber(at.text) {
			bare, bareIndex = append(bare, at), append(bareIndex, i)
			continue
		}
		d, err := s.duration(at)
		if err != nil {
			return nil, err
		}
		values[i] = s.modelTime(d)
	}
	numbers, err := s.numbers(bare)
	if err != nil {
		return nil, err
	}
	clock := s.heading.clock()
	for i, x := range numbers {
		if s.options.NumbersIn != 0 {
			x = x * float64(s.options.NumbersIn) / float64(s.options.Unit)
		} else if len(bare) < len(s.cells) && x != 0 {
			return nil, s.fault(bare[i], "has no unit, but other values have").settledBy("NumbersIn", "its unit")
		} else if clock != "" && x != 0 {
			return nil, s.fault(bare[i], "is a plain number, but the heading says %s, which needs a colon", clock).settledBy("NumbersIn", "its unit")
		}
		values[bareIndex[i]] = x
	}
	if err := s.refuseNegative(values); err != nil {
		return nil, err
	}
	return values, nil
}

// Empirical returns a distribution that draws one of the [Column.Durations], each
// with equal probability.
func (c *Column) Empirical() (random.Distribution, error) {
	values, err := c.Durations()
	if err != nil {
		return nil, err
	}
	return random.Empirical(values...), nil
}

// HasUnit reports whether the column's unit of time is known, so that its values
// are converted to the model's and not taken as they are.
func (c *Column) HasUnit() bool {
	return c.options.NumbersIn != 0 || !c.all(isNumber) || c.Dated() || c.dates != nil || c.options.Clock == HoursMinutes
}

func (s *source) refuseNegative(values []float64) error {
	for i, x := range values {
		if x < 0 {
			return s.fault(s.cells[i], "is negative")
		} else if math.IsInf(x, 0) {
			return s.fault(s.cells[i], "is too large")
		}
	}
	return nil
}

func (s *source) modelTime(d time.Duration) float64 { return float64(d) / float64(s.options.Unit) }

func (s *source) needUnit() error {
	if s.options.Unit == 0 {
		return s.fault(s.cells[0], "must be converted to model time").settledBy("Unit", "the model's unit of time")
	}
	return nil
}

// duration reads a cell that carries its own unit.
func (s *source) duration(at cell) (time.Duration, error) {
	d, err := s.parseDuration(at)
	return d, cmp.Or(err, s.needUnit())
}

// isoDuration matches ISO 8601's PT3M30S, in lower case. Months and years have no fixed length.
var isoDuration = regexp.MustCompile(`^p((?:[\d.,]+[wd])*)(?:t((?:[\d.,]+[hms])+))?$`)

func (s *source) parseDuration(at cell) (time.Duration, error) {
	text, negative := strings.CutPrefix(strings.ToLower(at.text), "-")
	if strings.HasPrefix(text, "p") {
		text = isoDuration.ReplaceAllString(text, "$1$2")
	}
	// A clock may follow other units, as in "2 days 03:00:00".
	counted, clock := text, ""
	if colon := strings.IndexByte(text, ':'); colon >= 0 {
		start := strings.LastIndexByte(text[:colon], ' ') + 1
		counted, clock = strings.TrimRight(text[:start], ", "), text[start:]
	}
	nanoseconds, ok := 0.0, text != ""
	for counted != "" && ok {
		var number, word string
		number, counted = sheet.CutRun(counted, "0123456789.,")
		word, counted = sheet.CutRun(counted, "abcdefghijklmnopqrstuvwxyzμ")
		if counted == "." || strings.HasPrefix(counted, ". ") { // an abbreviation, as in "3 mins."
			_, counted = sheet.CutRun(counted, ".")
		}
		// Go writes 1.234s, so here a point is decimal unless an option says not.
		x, isPoint := parseNumber(number, Point)
		if y, isComma := parseNumber(number, Comma); s.options.Decimal == Comma || !isPoint && s.options.Decimal == "" {
			x, isPoint = y, isComma
		} else if isPoint && isComma && s.options.Decimal == "" && strings.Contains(number, ",") {
			return 0, s.ambiguousMark(at)
		}
		ok = isPoint && unitWord(word) != 0
		nanoseconds += x * float64(unitWord(word))
	}
	if clock != "" && ok {
		var seconds float64
		seconds, ok = sheet.ParseClock(clock)
		if ok && strings.Count(clock, ":") == 1 {
			switch {
			case s.options.Clock == HoursMinutes:
				seconds *= 60
			case s.options.Clock == "":
				return 0, s.fault(at, "is either hours and minutes or minutes and seconds").settledBy("Clock", "h:mm or m:ss")
			}
		}
		nanoseconds += seconds * float64(time.Second)
	}
	if !ok {
		return 0, s.fault(at, "is not a number or a duration")
	} else if nanoseconds >= math.MaxInt64 {
		return 0, s.fault(at, "is over the limit of 292 years")
	} else if negative {
		nanoseconds = -nanoseconds
	}
	return time.Duration(math.Round(nanoseconds)), nil
}
