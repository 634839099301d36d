package kernel

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/attribute"
	"github.com/tocher-sim/tocher/internal/line"
)

type population struct {
	live, liveLimit int
	entities        line.Reserve[Entity]
	handles         []Process // spare ones
	// An ended entity keeps its attributes, which may point to older handles. In slabs
	// those would pin their neighbours, and so on back to the start of the run.
	singly      bool
	spareExtras []*Extras
	kinds       []*Kind
	byName      map[string]*Kind
	lastKind    *Kind
}

// Birth is how an entity starts.
type Birth struct {
	Priority int
	Stepped  bool
	Delayed  bool // it starts at time At, not now
	Early    bool // it starts now, but arrived at time At
	At       float64
	IsChild  bool // it has a Parent, which must be of the simulation
	Parent   *Process
}

// A Template is what all the entities of one source have in common.
type Template struct {
	kind     *Kind
	body     Body
	priority int
	flags    flags
}

// Spawn makes an entity. If that is refused, the handle is of one that has ended.
func (s *Sim) Spawn(name string, body Body, birth Birth) *Process {
	at, ok := s.StartOf(name, body, &birth)
	t := s.Template(name, body, &birth)
	if !ok {
		return &Process{e: t.kind.ghostOf(birth.Priority)}
	}
	p := t.SpawnAt(at)
	if birth.Early {
		p.born, s.early = birth.At, append(s.early, p)
		p.e.backdate(birth.At, false)
		s.slowDown()
	}
	return p
}

// StartOf returns the time at which an entity or a source is to start, if the call makes sense.
func (s *Sim) StartOf(name string, body Body, birth *Birth) (at float64, ok bool) {
	switch {
	case !s.Mutable(name) || !s.Given(name, "function", body != nil):
	case birth.IsChild && !s.Owns(name, birth.Parent):
	case birth.Early && birth.Delayed:
		s.Misuse(name, "ArrivedAt starts it now, so it cannot have StartAt too")
	case birth.Early && !(birth.At <= s.now && birth.At >= -math.MaxFloat64):
		s.Misuse(name, "it cannot have arrived at %v: that must be a time no later than now", birth.At)
	case birth.Delayed:
		return s.notPast(birth.At)
	default:
		return s.now, true
	}
	return 0, false
}

// Template returns the template of entities with the given name.
func (s *Sim) Template(name string, body Body, birth *Birth) Template {
	t := Template{s.KindOf(name), body, birth.Priority, unborn}
	if birth.Stepped {
		t.flags |= stepped
	} else if s.wrappers.Has(body) {
		t.flags, s.anyCompiled = unborn|compiled|invited, true
	}
	return t
}

// SpawnAt makes an entity that starts at time at, which is now or later.
func (t *Template) SpawnAt(at float64) *Process {
	k, s := t.kind, t.kind.sim
	if len(s.handles) == 0 || len(s.entities.Free) == 0 {
		s.restock()
		return t.SpawnAt(at)
	}
	p, e := &s.handles[len(s.handles)-1], s.entities.Pop()
	s.handles = s.handles[:len(s.handles)-1]
	k.spawned++
	p.ordinal, p.born = k.spawned, at
	e.body = t.body
	p.e, e.handle, e.kind = e, p, k
	e.priority, e.chosen, e.state, e.flags = t.priority, 0, waiting, t.flags
	e.id, e.tag = uint16(k.id)+uint16(k.spawned), 0
	s.Stamp(uint64(k.id))
	e.stream.Seed(k.Key.State(k.spawned))
	if at == s.now && s.agendaIsPlain() {
		s.readyFirst(e)
	} else {
		e.wake = s.at(at, resume, e, 0)
	}
	if s.live++; s.live > s.liveLimit {
		s.overloaded(s.live-1, "entities")
		s.abandonCaller()
	}
	return p
}

// A long-lived handle pins its neighbours, so few are allocated together. Above 512 bytes the
// allocator need not mark each pointer, and this many fill its size class of 640.
const handlesPerSlab = 26

func (s *Sim) restock() {
	if len(s.handles) == 0 && s.singly {
		s.handles = make([]Process, 1)
	} else if len(s.handles) == 0 {
		s.handles = make([]Process, handlesPerSlab)
	}
	if len(s.entities.Free) == 0 {
		e := s.entities.Grow()
		e.sim, e.stream = s, s.streams.Blank()
	}
}

// finish ends an entity that waits for nothing, and recycles it.
func (s *Sim) finish(e *Entity) {
	k := e.kind
	if e.holds != nil || e.extras != nil || e.flags&(unborn|doomed) != 0 || s.board.Topics != 0 || k.Ghost == nil || e.priority != 0 {
		s.finishAny(e)
		return
	}
	k.Present.Set(s.now, k.Present.Value()-1)
	s.supplant(e, k.Ghost)
	k.Lives.Add(s.now - e.handle.born)
}

func (s *Sim) finishAny(e *Entity) {
	k, killed := e.kind, e.Victim()
	if e.holds != nil || e.extras != nil {
		e.state = dying
		e.giveBack()
	}
	if s.board.Topics != 0 {
		s.noteEnd(e, killed)
	}
	if e.flags&unborn != 0 {
		k.countStart()
	}
	if k.Present.Set(s.now, k.Present.Value()-1); killed {
		k.Killed++
	} else {
		k.Lives.Add(s.now - e.handle.born)
	}
	s.supplant(e, e.remains())
}

// supplant points e's handle at a ghost, and recycles e.
func (s *Sim) supplant(e, ghost *Entity) {
	current := s.current
	if current == e {
		current = nil
	}
	e.handle.e, e.worker, s.current = ghost, nil, current
	e.state, s.entities.Free = ended, append(s.entities.Free, e)
	s.live--
}

func (e *Entity) giveBack() {
	s := e.sim
	s.Defer()
	for e.holds != nil {
		e.holds.Value.Store.Keeper.Forfeit(e.holds)
	}
	if x := e.extras; x != nil {
		bonds := x.Bonds
		x.Bonds = nil
		for _, b := range slices.Backward(bonds) {
			b.Sever()
		}
		for x.Watchers != nil && x.Watchers.Len() > 0 {
			r := x.Watchers.First()
			x.Watchers.Remove(r)
			r.Value.Owner.Meet(r)
		}
	}
	s.Resume()
	s.Settle()
}

// remains strips e for its successor, and returns a ghost that still answers for its
// priority and attributes.
func (e *Entity) remains() *Entity {
	x := e.extras
	if x == nil {
		return e.kind.ghostOf(e.priority)
	}
	s, attributes := e.sim, x.Attributes
	if x.Stream != nil {
		e.stream = s.streams.Blank()
	}
	x.reset()
	e.extras, s.spareExtras = nil, append(s.spareExtras, x)
	k := e.kind
	if attributes == nil {
		return k.ghostOf(e.priority)
	}
	if ghost := attributes.Ghost; ghost == nil || ghost.kind != k || ghost.priority != e.priority {
		attributes.Ghost = k.newGhost(e.priority)
		attributes.Ghost.body, s.singly = (*estate)(attributes), true
	}
	return attributes.Ghost
}

// An estate is a ghost's attributes, as its Body, so that it needs no extras.
type estate attribute.List[Entity]

func (*estate) Run(*Process) {}
