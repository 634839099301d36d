package reference

import (
	"iter"
	"slices"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/wait"
)

// tocher is a model built on the library, through its public API alone.
type tocher struct {
	*player
	sim       *proc.Sim
	pools     []tocherPool
	queues    []*chain.Queue[int]
	gate      *resource.Gate
	meeting   *chain.Meeting[int]
	vars      [variables]*proc.Var[int]
	processes []*proc.Process
	id        proc.Attribute[int]
	stops     map[int]func() // of the actors that are events or sources
	halting   bool           // it stops the run at every turn
	stopped   bool
	over      bool // the scripts have been called off

	ledger
	team      *resource.Team
	skills    [skills]*resource.Skill // nil if no member has it
	processor *resource.Processor
	signal    *chain.Signal[int]
	userChain *chain.UserChain
	junction  *chain.Junction
	set       *chain.Set
}

// A tocherPool is one of four types, and what they have in common.
type tocherPool struct {
	facility *resource.Facility
	storage  storage
	member   *resource.Member
	stock    *resource.Stock
	units    interface {
		proc.Observable
		Available() int
		Waiting() int
		HeldBy(*proc.Process) int
		Waiters() iter.Seq[*proc.Process]
		Reorder()
	}
	service interface {
		Break()
		Repair()
		Down() bool
		Breakdowns(up, down random.Distribution)
		Schedule(period float64, shifts ...resource.Shift)
		Evicted() proc.Case
		Stats() resource.Stats
	}
}

// A storage is the library's or a user's own.
type storage interface {
	Enter(p *proc.Process, n int)
	EnterWithin(p *proc.Process, n int, patience float64) bool
	Entering(n int) proc.Case
	Use(p *proc.Process, n int, d float64)
	Leave(p *proc.Process, n int)
	HandOver(from, to *proc.Process, n int)
	Capacity() int
	SetCapacity(n int)
}

func build(m *model, opts ...proc.Option) *tocher {
	w := &tocher{sim: proc.New(opts...), ledger: newLedger(), stops: map[int]func(){}}
	w.player = newPlayer(m, w)
	w.team = resource.NewTeam(w.sim, "team", w.lineOptions(m.Gate)...)
	for i, spec := range m.Pools {
		w.pools = append(w.pools, w.newPool(nameOf("pool", i), spec))
	}
	for i, spec := range m.Queues {
		w.queues = append(w.queues, w.newQueue(nameOf("queue", i), spec))
	}
	for i := range w.vars {
		w.vars[i] = proc.NewVar(w.sim, 0)
	}
	w.gate = resource.NewGate(w.sim, "gate", w.lineOptions(m.Gate)...)
	w.meeting = w.newMeeting(m.Meeting)
	w.processor = resource.NewProcessor(w.sim, "processor", 2)
	w.signal, w.userChain = chain.NewSignal[int](w.sim, "signal"), chain.NewUserChain(w.sim, "chain")
	w.junction, w.set = chain.NewJunction(w.sim, "junction"), chain.NewSet(w.sim, "set")
	for i, a := range m.Actors {
		w.addActor(i, a)
	}
	return w
}

func (w *tocher) addActor(i int, a actor) {
	switch a.Kind {
	case "event":
		timer := w.sim.At(w.time(a.Start), func() { w.react(i) }, proc.Priority(a.Priority))
		w.stops[i] = func() { timer.Stop() }
	case "activity":
		opts := []proc.ActivityOption{proc.Priority(a.Priority)}
		if on := w.dependencies(a.When); on != nil {
			opts = append(opts, proc.DependsOn(on...))
		}
		when, do := w.activity(i)
		w.sim.Activity(nameOf("activity", i), when, do, opts...)
	case "source":
		arrivals := random.Every(random.Constant(w.time(a.Gap))).Limit(a.More + 1)
		w.stops[i] = w.sim.Source(nameOf("source", i), arrivals, func(p *proc.Process) {
			w.adopt(p, a.Script)
			w.start(p, a)
		}, w.entityOptions(a)...).Stop
	default:
		w.spawn(a)
	}
}

func (w *tocher) entityOptions(a actor) []proc.EntityOption {
	opts := []proc.EntityOption{proc.Priority(a.Priority)}
	if a.Start > 0 {
		opts = append(opts, proc.StartAt(w.time(a.Start)))
	}
	if a.Early > 0 {
		opts, w.upset = append(opts, proc.ArrivedAt(w.time(-a.Early))), true
	}
	if a.Stepped {
		opts = append(opts, proc.Stepped())
	}
	return opts
}

func (w *tocher) key(p *proc.Process) float64 { return float64(w.lineKey(w.id.Get(p))) }

func (w *tocher) outranks(requester, holder *proc.Process) bool {
	return orderKey(w.id.Get(requester)) > orderKey(w.id.Get(holder))
}

func (w *tocher) lineOptions(l lineSpec) (opts []resource.LineOption) {
	orders := map[word]resource.LineOption{
		"fifo": resource.FIFO(), "lifo": resource.LIFO(), "random": resource.Random(), "key": resource.OrderBy(w.key),
	}
	if order, ok := orders[l.Order]; ok {
		opts = append(opts, order)
	}
	if l.Bounded {
		opts = append(opts, resource.MaxWaiting(l.Max))
	}
	return opts
}

// optionsFor returns those of a pool's options that its constructor takes.
func optionsFor[T any](w *tocher, spec poolSpec) (opts []T) {
	add := func(opt any) { opts = append(opts, opt.(T)) }
	for _, opt := range w.lineOptions(spec.Line) {
		add(opt)
	}
	if spec.Line.Order == "smallest" {
		add(resource.SmallestFirst())
	}
	if spec.NoOvertime {
		add(resource.NoOvertime())
	}
	if spec.Room > 0 {
		add(resource.MaxLevel(spec.maxLevel()))
	}
	if spec.FirstFit {
		add(resource.FirstFit())
	}
	if i := slices.Index([]word{"resume", "restart", "drop"}, spec.Policy); i >= 0 {
		if policy := []resource.Policy{resource.Resume, resource.Restart, resource.Drop}[i]; spec.ByKey {
			add(resource.PreemptiveIf(policy, w.outranks))
		} else {
			add(resource.Preemptive(policy))
		}
	}
	return opts
}

func (w *tocher) newPool(name string, spec poolSpec) (p tocherPool) {
	switch spec.Kind {
	case "facility":
		p.facility = resource.NewFacility(w.sim, name, optionsFor[resource.FacilityOption](w, spec)...)
		p.units, p.service = p.facility, p.facility
	case "storage":
		s := resource.NewStorage(w.sim, name, spec.Units, optionsFor[resource.StorageOption](w, spec)...)
		p.storage, p.units, p.service = s, s, s
	case "own":
		rules := resource.Rules(w.lineOptions(spec.Line)...)
		if rules.FirstFit = spec.FirstFit; spec.Line.Order == "smallest" {
			rules.Order = wait.SmallestFirst
		}
		s := newOwn(w.sim, name, spec.Units, rules)
		if p.storage, p.units, p.service = s, s, s; spec.NoOvertime {
			s.NoOvertime()
		}
	case "member":
		p.member = w.team.Add(name, nameOf("skill", count(!spec.has(0))), nameOf("skill", count(spec.has(1))))
		for i := range w.skills {
			if spec.has(i) {
				w.skills[i] = w.team.For(nameOf("skill", i))
			}
		}
		if p.units, p.service = (member{p.member}), (member{p.member}); spec.NoOvertime {
			p.member.NoOvertime()
		}
	default:
		p.stock = resource.NewStock(w.sim, name, spec.Units, optionsFor[resource.StockOption](w, spec)...)
		p.units = p.stock
	}
	w.addCalendar(p.service, spec.Calendar, spec.Units)
	return p
}

type calendared interface {
	Breakdowns(up, down random.Distribution)
	Schedule(period float64, shifts ...resource.Shift)
}

func (w *tocher) addCalendar(r calendared, calendar word, units int) {
	switch calendar {
	case "shifts":
		r.Schedule(w.time(5), resource.Shift{From: 0, Capacity: units}, resource.Shift{From: w.time(3), Capacity: units / 2})
	case "breakdowns":
		r.Breakdowns(random.Constant(w.time(3)), random.Constant(w.time(2)))
	}
}

var chainOrders = map[word]func() chain.Order{
	"fifo": chain.FIFO, "lifo": chain.LIFO, "priority": chain.ByPriority, "random": chain.Random,
}

func (w *tocher) newQueue(name string, spec queueSpec) *chain.Queue[int] {
	var opts []chain.QueueOption
	if order := chainOrders[spec.Order]; order != nil {
		opts = append(opts, order())
	}
	if spec.Capacity > 0 {
		opts = append(opts, chain.Capacity(spec.Capacity))
	}
	q := chain.NewQueue[int](w.sim, name, opts...)
	if spec.Order == "key" {
		q.OrderByValue(func(v int) float64 { return float64(orderKey(v)) })
	}
	return q
}

func (w *tocher) newMeeting(l lineSpec) *chain.Meeting[int] {
	var opts []chain.LineOption
	if order := chainOrders[l.Order]; order != nil {
		opts = append(opts, order())
	}
	if l.Order == "key" {
		opts = append(opts, chain.OrderBy(w.key))
	}
	if l.Bounded {
		opts = append(opts, chain.MaxWaiting(l.Max))
	}
	return chain.NewMeeting[int](w.sim, "meeting", opts...)
}

// dependencies returns what a condition names. It must name a plain variable that it reads.
func (w *tocher) dependencies(o op) []proc.Observable {
	switch {
	case !o.Flag:
		return nil
	case o.Test == "" || o.Test == "clock" || o.Who%2 == 1:
		return []proc.Observable{w.vars[o.On%variables]}
	case o.Test == "items":
		return []proc.Observable{w.queues[w.queue(o)]}
	case o.Test == "closed":
		return []proc.Observable{w.gate}
	}
	return []proc.Observable{w.pools[w.pool(o)].units}
}
