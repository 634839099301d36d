package stats

import "github.com/tocher-sim/tocher/internal/summary"

// Counter counts occurrences. The zero Counter is at 0.
type Counter counter

type counter = summary.Counter

func (c *Counter) core() *summary.Counter { return (*summary.Counter)(c) }

// Add counts n more.
func (c *Counter) Add(n int) { c.core().Add(n) }

// Count returns the count.
func (c *Counter) Count() int { return c.core().Count() }

// Reset puts the count back to 0.
func (c *Counter) Reset() { c.core().Reset() }

// Values returns the figures that a report shows.
func (c *Counter) Values() []Value { return []Value{Figure("count", Total, c.Count())} }
