// These runs are long, and would show the race detector nothing new.

//go:build !race

package report_test

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tocher-sim/tocher/calendar"
	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

var (
	generated  = flag.Int("models", 20, "how many random models to check the bottleneck of")
	firstModel = flag.Uint64("first", 0, "the number of the first; the rules were tuned on some below 7,000")
	shifts     = flag.Bool("shifts", false, "have all or some of their stations close at night")
)

// A stage is one station of a random model.
type stage struct {
	name    string
	units   int
	time    random.Distribution
	mean    float64
	room    int  // before it; 0 for no limit
	frail   bool // it breaks down
	helped  bool // it needs the shared operator first
	skipped float64
}

func randomStages(r *rand.Rand) []stage {
	stages := make([]stage, 2+r.IntN(4))
	for i := range stages {
		s := stage{name: fmt.Sprint("s", i+1), units: []int{1, 1, 2, 4}[r.IntN(4)], room: []int{0, 1, 2, 5}[r.IntN(4)], frail: r.IntN(6) == 0, helped: r.IntN(4) == 0}
		s.time = []random.Distribution{random.Exponential(1), random.Uniform(0.5, 1.5), random.LogNormal(1, 1.5), random.Constant(1)}[r.IntN(4)]
		s.mean, s.skipped = float64(s.units)*(0.2+0.7*r.Float64()), []float64{0, 0, 0.3}[r.IntN(3)]
		stages[i] = s
	}
	return stages
}

// randomSubject returns a line of stations with blocking, breakdowns and a shared operator. Its
// jobs are either entities, which arrive or are fixed in number, or items between processes.
// With shifts, jobs arrive by day, and all stations close at night or a third of them do.
func randomSubject(seed uint64, shifts bool) subject {
	day := calendar.Hours("Mon-Sun 08:00-16:00")
	r := rand.New(rand.NewPCG(seed, 0))
	stages, style, setup, crowd := randomStages(r), r.IntN(3), 0.1+0.3*r.Float64(), 4+r.IntN(20)
	work := func(t *trial) (visits []func(*proc.Process), pools []*resource.Storage) {
		operator := resource.NewFacility(t.Sim, "operator")
		for i, s := range stages {
			mean, pool := s.mean*t.pace(s.name), resource.NewStorage(t.Sim, s.name, s.units)
			if shifts && (seed%2 == 0 || (seed/2+uint64(i)+1)%3 == 0) {
				pool.Follow(day)
			}
			if s.frail {
				pool.Breakdowns(random.Exponential(40), random.Exponential(4))
			}
			help := func(*proc.Process) {}
			if s.helped {
				time := t.time("operator", setup)
				help = func(p *proc.Process) { operator.Use(p, time(p)) }
			}
			pools, visits = append(pools, pool), append(visits, func(p *proc.Process) {
				if p.Draw(random.Uniform(0, 1)) >= s.skipped {
					help(p)
					p.Advance(mean * p.Draw(s.time))
				}
			})
		}
		return visits, pools
	}
	entities := func(t *trial) func(*proc.Process) {
		visits, pools := work(t)
		var buffers []*resource.Storage
		for i, s := range stages {
			if s.room == 0 || i == 0 {
				s.room = math.MaxInt32
			}
			buffers = append(buffers, resource.NewStorage(t.Sim, "before "+s.name, s.room))
		}
		return func(p *proc.Process) {
			for i, pool := range pools {
				if buffers[i].Enter(p, 1); i > 0 {
					pools[i-1].Leave(p, 1)
				}
				pool.Enter(p, 1)
				buffers[i].Leave(p, 1)
				visits[i](p)
			}
			pools[len(pools)-1].Leave(p, 1)
		}
	}
	switch style {
	case 0:
		return subject{name: "open", goal: shortStays, build: func(t *trial) {
			life, arrivals := entities(t), random.Every(random.Exponential(1))
			if shifts {
				arrivals = arrivals.Follow(day)
			}
			t.Source("job", arrivals, func(p *proc.Process) { life(p); t.finish(p.Born()) })
		}}
	case 1:
		return subject{name: "closed", goal: mostDone, build: func(t *trial) {
			life := entities(t)
			t.repeat("job", crowd, func(p *proc.Process) { life(p); t.finish(0) })
		}}
	}
	return subject{name: "processes", goal: mostDone, build: func(t *trial) {
		visits, pools := work(t)
		queues := make([]*chain.Queue[int], len(stages))
		for i, s := range stages[1:] {
			queues[i+1] = chain.NewQueue[int](t.Sim, "before "+s.name, chain.Capacity(1+s.room))
		}
		for i, s := range stages {
			t.repeat(s.name, s.units, func(p *proc.Process) {
				if i > 0 {
					queues[i].Get(p)
				}
				pools[i].Enter(p, 1)
				visits[i](p)
				if pools[i].Leave(p, 1); i+1 < len(stages) {
					queues[i+1].Put(p, 0)
				} else {
					t.finish(0)
				}
			})
		}
	}}
}

// What is named may fall short of the best by the experiment's own error, which is taken as a tenth.
func TestBottlenecksOfRandomModels(t *testing.T) {
	var verdicts, bests, wrong, clear, clearNamed int
	for i := range uint64(*generated) {
		seed := *firstModel + i
		s, until := randomSubject(seed, *shifts), 2000.0
		if *shifts {
			until *= 3
		}
		r, _, _ := s.run(t, 1, until, "")
		name := named(r.Verdict())
		if name == "" && *generated < 100 {
			continue
		}
		gains := s.gains(t, min(20_000, 250*float64(*generated)))
		most, second := gains[best(gains)], 0.0
		for thing, gain := range gains {
			if thing != best(gains) {
				second = max(second, gain)
			}
		}
		if most > 3*second && most > 0.08 {
			if clear++; name != "" {
				clearNamed++
			}
		}
		if name == "" {
			continue
		}
		if verdicts++; name == best(gains) {
			bests++
		} else if gains[name] < 0.9*most {
			wrong++
			t.Logf("model %d, %s: %v But relief gains %v", seed, s.name, r.Verdict(), gains)
		}
	}
	t.Logf("%d of %d models have a verdict, and %d name the best relief; %d of the %d with one clear best have a verdict",
		verdicts, *generated, bests, clearNamed, clear)
	if verdicts < *generated/5 || wrong > 1+verdicts/30 {
		t.Errorf("%d verdicts, of which %d are wrong", verdicts, wrong)
	}
}

// In these, another thing helps more than the one with the most blame: an operator who works
// while the station is held, a slow stage with no line, and a second swamped station.
func TestNoBottleneckIsNamedWhereAnotherReliefHelpsMore(t *testing.T) {
	for _, model := range []uint64{1, 118, 179, 590, 161, 659} {
		if r, _, _ := randomSubject(model, false).run(t, 1, 2000, ""); r.Verdict().Bottleneck != nil {
			t.Errorf("model %d: %v", model, r.Verdict())
		}
	}
}

// In these the longest waits are overnight, at a station that has little to do by day.
func TestAStationIsNoBottleneckForClosingAtNight(t *testing.T) {
	for model, best := range map[uint64]string{3001: "s2", 3019: "s1", 3061: "s2", 3251: "s3", 3295: "s5"} {
		if r, _, _ := randomSubject(model, true).run(t, 1, 6000, ""); cmp.Or(named(r.Verdict()), best) != best {
			t.Errorf("model %d: %v", model, r.Verdict())
		}
	}
}
