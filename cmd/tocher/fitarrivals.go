package main

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/random/fit"
)

// varies reports whether no one distribution can describe the gaps.
func (s fitStudy) varies() bool { return s.pattern != nil && (s.pattern.ByHour || s.pattern.ByWeekday) }

func (s fitStudy) variation() string {
	switch p := s.pattern; {
	case p.ByHour && p.ByWeekday:
		return "hour and weekday"
	case p.ByWeekday:
		return "weekday"
	}
	return "hour"
}

func (s fitStudy) ratesText() string {
	return fmt.Sprintf("The rate varies by %s, so no one distribution describes the gaps.\n\n", s.variation()) +
		rateTable(s.pattern) + "\n" + s.cyclicRates("use these rates")
}

// steadyRateText offers the opening hours, which a distribution of gaps does not have. It
// also serves times that are too coarse for their gaps to be fitted, such as dates alone.
func (s fitStudy) steadyRateText() string {
	if s.pattern != nil && len(s.Fits) == 0 && s.Min < s.Max {
		return "\n" + s.cyclicRates("these are Poisson arrivals at the same rate")
	}
	if s.pattern == nil || s.closures == 0 || len(s.pattern.Periods) == 1 || !(s.pattern.P > fit.Significance) {
		return ""
	}
	return "\nThat runs day and night. " + s.cyclicRates("this keeps the opening hours")
}

func (s fitStudy) cyclicRates(advice string) string {
	p, origin := s.pattern, "midnight"
	if p.Weekly {
		origin = "the start of a Monday"
	}
	var out strings.Builder
	switch {
	case math.IsNaN(p.P):
		out.WriteString("The times are too few or too coarse to test whether arrivals are Poisson.\n")
	case p.P > fit.Significance:
		fmt.Fprintf(&out, "Within each period, the arrivals pass as Poisson (p = %.3f).\n", p.P)
	default:
		fmt.Fprintf(&out, "Within each period, the arrivals are not Poisson (p = %.3f): their gaps have %.2f times the\nvariance. ", max(p.P, 0.001), p.Burstiness)
		switch {
		case p.Burstiness > 1.1:
			out.WriteString("They come in bursts or groups, so these rates will understate queues.\n")
		case p.Burstiness < 0.9:
			out.WriteString("They are more regular, as appointments are, so these rates will overstate queues.\n")
		default:
			out.WriteString("That is little, and may not matter.\n")
		}
		out.WriteString("Column.Arrivals, in package random/input, replays the log as it is.\n")
	}
	if p.DayToDay > 0 {
		fmt.Fprintf(&out, "Some days are busier than others: their totals have %.1f times the variance of Poisson ones.\n", p.DayToDay)
	}
	expression := strings.ReplaceAll(p.Expression(s.command.Unit), "\n", "\n\t")
	return out.String() + fmt.Sprintf("\nWith time 0 at %s, %s:\n\n\t%s\n", origin, advice, expression)
}

// rateTable has a row for each time of day at which some day's rate changes.
func rateTable(p *fit.Pattern) string {
	const day = 24 * time.Hour
	head := []string{"from", "per hour"}
	if p.Weekly {
		head = []string{"per hour from", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"}
	}
	changes := map[time.Duration]bool{}
	for _, period := range p.Periods {
		changes[period.Start%day] = true
	}
	var rows [][]string
	for at := time.Duration(0); at < day; at += time.Minute {
		if !changes[at] {
			continue
		}
		row := []string{time.Time{}.Add(at).Format("15:04")}
		for _, period := range p.Periods {
			for t := at + day*time.Duration(len(row)-1); t < period.Start+period.Length; t += day {
				row = append(row, fmt.Sprintf("%.4g", period.PerHour))
			}
		}
		rows = append(rows, row)
	}
	return table.Render(head, rows) + "\nA rate of 0 is a time that is closed, or that the log does not cover.\n"
}
