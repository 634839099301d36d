package kernel

import (
	"iter"
	"strconv"

	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/random"
)

// Process is the handle on an entity that a modeller holds. It must stay valid
// for ever, so it is small, and the Entity behind it is recycled: when that
// ends, the handle is pointed at a ghost.
type Process struct {
	e       *Entity
	ordinal int
	born    float64
}

// Body is an entity's life, or a stepped entity's next step.
type Body interface{ Run(*Process) }

// Entity is a live process or stepped entity. It fills two cache lines; what
// few entities need is in extras.
type Entity struct {
	sim      *Sim
	wake     *event   // its elapse or resume event
	waits    *Request // the cases that it waits on, or those met and not yet seen
	worker   *worker
	priority int
	span     float64 // the length of its Advance, or of the one that Use will start
	id       uint16  // for the fingerprint
	Place    uint16  // the recorder's own; 0 at birth
	chosen   int16
	state    state
	flags    flags

	holds  *holding
	extras *extras
	handle *Process
	kind   *Kind
	body   Body
	stream random.Stream
}

type state uint8

const (
	ended      state = iota
	waiting          // or ready, or not yet started
	running          // on its goroutine, and free to wait
	stepping         // inside a step that has not yet called Then
	continuing       // inside a step whose Then was met at once
	suspended        // inside Kill or a condition
	dying            // running its deferred calls
)

type flags uint8

const (
	stepped  flags = 1 << iota
	unborn         // not started
	using          // when granted, it starts an Advance of span without waking
	retiring       // doomed, but its life counts as complete
	doomed         // killed, and to unwind when it next has control
)

type extras struct {
	pauses   int // evictions and breakdowns that hold it up
	heldKind eventKind
	heldCase int
	heldLeft float64 // the rest of a paused Advance
	workLeft float64
	bookedTo float64 // its blocked time is in the accounts up to here

	interrupts []error
	watchers   line.Line[Waiter] // those waiting for its end
	bonds      []Bond
	attributes []attribute
	sequel     Sequel
	frames     []frame
	stream     *random.Stream
}

func (e *Entity) more() *extras {
	if e.extras == nil {
		e.extras = new(extras)
	}
	return e.extras
}

// Entity returns the entity behind p, which is a ghost once p has ended.
func (p *Process) Entity() *Entity { return p.e }

// Born returns the time at which p started, or is to start.
func (p *Process) Born() float64 { return p.born }

// Ordinal returns p's number among those of its name, from 1.
func (p *Process) Ordinal() int { return p.ordinal }

// Name returns the name that p shares with its kind.
func (p *Process) Name() string { return p.e.kind.name }

func (p *Process) String() string { return p.Name() + "#" + strconv.Itoa(p.ordinal) }

// Process returns the handle of a live entity.
func (e *Entity) Process() *Process { return e.handle }

// Sim returns the entity's simulation.
func (e *Entity) Sim() *Sim { return e.sim }

// Priority returns the entity's priority.
func (e *Entity) Priority() int { return e.priority }

// Stream returns the entity's own stream, for one draw: its successor reuses it.
func (p *Process) Stream() *random.Stream { return &p.e.stream }

// LastingStream returns the same stream, moved to where it can outlive the entity.
func (e *Entity) LastingStream() *random.Stream {
	x := e.more()
	if x.stream == nil {
		x.stream = new(e.stream)
		e.stream = *random.NewStream(x.stream)
	}
	return x.stream
}

// Killed reports whether the entity has ended or is about to.
func (e *Entity) Killed() bool { return e.state == ended || e.flags&doomed != 0 }

// Alive reports whether the entity has not yet ended.
func (e *Entity) Alive() bool { return e.state != ended }

// Dying reports whether the entity has been killed, and is running its deferred calls.
func (e *Entity) Dying() bool { return e.state == dying }

// Stepped reports whether the entity has no goroutine.
func (e *Entity) Stepped() bool { return e.flags&stepped != 0 }

// Paused reports whether an eviction or a breakdown holds the entity up.
func (e *Entity) Paused() bool { return e.extras != nil && e.extras.pauses > 0 }

// entityPool recycles entities, and knows all that it has made.
type entityPool struct {
	free    []*Entity
	fresh   []Entity
	slabs   [][]Entity
	slab    int
	handles []Process
	// An ended entity keeps its attributes, which may point to older handles. In slabs
	// those would pin their neighbours, and so on back to the start of the run.
	singly bool
}

// A long-lived handle pins its neighbours, so few are allocated together.
const handlesPerSlab = 16

// get returns a handle and an entity, from a pool that is not exhausted.
func (p *entityPool) get() (*Process, *Entity) {
	h, e := &p.handles[len(p.handles)-1], p.free[len(p.free)-1]
	p.handles = p.handles[:len(p.handles)-1]
	p.free = p.free[:len(p.free)-1]
	return h, e
}

func (p *entityPool) exhausted() bool { return len(p.free) == 0 || len(p.handles) == 0 }

func (p *entityPool) grow() {
	if len(p.handles) == 0 && p.singly {
		p.handles = make([]Process, 1)
	} else if len(p.handles) == 0 {
		p.handles = make([]Process, handlesPerSlab)
	}
	if len(p.free) > 0 {
		return
	}
	if len(p.fresh) == 0 {
		p.fresh = line.Slab[Entity](&p.slab)
		p.slabs = append(p.slabs, p.fresh)
	}
	p.free, p.fresh = append(p.free, &p.fresh[0]), p.fresh[1:]
}

// Entities yields the live entities, in an order that is the same on every run.
func (s *Sim) Entities() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for _, slab := range s.entities.slabs {
			for i := range slab {
				if e := &slab[i]; e.Alive() && !yield(e) {
					return
				}
			}
		}
	}
}
