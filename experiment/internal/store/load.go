package store

import "github.com/tocher-sim/tocher/stats"

func (e *encoder) flag(set bool) { e.int(bitIf(set, 1)) }

func (d *decoder) flag() bool { return d.int() != 0 }

func (e *encoder) ref(r stats.Ref) {
	e.text(r.Kind)
	e.text(r.Name)
}

func (d *decoder) ref() stats.Ref { return stats.Ref{Kind: d.text(), Name: d.text()} }

func (e *encoder) load(l stats.Load) {
	e.flag(!l.IsZero())
	if l.IsZero() {
		return
	}
	e.float(l.Units)
	e.float(l.Held)
	putList(e, l.Blocked, func(e *encoder, b stats.Blockage) {
		e.ref(b.By)
		e.text(b.Line)
		e.float(b.Mean)
		e.flag(b.Either)
	})
	putList(e, l.Lines, func(e *encoder, line stats.Demand) {
		e.text(line.Name)
		e.float(line.Waiting)
		for _, n := range []int{line.Served, line.Delayed, line.Lost, int(line.Need)} {
			e.int(n)
		}
		putList(e, line.ServedBy, (*encoder).ref)
		e.flag(line.Slack)
	})
}

func (d *decoder) load() stats.Load {
	if !d.flag() {
		return stats.Load{}
	}
	return stats.Load{
		Units: d.float(), Held: d.float(),
		Blocked: getList(d, func(d *decoder) stats.Blockage {
			return stats.Blockage{By: d.ref(), Line: d.text(), Mean: d.float(), Either: d.flag()}
		}),
		Lines: getList(d, func(d *decoder) stats.Demand {
			return stats.Demand{
				Name: d.text(), Waiting: d.float(), Served: d.int(), Delayed: d.int(), Lost: d.int(), Need: stats.Need(d.int()),
				ServedBy: getList(d, (*decoder).ref), Slack: d.flag(),
			}
		}),
	}
}
