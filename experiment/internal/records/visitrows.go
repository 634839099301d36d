package records

import (
	"math"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/pool"
)

// visitRows writes visits, and keeps the cells that repeat.
type visitRows struct {
	run    *Run
	sheet  *sheet
	places map[*kernel.Line]*place
	latest *place
	kinds  [][]byte // the cell of each name of entity, by its index
	// Spelling a time is most of the cost of a row, and one visit mostly starts as another ends.
	times [16]spelt
}

type spelt struct {
	time float64
	cell []byte
}

// place is what is worked out once for a line.
type place struct {
	line     *kernel.Line
	cells    []byte
	lends    bool       // it hands out units that come back
	unowned  *pool.Pool // its pool, if anyone may give the units back
	unlisted bool       // it is the line of units that make no visits
}

func newVisitRows(r *Run) visitRows {
	return visitRows{run: r, places: map[*kernel.Line]*place{}, sheet: r.addSheet(visitsFile,
		"entity", "number", "priority", "kind", "resource", "line", "units", "arrived", "started", "ended", "wait", "evictions", "outcome")}
}

func (rows *visitRows) placeOf(w *kernel.Line) *place {
	if rows.latest == nil || rows.latest.line != w {
		if rows.latest = rows.places[w]; rows.latest == nil {
			rows.latest = rows.newPlace(w)
		}
	}
	return rows.latest
}

func (rows *visitRows) newPlace(w *kernel.Line) *place {
	a := w.Account()
	p := &place{line: w, cells: Text(Text(Text(nil, a.Ref.Kind), w.Name()), a.Line)}
	for _, store := range w.Stores() {
		units, isPool := store.Keeper.(*pool.Pool)
		p.lends = p.lends || !isPool || units.Kind() != pool.Consumable
		p.unlisted = p.unlisted || isPool && units.Unlisted() && units.Line() == w
		if isPool && units.Kind() == pool.Unowned {
			p.unowned = units
		}
	}
	if w.Name() != "" { // a model may make lines with no name without end
		rows.places[w] = p
	}
	return p
}

func (rows *visitRows) appendTime(row []byte, t float64) []byte {
	known := &rows.times[math.Float64bits(t)*0x9e3779b97f4a7c15>>60]
	if known.time != t || known.cell == nil {
		known.time, known.cell = t, Number(known.cell[:0], t)
	}
	return append(row, known.cell...)
}

// write adds the row of a visit that ends now, or whose end is unknown.
func (rows *visitRows) write(v *visit, how outcome, endsNow bool) {
	if v.uncounted || v.line.Name() == "" {
		return
	}
	row, sim := rows.run.begin(rows.sheet), rows.run.sim
	if v.who == nil {
		row = append(row, ",,,"...)
	} else {
		kind := v.who.Entity().Kind()
		for len(rows.kinds) <= kind.Index() {
			rows.kinds = append(rows.kinds, Text(nil, sim.Kinds()[len(rows.kinds)].Name()))
		}
		row = Int(Int(append(row, rows.kinds[kind.Index()]...), v.who.Ordinal()), v.priority)
	}
	row = append(row, rows.placeOf(v.line).cells...)
	if how == turnedAway {
		row = append(row, ',') // a full line does not ask for how many
	} else {
		row = Int(row, v.units)
	}
	ended := math.NaN()
	if endsNow {
		ended = sim.Now()
	}
	for _, t := range [...]float64{v.arrived, v.started, ended, v.wait} {
		row = rows.appendTime(row, t)
	}
	rows.run.end(rows.sheet, append(append(Int(row, v.evictions), how...), ','))
}
