package experiment

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/stats"
)

// theLimits is how a sentence refers to all of them.
func (r *Result) theLimits() string {
	if len(r.Limits) == 1 {
		return r.Limits[0].String()
	}
	return "all of " + list(r.Limits, Compliance.String)
}

// assurance says how sure a scenario is to meet each limit. It must meet them.
func (r *Result) assurance(scenario int, subject string) (text string) {
	for _, c := range r.Limits {
		check := c.Checks[scenario]
		if check.Finding == NeverBroken {
			text += fmt.Sprintf(" In all %s %s kept to %s, which does not rule out a breach in up to %.2g%% of runs.",
				counted(check.N, "replication"), subject, c, 100*chanceUnseen(r.Confidence, check.N))
			continue
		}
		side, end := "most", check.High()
		if !c.isUpper() {
			side, end = "least", check.Low()
		}
		text += fmt.Sprintf(" With %s confidence %s meets %s: the mean is %s, and at %s %s.",
			percent(r.Confidence), subject, c, c.figure(check.Mean), side, c.figure(end))
	}
	return text
}

func (c Compliance) figure(x float64) string {
	return table.Figure(stats.Value{Number: x, Unit: c.Measure.Unit})
}

// shortfall names the scenario that is nearest to meeting the first limit that it does not.
func (r *Result) shortfall() string {
	text, least := "", math.Inf(1)
	for s, summary := range r.Scenarios {
		if finding := overall(r.Limits, s); finding != Misses && finding != NearLimit {
			continue
		}
		excess, unmet := 0.0, []string{}
		for _, c := range r.Limits {
			if check := c.Checks[s]; check.Finding == Misses || check.Finding == NearLimit {
				excess += c.excess(check.Mean) / cmp.Or(math.Abs(c.Bound), 1)
				unmet = append(unmet, c.Measure.String()+" is "+table.PlusMinus(check.Interval, c.Measure.Unit))
			}
		}
		if excess < least {
			least, text = excess, fmt.Sprintf(" The nearest is %s, where %s.", summary.Name, strings.Join(unmet, " and "))
		}
	}
	return text
}

// whoMeets tells of the limits in a study that makes no choice.
func (r *Result) whoMeets() string {
	if len(r.Limits) == 0 || r.Selection != nil {
		return ""
	}
	groups := []struct {
		finding   Finding
		one, some string
	}{
		{Meets, "", "With " + percent(r.Confidence) + " confidence, these meet %s"},
		{NeverBroken, "", "These kept to %s in every replication, which does not rule out a rare breach"},
		{NearLimit, "It is too close to tell whether the model meets %s.", "It is too close to tell whether these meet %s"},
		{Unjudged, "The model cannot be judged by %s.", "These cannot be judged by %s"},
		{Misses, "With " + percent(r.Confidence) + " confidence, the model does not meet %s.", "These do not meet %s"},
	}
	var sentences []string
	for _, group := range groups {
		var names []string
		for s, summary := range r.Scenarios {
			if overall(r.Limits, s) == group.finding {
				names = append(names, summary.Name)
			}
		}
		switch {
		case len(names) == 0:
		case len(r.Scenarios) > 1:
			sentences = append(sentences, strings.Replace(group.some, "%s", r.theLimits(), 1)+": "+list(names, func(name string) string { return name })+".")
		case group.one == "":
			return strings.TrimSpace(r.assurance(0, "the model"))
		default:
			return strings.Replace(group.one, "%s", r.theLimits(), 1)
		}
	}
	if !slices.ContainsFunc(indexes(len(r.Scenarios)), func(s int) bool { return overall(r.Limits, s).admits() }) {
		sentences = slices.Insert(sentences, 0, "No scenario is shown to meet "+r.theLimits()+"."+r.shortfall())
	}
	return strings.Join(sentences, " ")
}

func (r *Result) writeLimits(out *passages) {
	if len(r.Limits) == 0 {
		return
	}
	out.paragraph(detail, fmt.Sprintf("The intervals that limits are judged by hold together with %s confidence, and allow for rare events.", percent(r.Confidence)))
	for _, c := range r.Limits {
		var rows [][]string
		for s, check := range c.Checks {
			rows = append(rows, []string{cmp.Or(r.Scenarios[s].Name, "the model"), c.mean(check), check.Finding.inWords(), strconv.Itoa(check.N)})
		}
		out.table([]string{c.String(), "mean", "verdict", "runs"}, rows)
	}
}

func (c Compliance) mean(check Check) string {
	text := table.PlusMinus(check.Interval, c.Measure.Unit)
	if check.CountsUnfinished {
		return soFar(text)
	}
	return text
}

func (f Finding) inWords() string {
	return map[Finding]string{Meets: "meets", NeverBroken: "never broken", NearLimit: string(TooClose), Unjudged: "-", Misses: "misses"}[f]
}

type jsonLimit struct {
	Kind      string      `json:"kind"`
	Name      string      `json:"name"`
	Statistic string      `json:"statistic"`
	Operator  string      `json:"operator"`
	Bound     float64     `json:"bound"`
	Checks    []jsonCheck `json:"scenarios"`
}

type jsonCheck struct {
	Finding          Finding  `json:"verdict"`
	N                int      `json:"n"`
	Mean             *float64 `json:"mean"`
	Low              *float64 `json:"low"`
	High             *float64 `json:"high"`
	CountsUnfinished bool     `json:"counts_unfinished,omitempty"`
}

func limitsJSON(limits []Compliance) (out []jsonLimit) {
	for _, c := range limits {
		limit := jsonLimit{c.Measure.Kind, c.Measure.Name, c.Measure.Figure, c.Operator, c.Bound, nil}
		for _, k := range c.Checks {
			limit.Checks = append(limit.Checks, jsonCheck{k.Finding, k.N, orNull(k.Mean), orNull(k.Low()), orNull(k.High()), k.CountsUnfinished})
		}
		out = append(out, limit)
	}
	return out
}
