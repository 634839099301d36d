package main

import (
	"github.com/tocher-sim/tocher/calendar"
	"github.com/tocher-sim/tocher/move"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// Params describes the plant. Times are in minutes, and lengths in metres.
type Params struct {
	Press     float64 `default:"2.0" help:"Minutes to press a cabinet."`
	Weld      float64 `default:"2.6" help:"Mean minutes to weld one."`
	Paint     float64 `default:"2.1" help:"Minutes to paint one."`
	Rack      int     `default:"6" help:"Places between the press and the welder."`
	Lot       int     `default:"30" help:"Cabinets of one colour in a row."`
	Mechanics int     `default:"1" help:"Mechanics on each shift."`
	Repair    float64 `default:"20" help:"Mean minutes to repair a machine."`
	Tugs      int     `default:"2" help:"Vehicles that take cabinets to the dock."`
	Pump      float64 `default:"1.2" help:"Litres of paint that the pump brings in a minute."`
}

// The plant works two shifts, and closes for Easter.
var shifts = calendar.Hours(`
	Mon-Fri 06:00-14:00, 14:00-22:00
	10:00-10:30 off, 18:00-18:30 off
	2027-03-26..2027-03-29 off`)

// A lighter colour needs the booth washed out, and a darker one only a flush.
var (
	colours    = []string{"white", "grey", "black"}
	changeover = map[[2]string]float64{{"white", "grey"}: 4, {"grey", "black"}: 4, {"black", "white"}: 15}
)

const litresEach, tankLitres = 1.5, 200

type plant struct {
	Params
	press, welder, booth *resource.Facility
	rack, bay            *resource.Storage
	belt                 *move.Conveyor
	paint                *resource.Tank
	tugs                 *move.Fleet
	paintShop, dock      *move.Place
	hours                *resource.Calendar
}

// newPlant sets up the plant in sim, with its first cabinet at the press.
func newPlant(sim *proc.Sim, params Params) *plant {
	mechanics := resource.NewStorage(sim, "mechanics", params.Mechanics)
	mechanics.Follow(shifts)
	machine := func(name string, runs float64) *resource.Facility {
		m := resource.NewFacility(sim, name, resource.NoOvertime())
		m.Follow(shifts)
		m.Breakdowns(resource.BusyTime(random.Exponential(runs)), resource.RepairedBy(mechanics.Entering(1), random.Exponential(params.Repair)))
		return m
	}

	floor := move.NewLayout(sim)
	pressShop, weldShop := floor.Place("press shop", 0, 0), floor.Place("weld shop", 10, 0)
	paintShop, dock := floor.Place("paint shop", 30, 0), floor.Place("dock", 30, 60)
	floor.Path(paintShop, dock)

	f := &plant{
		Params: params, paintShop: paintShop, dock: dock,
		press:  machine("press", 400),
		rack:   resource.NewStorage(sim, "rack", params.Rack),
		welder: machine("welder", 200),
		belt:   move.NewConveyor(sim, "belt", 20, 10, 2, move.Accumulating(), move.Between(weldShop, paintShop)),
		booth:  machine("booth", 600),
		paint:  resource.NewTank(sim, "paint", tankLitres, tankLitres),
		bay:    resource.NewStorage(sim, "bay", 4),
		tugs:   move.NewFleet(floor, "tugs", params.Tugs, 45, paintShop, move.Loading(random.Constant(0.4)), move.Unloading(random.Constant(0.4))),
		hours:  resource.NewCalendar(sim, "shifts", shifts),
	}
	f.press.Breakdowns(resource.Jobs(random.Constant(500)), random.Constant(12)) // the operator changes the die
	pressShop.Put(f.press, f.rack)
	weldShop.Put(f.welder)
	paintShop.Put(f.booth, f.paint, f.bay)

	sim.Spawn("pump", f.pump)
	sim.Spawn("cabinet", f.cabinet)
	return f
}

// cabinet is the life of one. It keeps each place until it has the next, so a full
// rack stops the press, and a full belt the welder.
func (f *plant) cabinet(p *proc.Process) {
	sim, colour := p.Sim(), colours[(p.Ordinal()-1)/f.Lot%len(colours)]

	f.press.Seize(p)
	sim.Spawn("cabinet", f.cabinet) // there are always orders
	started := p.Now()
	p.Advance(f.Press)
	f.rack.Enter(p, 1)
	f.press.Release(p)

	f.welder.Seize(p)
	f.rack.Leave(p, 1)
	p.Advance(f.Weld * p.Draw(random.Triangular(0.7, 0.9, 1.4)))
	f.belt.Board(p)
	f.welder.Release(p)
	f.belt.Ride(p)

	f.booth.Seize(p)
	f.belt.Leave(p)
	f.booth.SetUp(p, colour, changeover[[2]string{f.booth.LastJob(), colour}])
	f.paint.Take(p, litresEach)
	p.Advance(f.Paint)
	f.bay.Enter(p, 1)
	f.booth.Release(p)

	f.tugs.Board(p, f.paintShop)
	f.bay.Leave(p, 1)
	f.tugs.Carry(p, f.paintShop, f.dock)
	sim.Counter("shipped").Add(1)
	sim.Tally("working minutes in the plant").Add(f.hours.Between(started, p.Now()))
}

// pump tops the tank up whenever it is half empty, but only in working hours.
func (f *plant) pump(p *proc.Process) {
	for {
		p.Select(f.paint.Below(tankLitres / 2))
		f.hours.AwaitOpen(p)
		f.paint.AddRate(f.Pump)
		p.Select(f.paint.Above(tankLitres), f.hours.Closing())
		f.paint.AddRate(-f.Pump)
	}
}
