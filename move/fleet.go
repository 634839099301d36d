package move

import (
	"fmt"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/calendar"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/wait"
)

// Fleet is like vehicles that each carry one entity at a time. Calls are answered by
// priority, and then by arrival or by the rule of [Dispatch].
type Fleet struct {
	observable
	fleetConfig
	station *wait.Station
	layout  *Layout
	speed   float64

	units    *wait.Units      // one is held by each vehicle that is not free, or by the passenger that it waits for
	calls    *wait.Line[trip] // until a vehicle is sent
	pickups  *wait.Line[trip] // from then until it has loaded
	resumed  *wait.Request[trip]
	vehicles []*vehicle
	free     []*vehicle // the longest free first
	doing    [activities]*wait.Gauge
}

type trip struct {
	from, to *Place
	stage    stage
}

// NewFleet returns a fleet whose vehicles stand free at home. They are entities, named "NAME/vehicle".
func NewFleet(layout *Layout, name string, vehicles int, speed float64, home *Place, opts ...FleetOption) *Fleet {
	s := wait.NewStation(layout.station.Sim(), "fleet", name)
	f := &Fleet{observable: s, station: s, layout: layout, speed: speed, units: s.NewUnits(max(0, vehicles))}
	configure(&f.fleetConfig, opts)
	f.loading.stream, f.unloading.stream = s.Stream("loading"), s.Stream("unloading")
	for i := range f.doing {
		f.doing[i] = s.NewGauge()
	}
	f.calls = wait.NewLine(s, wait.Rules{}, wait.Desk[trip]{Check: f.check, Try: f.try, Joined: f.joined, Serve: f.serve})
	f.pickups = wait.NewLine(s, wait.Rules{Order: wait.FIFO}, wait.Desk[trip]{Name: "pickup", Purpose: "be picked up"})
	f.pickups.DrawOn(f.units)
	f.units.Unlisted()
	s.Describe(wait.Description{Values: f.values, Retell: f.retell})
	switch err := layout.checkPlaces(home, home); {
	case err != nil:
		s.Misuse("its home: %v", err)
	case vehicles < 1:
		s.Misuse("the number of vehicles is %d, and must be at least 1", vehicles)
	case !positive(speed):
		s.Misuse("the speed is %v, and must be finite and more than 0", speed)
	case f.missing != "":
		s.Misuse("the %s is nil", f.missing)
	default:
		for i := 0; i < vehicles && s.MayChange(); i++ {
			f.addVehicle(home)
		}
	}
	return f
}

// Carry waits until p has been brought from one place to another. The nearest free vehicle
// comes by the shortest route, unless p has boarded one, and stays where it delivers. If p
// is killed, the vehicle drives on to where it was going, and is free there.
//
//tocher:waits
func (f *Fleet) Carry(p *proc.Process, from, to *Place) {
	f.calls.Wait(p, 1, trip{from, to, allTheWay})
}

// Carrying is Carry as a case. The other cases lapse once a vehicle has been sent, so a
// timeout limits the wait for a free one.
func (f *Fleet) Carrying(from, to *Place) proc.Case {
	return f.calls.Case(1, trip{from, to, allTheWay})
}

// Board waits until a vehicle has come to a place and loaded p. The vehicle then waits for p's Carry.
//
//tocher:waits
func (f *Fleet) Board(p *proc.Process, at *Place) { f.calls.Wait(p, 1, trip{at, at, aboard}) }

// Boarding is Board as a case, in the same way as Carrying.
func (f *Fleet) Boarding(at *Place) proc.Case { return f.calls.Case(1, trip{at, at, aboard}) }

// Follow has vehicles sent only in the hours of a calendar. One that is under way at a closing finishes its trip.
func (f *Fleet) Follow(hours calendar.Calendar) {
	if line := f.station.Timeline(hours); line != nil && slices.ContainsFunc(line.Levels(), func(x float64) bool { return x != 1 }) {
		f.station.Misuse("its calendar has hours marked with a multiple, but the number of vehicles is fixed")
		return
	}
	f.units.Follow(hours)
}

// Name returns the fleet's name.
func (f *Fleet) Name() string { return f.station.Name() }

// Available returns the number of vehicles that are free now.
func (f *Fleet) Available() int { return min(f.units.Available(), len(f.free)) }

// Waiting returns the number of entities for which no vehicle has been sent yet.
func (f *Fleet) Waiting() int { return f.calls.Len() }

// boarded returns the fleet's vehicle that is waiting with p on it, or nil.
func (f *Fleet) boarded(p *proc.Process) *vehicle {
	if v, ok := carrierOf(p).(*vehicle); ok && v.fleet == f {
		return v
	}
	return nil
}

func (f *Fleet) check(r wait.Request[trip]) error {
	t := r.Arg()
	if err := f.layout.checkRoute(t.from, t.to); err != nil {
		return err
	}
	v := f.boarded(r.Process())
	if v == nil {
		return f.checkReach(r)
	}
	if t.stage == aboard || t.from != v.leg.to {
		return fmt.Errorf("it is on a vehicle already, at %q", v.leg.to.name)
	}
	return nil
}

// checkReach returns an error if no vehicle can come for r, from where it is or is going.
func (f *Fleet) checkReach(r wait.Request[trip]) error {
	from := r.Arg().from
	routes := f.layout.toward(from)
	if len(f.vehicles) == 0 || slices.ContainsFunc(f.vehicles, func(v *vehicle) bool { return routes.leadFrom(v.trip.to) }) {
		return nil
	}
	v := f.vehicles[0]
	return fmt.Errorf("no vehicle can reach %v at %q: no route leads there from %q, where %v is left", r.Process(), from.name, v.trip.to.name, v.entity)
}

func (f *Fleet) try(r wait.Request[trip]) wait.Outcome {
	if f.boarded(r.Process()) != nil {
		return wait.Engaged
	}
	if f.Available() > 0 {
		if v, _ := f.nearest(r.Arg().from); v != nil {
			return wait.Engaged
		}
	}
	return wait.NotNow
}

func (f *Fleet) joined(r wait.Request[trip]) {
	if f.boarded(r.Process()) != nil {
		resumed := r
		resumed.Uncount()
		f.resumed = &resumed
	}
}

func (f *Fleet) serve() {
	if r := f.resumed; r != nil {
		f.resumed = nil
		f.boarded(r.Process()).resume(*r)
	}
	for f.Available() > 0 {
		r, v := f.choose()
		if v == nil {
			return
		}
		i := slices.Index(f.free, v)
		f.free = slices.Delete(f.free, i, i+1)
		v.send(r)
	}
}

// choose returns the call to answer next and the vehicle for it, which is nil if there is none.
func (f *Fleet) choose() (best wait.Request[trip], sent *vehicle) {
	least := math.Inf(1)
	for r := range f.calls.Requests() {
		if sent != nil && (f.rule == nil || r.Process().Priority() < best.Process().Priority()) {
			break
		}
		if r.Paused() {
			continue
		}
		v, distance := f.nearest(r.Arg().from)
		if v == nil {
			if err := f.checkReach(r); err != nil {
				f.station.Misuse("%v", err)
			}
			continue
		}
		if cost := f.cost(r, distance); sent == nil || cost < least {
			best, sent, least = r, v, cost
		}
	}
	return best, sent
}

func (f *Fleet) cost(r wait.Request[trip], distance float64) float64 {
	if f.rule == nil {
		return 0
	}
	cost := wait.Consult(f.station, f.rule, Call{r.Process(), r.Arg().from, r.Arg().to, r.Since(), distance})
	if math.IsNaN(cost) {
		f.station.Misuse("the rule of Dispatch gives NaN for %v", r.Process())
	}
	return cost
}

// nearest returns the free vehicle with the shortest route to a place, or nil if none has a route.
func (f *Fleet) nearest(to *Place) (best *vehicle, distance float64) {
	routes, distance := f.layout.toward(to), math.Inf(1)
	for _, v := range f.free {
		if d := routes.distanceFrom(v.leg.to); d < distance {
			best, distance = v, d
		}
	}
	return best, distance
}
