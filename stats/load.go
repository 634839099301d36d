package stats

// Load is what a [Record] says about who holds it, what blocks its holders, and whom its
// lines wait for. It is all that the search for a bottleneck reads. Amounts are means
// over the period of the figures.
type Load struct {
	// Units is how many units were in service, and Held how many of them were in use. For
	// entities, both are the number present.
	Units, Held float64
	Blocked     []Blockage // the parts of Held that waited; the rest worked
	Lines       []Demand
}

// Ref names a [Record]. The zero Ref is whatever has none: a condition, an interrupt, or
// a component with no name.
type Ref struct{ Kind, Name string }

// Blockage is the mean number of units whose holders waited for one thing. If that is a
// record of entities, they waited for one of those to end.
type Blockage struct {
	By     Ref
	Line   string // the Name of one of its lines
	Mean   float64
	Either bool // another line could have ended these waits as well
}

// Demand is the waiting in one line of a component.
type Demand struct {
	Name    string  // as in [Value.Line]
	Waiting float64 // the mean number held up; a wait in several lines counts once in all
	// Served counts the requests that were met, Delayed those of them that had to wait, and
	// Lost those that found the line full.
	Served, Delayed, Lost int
	Need                  Need
	ServedBy              []Ref
	// Slack is set if what waits may be mere spare capacity, such as idle servers or items in store.
	Slack bool
}

// Need says what those in a line wait for.
type Need int

// The needs of a [Demand]. Saved studies hold their numbers, so new ones go last.
const (
	// Unexplained waits are known to have some other cause, as at a signal.
	Unexplained Need = iota
	// Service is by the records in ServedBy or, if there are none, by the component's own units.
	Service
	// Supply is of something that comes at its own pace, such as stock or a green light.
	// ServedBy names the entities that bring it, if any do.
	Supply
	// Work is what idle servers wait for.
	Work
)

// IsZero reports whether the load says nothing.
func (l Load) IsZero() bool { return l.Units == 0 && l.Held == 0 && len(l.Blocked)+len(l.Lines) == 0 }

// MeanBlocked returns the part of Held that waited.
func (l Load) MeanBlocked() (sum float64) {
	for _, b := range l.Blocked {
		sum += b.Mean
	}
	return min(sum, l.Held)
}
