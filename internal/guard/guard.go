// Package guard lets a simulation lock its streams and statistics, which are in packages
// that know nothing of it. They are locked while a condition is tested, since results
// would otherwise depend on how often that happens. Statistics are also locked at Close.
package guard

import (
	"math/rand/v2"

	"github.com/tocher-sim/tocher/internal/misuse"
)

// Guard is shared by one simulation and its statistics. A nil Guard allows everything.
type Guard struct {
	Testing bool // a condition is being tested
	Closed  bool
	// Unwatched is set when the condition reads something that does not tell of its
	// changes, such as the clock.
	Unwatched bool
}

// Open reports whether statistics take changes as usual.
func (g *Guard) Open() bool { return g == nil || !g.Testing && !g.Closed }

// Allows reports whether the named call may change a statistic. Inside a condition it panics.
func (g *Guard) Allows(call string) bool {
	if g != nil && g.Testing && !g.Closed {
		panic(misuse.New(call, "a condition must not change a statistic"))
	}
	return g.Open()
}

// Read notes that the running code has read something that does not tell of its changes.
func (g *Guard) Read() {
	if g != nil && g.Testing {
		g.Unwatched = true
	}
}

// A Detour gives streams another source of bits, for as long as Source is not nil. A
// simulation's streams share one, and get it by passing it to random.NewStream.
type Detour struct {
	Source *rand.Rand
	Shared bool // it stays with a stream that is seeded again
}

// Uint64 makes a Detour the source that refuses to be drawn from.
func (*Detour) Uint64() uint64 {
	panic(misuse.New("", "a condition must not draw a random number: draw it before the wait"))
}
