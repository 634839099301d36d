package replay

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/tocher-sim/tocher/internal/trace"
)

// tolerance allows for architectures that fuse a multiply and an add.
const tolerance = 1e-9

// Near reports whether two numbers are equal to within 1e-9 of the larger.
func Near(a, b float64) bool {
	gap := math.Abs(a - b)
	return a == b || gap <= tolerance*max(math.Abs(a), math.Abs(b)) && !math.IsInf(gap, 0)
}

// mismatch names the first field in which two events differ, or returns "".
func mismatch(a, b trace.Event) string {
	switch {
	case a.Action != b.Action:
		return "action"
	case a.Action == trace.Open: // it names the run, and is not something that happened
		return ""
	case !sameText(a.Entity, b.Entity):
		return "entity"
	case !sameText(a.Resource, b.Resource):
		return "resource"
	case !Near(a.Time, b.Time):
		return "time"
	case a.Units != b.Units:
		return "units"
	case !Near(a.Time+a.Duration, b.Time+b.Duration) && !math.IsNaN(a.Duration) && !math.IsNaN(b.Duration):
		// By its end, since a duration that was found by subtraction has the
		// rounding error of the times.
		return "duration"
	case !sameText(a.Detail, b.Detail):
		return "detail"
	}
	return ""
}

// sameText allows for JSON, which has U+FFFD for each byte that is not UTF-8.
func sameText(a, b string) bool { return a == b || string([]rune(a)) == string([]rune(b)) }

// shown is how many events before a difference are shown with it.
const shown = 8

// Comparison takes the events of two runs in pairs.
type Comparison struct {
	Equal  int // the pairs so far, which all agreed
	recent [shown]trace.Event
	opened [2]string
}

// Add compares the next pair, in which a zero event is the end of its trace. It
// returns nil if they agree.
func (c *Comparison) Add(a, b trace.Event) *Difference {
	field := mismatch(a, b)
	if field == "" {
		if a.Action == trace.Open {
			c.opened = [2]string{a.Detail, b.Detail}
		}
		c.recent[c.Equal%shown] = a
		c.Equal++
		return nil
	}
	d := &Difference{field: field, events: [2]trace.Event{a, b}, number: c.Equal + 1, runs: c.opened}
	for i := max(0, c.Equal-shown); i < c.Equal; i++ {
		d.before = append(d.before, c.recent[i%shown])
	}
	return d
}

// Difference is the first pair of events that do not agree.
type Difference struct {
	Places [2]string // where each came from, for the caller to fill in

	field  string
	events [2]trace.Event
	number int
	before []trace.Event
	runs   [2]string
}

// String shows the two events, marked - and +, under those that came before.
func (d *Difference) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "first difference at event %d, in the %s\n", d.number, d.field)
	marks := [2]string{"-", "+"}
	for i, mark := range marks {
		fmt.Fprintf(&out, "%s %s", strings.Repeat(mark, 3), trace.Printable(d.Places[i]))
		if d.runs[0] != d.runs[1] {
			fmt.Fprintf(&out, " (%s)", trace.Printable(d.runs[i]))
		}
		out.WriteByte('\n')
	}
	for _, e := range d.before {
		fmt.Fprintf(&out, "  %v\n", e)
	}
	for i, e := range d.events {
		if e.Action == "" {
			fmt.Fprintf(&out, "%s (the trace has ended)\n", marks[i])
		} else {
			fmt.Fprintf(&out, "%s %v\n", marks[i], e)
		}
	}
	return out.String()
}

// Compare reads two traces to their first difference, which is nil if there is none.
func Compare(a, b *Reader) (*Difference, error) {
	var c Comparison
	for {
		first, errA := a.next(nil)
		if errA != nil && errA != io.EOF {
			return nil, errA
		}
		second, errB := b.next(a)
		if errB != nil && errB != io.EOF {
			return nil, errB
		}
		if errA == io.EOF && errB == io.EOF {
			return nil, nil
		}
		if d := c.Add(first, second); d != nil {
			d.Places = [2]string{a.Place(), b.Place()}
			return d, nil
		}
	}
}
