package stats

// Line is the figures of a waiting line. Those of time run up to the present,
// and those of no waits at all are NaN.
type Line struct {
	Entries    int // requests granted, not counting grants after an eviction
	ZeroWaits  int // those of them that took no time
	Abandoned  int // waits given up, which count in MeanQueue but not in MeanWait
	TurnedAway int // requests that found the line full

	Waiting   int // in line now
	MeanQueue float64
	MaxQueue  int // the longest that the line stayed for any time

	MeanWait                  float64 // zero waits included
	P50Wait, P95Wait, P99Wait float64 // within 1%
	MaxWait                   float64
}

// Values returns the figures that a report shows.
func (l Line) Values() []Value {
	return []Value{
		Figure("entries", Served, l.Entries),
		Figure("zero_waits", Total, l.ZeroWaits),
		Figure("mean_wait", MeanWait, l.MeanWait),
		Figure("p95_wait", TailWait, l.P95Wait),
		Figure("max_wait", LongestWait, l.MaxWait),
		Figure("mean_queue", MeanBacklog, l.MeanQueue),
		Figure("max_queue", PeakBacklog, l.MaxQueue),
		Figure("waiting", Backlog, l.Waiting),
		Figure("abandoned", Mishap, l.Abandoned),
		Figure("turned_away", Mishap, l.TurnedAway),
	}
}

// FurtherValues is Values for a line that a component has beside its own. For the
// line "put", text shows put_wait. The rest are details that a study judges it by.
func (l Line) FurtherValues(line string) []Value {
	values := []Value{
		Figure("wait", MeanWait, l.MeanWait),
		Figure("entries", Served, l.Entries),
		Figure("mean_queue", MeanBacklog, l.MeanQueue),
		Figure("max_queue", PeakBacklog, l.MaxQueue),
		Figure("waiting", Backlog, l.Waiting),
	}
	for i, v := range values {
		values[i].Name, values[i].Line, values[i].Detail = line+"_"+v.Name, line, v.Role != MeanWait
	}
	return values
}
