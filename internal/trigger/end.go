package trigger

import (
	"github.com/tocher-sim/tocher/internal/hint"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
)

// End is the trigger of a process having ended.
type End kernel.Process

// Partner returns the process whose end or whose meeting r waits for, or nil.
func Partner(r *kernel.Request) *kernel.Process {
	if r.Value.Status == kernel.InService {
		return r.Value.Arg.(*kernel.Process)
	}
	if end, ok := r.Value.Arg.(*End); ok && r.Value.Status == kernel.OnTrigger {
		return (*kernel.Process)(end)
	}
	return nil
}

func (t *End) entity() *kernel.Entity { return (*kernel.Process)(t).Entity() }

func (t *End) Check(e *kernel.Entity) bool { return e.Sim().Owns("", (*kernel.Process)(t)) }

func (t *End) Try(*kernel.Entity) bool { return !t.entity().Alive() }

func (t *End) Set(r *kernel.Request, _ bool) {
	e, other := r.Value.Owner, t.entity()
	r.Key, r.Seq = 0, e.Sim().Ticket()
	if other.More().Watchers == nil {
		other.More().Watchers = new(line.Line[kernel.Waiter])
	}
	other.More().Watchers.Insert(r)
	hint.AtLinesOf(other)
	// If e is waited for in turn, it may have closed a cycle that runs through no line.
	if x := e.Extras(); x != nil && (len(x.Guests) > 0 || x.Watchers != nil && x.Watchers.Len() > 0) {
		for its := range other.Requests() {
			if Partner(its) != nil {
				hint.AtAnyone(e.Sim())
			}
		}
	}
}

func (t *End) Withdraw(r *kernel.Request, _ int) { t.entity().Extras().Watchers.Remove(r) }

func (*End) Describe() string { return "another's end" }
