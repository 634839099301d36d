package trigger

import (
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
)

// Interrupted is the trigger of an interrupt, whose cause goes to Into unless that is nil.
type Interrupted struct{ Into *error }

// Interrupt leaves cause for p, until it waits on Interrupted.
func Interrupt(p *kernel.Process, cause error) {
	e, s := p.Entity(), p.Entity().Sim()
	if !e.Alive() || !s.Mutable("") {
		return
	}
	s.NoteOf(note.Interrupt, e, nil, 0)
	e.More().Interrupts = append(e.More().Interrupts, cause)
	for r := range e.Requests() {
		if t, ok := r.Value.Arg.(Interrupted); ok {
			t.Try(e)
			e.Meet(r)
			s.Settle()
			return
		}
	}
}

// Try takes the oldest interrupt, if there is one.
func (t Interrupted) Try(e *kernel.Entity) bool {
	x := e.Extras()
	if x == nil || len(x.Interrupts) == 0 {
		return false
	}
	if t.Into != nil {
		*t.Into = x.Interrupts[0]
	}
	if len(x.Interrupts) > 1 {
		x.Interrupts = x.Interrupts[1:]
	} else {
		x.Interrupts = x.Interrupts[:0] // which keeps the room for the next
	}
	return true
}

func (Interrupted) Check(*kernel.Entity) bool     { return true }
func (Interrupted) Set(*kernel.Request, bool)     {}
func (Interrupted) Withdraw(*kernel.Request, int) {}
func (Interrupted) Describe() string              { return "an interrupt" }
