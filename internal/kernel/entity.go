package kernel

import (
	"iter"
	"strconv"

	"github.com/tocher-sim/tocher/internal/attribute"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/internal/streams"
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

// Body is an entity's life, a stepped entity's next step, or compiled [Frames].
type Body interface{ Run(*Process) }

// Entity is a live process or stepped entity. It fills two cache lines; what
// few entities need is in extras.
type Entity struct {
	sim      *Sim
	wake     *event   // the end of its work, or its turn to go on
	waits    *Request // the cases that it waits on, or those met and not yet collected
	worker   *worker  // the goroutine that it is running or parked on, if any
	priority int
	span     float64 // the length of its work, or of the work that Use will start
	id       uint16  // for the fingerprint
	tag      uint16
	chosen   int16
	state    state
	flags    flags

	holds  *Holding
	extras *Extras
	handle *Process
	kind   *Kind
	body   Body
	stream random.Stream
}

// The states are bits, so that one test tells whether an entity may wait.
type state uint8

const (
	ended     state = 0
	waiting   state = 1 << (iota - 1) // or ready, or not yet started
	running                           // on a goroutine, where it may block
	armed                             // in a verb whose caller returns to the kernel instead of blocking
	returning                         // in the second call of such a verb, which only fetches its result
	stepping                          // in a step that has not yet called Then
	diverted                          // its caller is returning, for the kernel to run a sequel
	suspended                         // in Kill, a condition, a filter or a key
	dying                             // killed, and running its deferred calls
)

type flags uint8

const (
	stepped   flags = 1 << iota
	compiled        // its body, or that of a caller of a sequel, may be Frames
	invited         // the function that is about to be called may take its resumable form
	unborn          // not started
	using           // when granted, it starts work of span without waking
	backdated       // its next wait in a line counts from extras.waitingSince
	retiring        // doomed, but its life counts as complete
	doomed          // killed, and to unwind when it next has control
)

// Extras is what few entities need. The exported fields are kept by packages that are built on the kernel.
type Extras struct {
	Attributes *attribute.List[Entity]
	sequel     Sequel // to run before its wait is over
	pausing
	workLeft float64 // what another case cut off its last Work
	BookedTo float64 // its blocked time is in the accounts up to here

	callers []caller // where it goes on after the sequels that the kernel is running
	nested  int      // sequels that are running inside a blocking Select
	backdating
	Lineage streams.Lineage
	Stream  *random.Stream // where its stream has moved to, so as to outlive it

	Interrupts []error
	Watchers   *line.Line[Waiter] // those waiting for its end, if there have been any
	Guests     []*Request         // those engaged to it
	Bonds      []Bond
}

// A Bond ties an entity to something, such as a meeting, that must know of its end.
type Bond interface {
	// Sever is called once, as the entity ends. It must not wait or kill.
	Sever()
}

// Extras returns the entity's extras, or nil.
func (e *Entity) Extras() *Extras { return e.extras }

// More is Extras, but makes them if need be.
func (e *Entity) More() *Extras {
	if e.extras == nil {
		e.addExtras()
	}
	return e.extras
}

func (e *Entity) addExtras() {
	spare := &e.sim.spareExtras
	if n := len(*spare); n > 0 {
		e.extras, *spare = (*spare)[n-1], (*spare)[:n-1]
	} else {
		e.extras = new(Extras)
	}
	if left, isGhost := e.body.(*estate); isGhost {
		e.extras.Attributes = (*attribute.List[Entity])(left)
	}
}

// reset empties x, but keeps the room of the lists that most of its users need.
func (x *Extras) reset() {
	clear(x.callers[:cap(x.callers)])
	*x = Extras{Watchers: x.Watchers, callers: x.callers[:0], Lineage: x.Lineage.Blank()}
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

// Kind returns all the entities of e's name.
func (e *Entity) Kind() *Kind { return e.kind }

// Priority returns the entity's priority.
func (e *Entity) Priority() int { return e.priority }

// Attributes returns the values that the entity carries, or had when it ended.
func (e *Entity) Attributes() *attribute.List[Entity] {
	if e.extras != nil {
		return e.extras.Attributes
	}
	left, _ := e.body.(*estate)
	return (*attribute.List[Entity])(left)
}

// Stream returns the entity's own stream, for one draw: its successor reuses it.
func (e *Entity) Stream() *random.Stream { return &e.stream }

// Tag is room for a listener to keep a number with the entity. It is 0 at birth.
func (e *Entity) Tag() *uint16 { return &e.tag }

// Killed reports whether the entity has ended or is about to.
func (e *Entity) Killed() bool { return e.state == ended || e.flags&doomed != 0 }

// Victim reports whether the entity has been killed, and so does not count as finished.
func (e *Entity) Victim() bool { return e.flags&(doomed|retiring) == doomed }

// Alive reports whether the entity has not yet ended.
func (e *Entity) Alive() bool { return e.state != ended }

// Started reports whether the entity's life has begun.
func (e *Entity) Started() bool { return e.flags&unborn == 0 }

// Waiting reports whether the entity is alive and none of its code is running.
func (e *Entity) Waiting() bool { return e.state == waiting }

// Dying reports whether the entity has been killed, and is running its deferred calls.
func (e *Entity) Dying() bool { return e.state == dying }

// Stepped reports whether the entity's life is a chain of steps.
func (e *Entity) Stepped() bool { return e.flags&stepped != 0 }

// Entities yields the live entities, in an order that is the same on every run.
func (s *Sim) Entities() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for e := range s.entities.All {
			if e.Alive() && !yield(e) {
				return
			}
		}
	}
}

// awaitable reports whether others may be waiting for e: for its units, its end, or
// a meeting that it leads.
func (e *Entity) awaitable() bool { return e.holds != nil || e.extras != nil }
