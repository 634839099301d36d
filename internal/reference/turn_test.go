package reference

import (
	"math"
	"strconv"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

// A cause is an interrupt's number.
type cause int

func (c cause) Error() string { return strconv.Itoa(int(c)) }

// A turn is one wait, and what it delivers.
type turn struct {
	*tocher
	p      *proc.Process
	self   int
	ops    []op
	value  int
	batch  []int
	cause  error
	member *resource.Member
}

func (w *tocher) newTurn(p *proc.Process, cases []op) *turn {
	if w.halting {
		w.stopped = true
		w.sim.Stop()
	}
	t := &turn{tocher: w, p: p, self: w.id.Get(p), ops: cases}
	w.offered(t.self, cases)
	return t
}

func (t *turn) finish(chosen int) {
	if c, ok := t.cause.(cause); ok {
		t.value = int(c)
	}
	t.received(t.self, t.ops[chosen], t.value, t.batch)
	t.waited(t.self, t.ops, chosen, t.value, t.p.WorkLeft())
}

// together returns the function of a meeting's leader.
func (t *turn) together(c op) func(int) {
	return func(v int) {
		t.value = v
		t.note(t.self, "meet", 0, v)
		if delete(t.waiting, t.self); t.stepped[t.self] {
			t.p.Then(func(*proc.Process) {}, proc.Work(t.time(c.D)))
		} else {
			t.p.Advance(t.time(c.D))
		}
	}
}

func (t *turn) cases() (cases []proc.Case) {
	for _, c := range t.ops {
		cases = append(cases, t.caseOf(c))
	}
	return cases
}

func (t *turn) caseOf(c op) proc.Case {
	switch c.Verb {
	case "work":
		return proc.Work(t.time(c.D))
	case "timeout":
		return proc.Timeout(t.time(c.D))
	case "default":
		return proc.Default()
	case "turnedaway":
		return proc.TurnedAway()
	case "interrupted":
		return proc.Interrupted(&t.cause)
	case "done":
		return t.processes[c.Who].Done()
	case "when":
		return proc.When(func() bool { return t.test(c) }, t.dependencies(c)...)
	case "change":
		t.upset = true
		return proc.ChangeLines(func() bool { return t.test(c) }, t.dependencies(c)...)
	case "evicted":
		return t.pools[c.On].service.Evicted()
	case "deliver":
		return t.pools[c.On].stock.Delivering(c.N)
	case "take", "use":
		switch r := t.pools[c.On]; {
		case r.facility != nil:
			return r.facility.Seizing()
		case r.storage != nil:
			return r.storage.Entering(c.N)
		default:
			return r.stock.Attaching(c.N)
		}
	case "all":
		return proc.All((&turn{tocher: t.tocher, ops: c.Cases}).cases()...)
	case "get":
		if c.Flag {
			return t.queues[c.On].GettingIf(&t.value, c.accepts)
		}
		return t.queues[c.On].Getting(&t.value)
	case "put":
		return t.queues[c.On].Putting(c.N)
	case "pass":
		return t.gate.Passing()
	case "attend":
		return t.meeting.Attending(c.N)
	case "lead":
		return t.meeting.LeadingIf(c.accepts, t.together(c))
	case "hire":
		return t.skills[c.On].Seizing(&t.member)
	case "share":
		return t.processor.Using(t.time(c.D))
	case "batch":
		size, limit := max(c.N, 1), t.time(c.D)
		if most := t.Queues[c.On].Capacity; most > 0 {
			size = min(size, most)
		}
		if c.D == 4 {
			limit = math.Inf(1)
		}
		return t.queues[c.On].GettingBatch(&t.batch, size, limit)
	case "listen":
		return t.signal.Listening(&t.value)
	case "link":
		return t.userChain.Linking()
	case "gather":
		return t.junction.Gathering(2)
	case "assemble":
		return t.junction.Assembling(2)
	case "match":
		return t.junction.Matching(c.N%2 == 0)
	}
	panic("no case for " + c.Verb)
}

// block waits with the plain verb or the Within call if there is one, since
// those have paths of their own, and otherwise with Select.
func (t *turn) block() int {
	switch c := t.ops[0]; {
	case len(t.ops) == 1 && t.plain(c):
		return 0
	case isWithin(t.ops):
		if met, ok := t.within(c, t.time(t.ops[1].D)); ok && met {
			return 0
		} else if ok {
			return 1
		}
	}
	return t.p.Select(t.cases()...)
}

func (t *turn) plain(c op) bool {
	switch p, r := t.p, t.pools[t.pool(c)]; {
	case c.Verb == "work":
		p.Advance(t.time(c.D))
	case c.Verb == "when":
		p.Await(func() bool { return t.test(c) }, t.dependencies(c)...)
	case c.Verb == "use" && r.facility != nil:
		r.facility.Use(p, t.time(c.D))
	case c.Verb == "use":
		r.storage.Use(p, c.N, t.time(c.D))
	case c.Verb == "take" && r.facility != nil:
		r.facility.Seize(p)
	case c.Verb == "take" && r.storage != nil:
		r.storage.Enter(p, c.N)
	case c.Verb == "take":
		r.stock.Attach(p, c.N)
	case c.Verb == "deliver":
		r.stock.Deliver(p, c.N)
	case c.Verb == "hire":
		t.skills[c.On].Seize(p)
	case c.Verb == "get" && c.Flag:
		t.value = t.queues[c.On].GetIf(p, c.accepts)
	case c.Verb == "get":
		t.value = t.queues[c.On].Get(p)
	case c.Verb == "put":
		t.queues[c.On].Put(p, c.N)
	case c.Verb == "pass":
		t.gate.Pass(p)
	case c.Verb == "attend":
		t.meeting.Attend(p, c.N)
	case c.Verb == "lead" && !c.Flag:
		t.meeting.Lead(p, t.together(c))
	default:
		return false
	}
	return true
}

func (t *turn) within(c op, patience float64) (met, ok bool) {
	switch p, r := t.p, t.pools[t.pool(c)]; {
	case c.Verb == "take" && r.facility != nil:
		met = r.facility.SeizeWithin(p, patience)
	case c.Verb == "take" && r.storage != nil:
		met = r.storage.EnterWithin(p, c.N, patience)
	case c.Verb == "take":
		met = r.stock.AttachWithin(p, c.N, patience)
	case c.Verb == "deliver":
		met = r.stock.DeliverWithin(p, c.N, patience)
	case c.Verb == "hire":
		_, met = t.skills[c.On].SeizeWithin(p, patience)
	case c.Verb == "get" && !c.Flag:
		t.value, met = t.queues[c.On].GetWithin(p, patience)
	case c.Verb == "put":
		met = t.queues[c.On].PutWithin(p, c.N, patience)
	case c.Verb == "pass":
		met = t.gate.PassWithin(p, patience)
	case c.Verb == "attend":
		met = t.meeting.AttendWithin(p, c.N, patience)
	default:
		return false, false
	}
	return met, true
}
