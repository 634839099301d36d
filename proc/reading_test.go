package proc_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// readings builds a model in which everything happens at time 3, and returns all the ways to read it.
func readings(sim *proc.Sim) map[string]func() any {
	var age proc.Attribute[int]
	flag := proc.NewVar(sim, false)
	lathe, beds := resource.NewFacility(sim, "lathe"), resource.NewStorage(sim, "beds", 2)
	silo, gate := resource.NewStock(sim, "silo", 1, resource.MaxLevel(5)), resource.NewGate(sim, "gate")
	cpu, team := resource.NewProcessor(sim, "cpu", 1), resource.NewTeam(sim, "team")
	ann, skill := team.Add("ann", "x"), team.For("x")
	queue, set, meeting := chain.NewQueue[int](sim, "queue"), chain.NewSet(sim, "set"), chain.NewMeeting[int](sim, "meeting")
	signal, hold, junction := chain.NewSignal[int](sim, "signal"), chain.NewUserChain(sim, "hold"), chain.NewJunction(sim, "junction")
	empty, tank := chain.NewQueue[int](sim, "empty"), resource.NewTank(sim, "tank", 9, 0)
	tally, counter, level, histogram := sim.Tally("tally"), sim.Counter("counter"), sim.Level("level", 0), sim.Histogram("histogram", 1)

	doomed := sim.Spawn("doomed", waitForEver)
	worker := sim.Spawn("worker", func(p *proc.Process) { p.Advance(9) })
	holder := sim.Spawn("holder", func(p *proc.Process) {
		p.Advance(3)
		flag.Set(true)
		age.Set(p, 1)
		p.SetPriority(1)
		doomed.Kill()
		lathe.Seize(p)
		beds.Enter(p, 1)
		beds.SetCapacity(5)
		beds.Break()
		silo.Supply(1)
		skill.Seize(p)
		gate.Close()
		tank.AddRate(1)
		queue.Put(p, 1)
		set.Add(p)
		tally.Add(1)
		counter.Add(1)
		level.Set(1)
		histogram.Add(1)
		p.Select()
	})
	for _, c := range []proc.Case{
		lathe.Seizing(), skill.Seizing(nil), gate.Passing(), cpu.Using(9), empty.Getting(nil),
		meeting.Attending(1), signal.Listening(nil), hold.Linking(), junction.Gathering(2),
	} {
		sim.Spawn("waiter", func(p *proc.Process) { p.Advance(3); p.Advance(0); p.Select(c) })
	}
	return map[string]func() any{
		"Var": read(flag.Get), "Now": read(sim.Now), "a process's Now": read(worker.Now), "WorkLeft": read(worker.WorkLeft),
		"Alive": read(doomed.Alive), "Priority": read(holder.Priority), "Attribute": func() any { return age.Get(holder) },
		"Statuses": func() any { return len(sim.Statuses()) }, "Records": read(sim.Records),

		"Available": read(lathe.Available), "InUse": read(beds.InUse), "Waiting": read(lathe.Waiting), "Holder": read(lathe.Holder),
		"Capacity": read(beds.Capacity), "Down": read(beds.Down), "Room": read(silo.Room), "Stats": read(lathe.Stats),
		"HeldBy": func() any { return beds.HeldBy(holder) }, "Ahead": func() any { return lathe.Ahead(worker) },
		"Waiters": func() any { return slices.Collect(lathe.Waiters()) }, "a stock's Stats": read(silo.Stats),
		"IsOpen": read(gate.IsOpen), "a gate's Waiting": read(gate.Waiting), "a gate's Stats": read(gate.Stats),
		"a tank's Level": read(tank.Level), "Jobs": read(cpu.Jobs), "a processor's Stats": read(cpu.Stats),
		"a skill's Available": read(skill.Available), "a skill's Waiting": read(skill.Waiting), "a skill's Stats": read(skill.Stats),
		"a member's Holder": read(ann.Holder), "Utilization": read(ann.Utilization),

		"Len": read(queue.Len), "All": func() any { return slices.Collect(queue.All()) }, "a queue's Stats": read(queue.Stats),
		"a queue's Waiting": read(empty.Waiting), "a set's Len": read(set.Len), "Has": func() any { return set.Has(holder) },
		"a set's Stats": read(set.Stats), "a meeting's Waiting": read(meeting.Waiting), "a meeting's Stats": read(meeting.Stats),
		"a signal's Waiting": read(signal.Waiting), "a chain's Waiting": read(hold.Waiting), "a junction's Waiting": read(junction.Waiting),

		"Count": read(tally.Count), "Sum": read(tally.Sum), "Mean": read(tally.Mean), "Max": read(tally.Max), "Min": read(tally.Min),
		"Quantile": func() any { return tally.Quantile(0.5) }, "a counter": read(counter.Count), "Bins": read(histogram.Bins),
		"Value": read(level.Value), "a level's Mean": read(level.Mean), "a level's Max": read(level.Max),
	}
}

func read[T any](f func() T) func() any { return func() any { return f() } }

// Each condition names only a variable that never changes.
func TestAConditionDependsOnAllThatItReads(t *testing.T) {
	names := proc.New()
	defer names.Close()
	for name := range readings(names) {
		t.Run(name, func(t *testing.T) {
			sim := proc.New()
			defer sim.Close()
			reading, unrelated, log := readings(sim)[name], proc.NewVar(sim, 0), simtest.NewLog(sim)
			noError(t, sim.RunUntil(2))
			before, done := "", false
			changed := func() bool { return fmt.Sprint(reading()) != before }
			sim.Activity("watch", func() bool { return !done && changed() }, func() { done = true; log.Add("activity") }, proc.DependsOn(unrelated))
			sim.Spawn("watcher", func(p *proc.Process) {
				before = fmt.Sprint(reading())
				p.Await(changed, unrelated)
				log.Add("process")
			})
			// What moves with time shows the change only at the next event.
			sim.At(4, doNothing)
			noError(t, sim.RunUntil(4))
			at := "@3"
			if slices.Contains([]string{"Utilization", "a level's Mean", "a processor's Stats", "a stock's Stats", "a tank's Level"}, name) {
				at = "@4"
			}
			log.Want(t, "activity"+at, "process"+at)
		})
	}
}

// While the tide is out, the condition never reads the berth.
func TestAConditionComesToDependOnWhatItReadsLater(t *testing.T) {
	scenario(t, func(t *testing.T, sim *proc.Sim, log *simtest.Log) {
		tide, berth, tests := proc.NewVar(sim, false), resource.NewFacility(sim, "berth"), 0
		sim.Spawn("moored", func(p *proc.Process) { berth.Use(p, 8) })
		sim.Spawn("ship", func(p *proc.Process) {
			p.Await(func() bool { tests++; return tide.Get() && berth.Available() > 0 }, tide)
			log.Add("in after %d tests", tests)
		})
		sim.Source("gull", random.Times(1, 2, 6, 7), endAtOnce)
		sim.At(5, func() { tide.Set(true) })
		sim.At(12, func() { tide.Set(false) })
		log.Run(t, "in after 3 tests@8")
	})
}

func TestDrawingOrCountingInAConditionIsMisuse(t *testing.T) {
	const draw, count = "a condition must not draw", "a condition must not change a statistic"
	for name, c := range map[string]struct {
		call func(*proc.Sim, *proc.Process)
		text string
	}{
		"Chance":    {func(_ *proc.Sim, p *proc.Process) { p.Chance(0.1) }, draw},
		"Draw":      {func(_ *proc.Sim, p *proc.Process) { p.Draw(random.Exponential(1)) }, draw},
		"Gamma":     {func(_ *proc.Sim, p *proc.Process) { p.Draw(random.Gamma(2, 1)) }, draw},
		"Poisson":   {func(_ *proc.Sim, p *proc.Process) { p.Draw(random.Poisson(50)) }, draw},
		"Stream":    {func(_ *proc.Sim, p *proc.Process) { p.Stream().IntN(3) }, draw},
		"named":     {func(sim *proc.Sim, _ *proc.Process) { sim.Stream("s").Float64() }, draw},
		"Tally":     {func(sim *proc.Sim, _ *proc.Process) { sim.Tally("s").Add(1) }, count},
		"Reset":     {func(sim *proc.Sim, _ *proc.Process) { sim.Tally("s").Reset() }, count},
		"Counter":   {func(sim *proc.Sim, _ *proc.Process) { sim.Counter("s").Add(1) }, count},
		"Level":     {func(sim *proc.Sim, _ *proc.Process) { sim.Level("s", 0).Add(1) }, count},
		"Histogram": {func(sim *proc.Sim, _ *proc.Process) { sim.Histogram("s", 1).Add(1) }, count},
	} {
		// At time 0 the process tests its own condition, and at 1 a scan does.
		for _, from := range []float64{0, 1} {
			t.Run(name, func(t *testing.T) {
				simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
					sim.At(1, doNothing)
					sim.Spawn("guest", func(p *proc.Process) {
						p.Await(func() bool {
							if sim.Now() >= from {
								c.call(sim, p)
							}
							return false
						})
					})
					simtest.WantError(t, sim.Run(), proc.ErrMisuse, "reading_test.go:", "guest#1", fmt.Sprint("at t=", from), c.text)
				})
			})
		}
	}
}
