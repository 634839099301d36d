package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/random/fit"
	"github.com/tocher-sim/tocher/random/input"
)

// A fitStudy is what `tocher fit` found, and puts it into words.
type fitStudy struct {
	fit.Result
	command       *fitCmd
	column, group string
	kind          input.Kind
	unit          string // "" if the values were taken as they are
	values        []float64

	// These are for timestamps.
	closures int
	pattern  *fit.Pattern
}

func (s fitStudy) title() string {
	title := s.column
	if _, err := strconv.Atoi(title); err == nil {
		title = "column " + title
	}
	if s.group != "" {
		title += ", " + s.command.By + " " + s.group
	}
	return title
}

func (s fitStudy) text() string {
	var out strings.Builder
	what := "values, in " + cmp.Or(s.unit, "the file's own unit")
	if s.kind == input.Timestamps {
		what = "gaps between timestamps, in " + cmp.Or(s.unit, "the file's own unit")
	} else if s.Counts {
		what = "counts"
	}
	fmt.Fprintf(&out, "%s: %d %s\n", table.Printable(s.title()), s.N, what)
	if s.N > 1 {
		fmt.Fprintf(&out, "mean %.5g, standard deviation %.5g, from %.5g to %.5g\n", s.Mean, s.StdDev, s.Min, s.Max)
	}
	if s.closures > 0 {
		fmt.Fprintf(&out, "Left out, as nights or other closed times: %d more.\n", s.closures)
	}
	switch {
	case s.varies():
		return out.String() + s.ratesText()
	case s.pattern != nil:
		out.WriteString("The rate varies no more than by chance.\n")
	case s.kind == input.WholeNumbers && s.Counts:
		out.WriteString("They fit best as counts. If they are rounded durations, pass --as durations.\n")
	case s.kind == input.WholeNumbers && len(s.Fits) > 0:
		out.WriteString("They are fitted as durations. If they are counts, pass --as counts.\n")
	}
	if s.Step > 0 && !s.Counts {
		fmt.Fprintf(&out, "The fits allow for rounding to multiples of %.4g.\n", s.Step)
	}
	out.WriteString(s.dependence())
	if len(s.Fits) > 0 {
		out.WriteString("\n" + s.ranking())
	}
	return out.String() + "\n" + s.advice() + s.steadyRateText()
}

func (s fitStudy) dependence() (text string) {
	direction := "up"
	if s.Trend < 0 {
		direction = "down"
	}
	if s.Trend != 0 {
		text = fmt.Sprintf("The values trend %s through the file (rank correlation %.2f). Unless they were sorted,\n"+
			"one distribution hides that: fit the early and the late ones apart.\n", direction, s.Trend)
	}
	if s.Correlation != 0 {
		text += fmt.Sprintf("Each value is correlated with the next (rank correlation %.2f). Independent draws lose\n"+
			"that, and so give other queues than the data would.\n", s.Correlation)
	}
	return text
}

func compareGroups(by string, studies []fitStudy) string {
	var rows [][]string
	for _, s := range studies {
		verdict := "nothing fits"
		if best, ok := s.Best(); s.varies() {
			verdict = "rates by " + s.variation()
		} else if ok {
			verdict = s.expression(best.Expression())
		} else if s.Unfitted != "" {
			verdict = "not fitted"
		}
		rows = append(rows, []string{table.Printable(s.group), strconv.Itoa(s.N), fmt.Sprintf("%.5g", s.Mean), verdict})
	}
	return table.Render([]string{table.Printable(by), "n", "mean", "fit"}, rows)
}

func (s fitStudy) ranking() string {
	var rows [][]string
	for _, f := range s.Fits {
		verdict := "passes"
		if f.P <= fit.Significance {
			verdict = "rejected"
		}
		rows = append(rows, []string{
			f.Expression(), fmt.Sprintf("%.1f", f.BIC-s.Fits[0].BIC), fmt.Sprintf("%.1f%%", 100*f.Distance),
			fmt.Sprintf("%.2f", f.AndersonDarling), fmt.Sprintf("%.3f", f.P), verdict,
		})
	}
	return table.Render([]string{"distribution", "extra BIC", "distance", "A-D", "p", "test"}, rows) + `
Best first by the Bayesian information criterion (BIC); under 2 extra is a tie.
Distance is the largest error in cumulative probability. A-D is the Anderson-Darling
statistic, and p its bootstrap p-value, which allows for the fitted parameters.
`
}

func (s fitStudy) advice() string {
	if s.N > 1 && s.Min == s.Max {
		return "All the values are equal. Use:\n" + s.paste(fmt.Sprintf("random.Constant(%.12g)", s.Min))
	}
	if best, ok := s.Best(); ok {
		caution := ""
		if s.N < 50 {
			caution = fmt.Sprintf("With only %d values the test rejects little, so a pass is weak evidence.\n", s.N)
		}
		return caution + "Use the best that passes:\n" + s.paste(best.Expression())
	}

	advice := fmt.Sprintf("Nothing fits: every family is rejected at the %g%% level.\n", 100*fit.Significance)
	if s.Unfitted != "" {
		advice = "Nothing was fitted: " + s.Unfitted + ".\n"
	}
	if len(s.Fits) > 0 && s.Fits[0].Distance < 0.01 {
		advice += "So many values show up the smallest flaw, though. This is within 1% everywhere:\n" +
			s.paste(s.Fits[0].Expression()) + "\n"
	}
	reader := "input"
	if strings.HasPrefix(strings.ToLower(filepath.Ext(s.command.File)), ".xls") {
		reader = "workbook"
	}
	load := fmt.Sprintf("\n\tcolumn, err := %s.Load(path, %q, options)\n", reader, s.column)
	if s.group != "" {
		load += "\tcolumn = column.Groups()[i] // with Options.By\n"
	}
	if s.kind == input.Timestamps {
		return advice + "Replay the arrivals with package random/input:\n" + load + "\tarrivals, err := column.Arrivals()\n"
	}
	return advice + "Draw from the data themselves with package random/input:\n" + load + "\tdistribution, err := column.Empirical()\n"
}

func (s fitStudy) expression(distribution string) string {
	if s.kind == input.Timestamps {
		return "random.Every(" + distribution + ")"
	}
	return distribution
}

func (s fitStudy) paste(distribution string) string {
	return "\n\t" + s.expression(distribution) + "\n"
}
