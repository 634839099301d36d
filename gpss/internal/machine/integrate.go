package machine

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/internal/fault"
)

const (
	// tolerance bounds the relative error of one step. It is far below GPSS World's 1e-6,
	// so that the errors of a long run still add up to less than that.
	tolerance = 1e-11
	// negligible is an error that is accepted however small the variable is.
	negligible = 1e-18
	// maxMinisteps limits the steps between two events.
	maxMinisteps = 5_000_000
	// farFuture is how far to look for a threshold when no event is left.
	farFuture = 1e15
)

// Fehlberg's method of orders 4 and 5: the times of the stages, their weights in later
// stages and in the result, and their weights in the estimate of the error.
var (
	stageTimes   = [6]float64{0, 1. / 4, 3. / 8, 12. / 13, 1, 1. / 2}
	stageWeights = [7][6]float64{{}, {1. / 4}, {3. / 32, 9. / 32}, {1932. / 2197, -7200. / 2197, 7296. / 2197},
		{439. / 216, -8, 3680. / 513, -845. / 4104}, {-8. / 27, 2, -3544. / 2565, 1859. / 4104, -11. / 40},
		{16. / 135, 0, 6656. / 12825, 28561. / 56430, -9. / 50, 2. / 55}}
	errorWeights = [6]float64{1. / 360, 0, -128. / 4275, -2197. / 75240, 1. / 50, 2. / 55}
)

// A continuum is the integrated variables. They are brought up to date just before the clock moves.
type continuum struct {
	integrals []*integral
	reached   float64 // the time that their values are for
	ahead     float64 // how far past the clock the derivatives are being read
	step      float64
	arrivals  []int32 // the blocks of the thresholds that were crossed at that time
}

type integral struct {
	*compile.Command
	off        bool
	thresholds []threshold
	start      float64 // its value at the start of the step
	slopes     [6]float64
}

type threshold struct {
	level, block  *compile.Expr
	before, after float64 // how far the variable is above it, at the ends of the step
}

func (t *threshold) crossed() bool {
	return t.before > 0 && t.after <= 0 || t.before < 0 && t.after >= 0
}

func (m *Machine) defineIntegral(cmd *compile.Command) {
	c, in := &m.continuum, &integral{Command: cmd}
	for _, i := range []int{1, 3} {
		if cmd.Operands[i] != nil {
			in.thresholds = append(in.thresholds, threshold{level: cmd.Operands[i], block: cmd.Operands[i+1]})
		}
	}
	c.integrals = append(slices.DeleteFunc(c.integrals, func(old *integral) bool { return old.Name == cmd.Name }), in)
}

func (m *Machine) integralOf(name *compile.Expr) *integral {
	i := slices.IndexFunc(m.continuum.integrals, func(in *integral) bool { return in.Entity.Index == name.Index })
	if i < 0 {
		m.stop("%s has no INTEGRATE", m.Names[name.Index].Text)
	}
	return m.continuum.integrals[i]
}

// runUntilStopped runs the simulation, and makes a transaction for each threshold that is crossed.
func (m *Machine) runUntilStopped() error {
	c := &m.continuum
	if c.integrals == nil {
		return m.sim.RunUntil(m.Until)
	}
	var halted bool      // from outside, and not for a threshold
	pace := m.sim.Pace() // the user's, if there is one
	m.sim.SetPace(func(to float64) {
		m.integrate(to)
		if halted = m.sim.Stopping(); len(c.arrivals) > 0 {
			m.sim.Stop()
		} else if pace != nil {
			pace(to)
		}
	})
	defer m.sim.SetPace(pace)
	for {
		err := m.sim.RunUntil(m.Until)
		awaited := func(in *integral) bool { return !in.off && in.thresholds != nil }
		if err == nil && !m.sim.Stopped() && math.IsInf(m.Until, 1) && slices.ContainsFunc(c.integrals, awaited) {
			if m.integrate(farFuture); m.sim.Stopping() {
				halted = true
				continue
			}
		}
		if err != nil || halted || len(c.arrivals) == 0 {
			return err
		}
		for _, block := range c.arrivals {
			m.launch(c.reached, 0).next = block
		}
		c.arrivals = c.arrivals[:0]
	}
}

// integrate brings the variables to a time, or to the first crossing of a threshold before it.
func (m *Machine) integrate(to float64) {
	c, command := &m.continuum, m.command
	c.reached = max(c.reached, m.sim.Now())
	active := slices.DeleteFunc(slices.Clone(c.integrals), func(in *integral) bool { return in.off })
	m.here, m.active, m.subject = nil, nil, nil
	if c.step == 0 {
		c.step = 1e-3
	}
	for steps := 0; len(active) > 0 && c.reached < to && len(c.arrivals) == 0 && !m.sim.Stopping(); steps++ {
		if m.work = 0; steps == maxMinisteps {
			m.stopFor(fault.ErrStalled, "the integration has taken %d steps to reach t=%v with no event: is a derivative random, or far too steep?", steps, c.reached)
		}
		m.ministep(active, to)
	}
	if len(active) == 0 {
		c.reached = to
	}
	c.ahead, m.command = 0, command
}

// ministep takes one step, or else shortens the next try.
func (m *Machine) ministep(active []*integral, to float64) {
	c := &m.continuum
	shortest := 1e-14*c.reached + 1e-18
	end := min(c.reached+max(c.step, shortest), to)
	h := end - c.reached
	excess, nearThreshold := m.tryStep(active, h)
	switch scale := min(max(0.9*math.Pow(excess, -0.2), 0.1), 4); {
	case c.step > shortest && h > shortest && (excess > 1 || nearThreshold):
		c.step = h * min(scale, 0.5)
		for _, in := range active {
			m.names[in.Entity.Index] = nameFor(in.start)
		}
		return
	case end < to:
		c.step = h * scale
	}
	c.reached = end
	for _, in := range active {
		for _, t := range in.thresholds {
			if m.command = in.Command; t.crossed() {
				c.arrivals, c.step = append(c.arrivals, m.destination(t.block)), 0
			}
		}
	}
}

// tryStep moves the variables on by h. It returns the largest error as a multiple of what
// is allowed, and whether a threshold may have been crossed on the way.
func (m *Machine) tryStep(active []*integral, h float64) (excess float64, nearThreshold bool) {
	c := &m.continuum
	c.ahead = c.reached - m.sim.Now()
	for _, in := range active {
		if m.command = in.Command; !m.names[in.Entity.Index].set {
			m.stop("%s needs a value to start from: give it one with EQU", in.Name)
		}
		in.start = m.number(in.Entity)
		for i := range in.thresholds {
			in.thresholds[i].before = in.start - m.number(in.thresholds[i].level)
		}
	}
	for stage, share := range stageTimes {
		c.ahead = c.reached - m.sim.Now() + float64(share*h)
		for _, in := range active {
			m.command = in.Command
			in.slopes[stage] = m.number(in.Operands[0])
		}
		for _, in := range active {
			m.command = in.Command
			m.names[in.Entity.Index] = nameFor(m.finite(in.start + float64(h*in.weigh(&stageWeights[stage+1]))))
		}
	}
	c.ahead = c.reached - m.sim.Now() + h
	for _, in := range active {
		m.command = in.Command
		v, low, high := m.number(in.Entity), slices.Min(in.slopes[:]), slices.Max(in.slopes[:])
		reach := h * max(-low, high)
		excess = max(excess, math.Abs(h*in.weigh(&errorWeights))/(float64(tolerance*(math.Abs(in.start)+reach))+negligible))
		for i := range in.thresholds {
			t := &in.thresholds[i]
			t.after = v - m.number(t.level)
			// A variable that turns round within the step could cross and come back.
			nearThreshold = nearThreshold || t.crossed() || low < 0 && high > 0 && math.Abs(t.before) <= reach
		}
	}
	return excess, nearThreshold
}

func (in *integral) weigh(weights *[6]float64) (sum float64) {
	for i, w := range weights {
		sum += float64(w * in.slopes[i])
	}
	return sum
}
