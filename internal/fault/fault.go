// Package fault words the errors that end a run.
package fault

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/tocher-sim/tocher/internal/callsite"
)

// The kinds of fault. Package proc documents them.
var (
	ErrMisuse     = errors.New("misuse")
	ErrPanic      = errors.New("panic")
	ErrDeadlock   = errors.New("deadlock")
	ErrStalled    = errors.New("stalled")
	ErrOverloaded = errors.New("overloaded")
)

// Fault is an error with the place, the culprit and the model time.
type Fault struct {
	Text    string
	Causes  []error
	InPanic bool // it came from a deferred call during a panic or Goexit, which matters more
}

func (f *Fault) Error() string   { return f.Text }
func (f *Fault) Unwrap() []error { return f.Causes }

// New words a fault at time t. Who did it and where may be empty, and empty text stands for kind's own.
func New(who string, kind error, where string, t float64, text string) *Fault {
	if text == "" {
		text = kind.Error()
	}
	text = "at t=" + FormatTime(t) + ": " + text
	if who != "" {
		text = who + " " + text
	}
	if where != "" {
		text = where + ": " + text
	}
	return &Fault{Text: text, Causes: []error{kind}}
}

// FormatTime writes a model time for a message.
func FormatTime(t float64) string { return strconv.FormatFloat(t, 'g', 14, 64) }

// An Actor is a source, an activity or a routine, as errors name it.
type Actor struct {
	What, Name string
	Site       callsite.Site
}

func (a *Actor) String() string { return fmt.Sprintf("%s %q", a.What, a.Name) }

// CheckDuration returns an error if d is no duration.
func CheckDuration(d float64) error {
	switch {
	case math.IsNaN(d):
		return errors.New("the duration is NaN")
	case d < 0:
		return fmt.Errorf("the duration %v is negative", d)
	}
	return nil
}
