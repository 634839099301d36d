package input

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tocher-sim/tocher/internal/sheet"
)

// A calendar parses timestamps in any of many layouts. It keeps the layouts that
// last worked in front, since a column uses few.
type calendar []layout

type layout struct {
	pattern string
	zoned   bool
}

// newCalendar knows dates in figures in the given order. Dates with dots are day
// first wherever they are usual, so they follow dots instead.
func newCalendar(order, dots Dates) calendar {
	dates := []string{"2006-1-2", "2006/1/2", "2006.1.2"}
	for _, year := range []string{"2006", "06"} {
		for _, month := range []string{"Jan", "January"} {
			dates = append(dates, "2 "+month+" "+year, "2-"+month+"-"+year, "2/"+month+"/"+year, month+" 2 "+year)
		}
		dates = append(dates, figures(order, "/")+year, figures(dots, ".")+year)
	}
	dates = append(dates, figures(order, "-")+"2006")

	k := calendar{{pattern: "20060102 150405"}, {"20060102 150405Z0700", true}}
	k = append(k, layout{pattern: "20060102150405"}, layout{pattern: "200601021504"})
	k = append(k, layout{"2/Jan/2006:15:04:05 Z0700", true}, layout{pattern: "Jan 2 15:04:05 2006"}) // web servers, and C's ctime
	for _, date := range append(dates, "20060102") {
		k = append(k, layout{pattern: date})
		for _, clock := range clocks(" 15:04:05", " 15:04") {
			k = append(k, layout{pattern: date + clock})
			for _, zone := range []string{"Z07:00", "Z0700", "Z07", " Z07:00", " Z0700"} {
				k = append(k, layout{date + clock + zone, true})
			}
		}
	}
	return k
}

func figures(order Dates, mark string) string {
	if order == MonthFirst {
		return "1" + mark + "2" + mark
	}
	return "2" + mark + "1" + mark
}

// clocks adds the twelve-hour forms of the given layouts.
func clocks(layouts ...string) []string {
	for _, l := range layouts {
		l = strings.Replace(l, "15", "3", 1)
		layouts = append(layouts, l+" PM", l+"PM")
	}
	return layouts
}

// newClock knows times of day.
func newClock() calendar {
	var k calendar
	for _, clock := range clocks("15:04:05", "15:04") {
		k = append(k, layout{pattern: clock})
	}
	return k
}

// datePattern is the rough shape of every date that a calendar knows.
var datePattern = regexp.MustCompile(`(?i)^([a-z]{3,9},? )?(\d{1,4}[-/. ](\d\d?|[a-z]{3,9})[-/. ]\d{1,4}|[a-z]{3,9} \d\d?,? \d{2,4}|\d{8}[T ]\d)`)

// timeFirst matches a time of day and what follows it.
var timeFirst = regexp.MustCompile(`(?i)^(\d\d?:\d\d[:.\d]*(?: ?[ap]\.?m\.?)?),? (?:on )?(.+)`)

// dateFirst respells 08:33 2024-04-08 as 2024-04-08 08:33.
func dateFirst(text string) string {
	if hasColon(text[:min(len(text), len("08:"))]) {
		if m := timeFirst.FindStringSubmatch(text); m != nil && datePattern.MatchString(m[2]) {
			return m[2] + " " + m[1]
		}
	}
	return text
}

// isDate reports whether text is a date, with or without a time. It does not check that
// the date exists.
func isDate(text string) bool {
	if text = dateFirst(text); !datePattern.MatchString(text) || isNumber(text) {
		return false
	}
	// "3 min 30 sec" has the shape of "3 May 30", but a unit for its month.
	_, rest := sheet.CutRun(text, digits)
	word, _, _ := strings.Cut(rest, " ")
	return unitWord(strings.ToLower(word)) == 0
}

// isTimeOfDay reports whether text is one that no duration looks like, such as 8:30 AM.
func isTimeOfDay(text string) bool {
	text = strings.ReplaceAll(strings.ToUpper(text), ".M.", "M")
	return (strings.HasSuffix(text, "AM") || strings.HasSuffix(text, "PM")) && isDigit(text[0]) && !isDate(text)
}

// parse reads a timestamp, as UTC if it is not zoned.
func (k calendar) parse(text string) (t time.Time, zoned, ok bool) {
	text = tidyTimestamp(text)
	for i, l := range k {
		if t, err := time.ParseInLocation(l.pattern, text, time.UTC); err == nil {
			copy(k[1:], k[:i])
			k[0] = l
			return t, l.zoned, true
		}
	}
	return time.Time{}, false, false
}

// namedOffset matches an ending such as GMT+1, or JavaScript's GMT+0100 (Central European Time).
var namedOffset = regexp.MustCompile(` ?\(?(?:GMT|UTC) ?([+-])(\d\d?)(?::?(\d\d))?\)?(?: \(.*\))?$`)

// tidyTimestamp removes the variety that would otherwise multiply the layouts.
func tidyTimestamp(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(strings.ToUpper(dateFirst(text)), ", ", " "), ".M.", "M")
	if strings.Contains(text, "GMT") || strings.Contains(text, "UTC") {
		if m := namedOffset.FindStringSubmatch(text); m != nil {
			text = fmt.Sprintf("%s %s%02s:%02s", strings.TrimSuffix(text, m[0]), m[1], m[2], m[3])
		}
	}
	text = strings.Replace(text, " AT ", " ", 1)
	if i := strings.IndexByte(text, 'T'); i > 0 && isDigit(text[i-1]) {
		text = text[:i] + " " + text[i+1:]
	}
	if first, rest, ok := strings.Cut(text, " "); ok && len(first) >= 3 &&
		slices.Contains([]string{"MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN"}, first[:3]) {
		text = rest
	}
	for _, universal := range []string{" UTC", " GMT"} {
		if rest, ok := strings.CutSuffix(text, universal); ok {
			if text = rest; !strings.HasSuffix(rest, "+0000") {
				text += "Z"
			}
		}
	}
	if !hasColon(text) {
		return withColons(text)
	}
	return text
}

// withColons respells a time that ends the text as 8.42, 8.42.10, 8H42 or 0842.
func withColons(text string) string {
	body := strings.TrimRight(text, "AMP ")
	start := strings.LastIndexByte(body, ' ') + 1
	date, clock, half := body[:start], body[start:], text[len(body):]
	if date == "" && half == "" || date != "" && !isDate(date) {
		return text
	}
	if allDigits(clock) && len(clock) <= 4 {
		if half != "" && len(clock) <= 2 {
			clock += "00"
		}
		clock = strings.Repeat("0", max(0, 3-len(clock))) + clock
		clock = clock[:len(clock)-2] + ":" + clock[len(clock)-2:]
	}
	return date + strings.Replace(strings.Replace(clock, "H", ":", 1), ".", ":", 2) + half
}
