package summary

import "github.com/tocher-sim/tocher/internal/guard"

// Counter counts occurrences. The zero Counter is at 0.
type Counter struct {
	n     int
	guard *guard.Guard
}

// Add counts n more.
func (c *Counter) Add(n int) {
	if c.guard.Open() || c.guard.Allows("Add") {
		c.n += n
	}
}

// Count returns the count.
func (c *Counter) Count() int {
	c.guard.Read()
	return c.n
}

// Reset puts the count back to 0.
func (c *Counter) Reset() { c.Add(-c.n) }

// SetGuard puts the counter under a simulation's guard.
func (c *Counter) SetGuard(g *guard.Guard) { c.guard = g }
