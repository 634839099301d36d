package experiment

import (
	"math"
	"slices"
	"strconv"

	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/stats"
)

// ledger is the running figures of one scenario. It has a row for each replication,
// or for each batch, but keeps only the first few, unless it is told to keep more.
type ledger struct {
	keep     int                // how many rows to keep
	whole    map[Statistic]bool // the statistics of which it keeps all
	rows     int
	reps     int
	failed   []int
	columns  []*column
	index    map[Statistic]*column
	byRole   map[placeRole]*column
	trend    trend
	working  map[place]float64 // the entities that were not waiting, summed over the rows
	evidence report.Evidence
	unstable []Growth
	from, to span      // when the replications' figures began and ended
	tooShort []place   // lines that one run was too short for
	censored []*column // mean waits that unfinished ones would change
}

type placeRole struct {
	place
	role stats.Role
}

func newLedger(keep int) *ledger {
	return &ledger{keep: keep, index: map[Statistic]*column{}, byRole: map[placeRole]*column{}, working: map[place]float64{}}
}

// span is the least and the greatest of some times. The zero span has none.
type span struct {
	earliest, latest float64
	begun            bool
}

func (s *span) add(t float64) {
	if !s.begun {
		*s = span{t, t, true}
	}
	s.earliest, s.latest = min(s.earliest, t), max(s.latest, t)
}

func (s *span) cover(other span) {
	if other.begun {
		s.add(other.earliest)
		s.add(other.latest)
	}
}

func (l *ledger) add(replication int, out outcome, end float64) {
	l.reps++
	if out.Failure != "" {
		l.failed = append(l.failed, replication)
		l.endRow()
		return
	}
	if replication < opening {
		l.trend.add(out.Backlogs, out.From)
	}
	l.from.add(out.From)
	l.to.add(end)
	for _, records := range out.Periods {
		l.evidence.Add(records)
		next := 0
		for _, rec := range records {
			if rec.Subject == stats.Entities {
				l.working[placeOf(rec, stats.Value{})] += rec.Load.Held - rec.Load.MeanBlocked()
			}
			enter := func(v stats.Value) {
				c := l.columnFor(Statistic{rec.Kind, rec.Name, v.Name}, rec.Subject, v, next)
				c.enter(v.Number, v.Unfinished)
				c.absent = v.WhenAbsent()
				next++
			}
			for _, v := range rec.Values {
				enter(v)
			}
			for _, bin := range rec.Bins {
				enter(stats.Figure(binFigure(bin), stats.Unstated, bin.Count))
			}
		}
		l.endRow()
	}
}

func binFigure(bin stats.Bin) string {
	if math.IsInf(bin.High, 1) {
		return "above_" + strconv.FormatFloat(bin.Low, 'g', -1, 64)
	}
	return "up_to_" + strconv.FormatFloat(bin.High, 'g', -1, 64)
}

// columnFor finds or makes a column, which is usually at the position guessed.
func (l *ledger) columnFor(s Statistic, subject stats.Subject, figure stats.Value, guess int) *column {
	if guess < len(l.columns) && l.columns[guess].Statistic == s && l.columns[guess].rows == l.rows {
		return l.columns[guess]
	}
	c := l.index[s]
	// Components of a user's own type may share a name.
	for name, n := s.Name, 2; c != nil && c.rows > l.rows; n++ {
		s.Name = name + "#" + strconv.Itoa(n)
		c = l.index[s]
	}
	if c == nil {
		c = l.newColumn(s, subject, figure)
	}
	return c
}

// newColumn takes the figure to have been absent from all rows so far.
func (l *ledger) newColumn(s Statistic, subject stats.Subject, figure stats.Value) *column {
	c := &column{Statistic: s, subject: subject, figure: figure, absent: figure.WhenAbsent(), keep: l.keep}
	if l.whole[s] {
		c.keep = math.MaxInt
	}
	l.columns, l.index[s] = append(l.columns, c), c
	if key := (placeRole{c.place(), figure.Role}); l.byRole[key] == nil {
		l.byRole[key] = c
	}
	l.catchUp(c)
	return c
}

// expect adds the columns of other ledgers that this one lacks.
func (l *ledger) expect(columns []*column) {
	for _, c := range columns {
		if l.index[c.Statistic] == nil {
			l.newColumn(c.Statistic, c.subject, c.figure)
		}
	}
}

func (l *ledger) endRow() {
	l.rows++
	for _, c := range l.columns {
		l.catchUp(c)
	}
}

func (l *ledger) catchUp(c *column) {
	for c.rows < l.rows {
		if _, failed := slices.BinarySearch(l.failed, c.rows); failed {
			c.enter(math.NaN(), stats.Unfinished{})
		} else {
			c.enter(c.absent, stats.Unfinished{})
		}
	}
}

// keepWhole has all rows of some statistics kept. None may have been let go yet.
func (l *ledger) keepWhole(statistics map[Statistic]bool) {
	l.whole = statistics
	for _, c := range l.columns {
		if statistics[c.Statistic] {
			c.keep = math.MaxInt
		}
	}
}

// column returns an empty column for a statistic that the scenario has never had.
func (l *ledger) column(s Statistic) *column { return orEmpty(l.index[s]) }

// figure is column for the statistic that has a role at a place.
func (l *ledger) figure(at place, role stats.Role) *column {
	return orEmpty(l.byRole[placeRole{at, role}])
}

func orEmpty(c *column) *column {
	if c == nil {
		return new(column)
	}
	return c
}

// placesWith returns the places that have a figure of one of the roles.
func (l *ledger) placesWith(roles ...stats.Role) (places []place) {
	for _, c := range l.columns {
		if slices.Contains(roles, c.figure.Role) && l.figure(c.place(), c.figure.Role) == c {
			places = append(places, c.place())
		}
	}
	return places
}

// shareAbsent gives each scenario the wanted statistics that only others have had, so
// that a counter which was never made there stands at 0. A level whose initial value
// differs between scenarios is unknown where it was never made.
func shareAbsent(ledgers []*ledger, wanted func(*column) bool) {
	var models []*column
	absent := map[Statistic]float64{}
	for _, l := range ledgers {
		for _, c := range l.columns {
			if x, seen := absent[c.Statistic]; seen && x != c.absent {
				absent[c.Statistic] = math.NaN()
			} else if !seen && wanted(c) {
				models, absent[c.Statistic] = append(models, c), c.absent
			}
		}
	}
	for _, l := range ledgers {
		for _, c := range models {
			if l.index[c.Statistic] == nil && isNumber(absent[c.Statistic]) && len(l.failed) < l.reps {
				l.newColumn(c.Statistic, c.subject, c.figure)
			}
		}
	}
}

// usable reports whether the scenario's figures mean enough to be worth refining.
func (l *ledger) usable() bool { return !l.withheld() && len(l.failed) < l.reps }

// withheld reports whether intervals would mislead.
func (l *ledger) withheld() bool { return len(l.unstable)+len(l.tooShort) > 0 }

// summary gives the unfinished waits of each statistic that they would change, and of
// the one that a choice counted them in.
func (l *ledger) summary(scenario Scenario, batched bool, confidence float64, counted Statistic) Summary {
	s := Summary{Scenario: scenario, Reps: l.reps, Failed: l.failed, Unstable: l.unstable, Verdict: l.evidence.Verdict()}
	interval := func(values *series) stats.Interval {
		interval := values.interval(batched, confidence)
		if l.withheld() {
			interval.HalfWidth = math.NaN()
		}
		return interval
	}
	tailOf := l.tails()
	for _, c := range l.columns {
		e := Estimate{Statistic: c.Statistic, Unit: c.figure.Unit, Role: c.figure.Role, Interval: interval(&c.series)}
		e.Detail = c.figure.Detail || e.Mean == 0 && c.zeroGoesWithoutSaying() || l.neverBlocked(c)
		e.Rough = !batched && tailOf(c).isRough(e.Interval)
		// A wait that a batch leaves unfinished ends in a later one.
		if !batched && c.changedByUnfinished() || c.Statistic == counted {
			e.Unfinished = &Unfinished{c.meanUnfinished(), interval(c.counting(true))}
		}
		s.Estimates = append(s.Estimates, e)
	}
	return s
}
