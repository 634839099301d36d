package fitpage

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/tocher-sim/tocher/random/fit"
)

// A chart is all that the script needs to draw one.
type chart struct {
	Title  string    `json:"title"`
	Note   string    `json:"note"`
	XLabel string    `json:"xLabel"`
	YLabel string    `json:"yLabel"`
	Clock  bool      `json:"clock"` // whether x is hours from midnight
	Top    float64   `json:"top"`   // of the y axis, or 0 to fit the series
	X      []float64 `json:"x"`
	Series []series  `json:"series"`
}

type series struct {
	Label string    `json:"label"`
	Style string    `json:"style"` // bars, steps, line, dots or guide
	Y     []float64 `json:"y"`
}

func (s Section) charts() []chart {
	charts := []chart{}
	if s.Pattern != nil {
		charts = append(charts, rates("Arrivals by the hour", s.Pattern.Hourly, s.Pattern))
		if s.Pattern.Weekly {
			charts = append(charts, rates("Arrivals through the week", s.Pattern.Periods, nil))
		}
	}
	if s.Result.Min == s.Result.Max {
		return charts
	}
	sorted := slices.Sorted(slices.Values(s.Values))
	fits := s.shownFits()
	charts = append(charts, s.histogram(sorted, fits))
	if len(fits) > 0 {
		charts = append(charts, s.quantilePlot(sorted, fits))
	}
	return charts
}

// shownFits are the recommended one and the best of the others, four at most.
func (s Section) shownFits() []fit.Fit {
	if s.Pattern != nil && (s.Pattern.ByHour || s.Pattern.ByWeekday) {
		return nil
	}
	fits := slices.Clone(s.Result.Fits)
	if i := slices.IndexFunc(fits, func(f fit.Fit) bool { return f.P > fit.Significance }); i > 0 {
		fits = slices.Concat(fits[i:i+1], fits[:i], fits[i+1:])
	}
	return fits[:min(len(fits), 4)]
}

func label(f fit.Fit) string {
	if f.P <= fit.Significance {
		return f.Expression() + " (rejected)"
	}
	return f.Expression()
}

// histogram has bins that are whole steps of the rounding, or some would hold more of its
// levels than others.
func (s Section) histogram(sorted []float64, fits []fit.Fit) chart {
	const pointsPerBin = 8
	n, step := len(sorted), s.Result.Step
	c := chart{Title: "Histogram and fitted densities", XLabel: cmp.Or(s.Unit, "value"), YLabel: "density"}
	if len(fits) == 0 {
		c.Title = "Histogram"
	}
	least, greatest := sorted[0], sorted[n-1]
	if most := sorted[(n-1)*99/100]; most > least && greatest-least > 2*(most-least) {
		greatest = most
	}
	bins := min(max(math.Ceil(2*math.Cbrt(float64(n))), 8), 60)
	width := (greatest - least) / bins * (1 + 1e-9)
	if step > 0 {
		width, least = step*max(1, math.Round(width/step)), least-step/2
		bins = math.Floor((greatest-least)/width) + 1
	}
	counts := make([]float64, int(bins))
	beyond := 0
	for _, x := range sorted {
		if bin := (x - least) / width; bin < bins {
			counts[int(bin)]++
		} else {
			beyond++
		}
	}
	if beyond > 0 {
		c.Note = fmt.Sprintf("Not shown: the %d greatest, up to %.5g.", beyond, sorted[n-1])
	}
	data := series{Label: "data", Style: "bars"}
	for i := range len(counts)*pointsPerBin + 1 {
		c.X = append(c.X, least+float64(i)*width/pointsPerBin)
		data.Y = append(data.Y, counts[min(i/pointsPerBin, len(counts)-1)]/float64(n)/width)
	}
	c.Top, c.Series = 1.3*slices.Max(data.Y), []series{data}
	window := max(step, width/pointsPerBin)
	for _, f := range fits {
		curve := series{Label: label(f), Style: "line"}
		for _, x := range c.X {
			curve.Y = append(curve.Y, (f.CDF(x+window/2)-f.CDF(x-window/2))/window)
		}
		if s.Result.Counts {
			curve.Style = "steps"
		}
		c.Series = append(c.Series, curve)
	}
	return c
}

// quantilePlot has up to 200 of the values, closer together in the tails.
func (s Section) quantilePlot(sorted []float64, fits []fit.Fit) chart {
	c := chart{Title: "Quantile plot", Note: "A good fit keeps to the diagonal.", XLabel: "observed", YLabel: "fitted"}
	n := float64(len(sorted))
	var ranks []int
	for i := range 200 {
		ranks = append(ranks, int(math.Round((n-1)*(1-math.Cos(math.Pi*float64(i)/199))/2)))
	}
	ranks = slices.Compact(ranks)
	for _, rank := range ranks {
		c.X = append(c.X, sorted[rank])
	}
	c.Top, c.Series = 1.3*s.Result.Max, []series{{Label: "equal", Style: "guide", Y: c.X}}
	for _, f := range fits {
		dots := series{Label: label(f), Style: "dots"}
		for _, rank := range ranks {
			dots.Y = append(dots.Y, quantile(f, (float64(rank)+0.5)/n, 100*s.Result.Max))
		}
		c.Series = append(c.Series, dots)
	}
	return c
}

// quantile bisects from 0 to hi.
func quantile(f fit.Fit, chance, hi float64) float64 {
	lo := 0.0
	for range 60 {
		if middle := (lo + hi) / 2; f.CDF(middle) < chance {
			lo = middle
		} else {
			hi = middle
		}
	}
	return hi
}

// rates draws the periods, with the pattern's own rate over them if that is steady.
func rates(title string, periods []fit.Period, p *fit.Pattern) chart {
	c := chart{Title: title, YLabel: "arrivals per hour", Clock: true, Series: []series{{Label: "observed", Style: "bars"}}}
	shown := [][]fit.Period{periods}
	if p != nil && !p.ByHour && !p.Weekly {
		shown, c.Series = append(shown, p.Periods), append(c.Series, series{Label: "steady rate", Style: "steps"})
	}
	last := periods[len(periods)-1]
	edges := []time.Duration{last.Start + last.Length}
	for _, period := range slices.Concat(shown...) {
		edges = append(edges, period.Start)
	}
	slices.Sort(edges)
	for _, at := range slices.Compact(edges) {
		c.X = append(c.X, at.Hours())
		for i, periods := range shown {
			next := slices.IndexFunc(periods, func(period fit.Period) bool { return period.Start > at })
			if next < 0 {
				next = len(periods)
			}
			c.Series[i].Y = append(c.Series[i].Y, periods[next-1].PerHour)
		}
	}
	return c
}
