// Package machine runs a compiled GPSS model on the kernel.
//
// A transaction is a stepped entity. The kernel's event list is the future events
// chain, its agenda of ready entities is the current events chain, and the line of
// a kernel pool is the delay chain of a facility or a storage.
package machine

import (
	"cmp"
	"fmt"
	"math"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/gpss/internal/folder"
	"github.com/tocher-sim/tocher/gpss/internal/syntax"
	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
)

const (
	firstName        = 10000 // the number that the first name takes
	defaultLiveLimit = 5_000_000
	blocksPerSpin    = 10      // the kernel's SpinLimit counts waits, and a wait is several blocks
	maxEntities      = 250_000 // facilities, queues and so on
	maxCalls         = 1000    // the nesting of variables, functions and procedures
)

// Settings are what a run takes from outside the program.
type Settings struct {
	Start  int     // if above 0, the count of the last START, which is added if there is none
	Until  float64 // no run goes beyond this time
	Set    map[string]float64
	Folder *folder.Folder // of the data streams
	Output Output         // may be nil
	Ran    func()         // is called at the end of each run

	Matrices    bool // reports list the matrices
	Independent bool // all streams take their bytes from the simulation's
}

// Output takes what a program writes.
type Output interface {
	Report(*Snapshot)
	Print(line string)
}

func (m *Machine) writeReport(chains bool) {
	if m.Output != nil {
		m.Output.Report(m.Snapshot(chains))
	}
}

func (m *Machine) print(format string, args ...any) {
	if m.Output != nil {
		m.Output.Print(fmt.Sprintf(format, args...))
	}
}

// differ notes a reason why GPSS World would give other results, unless it has one of that kind.
func (m *Machine) differ(kind difference, format string, args ...any) {
	if m.Differences[kind] == "" {
		m.Differences[kind] = fmt.Sprintf(format, args...)
	}
}

// A difference is a flaw of GPSS World that only an exact run has.
type difference int

const (
	correlatedStreams difference = iota
	earlyArrivals
	lostData
	textsAsNumbers
	differenceKinds
)

// Differences has, for each flaw that a run has avoided, what GPSS World would have done.
type Differences [differenceKinds]string

// Machine is the state of one job.
type Machine struct {
	*compile.Model
	Settings
	Interrupted bool   // the simulation was stopped from outside
	Doubt       string // a sentence on data that may have been misread
	Differences Differences

	sim  kernel.Helm
	kind *kernel.Kind
	bookkeeping

	blocks []*block // block n is at n
	open   []*block // the same, or nil while a STOP needs a look at every try
	names  []name
	named  []string // the names that have taken numbers, in order

	active    *xact // the transaction that is moving
	subject   *xact // the one whose attributes are read: a member, in a search
	here      *block
	command   *compile.Command
	candidate float64
	slots     []float64 // of the procedures that are running
	frame     int       // where the innermost one's slots start
	calls     int
	plus      plusPlace

	noting      bool      // entities that are read are added to read
	personal    bool      // what was read may differ for the next transaction that tries
	solitary    bool      // nobody waits as a follower, since each may be displaced
	own, shared float64   // the sides of the latest TEST that has an Own
	read        []*entity // what a refused transaction waits to change
	probe       spot      // finds a place among an entity's heads
	clock       entity    // in the classic dialect, changes when time passes
	global      entity    // changes when a name is given a value

	facilities               registry[facility]
	storages                 registry[storage]
	queues                   registry[queue]
	tables                   registry[table]
	chains                   registry[userChain]
	groups                   registry[group]
	numerics                 registry[numberGroup]
	switches                 registry[cell]
	savevalues               registry[cell]
	matrices                 registry[matrix]
	functions                registry[function]
	variables                registry[variable]
	booleans                 registry[variable]
	streams                  registry[stream]
	entities, cells, classes int
	seedsInUse               map[uint64]int // the stream that began with each
	spareNormal              spareNormal    // GPSS World has one for all streams
	parameterRoom            int            // of all transactions, spare ones included
	gatherings               map[meetingPlace]*gathering

	serial, live, liveLimit int
	spare                   []*xact
	picked                  []*xact
	numbered                map[int]*xact // kept once a DISPLACE has needed it
	primed                  bool

	remaining, interim int // the termination count, and its value at the next report
	instant            float64
	work, workLimit    int // done since the run last got anywhere

	intricate               bool // there has been an EXECUTE, or a wait for the counts of a block
	advancesGuarded         bool // a preempted transaction has been free to move
	watched, traced, paused bool
	steps                   int
	stops                   []stopCondition
	stoppedAt               []stopCondition // the tries that have paused the latest move, and now go ahead
	resuming                bool            // that move has yet to be taken up again
	fault                   error

	cleared   pendingClear
	heap      textHeap
	data      dataStreams
	control   control
	continuum continuum
}

type name struct {
	value float64
	whole int // the value as the number of an entity, or 0 if it is not one
	set   bool
}

func nameFor(v float64) name {
	if v >= 1 && v <= maxInteger {
		return name{v, int(v), true}
	}
	return name{v, 0, true}
}

// New returns a machine for the model, on a simulation in which nothing is scheduled.
func New(sim *kernel.Sim, model *compile.Model, settings Settings) *Machine {
	m := &Machine{
		Model: model, Settings: settings, kind: sim.KindOf("transaction"), watched: sim.Wants(note.Steps),
		blocks: []*block{{}}, names: make([]name, len(model.Names)),
		seedsInUse: map[uint64]int{}, gatherings: map[meetingPlace]*gathering{}, solitary: reachesAnyone(model),
		liveLimit: cmp.Or(sim.Config().LiveLimit, defaultLiveLimit),
		workLimit: min(sim.Config().SpinLimit, math.MaxInt/2/blocksPerSpin) * blocksPerSpin,
	}
	for i, n := range model.Names {
		if n.Block > 0 {
			m.names[i] = nameFor(float64(n.Block))
		}
	}
	for _, b := range model.Blocks {
		m.blocks = append(m.blocks, &block{definition: define(b)})
	}
	m.open = m.blocks
	orderTies := m.shuffle
	if model.Classic {
		orderTies = func([]*kernel.Entity) {}
	}
	m.sim = sim.Steer(orderTies)
	m.initBookkeeping()
	m.initRegistries()
	for _, b := range m.blocks[1:] {
		m.reportBlock(b)
	}
	return m
}

// shuffle is how GPSS World orders transactions that are due at the same time.
func (m *Machine) shuffle(tied []*kernel.Entity) {
	for s := m.firstStream(); len(tied) > 1; tied = tied[1:] {
		i := s.below(len(tied))
		if len(tied) > longTie {
			tied[0], tied[i] = tied[i], tied[0]
			continue
		}
		first := tied[i]
		copy(tied[1:], tied[:i])
		tied[0] = first
	}
}

// longTie is the size above which keeping the rest in order would take quadratic time.
const longTie = 2000

// A stop is an error that ends a run.
type stop struct {
	text  string
	cause error
}

func (s *stop) Error() string { return s.text }
func (s *stop) Unwrap() error { return s.cause }

// stop ends the run, for a fault of the model.
func (m *Machine) stop(format string, args ...any) { m.stopFor(fault.ErrMisuse, format, args...) }

func (m *Machine) stopFor(cause error, format string, args ...any) {
	var at syntax.Pos
	var what string
	if m.here != nil {
		at, what = m.here.Pos, fmt.Sprintf("block %d, %v", m.here.Number, m.here.Verb)
	} else {
		at, what = m.command.Pos, m.command.Verb
	}
	if p := m.plus.procedure; p != nil {
		what += fmt.Sprintf(", in %s on line %d", p.Name, m.plus.line)
	}
	when := "at t=" + fault.FormatTime(m.sim.Now())
	if m.active != nil {
		when = fmt.Sprintf("transaction %d %s", m.active.number, when)
		if m.active.place == moving && m.active.retries != nil {
			m.active.promote() // so that the report lists them as ready
		}
	}
	m.fault = &stop{at.Errorf("%s: %s: %s", when, what, fmt.Sprintf(format, args...)).Error(), cause}
	m.sim.Fail(m.fault) // which returns only between runs
	panic(m.fault)
}

// catch is deferred by all that obeys commands, to return the error of a stop.
func (m *Machine) catch(err *error) {
	if v := recover(); v != nil && v != m.fault && v != (ending{}) {
		panic(v)
	}
	*err = m.fault
}

// spend counts n steps of work, and stops a model that gets nowhere.
func (m *Machine) spend(n int) {
	if m.work += n; m.work > m.workLimit {
		m.overworked()
	}
}

func (m *Machine) overworked() {
	if m.work > m.workLimit+32*(m.live+len(m.spare)) {
		m.stopFor(fault.ErrStalled, "the clock has not moved in %d steps: the model loops without letting time pass", m.workLimit)
	}
}
