package move

import (
	"fmt"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/wait"
)

type walk struct {
	leg
	timer    proc.Timer
	pausedAt float64
	paused   bool
}

// Walk waits while p goes from one place to another by the shortest route. That counts as
// work, and so stands still while p is evicted or held up by a breakdown.
//
//tocher:waits
func (l *Layout) Walk(p *proc.Process, from, to *Place, speed float64) {
	l.walks.Wait(p, 1, walk{leg: leg{from: from, to: to, speed: speed}})
}

// Walking is Walk as a case. If another case happens first, the walk is cut short.
func (l *Layout) Walking(from, to *Place, speed float64) proc.Case {
	return l.walks.Case(1, walk{leg: leg{from: from, to: to, speed: speed}})
}

func (l *Layout) checkWalk(r wait.Request[walk]) error {
	w := r.Arg()
	if !positive(w.speed) {
		return fmt.Errorf("the speed is %v, and must be finite and more than 0", w.speed)
	}
	return l.checkRoute(w.from, w.to)
}

func (l *Layout) setOff(r wait.Request[walk]) {
	if t := find(r.Process()); t != nil {
		t.getOff()
	}
	w := r.Arg()
	w.routes, w.start = l.toward(w.to), l.station.Now()
	l.stride(r)
}

func (l *Layout) stride(r wait.Request[walk]) {
	w := r.Arg()
	w.timer = l.station.At(wait.Later(w.start, w.timeTo(w.to)), func() { l.walks.Grant(r) })
	l.tell(r)
}

func (l *Layout) halt(r wait.Request[walk]) {
	if w := r.Arg(); !w.paused {
		w.timer.Stop()
		w.paused, w.pausedAt = true, l.station.Now()
		l.tell(r)
	}
}

func (l *Layout) pauseChanged(r wait.Request[walk]) {
	if r.Paused() {
		l.halt(r)
		return
	}
	w := r.Arg()
	w.paused, w.start = false, wait.Later(w.start, wait.Between(w.pausedAt, l.station.Now()))
	l.stride(r)
}

func (l *Layout) tell(r wait.Request[walk]) {
	if !l.station.Watched() {
		return
	}
	w, now := r.Arg(), l.station.Now()
	way := w.way(now)
	if w.paused {
		way = []wait.Waypoint{{Point: w.way(w.pausedAt)[0].Point, Time: now}}
	}
	l.station.Tell(wait.Motion{Entity: r.Process(), Way: way})
}

func (l *Layout) retell() {
	for r := range l.walks.Requests() {
		l.tell(r)
	}
}
