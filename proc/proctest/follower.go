package proctest

import (
	"io"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/internal/replay"
	"github.com/tocher-sim/tocher/internal/trace"
	"github.com/tocher-sim/tocher/proc"
)

// script is the events that a run is expected to have.
type script interface {
	Next() (trace.Event, error) // io.EOF after the last
	Place() string
}

// recording is a script in memory.
type recording struct {
	name   string
	events []trace.Event
}

func record(name string, model Model, sim *proc.Sim) (recording, outcome) {
	core := (*kernel.Sim)(sim)
	events := []trace.Event{trace.First(core)}
	var namer trace.Namer
	core.Listen(note.Steps, func(n *kernel.Note) { events = append(events, namer.Event(n)) })
	result := model.run(sim)
	return recording{name, append(events, trace.Last(core))}, result
}

func (r *recording) Place() string { return r.name }

func (r *recording) Next() (trace.Event, error) {
	if len(r.events) == 0 {
		return trace.Event{}, io.EOF
	}
	e := r.events[0]
	r.events = r.events[1:]
	return e, nil
}

// follower compares a run with a script as it goes, because only then is the
// model's code on the stack to be named.
type follower struct {
	name       string
	sim        *kernel.Sim
	script     script
	namer      trace.Namer
	comparison replay.Comparison
	waits      map[*kernel.Process]string // where each last waited

	err        error // the script could not be read
	difference *replay.Difference
	site       string
	suspect    *kernel.Process // whose first call is to stand in for the site
}

// follow runs the model on sim, against the script.
func follow(s script, name string, model Model, sim *proc.Sim) (*follower, outcome) {
	f := &follower{name: name, sim: (*kernel.Sim)(sim), script: s, waits: map[*kernel.Process]string{}}
	f.compare(trace.First(f.sim))
	f.sim.Listen(note.Steps, f.observe)
	result := model.run(sim)
	f.compare(trace.Last(f.sim))
	f.compare(trace.Event{})
	return f, result
}

// compare reports whether got is the first event to differ.
func (f *follower) compare(got trace.Event) bool {
	if f.err != nil || f.difference != nil {
		return false
	}
	want, err := f.script.Next()
	if err != nil && err != io.EOF {
		f.err = err
	} else if f.difference = f.comparison.Add(want, got); f.difference != nil {
		f.difference.Places = [2]string{f.script.Place(), f.name}
	}
	return f.difference != nil
}

func (f *follower) observe(n *kernel.Note) {
	e := f.namer.Event(n)
	switch {
	case f.compare(e):
		f.locate(n.Process)
	case f.suspect != nil && f.sim.Current() == f.suspect.Entity():
		if site := f.sim.CallSite(); site != "" {
			f.site, f.suspect = site+": the first call of "+trace.Printable(f.suspect.String()), nil
		}
	case f.difference != nil:
	case n.Action == note.End || n.Action == note.Killed:
		delete(f.waits, n.Process)
	case n.Action == note.Wait || n.Action == note.Advance:
		if site := f.sim.CallSite(); site != "" {
			f.waits[n.Process] = site
		}
	}
}

// locate finds the place to blame. What the scheduler does for a process, such as
// starting or resuming it, has no call of the model's on the stack.
func (f *follower) locate(p *kernel.Process) {
	if site := f.sim.CallSite(); site != "" {
		f.site = site + ": the call that led to the + event"
	} else if site, ok := f.waits[p]; ok {
		f.site = site + ": the last wait of " + trace.Printable(p.String())
	} else {
		f.suspect = p
	}
}

// String shows the difference, and the place in the model if that is known.
func (f *follower) String() string { return f.difference.String() + f.site }
