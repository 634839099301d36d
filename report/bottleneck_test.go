// These runs are long, and would show the race detector nothing new.

//go:build !race

package report_test

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report"
)

// A trial is one run of a model, in which one thing may be relieved.
type trial struct {
	*proc.Sim
	relieved string
	things   map[string]bool // all that could be
	done     int
	stays    float64
}

// pace returns what the times of the named thing are multiplied by.
func (t *trial) pace(name string) float64 {
	if t.things[name] = true; name == t.relieved {
		return 0.85
	}
	return 1
}

// time returns a source of the named thing's times, which are exponential.
func (t *trial) time(name string, mean float64) func(*proc.Process) float64 {
	d := random.Exponential(mean * t.pace(name))
	return func(p *proc.Process) float64 { return p.Draw(d) }
}

// arrivals starts a job at the given rate, whose life ends its stay.
func (t *trial) arrivals(rate float64, life func(*proc.Process)) {
	t.Source("job", random.Every(random.Exponential(1/rate)), func(p *proc.Process) {
		life(p)
		t.finish(p.Born())
	})
}

func (t *trial) finish(began float64) { t.done, t.stays = t.done+1, t.stays+t.Now()-began }

// repeat starts n workers of one name.
func (t *trial) repeat(name string, n int, turn func(*proc.Process)) {
	for range n {
		t.Spawn(name, func(p *proc.Process) {
			for {
				turn(p)
			}
		})
	}
}

// A subject is a model whose bottleneck is to be found.
type subject struct {
	name  string
	want  string // "" if none may be named
	goal  goal
	build func(*trial)
}

type goal int

const (
	shortStays goal = iota
	mostDone
)

// run returns the report of one run, and its cost, which relief is to lower.
func (s subject) run(t *testing.T, seed uint64, until float64, relieved string) (*report.Report, *trial, float64) {
	sim := proc.New(proc.Seed(seed), proc.Coroutines(), proc.TimeUnit(5*time.Minute), proc.Epoch(time.Date(2027, 1, 4, 8, 0, 0, 0, time.UTC)))
	defer sim.Close()
	tr := &trial{Sim: sim, relieved: relieved, things: map[string]bool{}}
	s.build(tr)
	if err := sim.RunUntil(until); err != nil {
		t.Fatal(err)
	}
	if s.goal == mostDone {
		return report.Of(sim), tr, until / float64(tr.done)
	}
	return report.Of(sim), tr, tr.stays / float64(tr.done)
}

// gains returns the share of the cost that relieving each thing saves, on the same random numbers.
func (s subject) gains(t *testing.T, until float64) map[string]float64 {
	const seed = 99
	_, tr, base := s.run(t, seed, until, "")
	gains := map[string]float64{}
	for thing := range tr.things {
		_, _, cost := s.run(t, seed, until, thing)
		gains[thing] = 1 - cost/base
	}
	return gains
}

func best(gains map[string]float64) string {
	return slices.MaxFunc(slices.Sorted(maps.Keys(gains)), func(a, b string) int { return cmp.Compare(gains[a], gains[b]) })
}

func named(v report.Verdict) string {
	if v.Bottleneck == nil {
		return ""
	}
	return v.Bottleneck.Name
}

func TestBottlenecksByExperiment(t *testing.T) {
	const until = 4000
	for _, s := range subjects {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			var all report.Evidence
			for seed := range uint64(*seeds) {
				r, _, _ := s.run(t, seed+1, until, "")
				all.Add(r.Records)
				var text strings.Builder
				if err := r.WriteText(&text); err != nil {
					t.Fatal(err)
				}
				if got := named(r.Verdict()); got != s.want || strings.Contains(text.String(), "\nBottleneck: "+got) != (got != "") {
					t.Errorf("seed %d names %q, want %q: %v", seed+1, got, s.want, r.Verdict())
				}
			}
			if got := named(all.Verdict()); got != s.want {
				t.Errorf("all runs together name %q, want %q", got, s.want)
			}
			if s.want == "" {
				return
			}
			if gains := s.gains(t, until); len(gains) < 2 || best(gains) != s.want {
				t.Errorf("relief gains %v, so %q is not the bottleneck", gains, s.want)
			}
		})
	}
}
