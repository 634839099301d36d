package input

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/tocher-sim/tocher/internal/sheet"
)

// A heading is the words of a column's name, in lower case. Brackets and slashes are
// words too.
type heading []string

// splitHeading takes apart "Service time (s)", "service_time_s" and "ServiceTimeS" alike.
func splitHeading(name string) heading {
	var spaced strings.Builder
	var before rune
	for _, r := range name {
		switch {
		case strings.ContainsRune("([", r):
			spaced.WriteString(" ( ")
		case strings.ContainsRune(")]", r):
			spaced.WriteString(" ) ")
		case r == '/' || r == '#':
			spaced.WriteString(" " + string(r) + " ")
		case strings.ContainsRune("_-.,", r):
			spaced.WriteByte(' ')
		case unicode.IsUpper(r) && unicode.IsLower(before):
			spaced.WriteString(" " + string(r))
		default:
			spaced.WriteRune(r)
		}
		before = r
	}
	return strings.Fields(sheet.Plain(spaced.String()))
}

// nameKeys are the ways to compare names, closest first. The last ignores a unit.
func nameKeys() []func(string) string {
	return []func(string) string{
		sheet.Plain,
		func(name string) string { return strings.Join(splitHeading(name), "") },
		func(name string) string {
			h := splitHeading(name)
			if i := slices.Index(h, "("); i >= 0 {
				h = h[:i]
			} else if last := len(h) - 1; last > 0 && h.unit() != 0 && unitWord(h[last]) != 0 {
				h = h[:last]
			}
			return strings.Join(h, "")
		},
	}
}

// has reports whether a word of the heading is among the given ones, or starts with one
// that ends in a star.
func (h heading) has(words string) bool {
	for word := range strings.FieldsSeq(words) {
		stem, isStem := strings.CutSuffix(word, "*")
		if slices.ContainsFunc(h, func(w string) bool { return w == stem || isStem && strings.HasPrefix(w, stem) }) {
			return true
		}
	}
	return false
}

func (h heading) saysDuration() bool {
	return h.has("dur* serv* wait* delay* stay los elapsed took talk* handl* gap* inter* between length latency repair* process* cycle lead")
}

func (h heading) saysMoment() bool {
	return h.has("arriv* entry enter* start* begin* end ended finish* exit depart* checkin checkout opened closed timestamp clock at") &&
		!h.has("inter* between gap* dur* delay* to since until")
}

func (h heading) saysCount() bool {
	return h.has("count* number num n # qty quantity size per items units demand arrivals calls customers orders passengers patients visits requests defects") &&
		!h.has("time* dur* between inter*")
}

// unitWord knows the usual names in a few languages besides English.
func unitWord(word string) time.Duration {
	switch word {
	case "msec", "millis", "milliseconds":
		return time.Millisecond
	case "microseconds":
		return time.Microsecond
	case "sek", "sekunden", "secondes", "secondi", "seg", "segundos", "秒":
		return time.Second
	case "minuten", "minuti", "minutos", "分", "分钟":
		return time.Minute
	case "stunden", "heures", "horas":
		return time.Hour
	case "tage", "jours", "días", "dias":
		return 24 * time.Hour
	}
	return sheet.UnitNamed(word)
}

// unit returns the unit of time that the heading gives, or 0. It finds none in "Day",
// "Hour of day", "Machine H" or "calls per hour".
func (h heading) unit() time.Duration {
	if h.clock() != "" {
		return 0
	}
	for i := len(h) - 1; i >= 0; i-- {
		word, before, last := h[i], h[max(i-1, 0):i], i == len(h)-1 || h[i+1] == ")"
		timed := h[:i].saysDuration() || h[:i].has("time* t")
		// In "Time (min/day)" the unit is the first of the two.
		last = last || timed && before.has("(") && h[i+1:i+2].has("/ per")
		divides := before.has("/") && (!timed || i > 2 && h[i-3] == "(" && unitWord(h[i-2]) != 0)
		switch unit := unitWord(word); {
		case unit == 0 || before.has("per of every 0* 1* 2* 3* 4* 5* 6*") || divides:
		case len(word) > 2 && strings.HasSuffix(word, "s") || len(word) > 4 && sheet.UnitNamed(word) == 0:
			return unit // a plural, such as "hours worked"
		case last && (timed || before.has("( in") || slices.Contains([]string{"s", "ms", "sec", "min"}, word)):
			return unit
		}
	}
	return 0
}

// clock returns the spelling of times that the heading gives, as in "Talk (mm:ss)".
func (h heading) clock() Clock {
	// The point in "min.sec" has split it in two, so pairs of words count too.
	forms := slices.Clone(h)
	for i := 1; i < len(h); i++ {
		forms = append(forms, h[i-1]+":"+h[i])
	}
	switch {
	case forms.has("mm:ss m:ss min:sec mins:secs minutes:seconds") && !forms.has("hh:mm h:mm"):
		return MinutesSeconds
	case forms.has("hh:mm h:mm hhmm"):
		return HoursMinutes
	}
	return ""
}
