package proc

import (
	"github.com/tocher-sim/tocher/internal/descent"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/trigger"
	"github.com/tocher-sim/tocher/random"
)

// Process is the handle on an entity. Only the entity itself may wait with it,
// and anyone may use its other methods. When the entity has ended, the handle
// stays valid and does nothing.
type Process process

type process = kernel.Process

func (p *Process) core() *kernel.Process { return (*kernel.Process)(p) }

// read returns p's entity, for a call that a condition may make.
func (p *Process) read() *kernel.Entity {
	e := p.core().Entity()
	e.Sim().Guard().Read()
	return e
}

// body is a func, so making a kernel.Body of it allocates nothing.
type body func(*Process)

func (f body) Run(p *kernel.Process) { f((*Process)(p)) }

func bodyOf(f func(*Process)) kernel.Body {
	if f == nil {
		return nil
	}
	return body(f)
}

// Sim returns the simulation that p is part of.
func (p *Process) Sim() *Sim { return (*Sim)(p.core().Entity().Sim()) }

// Now returns the model time.
func (p *Process) Now() float64 { return p.Sim().Now() }

// Born returns the time at which p started, or that [ArrivedAt] gave.
func (p *Process) Born() float64 { return p.core().Born() }

// Name returns the name that p was spawned with.
func (p *Process) Name() string { return p.core().Name() }

// Ordinal returns p's number among the entities of its name, from 1.
func (p *Process) Ordinal() int { return p.core().Ordinal() }

// String returns the name and the ordinal, as in "machine#7".
func (p *Process) String() string { return p.core().String() }

// Alive reports whether p has not yet ended.
func (p *Process) Alive() bool { return p.read().Alive() }

// Advance lets time d pass. Advance(0) goes behind the others of p's priority
// that are ready. An interrupt does not cut it short: see [Work].
//
//tocher:waits
func (p *Process) Advance(d float64) { (*kernel.Process)(p).Advance(d) }

// Await waits until the condition holds. If it already does, p goes straight on.
// Otherwise it is tested in each C phase or, if dependsOn names anything, only when
// something that it names or reads has changed. See [Observable].
//
//tocher:waits
func (p *Process) Await(condition func() bool, dependsOn ...Observable) {
	trigger.Await(p.core(), condition, dependsOn)
}

// Draw returns a number from d, using p's own stream. That stream depends on the
// seed, the replication, p's name and its ordinal, and on nothing else. So the
// seventh guest draws the same meal in every scenario. An entity that has ended
// has no stream of its own any more, and shares one with others that have.
func (p *Process) Draw(d random.Distribution) float64 {
	if d == nil {
		d = (*nilDistribution)(p)
	}
	return d.Sample((*kernel.Process)(p).Entity().Stream())
}

// nilDistribution takes the refusal out of Draw, which is then small enough to inline.
type nilDistribution Process

func (d *nilDistribution) Sample(*random.Stream) float64 {
	(*Process)(d).core().Entity().Sim().Misuse("", "the distribution is nil")
	return 0
}

// Chance reports true with the given probability, using p's own stream.
func (p *Process) Chance(probability float64) bool {
	return p.core().Entity().Stream().Chance(probability)
}

// Stream returns the stream that [Process.Draw] uses.
func (p *Process) Stream() *random.Stream { return descent.LastingStream(p.core().Entity()) }

// Priority returns p's priority.
func (p *Process) Priority() int { return p.read().Priority() }

// SetPriority changes p's priority. If p is waiting, it moves to its new place in
// each line, and keeps its order of arrival among its new equals. A line that goes by
// a key reads p's again, even if the priority is the same.
func (p *Process) SetPriority(n int) { p.core().SetPriority(n) }

// Interrupt sends p an interrupt, with a cause that may be nil. It stays pending
// until p selects on [Interrupted]. Interrupts are seen in the order sent.
func (p *Process) Interrupt(cause error) { trigger.Interrupt(p.core(), cause) }

// Kill ends p, which leaves every line and gives back what it holds. When Kill
// returns, p's deferred calls have run. In them, releasing what is not held does
// nothing, a call that waits ends that deferred call, and recover cannot cancel
// the kill. A process that kills itself does not return from Kill.
//
//tocher:waits
func (p *Process) Kill() { p.core().Kill() }
