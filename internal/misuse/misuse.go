// Package misuse lets packages that know no simulation, such as random and
// stats, refuse a bad value. They panic with an [Error], which a run reports as
// misuse at the modeller's line.
package misuse

import "fmt"

// Error is a call that the library refused.
type Error struct {
	Call  string // such as "random.Uniform(3, 1)"
	Cause string // such as "lo must not exceed hi"
}

// New returns the refusal of call, with a formatted cause.
func New(call, format string, args ...any) *Error {
	return &Error{Call: call, Cause: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	if e.Call == "" {
		return e.Cause
	}
	return e.Call + ": " + e.Cause
}
