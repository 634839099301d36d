package reference

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/proc"
)

func (w *tocher) now() float64          { return w.sim.Now() }
func (w *tocher) alive(id int) bool     { return !w.over && w.processes[id].Alive() }
func (w *tocher) held(id, pool int) int { return w.pools[pool].units.HeldBy(w.processes[id]) }

func (w *tocher) inLine(id, pool int) bool {
	return slices.Contains(slices.Collect(w.pools[pool].units.Waiters()), w.processes[id])
}

func (w *tocher) view() view {
	v := view{AtGate: int8(w.gate.Waiting()), AtMeeting: int8(w.meeting.Waiting()), Open: w.gate.IsOpen()}
	for i, p := range w.pools {
		v.Available[i], v.Waiting[i] = int8(p.units.Available()), int8(p.units.Waiting())
	}
	for i, q := range w.queues {
		v.Items[i], v.AtQueue[i] = int8(q.Len()), int8(q.Waiting())
	}
	for i, k := range w.skills {
		if k != nil {
			v.AtSkill[i] = int8(k.Waiting())
		}
	}
	return v
}

func (w *tocher) read(test word, on int) int {
	switch test {
	case "available":
		return w.pools[on].units.Available()
	case "waiting":
		return w.pools[on].units.Waiting()
	case "items":
		return w.queues[on].Len()
	}
	return count(w.gate.IsOpen())
}

func (w *tocher) adopt(p *proc.Process, script []op) {
	w.id.Set(p, w.enrol(script))
	w.processes = append(w.processes, p)
}

func (w *tocher) spawn(a actor) {
	w.adopt(w.sim.Spawn("process", func(p *proc.Process) { w.start(p, a) }, w.entityOptions(a)...), a.Script)
}

func (w *tocher) start(p *proc.Process, a actor) {
	id := w.id.Get(p)
	w.note(id, "start", 0, 0)
	if w.stepped[id] = a.Stepped; a.Stepped {
		w.step(p)
		return
	}
	defer w.unwind(id, a.Deferred)
	for o, ok := w.untilWait(id); ok; o, ok = w.untilWait(id) {
		t := w.newTurn(p, o.Cases)
		t.finish(t.block())
	}
}

func (w *tocher) step(p *proc.Process) {
	o, ok := w.untilWait(w.id.Get(p))
	if !ok {
		return
	}
	t := w.newTurn(p, o.Cases)
	finish := func(chosen int) {
		t.finish(chosen)
		w.step(p)
	}
	p.Then(func(*proc.Process) {
		c := o.Cases[p.Chosen()]
		if c.Verb != "use" {
			finish(p.Chosen())
			return
		}
		p.Then(func(*proc.Process) {
			w.release(p, c)
			finish(0)
		}, proc.Work(w.time(c.D)))
	}, t.cases()...)
}

func (w *tocher) release(p *proc.Process, o op) {
	switch r := w.pools[o.On]; {
	case r.facility != nil:
		r.facility.Release(p)
	case r.member != nil:
		r.member.Release(p)
	case r.storage != nil:
		r.storage.Leave(p, o.N)
	default:
		r.stock.Detach(p, o.N)
	}
}

func (w *tocher) handOver(from, to *proc.Process, o op) {
	switch r := w.pools[o.On]; {
	case r.facility != nil:
		r.facility.HandOver(from, to)
	case r.member != nil:
		r.member.HandOver(from, to)
	case r.storage != nil:
		r.storage.HandOver(from, to, o.N)
	default:
		r.stock.HandOver(from, to, o.N)
	}
}

func (w *tocher) act(self int, o op) (result int) {
	if w.over {
		return 0
	}
	w.acting(self, o)
	switch o.Verb {
	case "release":
		w.release(w.processes[self], o)
	case "revoke":
		w.release(w.processes[o.Who], o)
	case "cancel":
		if stop := w.stops[o.Who]; stop != nil {
			stop()
		}
	case "handover":
		w.handOver(w.processes[self], w.processes[o.Who], o)
	case "supply":
		w.pools[o.On].stock.Supply(o.N)
	case "capacity":
		w.pools[o.On].storage.SetCapacity(o.N)
	case "break":
		w.pools[o.On].service.Break()
	case "repair":
		w.pools[o.On].service.Repair()
	case "priority":
		w.processes[o.Who].SetPriority(o.N)
	case "kill":
		w.processes[o.Who].Kill()
	case "interrupt":
		w.processes[o.Who].Interrupt(cause(len(w.log)))
	case "set":
		w.vars[o.On].Set(o.N)
	case "tryput":
		if w.queues[o.On].TryPut(o.N) {
			w.put[o.N], result = true, 1
		}
	case "tryget":
		if v, ok := w.queues[o.On].TryGet(); ok {
			w.got[v]++
			result = v
		}
	case "remove":
		result = w.queues[o.On].RemoveIf(func(v int) bool {
			if o.accepts(v) {
				w.got[v]++
			}
			return o.accepts(v)
		})
	case "reorder":
		w.pools[o.On].units.Reorder()
	case "left":
		result = int(math.Round(w.processes[o.Who].WorkLeft() / w.time(1)))
	case "open":
		w.gate.Open()
	case "close":
		w.gate.Close()
	case "admit":
		result = w.gate.Admit(o.N)
	case "reset":
		w.sim.ResetStats()
	case "broadcast":
		result = w.signal.Broadcast(len(w.log))
	case "unlink":
		result = w.userChain.Unlink(o.N)
	default:
		if self != nobody {
			w.actAs(w.processes[self], o)
		}
	}
	return result
}

// actAs carries out the actions that only Tocher knows, and that need an entity.
func (w *tocher) actAs(p *proc.Process, o op) {
	switch o.Verb {
	case "enlist":
		w.set.Add(p)
	case "split":
		if len(w.Children) == 0 || len(w.processes) >= maxEntities {
			return
		}
		a := actor{Stepped: w.stepped[w.id.Get(p)], Script: w.Children[o.On%len(w.Children)]}
		for _, child := range chain.Split(p, "child", 2, func(child *proc.Process, _ int) { w.start(child, a) }) {
			w.adopt(child, a.Script)
		}
	}
}
