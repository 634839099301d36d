package diagnose_test

import (
	"errors"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/wait"
)

// A scene has two entities, a and b, and two facilities.
type scene struct {
	*proc.Sim
	a, b *proc.Process
	x, y *resource.Facility
}

type life = func(*proc.Process)

// behindAll has a wait for y, which is free, behind b, who also needs a's x.
func behindAll(x, y *resource.Facility) (a, b life) {
	return func(p *proc.Process) { x.Seize(p); p.Advance(2); y.Seize(p) },
		func(p *proc.Process) { p.Select(proc.All(x.Seizing(), y.Seizing())) }
}

// Each of these deadlocks is lost if one of the hints in the kernel's hints.go is taken out.
var deadlocks = map[string]func(*scene) (a, b life){
	"holders join lines that they have left before": func(s *scene) (a, b life) {
		twice := func(own, other *resource.Facility) life {
			return func(p *proc.Process) {
				own.Seize(p)
				p.Advance(1)
				other.SeizeWithin(p, 1)
				p.Advance(2)
				other.Seize(p)
			}
		}
		return twice(s.x, s.y), twice(s.y, s.x)
	},
	"one whose end is awaited joins a line": func(s *scene) (a, b life) {
		return func(p *proc.Process) { s.x.Seize(p); p.Select(s.b.Done()) }, s.x.Seize
	},
	"the end of one in line comes to be awaited": func(s *scene) (a, b life) {
		return func(p *proc.Process) { s.x.Seize(p); p.Advance(1); p.Select(s.b.Done()) }, s.x.Seize
	},
	"those in line are handed units": func(s *scene) (a, b life) {
		s.Spawn("boss", func(p *proc.Process) {
			p.Select(proc.All(s.x.Seizing(), s.y.Seizing()))
			p.Advance(1)
			s.x.HandOver(p, s.a)
			s.y.HandOver(p, s.b)
		})
		return s.y.Seize, s.x.Seize
	},
	"a request is engaged to one in line": func(s *scene) (a, b life) {
		var line *wait.Line[int]
		line = wait.NewLine(wait.NewStation(s.Sim, "tow", "tow"), wait.Rules{}, wait.Desk[int]{
			Try: func(wait.Request[int]) wait.Outcome { return wait.Engaged },
			Serve: func() {
				if r, ok := line.First(); ok {
					r.Engage(s.b)
				}
			},
		})
		return func(p *proc.Process) { s.x.Seize(p); p.Advance(1); line.Wait(p, 1, 0) }, s.x.Seize
	},
	"each awaits the other's end": func(s *scene) (a, b life) {
		return func(p *proc.Process) { p.Select(s.b.Done()) }, func(p *proc.Process) { p.Select(s.a.Done()) }
	},
	"a leader awaits the end of its attendee": func(s *scene) (a, b life) {
		m := chain.NewMeeting[int](s.Sim, "meeting")
		return func(p *proc.Process) { m.Attend(p, 0) }, func(p *proc.Process) { m.Lead(p, func(int) { p.Select(s.a.Done()) }) }
	},
	"behind an All": func(s *scene) (a, b life) { return behindAll(s.x, s.y) },
	"behind an All, in lines with no name": func(s *scene) (a, b life) {
		return behindAll(resource.NewFacility(s.Sim, ""), resource.NewFacility(s.Sim, ""))
	},
}

func TestTheQuickSearchHasAHintOfEveryKindOfDeadlock(t *testing.T) {
	for name, model := range deadlocks {
		t.Run(name, func(t *testing.T) {
			sim := proc.New()
			defer sim.Close()
			s := &scene{Sim: sim, x: resource.NewFacility(sim, "x"), y: resource.NewFacility(sim, "y")}
			a, b := model(s)
			s.a, s.b = sim.Spawn("a", a), sim.Spawn("b", b)
			// Each return of a run drops the hints that are no longer needed.
			var err error
			for until := 0.0; until < 9 && err == nil; until++ {
				err = sim.RunUntil(until)
			}
			if !errors.Is(err, proc.ErrDeadlock) {
				t.Errorf("got %v, want a deadlock", err)
			}
		})
	}
}
