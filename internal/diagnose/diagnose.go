// Package diagnose says what entities are waiting for, and finds those that can never go
// on. It only reads the kernel, and knows a resource by its [Lender] alone.
package diagnose

import (
	"fmt"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/serve"
)

// A Lender is the kernel.Keeper of a store, as the search for a deadlock sees it.
type Lender interface {
	// FirstHolding returns the head of the list of its holdings, or nil.
	FirstHolding() *kernel.Holding
	// AnyHolding is the same, but cheaper, since the list may be in any order.
	AnyHolding() *kernel.Holding
	// Available returns the number of units that are free now.
	Available() int
	// Most returns the most units that it will ever have by itself, if there is such a limit.
	Most() (units int, limited bool)
	// Outranks reports whether e could evict other, were that a holder.
	Outranks(e, other *kernel.Entity) bool
	// Repairs returns the entities that must end before it is back in service.
	Repairs() []*kernel.Process
	// CouldServe reports whether r could be served if all but the stuck gave back
	// what they hold, which leaves so many units locked.
	CouldServe(r *kernel.Request, locked int, exhausted bool, stuck func(*kernel.Entity) bool) bool
}

func lenderOf(t *kernel.Store) Lender { return t.Keeper.(Lender) }

// ownLender returns the lender whose own line w is, or nil.
func ownLender(w *kernel.Line) Lender {
	if stores := w.Stores(); len(stores) > 0 && stores[0].Lines[0] == w {
		return lenderOf(stores[0])
	}
	return nil
}

// Run returns the error, if any, of a run that has just returned. The run is exhausted
// if it had no horizon and has no event left.
func Run(s *kernel.Sim, exhausted bool) error {
	if mayDeadlock(s) {
		if err := Deadlock(s, exhausted); err != nil {
			return err
		}
	}
	if !exhausted {
		return nil
	}
	for e := range s.Entities() {
		for r := range e.Requests() {
			if err := oversize(r); err != nil {
				return err
			}
		}
		for h := range e.Holdings() {
			if err := oversize(h.Value.Claim); err != nil {
				return err
			}
		}
	}
	return nil
}

// oversize returns an error if r, with the other parts of its All that draw on the same
// stores, asks for more units than those will ever have.
func oversize(r *kernel.Request) error {
	if r == nil || r.Value.Status != kernel.InLine {
		return nil
	}
	e, w := r.Value.Owner, r.Value.Line
	capacity := 0
	for _, t := range w.Stores() {
		most, limited := lenderOf(t).Most()
		if !limited || most > math.MaxInt-capacity {
			return nil
		}
		capacity += most
	}
	// A line with no stores counts no units, and one whose staff have all gone home is merely shut.
	if capacity == 0 && ownLender(w) == nil {
		return nil
	}
	asked := r.Size
	if r.Value.Joint {
		serve.Parts(r, func(part *kernel.Request) bool {
			if part != r && drawsOnlyOn(part.Value.Line, w.Stores()) {
				asked += part.Size
			}
			return true
		})
	}
	if asked <= capacity {
		return nil
	}
	return e.Sim().Fault(e.Process().String(), fault.ErrStalled, e.Site(), fmt.Sprintf(
		"waits for %d of %q, whose capacity is %d, and no event is left that could raise it", asked, w.Name(), capacity))
}

func drawsOnlyOn(w *kernel.Line, stores []*kernel.Store) bool {
	return len(w.Stores()) > 0 && !slices.ContainsFunc(w.Stores(), func(t *kernel.Store) bool { return !slices.Contains(stores, t) })
}
