package calendar

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// The limits on a calendar's text.
const (
	maxText     = 1 << 20 // bytes
	maxDates    = 100_000 // days that it names
	maxDaySpans = 500     // spans of hours on one day
)

// The pieces of a rule. Each is matched at the start of the text that is left.
var (
	dash      = piece(`\.\.|[-–—]|to\b`)
	comma     = piece(`,|&|and\b`)
	colon     = piece(`:`)
	fullDate  = piece(`(\d{4})[-/](\d\d?)[-/](\d\d?)\b`)
	vagueDate = piece(`\d\d?[-/.]\d\d?[-/.]\d{2,4}(?:[\s;,]|$)|\d\d?/\d\d?`)
	monthDay  = piece(`(?:` + monthName + `\s*(\d\d?)|(\d\d?)\s*` + monthName + `)\b(?:,?\s+(\d{4})\b)?`)
	word      = piece(`\pL+`)
	everyDay  = piece(`(?:daily|every day|24/7)\b`)
	clock     = piece(`(\d\d?)(?:[:.](\d\d)(?::(\d\d))?)?(?:\s*([ap])m\b)?`)
	off       = piece(`(?:off|closed)\b`)
	times     = piece(`[x×]\s*(\d+(?:\.\d+)?)`)
)

const monthName = `((?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)`

func piece(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)^(?:` + pattern + `)`) }

// A parser reads one rule at a time. After its first error it matches nothing more.
type parser struct {
	rules
	text    string
	at, end int // what is left of the rule
	dates   int
	err     error
}

func parse(text string) (*rules, error) {
	if len(text) > maxText {
		return nil, fmt.Errorf("calendar.Hours: the text has %d bytes, and the limit is %d", len(text), maxText)
	}
	p := &parser{text: text, rules: rules{yearly: map[yearDay]plan{}, dated: map[day]plan{}, lastDate: math.MinInt64}}
	for ; p.at <= len(text) && p.err == nil; p.at = p.end + 1 {
		p.end = len(text)
		if n := strings.IndexAny(text[p.at:], ";\n"); n >= 0 {
			p.end = p.at + n
		}
		for p.more() {
			p.rule()
		}
	}
	if p.err == nil && p.levels == nil {
		p.err = errors.New("calendar.Hours: it is never open: give some hours, such as Mon-Fri 08:00-17:00")
	}
	if p.err != nil {
		return nil, p.err
	}
	return &p.rules, nil
}

// more skips spaces, and reports whether any of the rule is left.
func (p *parser) more() bool {
	p.at = p.end - len(strings.TrimLeftFunc(p.text[p.at:p.end], unicode.IsSpace))
	return p.err == nil && p.at < p.end
}

func (p *parser) peek(piece *regexp.Regexp) []string {
	if !p.more() {
		return nil
	}
	return piece.FindStringSubmatch(p.text[p.at:min(p.end, p.at+64)])
}

func (p *parser) take(piece *regexp.Regexp) []string {
	match := p.peek(piece)
	if match != nil {
		p.at += len(match[0])
	}
	return match
}

// here returns the place of the next piece.
func (p *parser) here() int {
	p.more()
	return p.at
}

func (p *parser) fail(at int, format string, args ...any) {
	if p.err != nil {
		return
	}
	before := p.text[:at]
	place := fmt.Sprintf("column %d", 1+utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]))
	if strings.Contains(p.text, "\n") {
		place = fmt.Sprintf("line %d, %s", 1+strings.Count(before, "\n"), place)
	}
	if rest := strings.TrimSpace(p.text[at:p.end]); rest != "" {
		place += fmt.Sprintf(", at %.24q", rest)
	}
	p.err = fmt.Errorf("calendar.Hours: %s: %s", place, fmt.Sprintf(format, args...))
}

// rule reads days and their hours. A comma after the hours may start another rule.
func (p *parser) rule() {
	start := p.here()
	var on days
	for p.someDays(&on) {
		p.take(comma)
	}
	if p.here() == start {
		on.weekly = weekdays(time.Sunday, time.Saturday)
	}
	p.take(colon)
	var spans []span
	switch {
	case p.take(off) != nil:
	case !p.more() && on.yearly == nil && on.dated == nil, p.peek(times) != nil:
		spans = []span{{0, daySeconds, p.level()}}
	case !p.more():
		p.fail(start, `a date needs its hours, or "off"`)
	default:
		spans = p.spans()
	}
	if p.take(comma) == nil && p.more() {
		p.fail(p.at, `expected a comma, or a semicolon before the next rule`)
	}
	add := func(to plan) plan {
		if p.err == nil {
			to.add(spans)
		}
		if len(to.shifts)+len(to.breaks) > maxDaySpans {
			p.fail(start, "a day has more than the limit of %d spans of hours", maxDaySpans)
		}
		return to
	}
	for _, d := range on.weekly {
		p.weekly[d] = add(p.weekly[d])
	}
	for _, d := range on.yearly {
		p.yearly[d] = add(p.yearly[d])
	}
	for _, d := range on.dated {
		p.dated[d], p.lastDate = add(p.dated[d]), max(p.lastDate, d)
	}
}

// number reads digits that a piece has matched. No digits are 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func (p *parser) spans() (all []span) {
	for {
		start := p.here()
		if len(all) == maxDaySpans {
			p.fail(start, "a day has more than the limit of %d spans of hours", maxDaySpans)
		}
		from, fromHalf := p.clock()
		if p.take(dash) == nil {
			p.fail(p.at, "expected a dash and the time at which the hours end")
		}
		to, toHalf := p.clock()
		// Neither "9:00-5:00" nor "1-5pm" is likely to mean most of a day.
		if toHalf == unsaid && 0 < to && to < from && from < noon+3600 || fromHalf == unsaid && toHalf == said && from+noon < to {
			p.fail(start, "these hours could be read in two ways: write them as 09:00-17:00 or 9am-5pm")
		}
		if from %= daySeconds; to <= from {
			to += daySeconds
		}
		s := span{from, to, p.level()}
		// A break in a night shift of its own rule is on the morning after.
		if s.level == 0 && levelAt(all, s.from) == 0 && levelAt(all, s.from+daySeconds) > 0 && s.to <= daySeconds {
			s.from, s.to = s.from+daySeconds, s.to+daySeconds
		}
		all = append(all, s)
		end := p.at
		if p.take(comma); p.peek(clock) == nil || p.peek(fullDate) != nil || p.peek(monthDay) != nil {
			p.at = end
			return all
		}
	}
}

const noon = daySeconds / 2

// A halfDay is how a time tells the morning from the afternoon.
type halfDay int

const (
	unsaid  halfDay = iota // as in 5:00
	implied                // as in 05:00 or 17:00
	said                   // as in 5pm
)

// clock reads a time of day, in seconds.
func (p *parser) clock() (seconds int, told halfDay) {
	start := p.here()
	m := p.take(clock)
	if m == nil || p.at < p.end && unicode.IsDigit(rune(p.text[p.at])) {
		p.fail(start, `expected a time, such as 08:00`)
		return 0, unsaid
	}
	hour, minute, second, half := number(m[1]), number(m[2]), number(m[3]), strings.ToLower(m[4])
	valid := minute < 60 && second < 60 && (half == "" || 1 <= hour && hour <= 12)
	switch half {
	case "a":
		hour %= 12
	case "p":
		hour = hour%12 + 12
	}
	if seconds = (hour*60+minute)*60 + second; !valid || seconds > daySeconds {
		p.fail(start, "there is no such time of day")
	}
	switch {
	case half != "":
		told = said
	case len(m[1]) == 2:
		told = implied
	}
	return seconds, told
}

// level reads what may follow some hours: "off", or how many times over they count.
func (p *parser) level() float64 {
	if p.take(off) != nil {
		return 0
	}
	level := 1.0
	if m := p.take(times); m != nil {
		level, _ = strconv.ParseFloat(m[1], 64)
	}
	if i, known := slices.BinarySearch(p.levels, level); !known && level > 0 {
		p.levels = slices.Insert(p.levels, i, level)
	}
	return level
}
