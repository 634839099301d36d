package experiment

import (
	"context"
	"fmt"
	"slices"

	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/stats"
)

const pilots, pilotSteps = 5, 500

// profile is how full a model is in each step of a run: the lines, the stocks, the
// model's own levels and the entities present, each summed over all its components.
type profile [4][pilotSteps]float64

func (p *profile) note(step int, records []stats.Record) {
	for _, rec := range records {
		for _, v := range rec.Values {
			part := slices.Index([]stats.Role{stats.MeanBacklog, stats.MeanStock, stats.TimeMean}, v.Role)
			if part == 0 && rec.Subject == stats.Entities {
				part = 3
			}
			// A further line, such as that of idle servers, may empty as the others fill.
			if part >= 0 && v.Line == "" && isNumber(v.Number) {
				p[part][step] += v.Number
			}
		}
	}
}

// pilot is what one pilot run showed.
type pilot struct {
	profile
	backlogs backlogs
}

// pilot returns nil for a run that fails: the study proper will report the like.
// Pilots have replication numbers below 0, so the warm-up is independent of the
// replications that it is applied to.
func (r *runner) pilot(ctx context.Context, j job) *pilot {
	const looks = 20
	p := &pilot{backlogs: backlogs{Step: r.Until / looks}}
	err := r.simulate(ctx, j, nil, func(run *run) error {
		if run.reach(0) {
			look(&p.backlogs, run.sim.Records())
		}
		for step := range pilotSteps {
			if !run.reach(r.Until * float64(step+1) / pilotSteps) {
				return run.cutShort("the horizon")
			}
			records := run.sim.Records()
			if p.note(step, records); (step+1)%(pilotSteps/looks) == 0 {
				look(&p.backlogs, records)
			}
			run.sim.ResetStats()
		}
		return nil
	})
	if err != nil {
		return nil
	}
	return p
}

// findWarmup sets one warm-up for all scenarios, so that pairs cover the same time.
func (r *runner) findWarmup(ctx context.Context) {
	longest := 0
	sums, trends := make([]profile, len(r.scenarios)), make([]trend, len(r.scenarios))
	for j, p := range inOrder(ctx, round{r.everyScenario(), -pilots, 0}.whole(), r.Workers, r.pilot, nil) {
		if p == nil {
			continue
		}
		trends[j.scenario].add(p.backlogs, 0)
		for i := range p.profile {
			for step, x := range p.profile[i] {
				sums[j.scenario][i][step] += x
			}
		}
	}
	if ctx.Err() != nil {
		return
	}
	for s := range sums {
		sum := &sums[s]
		if trends[s].runs == 0 {
			r.warn(s, "no pilot run reached the horizon, so the warm-up may be too short")
			continue
		}
		// No cut would do for it, and the longest would cost the others half their runs.
		if len(trends[s].unstable()) > 0 {
			r.warn(s, "a line or a population grew all through the pilot runs, so the warm-up does not allow for it")
			continue
		}
		allSettled := true
		for i := range sum {
			drop, settled := stats.MSER5(sum[i][:])
			longest, allSettled = max(longest, drop), allSettled && settled
		}
		if !allSettled {
			r.warn(s, "the pilot runs had not settled by half the horizon: a longer run is safer")
		}
	}
	// MSER-5 cuts where the bias sinks into the noise of a few pilots. A study has
	// more replications and less noise, so it drops twice as much, and at least 2%.
	steps := min(max(2*longest, pilotSteps/50), pilotSteps/2)
	r.Warmup = decimal.Snap(r.Until * float64(steps) / pilotSteps)
}

func (r *runner) warn(scenario int, text string) {
	if name := r.scenarios[scenario].Name; name != "" {
		text = fmt.Sprintf("with %s, %s", name, text)
	}
	r.warnings = append(r.warnings, text)
}

func (r *runner) everyScenario() []int { return indexes(len(r.scenarios)) }

func indexes(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
