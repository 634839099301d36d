package pool

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
)

// A task is a holder's work that puts the pool's units in a state other than working. It is a kernel.Trigger.
type task struct {
	pool       *Pool
	state, job string
	setup      bool
}

// tasks is who is at a task, and the time that the units have spent in each such state.
type tasks struct {
	states []*taskState // in the order first seen
	doing  map[*kernel.Entity]taskShare
	setFor string // the job of the last setup that was finished
}

type taskState struct {
	name        string
	units       int
	since, area float64
}

// A taskShare is the units that one entity has in a state.
type taskShare struct {
	state *taskState
	units int
}

func (s *taskState) areaAt(now float64) float64 { return s.area + float64(s.units)*(now-s.since) }

// Spending returns the case of a holder working for d, with its units in the named state.
func (p *Pool) Spending(state string, d float64) kernel.Case {
	return kernel.TaskCase(d, p.taskOf(task{pool: p, state: state}))
}

// SettingUp returns the case of the holder setting up for a job. That takes d, unless the last setup was for the same.
func (p *Pool) SettingUp(job string, d float64) kernel.Case {
	return kernel.TaskCase(d, p.taskOf(task{pool: p, state: setupState, job: job, setup: true}))
}

// taskOf keeps the first few tasks, so that a wait seldom allocates.
func (p *Pool) taskOf(t task) *task {
	const kept = 1024
	known := p.knownTasks[t]
	if known == nil {
		if known = new(t); p.knownTasks == nil {
			p.knownTasks = map[task]*task{}
		}
		if len(p.knownTasks) < kept {
			p.knownTasks[t] = known
		}
	}
	return known
}

// LastJob returns the job that the pool is set up for, or "".
func (p *Pool) LastJob() string {
	if p.tasks == nil {
		return ""
	}
	return p.tasks.setFor
}

// maxStates is how many states a pool may be given, each of which is a figure of its report.
const maxStates = 100

func (t *task) Check(e *kernel.Entity) bool {
	switch p := t.pool; {
	case !p.sim.Owns(p.line.Name(), e.Process()):
	case p.HeldBy(e) == 0:
		p.misuse("%v does not hold it", e.Process())
	case t.setup && p.kind != Exclusive:
		p.misuse("only what serves one entity at a time is set up for a job")
	case t.setup && t.job == "":
		p.misuse("the job has no name")
	case p.stateNamed(t.state) != nil:
		return true
	case t.state == "":
		p.misuse("the state has no name")
	case t.state != setupState && slices.ContainsFunc(p.statesIn(0, 0), func(s State) bool { return FigureName(s.Name) == FigureName(t.state) }):
		p.misuse("%q would be taken for a state that it has already", t.state)
	case p.tasks != nil && len(p.tasks.states) == maxStates:
		p.misuse("it has the limit of %d states already", maxStates)
	default:
		return true
	}
	return false
}

func (p *Pool) stateNamed(name string) *taskState {
	if p.tasks != nil {
		for _, s := range p.tasks.states {
			if s.name == name {
				return s
			}
		}
	}
	return nil
}

// Try reports whether there is nothing to do.
func (t *task) Try(*kernel.Entity) bool { return t.setup && t.job == t.pool.LastJob() }

func (t *task) Set(r *kernel.Request, _ bool) {
	p, e := t.pool, r.Value.Owner
	if p.tasks == nil {
		p.tasks = &tasks{doing: map[*kernel.Entity]taskShare{}}
		p.Watch(p.recountTask)
	}
	state := p.stateNamed(t.state)
	if state == nil {
		state = &taskState{name: t.state}
		p.tasks.states = append(p.tasks.states, state)
	}
	if t.setup {
		p.tasks.setFor = ""
		p.line.Subject().Changed()
	}
	p.tasks.doing[e] = taskShare{state: state}
	p.recountTask(e)
}

func (t *task) Changed(r *kernel.Request) { t.pool.recountTask(r.Value.Owner) }

func (t *task) Describe() string { return t.state }

func (t *task) Withdraw(r *kernel.Request, won int) {
	p, e, done := t.pool, r.Value.Owner, won == r.Size
	p.countTask(p.tasks.doing[e], e, 0)
	delete(p.tasks.doing, e)
	if t.setup && done {
		p.tasks.setFor = t.job
		p.line.Subject().Changed()
	}
}

// recountTask follows a change in what e holds, or in whether it is paused.
func (p *Pool) recountTask(e *kernel.Entity) {
	if share, ok := p.tasks.doing[e]; ok {
		units := p.HeldBy(e)
		if e.Paused() {
			units = 0
		}
		p.countTask(share, e, units)
		p.tasks.doing[e] = taskShare{share.state, units}
	}
}

func (p *Pool) countTask(was taskShare, e *kernel.Entity, units int) {
	if units == was.units {
		return
	}
	s, now := was.state, p.sim.Now()
	s.area, s.since, s.units = s.areaAt(now), now, s.units+units-was.units
	if p.sim.Wants(note.Steps) {
		p.sim.Note(kernel.Note{Action: note.State, Process: e.Process(), Line: &p.line, Resource: p.line.Name(), Units: s.units, Detail: s.name})
	}
}
