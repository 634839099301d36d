package diagnose

import (
	"fmt"
	"math"
	"strings"

	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/internal/trigger"
)

// Status says what a live entity is doing.
type Status struct {
	Process *kernel.Process
	Doing   string // such as `waits for "crane", held by machine#2`
	Site    string // the file and line at which it waits, if that is known
}

func (s Status) String() string {
	text := fmt.Sprintf("%v %s", s.Process, s.Doing)
	if s.Site != "" {
		text = s.Site + ": " + text
	}
	return text
}

// StatusOf describes e.
func StatusOf(e *kernel.Entity) Status { return Status{e.Process(), doing(e), e.Site()} }

func doing(e *kernel.Entity) string {
	var pauses []string
	for h := range e.Holdings() {
		if r := h.Value.Claim; r != nil {
			pauses = append(pauses, "is evicted and waits for "+describe(r))
		} else if h.Value.Frozen {
			pauses = append(pauses, fmt.Sprintf("is held up by the breakdown of %q", h.Value.Store.Lines[0].Name()))
		}
	}
	if pauses != nil {
		if casesNeedOthers(e) {
			pauses = append(pauses, describeCases(e))
		}
		return strings.Join(pauses, ", and ")
	}
	cases := describeCases(e)
	switch at, due := e.Due(); {
	case !e.Waiting():
		return "is running"
	case due && at == e.Sim().Now():
		return "is ready to run"
	case due && !e.Working():
		return "starts at t=" + fault.FormatTime(at)
	case due && cases != "":
		return "works until t=" + fault.FormatTime(at) + ", or " + cases
	case due:
		return "works until t=" + fault.FormatTime(at)
	case cases == "":
		return "waits for ever"
	}
	return cases
}

func describeCases(e *kernel.Entity) string {
	var text strings.Builder
	joiner := "waits for "
	for r := range e.Requests() {
		if r.Value.Index == kernel.NoCase {
			continue
		}
		text.WriteString(joiner + describe(r))
		if joiner = ", or "; r.Value.Sibling != nil && r.Value.Sibling.Value.Index == r.Value.Index {
			joiner = ", and "
		}
	}
	return text.String()
}

func describe(r *kernel.Request) string {
	switch w := r.Value; w.Status {
	case kernel.OnTrigger:
		if p := trigger.Partner(r); p != nil {
			return fmt.Sprintf("the end of %v", p)
		}
		return w.Arg.(kernel.Trigger).Describe()
	case kernel.InService:
		return fmt.Sprintf("the end of %q, led by %v", w.Line.Name(), w.Arg)
	case kernel.OnTimeout:
		if at := kernel.Deadline(r); !math.IsNaN(at) {
			return "a timeout at t=" + fault.FormatTime(at)
		}
		return note.ATimeout
	}
	return describeInLine(r)
}

func describeInLine(r *kernel.Request) string {
	w := r.Value.Line
	text := fmt.Sprintf("%q", w.Name())
	if r.Size > 1 {
		text = fmt.Sprintf("%d of %s", r.Size, text)
	}
	if w.Purpose() != "" {
		text += " (to " + w.Purpose() + ")"
	}
	if holders := holderNames(w); holders != "" {
		text += ", held by " + holders
	}
	if lender := ownLender(w); lender != nil && r.Size <= lender.Available() && !w.Rules.FirstFit {
		if head := w.First(); head != nil && head.Before(r) {
			text += fmt.Sprintf(", behind %v", head.Value.Owner.Process())
		}
	}
	return text
}

// holderNames names the first few who hold the units that w hands out.
func holderNames(w *kernel.Line) string {
	var names []string
	for _, t := range w.Stores() {
		for h := lenderOf(t).FirstHolding(); h != nil; h = h.Next() {
			if len(names) == 5 {
				return strings.Join(names, ", ") + " and others"
			}
			names = append(names, h.Value.Owner.Process().String())
		}
	}
	return strings.Join(names, ", ")
}

// LineOf returns one of the lines that e waits in, or nil.
func LineOf(e *kernel.Entity) *kernel.Line {
	for r := range e.Requests() {
		if r.Value.Status == kernel.InLine {
			return r.Value.Line
		}
	}
	return nil
}

// Blocked reports whether e waits in no line, for something other than the clock:
// a condition, another's end, or an interpreter's word.
func Blocked(e *kernel.Entity) bool {
	blocked, hasCases := false, false
	for r := range e.Requests() {
		switch hasCases = true; r.Value.Status {
		case kernel.InLine, kernel.InService:
			return false
		case kernel.OnTrigger:
			blocked = blocked || trigger.IsCondition(r) || trigger.Partner(r) != nil
		}
	}
	_, due := e.Due()
	return (blocked || !hasCases) && e.Waiting() && !due && !e.Paused()
}
