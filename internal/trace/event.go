package trace

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
)

const (
	// Version is that of the format, and stands on every line.
	Version = 1
	// MaxLine is the most bytes that a line may have, with its line end.
	MaxLine = 1 << 20
)

// The actions of a run's first and last lines. The others are the kernel's.
const (
	Open  note.Action = "open"
	Close note.Action = "close"
)

// Event is one line of a trace. Fields that do not apply are zero.
type Event struct {
	Time     float64
	Entity   string
	Action   note.Action
	Resource string
	Units    int
	Duration float64 // NaN for a timeout in a trace that does not give it
	Detail   string
	Date     time.Time // zero with no epoch; it is for people, and traces are not compared by it
}

// Namer makes events of notes. It keeps the names of recent entities, since
// spelling one allocates.
type Namer struct {
	recent [64]struct {
		process *kernel.Process
		name    string
	}
}

// Event returns the line that tells of n.
func (m *Namer) Event(n *kernel.Note) Event {
	e := Event{Time: n.Time, Action: n.Action, Resource: n.Resource, Units: n.Units, Duration: n.Duration, Detail: n.Detail}
	if p := n.Process; p != nil {
		slot := &m.recent[uint(p.Ordinal())%uint(len(m.recent))]
		if slot.process != p {
			slot.process, slot.name = p, p.String()
		}
		e.Entity = slot.name
	}
	return e
}

// First returns the line that opens the trace of s.
func First(s *kernel.Sim) Event {
	c := s.Config()
	run := fmt.Sprintf("%s %s seed=%d replication=%d", c.Model, c.Parameters, c.Seed, c.Replication)
	return Event{Action: Open, Detail: strings.Join(strings.Fields(run), " ")}
}

// Last returns the line that closes the trace of s.
func Last(s *kernel.Sim) Event {
	e := Event{Time: s.Now(), Action: Close}
	if s.Err() != nil {
		e.Detail = "failed"
	}
	return e
}

// counts reports whether Units is part of the event, as it may be when 0.
func (e Event) counts() bool {
	return e.Units != 0 || e.Action == note.Capacity || e.Action == note.Prioritize || e.Action == note.State
}

// Lasts reports whether Duration is part of the event, as it may be when 0.
func (e Event) Lasts() bool {
	return e.Action == note.Advance || e.Action == note.Wait && e.Resource == "" && e.Detail == note.ATimeout
}

// String returns the console form. Its twelve digits show any difference that
// counts when traces are compared.
func (e Event) String() string {
	parts := make([]string, 0, 4)
	if e.Resource != "" {
		parts = append(parts, Printable(e.Resource))
	}
	if e.counts() {
		parts = append(parts, "("+strconv.Itoa(e.Units)+")")
	}
	if e.Detail != "" {
		parts = append(parts, Printable(e.Detail))
	}
	if e.Lasts() && !math.IsNaN(e.Duration) {
		parts = append(parts, strconv.FormatFloat(e.Duration, 'g', 12, 64))
	}
	text := fmt.Sprintf("t=%-13.12g %-14s %-9s %s", e.Time, Printable(e.Entity), Printable(string(e.Action)), strings.Join(parts, " "))
	if !e.Date.IsZero() {
		text = e.Date.Format("Mon 2006-01-02 15:04:05 ") + text
	}
	return strings.TrimRight(text, " ")
}

// Printable quotes text that could forge a line, command the terminal or hide
// part of itself.
func Printable(s string) string {
	if !utf8.ValidString(s) || strings.TrimSpace(s) != s || strings.ContainsFunc(s, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(s)
	}
	return s
}
