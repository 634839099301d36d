package reference

import (
	"fmt"
	"slices"
)

// A world is what scripts act on: Tocher or the naive scheduler. Entities are
// numbered in order of creation, and events and activities act as nobody.
type world interface {
	now() float64
	view() view
	// read returns what a condition tests of a resource, and reads nothing else.
	read(test word, on int) int
	alive(id int) bool
	held(id, pool int) int
	inLine(id, pool int) bool
	spawn(a actor)
	// act carries out an op that does not wait, and returns its result.
	act(self int, o op) int
}

const nobody = -1

// A view is all that a script can see of the resources.
type view struct {
	Available, Waiting [maxPools]int8
	Items, AtQueue     [maxQueues]int8
	AtGate, AtMeeting  int8
	AtSkill            [skills]int8
	Open               bool
}

// An entry is a line of the log.
type entry struct {
	time          float64
	who           int
	what          word
	chosen, value int
	workLeft      float64
	view          view
}

func (e entry) String() string {
	return fmt.Sprintf("@%v #%d %s %d %d %v %v", e.time, e.who, e.what, e.chosen, e.value, e.workLeft, e.view)
}

// A player reads the scripts, steers them clear of misuse, and keeps the log.
type player struct {
	*model
	world
	log       []entry
	scripts   [][]op // what is left, for each entity
	latest    [][]op // the cases of each entity's latest wait
	values    [variables]int
	broken    [maxPools]int
	items     int // made so far
	rekeyed   int // how often the keys of entities have changed
	advancing map[int]bool
}

func (p *player) note(who int, what word, chosen, value int) {
	p.log = append(p.log, entry{p.now(), who, what, chosen, value, 0, p.view()})
}

// enrol returns the number of a new entity.
func (p *player) enrol(script []op) int {
	p.scripts, p.latest = append(p.scripts, script), append(p.latest, nil)
	return len(p.scripts) - 1
}

func (p *player) pool(o op) int  { return o.On % len(p.Pools) }
func (p *player) queue(o op) int { return o.On % len(p.Queues) }

func newPlayer(m *model, w world) *player {
	return &player{model: m, world: w, advancing: map[int]bool{}}
}

// lineKey is what orders an entity in a line. It changes, unlike that of evictions.
func (p *player) lineKey(id int) int { return orderKey(id + p.rekeyed) }

// test evaluates a condition.
func (p *player) test(o op) bool {
	switch o.Test {
	case "clock":
		return p.now() >= p.time(o.D)
	case "available":
		return p.read("available", p.pool(o)) >= o.N
	case "taken":
		return p.read("available", p.pool(o)) == 0
	case "waiting":
		return p.read("waiting", p.pool(o)) > 0
	case "items":
		return p.read("items", p.queue(o)) >= o.N
	case "closed":
		return p.read("open", 0) == 0
	}
	return p.values[o.On%variables] == o.N%2
}

// untilWait plays id's script up to its next wait, which it returns. The wait's
// cases are ready for use. It reports false if the entity's life is over.
func (p *player) untilWait(id int) (op, bool) {
	for p.alive(id) && len(p.scripts[id]) > 0 {
		o := p.scripts[id][0]
		p.scripts[id] = p.scripts[id][1:]
		if isAction(o.Verb) {
			p.perform(id, o)
			continue
		}
		cases := o.Cases
		if o.Verb != "select" {
			cases = []op{o}
		}
		o.Cases = nil
		for _, c := range cases {
			if c, ok := p.resolve(id, c); ok {
				o.Cases = append(o.Cases, c)
			}
		}
		if len(o.Cases) > 0 {
			p.latest[id], p.advancing[id] = o.Cases, len(o.Cases) == 1 && o.Cases[0].Verb == "work"
			return o, true
		}
	}
	return op{}, false
}

// resolve brings a case's indexes into range, and reports whether it is allowed.
func (p *player) resolve(id int, c op) (op, bool) {
	switch c.Verb {
	case "take", "use":
		c.On = p.pool(c)
		switch spec := p.Pools[c.On]; spec.Kind {
		case "facility":
			c.N = 1
			return c, p.held(id, c.On) == 0
		case "member":
			return op{Verb: "hire", On: count(!spec.has(c.N%skills)) ^ c.N%skills, N: 1}, true
		case "own":
			c.N = max(c.N, 1)
		}
		return c, c.Verb == "take" || p.Pools[c.On].isStorage()
	case "hire":
		c.On, c.N = c.On%skills, 1
		return c, slices.ContainsFunc(p.Pools, func(spec poolSpec) bool { return spec.has(c.On) })
	case "pass":
		c.N = 1
	case "deliver":
		c.On, c.N = p.pool(c), max(c.N, 1)
		return c, p.Pools[c.On].Room > 0 && c.N <= p.Pools[c.On].maxLevel()
	case "evicted":
		c.On = p.pool(c)
		return c, p.Pools[c.On].Kind != "stock"
	case "all":
		parts := c.Cases
		c.Cases = nil
		for _, part := range parts {
			part, ok := p.resolve(id, part)
			twice := slices.ContainsFunc(c.Cases, func(o op) bool { return o.Verb == part.Verb && o.On == part.On })
			if ok && (!twice || part.Verb == "hire") {
				c.Cases = append(c.Cases, part)
			}
		}
		return c, len(c.Cases) > 0
	case "put", "attend":
		p.items++
		c.On, c.N = p.queue(c), p.items
	case "get", "batch":
		c.On = p.queue(c)
	case "done":
		c.Who %= len(p.scripts)
		return c, c.Who != id
	}
	return c, true
}

// perform carries out an action, unless it would be misuse.
func (p *player) perform(self int, o op) {
	pool := p.pool(o)
	kind := p.Pools[pool].Kind
	if len(p.scripts) > 0 {
		o.Who %= len(p.scripts)
	}
	allowed := true
	switch o.Verb {
	case "release", "handover":
		if self == nobody {
			return
		}
		// The first pool that it holds, so that releases seldom miss.
		for i := 0; i < len(p.Pools) && p.held(self, pool) == 0; i++ {
			pool = (pool + 1) % len(p.Pools)
		}
		o.On, o.N = pool, min(max(o.N, 1), p.held(self, pool))
		allowed = o.N > 0 && (o.Verb == "release" || o.Who != self && p.mayInherit(o.Who, pool))
	case "revoke": // a release on behalf of a holder, who may have been evicted
		if len(p.scripts) == 0 || kind == "stock" {
			return
		}
		for i := 0; i < len(p.scripts) && p.held(o.Who, pool) == 0; i++ {
			o.Who = (o.Who + 1) % len(p.scripts)
		}
		o.On, o.N = pool, min(max(o.N, 1), p.held(o.Who, pool))
		allowed = o.N > 0 && !p.lastWaitedFor(o.Who, "use")
	case "supply":
		spec := p.Pools[pool]
		o.On, allowed = pool, kind == "stock" && (spec.Room == 0 || p.read("available", pool)+o.N <= spec.maxLevel())
	case "reorder":
		o.On = pool
	case "rekey":
		p.rekeyed++
		return
	case "left":
		allowed = p.advancing[o.Who] && p.alive(o.Who)
	case "capacity":
		o.On, allowed = pool, p.Pools[pool].isStorage()
	case "break":
		if o.On, allowed = pool, kind != "stock"; allowed {
			p.broken[pool]++
		}
	case "repair":
		if o.On, allowed = pool, p.broken[pool] > 0; allowed {
			p.broken[pool]--
		}
	case "kill", "interrupt", "priority":
		allowed = len(p.scripts) > 0
	case "set":
		o.On %= variables
		p.values[o.On] = o.N % 2
	case "tryput":
		p.items++
		o.On, o.N = p.queue(o), p.items
	case "tryget", "remove":
		o.On = p.queue(o)
	case "spawn":
		if len(p.Children) > 0 && len(p.scripts) < maxEntities {
			p.spawn(actor{Stepped: o.Flag, Priority: o.N, Script: p.Children[o.On%len(p.Children)]})
		}
		return
	}
	if !allowed {
		return
	}
	if result := p.act(self, o); self == nobody || p.alive(self) {
		p.note(self, o.Verb, o.On, result)
	}
}

func (p *player) lastWaitedFor(id int, verb word) bool {
	return slices.ContainsFunc(p.latest[id], func(c op) bool { return c.Verb == verb })
}

// mayInherit reports whether id may be handed units: not if it may have been
// evicted from the pool, or may be waiting for it in an All.
func (p *player) mayInherit(id, pool int) bool {
	if spec := p.Pools[pool]; spec.NoOvertime && (spec.Kind == "own" || spec.Kind == "member") {
		return false // their evicted are in no line that can be seen
	}
	// The invariants could not tell whether stock that is handed over meets a request.
	return !p.inLine(id, pool) || p.held(id, pool) == 0 && !p.lastWaitedFor(id, "all") && p.Pools[pool].Kind != "stock"
}

// isWithin reports whether a select is one that the Within calls are shorthand for.
func isWithin(cases []op) bool {
	return len(cases) == 3 && cases[1].Verb == "timeout" && cases[2].Verb == "turnedaway"
}

// waited logs the end of a wait.
func (p *player) waited(id int, cases []op, chosen, value int, workLeft float64) {
	if p.advancing[id] = false; isWithin(cases) {
		chosen = min(chosen, 1) // a Within call does not tell the last two apart
	}
	p.note(id, cases[chosen].Verb, chosen, value)
	if len(cases) > 1 && cases[chosen].Verb != "lead" && slices.ContainsFunc(cases, func(c op) bool { return c.Verb == "work" }) {
		p.log[len(p.log)-1].workLeft = workLeft
	}
}

// unwind plays a process's deferred call.
func (p *player) unwind(id int, deferred []op) {
	p.note(id, "end", 0, 0)
	p.advancing[id] = false // a kill has withdrawn its work
	for _, o := range deferred {
		if p.alive(id) {
			p.perform(id, o)
		}
	}
}

// react plays the script of an event or an activity.
func (p *player) react(index int) {
	p.note(nobody, p.Actors[index].Kind, index, 0)
	for _, o := range p.Actors[index].Script {
		p.perform(nobody, o)
	}
}

// activity returns the test and the action of an activity that fires a limited number of times.
func (p *player) activity(index int) (when func() bool, do func()) {
	a, fired := p.Actors[index], 0
	return func() bool { return fired <= a.More && p.test(a.When) },
		func() { fired++; p.react(index) }
}
