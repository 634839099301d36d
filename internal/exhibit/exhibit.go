// Package exhibit is what a component lets the recorder of a page read. The recorder
// reads running totals now and then, so a change in them costs nothing more.
package exhibit

import (
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/pool"
	"github.com/tocher-sim/tocher/stats"
)

// Exhibit is the parts of a component. Those that it lacks are nil.
type Exhibit struct {
	Kind, Name   string
	Lines        []*kernel.Line // the first is where its customers wait
	Idle         []*kernel.Line // those of them in which servers wait for work
	Pool         *pool.Pool
	Length, Busy *integral.Step
	Level        *stats.Level
	Ramp         *integral.Ramp
	Tally        *stats.Tally // its waits, or its observations
	Capacity     int          // a fixed limit on Busy, or else on Length; 0 or math.MaxInt for none

	Subject stats.Subject
	Label   string // what Busy, or else a pool's free units, count, if it is not "in use"
	Serves  bool   // those in its line are being served, not kept waiting
	Items   bool   // Length counts items, and its first line waits for room among them
	Holds   bool   // Level counts entities that the kernel sees in no line

	// HeldBy is for a Pool whose holders the kernel does not know.
	HeldBy func(*kernel.Entity) bool
}

// Exhibitor is a kernel.Component that can be drawn. It is asked only once it is fully made.
type Exhibitor interface {
	// Exhibit returns the zero Exhibit for a component that is not to be drawn.
	Exhibit() Exhibit
}

// OfLine returns the parts of a component whose customers wait in w.
func OfLine(kind string, w *kernel.Line) Exhibit {
	return Exhibit{Kind: kind, Name: w.Name(), Lines: []*kernel.Line{w}, Length: &w.Length, Tally: &w.Waits}
}

// OfKind returns the parts of all the entities of one name.
func OfKind(k *kernel.Kind) Exhibit {
	return Exhibit{Kind: "entity", Name: k.Name(), Subject: stats.Entities, Label: "present", Busy: &k.Present, Tally: &k.Lives}
}
