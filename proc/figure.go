package proc

import (
	"math"
	"strconv"

	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/internal/summary"
	"github.com/tocher-sim/tocher/stats"
)

// Figure adds a figure that follows from others, such as a cost. Each report calls value,
// which must only read, and studies know the result as NAME.value. NaN stands for no value.
func (s *Sim) Figure(name string, value func() float64) {
	if core := s.core(); core.Given(name, "function", value != nil) {
		s.registerOnce("figure", name, &derived{sim: core, name: name, value: value})
	}
}

func (s *Sim) registerOnce(kind, name string, c Component) {
	if census.Lookup(s.core(), kind, name) != nil {
		s.core().Misuse(name, "there is one of that name already")
	} else {
		census.RegisterAs(s.core(), kind, name, c)
	}
}

type derived struct {
	sim     *kernel.Sim
	name    string
	value   func() float64
	working bool // value may itself make a report, in which this figure is NaN
}

func (d *derived) ResetStats() {}

func (d *derived) Record() stats.Record {
	x := math.NaN()
	if !d.working {
		d.working = true
		defer func() { d.working = false }()
		x = read(d.sim, d.value)
	}
	return stats.Record{Kind: "figure", Name: d.name, Subject: stats.Statistic, Values: []stats.Value{stats.Figure("value", stats.Derived, x)}}
}

// read calls a modeller's function that must not change the simulation. It gives NaN after a panic.
func read[N int | float64](sim *kernel.Sim, f func() N) float64 {
	x := math.NaN()
	sim.Protect(func() { x = float64(kernel.Consult(sim, func(f func() N) N { return f() }, f)) })
	return x
}

// Shares is how the time has been shared among the values of a quantity. See [ByTime].
type Shares struct {
	sim    *kernel.Sim
	name   string
	marks  []float64
	shares *summary.Shares
}

// ByTime follows a quantity from now on, such as a level's Value or the length of a line.
// It calls value, which must only read, at the end of every instant, and takes it to hold
// until the next. Reports have the quantiles p50, p90, p95 and p99, and the share of the
// time at or above each of atLeast, as at_least_X.
func ByTime[N int | float64](sim *Sim, name string, value func() N, atLeast ...N) *Shares {
	core := sim.core()
	s := &Shares{sim: core, name: name}
	for _, mark := range atLeast {
		s.marks = append(s.marks, float64(mark))
	}
	if s.shares = summary.NewShares(s.marks...); !core.Given(name, "function", value != nil) {
		return s
	}
	sim.registerOnce("by time", name, (*sharesComponent)(s))
	core.Listen(note.Milestones, func(n *kernel.Note) {
		if n.Action != note.Tick {
			return
		}
		core.TickAt(0)
		if x := read(core, value); math.IsNaN(x - x) {
			core.Record(core.Fault("ByTime "+strconv.Quote(name), ErrMisuse, "", "its value must be a finite number"))
		} else {
			s.shares.Add(x, n.Duration-n.Time)
		}
	})
	core.TickAt(0)
	return s
}

// Quantile returns the least value that was not exceeded for a share q of the time, or NaN
// if no time has passed. It is exact for up to 4,096 different values, and else within 0.1%.
func (s *Shares) Quantile(q float64) float64 {
	if s.sim.Guard().Read(); !(q >= 0 && q <= 1) {
		s.sim.Misuse(s.name, "the share is %v, and must be from 0 to 1", q)
	}
	return s.shares.Quantile(q)
}

// AtLeast returns the share of the time at or above x. Among over 4,096 different
// values, those up to 0.1% below x count too, unless x was given to [ByTime].
func (s *Shares) AtLeast(x float64) float64 {
	s.sim.Guard().Read()
	return s.shares.AtLeast(x)
}

// sharesComponent is Shares with the methods that reports call.
type sharesComponent Shares

func (s *sharesComponent) ResetStats() { s.shares.Reset() }

func (s *sharesComponent) Record() stats.Record {
	r := stats.Record{Kind: "by time", Name: s.name, Subject: stats.Statistic}
	for _, percent := range []int{50, 90, 95, 99} {
		r.Values = append(r.Values, stats.Figure("p"+strconv.Itoa(percent), stats.Spread, s.shares.Quantile(float64(percent)/100)))
	}
	for _, mark := range s.marks {
		r.Values = append(r.Values, stats.Figure("at_least_"+strconv.FormatFloat(mark, 'f', -1, 64), stats.Share, s.shares.AtLeast(mark)))
	}
	return r
}
