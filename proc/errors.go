package proc

import "github.com/tocher-sim/tocher/internal/fault"

// The faults that a run returns, for use with [errors.Is]. The first fault
// sticks: every later run returns it again. The exceptions are marked.
var (
	// ErrMisuse is a call that makes no sense, such as a negative duration or
	// releasing what is not held.
	ErrMisuse = errMisuse

	// ErrPanic is a panic or a runtime.Goexit, as from t.Fatal, in the model's
	// code. The error holds the stack, and wraps the panic's value if that is an error.
	ErrPanic = errPanic

	// ErrDeadlock is a set of processes, none with a timeout, that wait for units
	// that only they hold, or for each other's end. It does not stick: the model
	// may resolve the deadlock and run on.
	ErrDeadlock = errDeadlock

	// ErrStalled is a model that spins without the clock moving: see [SpinLimit].
	// It is also a request above a resource's capacity when [Sim.Run] has no event
	// left, and then it does not stick. Reaching a horizon is no stall.
	ErrStalled = errStalled

	// ErrOverloaded is a model with too many live entities: see [LiveLimit].
	ErrOverloaded = errOverloaded
)

// These keep the kernel's name out of the documentation.
var (
	errMisuse, errPanic, errDeadlock = fault.ErrMisuse, fault.ErrPanic, fault.ErrDeadlock
	errStalled, errOverloaded        = fault.ErrStalled, fault.ErrOverloaded
)
