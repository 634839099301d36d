package move

import (
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/wait"
)

// A vehicle is a stepped entity. So it waits for a limited path as any entity waits for a
// resource, and shows in deadlocks and in the search for a bottleneck in the same way.
type vehicle struct {
	fleet  *Fleet
	entity *proc.Process
	number int

	trip      trip
	passenger *traveller // nil once it has ended
	request   wait.Request[trip]
	carrying  bool // it has loaded

	routes *routes // to where it is going
	leg    leg     // the present one, or the last
	lane   *lane   // that it is on
	doing  activity
	steps  struct{ drive, enter, load, unload func(*proc.Process) } // made once, since a method value allocates
}

type activity uint8

const (
	idle activity = iota
	empty
	loaded
	blocked
	activities
)

func (f *Fleet) addVehicle(home *Place) {
	v := &vehicle{fleet: f, number: len(f.vehicles) + 1, trip: trip{to: home}, leg: leg{from: home, to: home}}
	v.steps.drive, v.steps.enter, v.steps.load, v.steps.unload = v.drive, v.enter, v.load, v.unload
	v.entity = f.station.Sim().Spawn(f.Name()+"/vehicle", v.stand, proc.Stepped())
	if !v.entity.Alive() {
		return
	}
	wait.Bind(v.entity, v)
	f.vehicles, f.free = append(f.vehicles, v), append(f.free, v)
	f.doing[idle].Set(float64(len(f.vehicles)))
	v.tell()
}

// Sever implements wait.Bond. A model can find a vehicle among a simulation's Statuses.
func (v *vehicle) Sever() {
	s := v.fleet.station
	s.At(s.Now(), func() { s.Misuse("%v was killed, and a vehicle must not be", v.entity) })
}

func (v *vehicle) do(a activity) {
	from, to := v.fleet.doing[v.doing], v.fleet.doing[a]
	from.Set(from.Value() - 1)
	to.Set(to.Value() + 1)
	v.doing = a
}

// stand waits for the interrupt of setOff.
func (v *vehicle) stand(p *proc.Process) { p.Then(v.steps.drive, proc.Interrupted(nil)) }

func (v *vehicle) setOff(goal *Place) {
	v.routes = v.fleet.layout.toward(goal)
	v.entity.SetPriority(v.passenger.entity.Priority())
	v.entity.Interrupt(nil)
}

// send answers a call.
func (v *vehicle) send(r wait.Request[trip]) {
	v.trip, v.request, v.passenger = *r.Arg(), r, travellerOf(r.Process())
	v.passenger.sent = v
	r.Forward(v.fleet.pickups)
	v.fleet.units.Take(v.entity, 1)
	v.setOff(v.trip.from)
}

// resume starts the Carry of a passenger who has boarded.
func (v *vehicle) resume(r wait.Request[trip]) {
	v.trip, v.request = *r.Arg(), r
	v.passenger.on, v.passenger.sent = nil, v
	r.Engage(v.entity)
	v.fleet.units.HandOver(v.passenger.entity, v.entity, 1)
	v.setOff(v.trip.to)
}

func (v *vehicle) goal() *Place {
	if v.carrying {
		return v.trip.to
	}
	return v.trip.from
}

// drive goes on from a place: to the goal, to the next limited path, or into the line for that.
func (v *vehicle) drive(p *proc.Process) {
	here := v.leg.to
	next := v.routes.from[here.index].limited
	if next != nil && next.from == here {
		v.do(blocked)
		p.Then(v.steps.enter, next.lane.line.Case(1, struct{}{}))
		return
	}
	v.changeLane(nil)
	switch {
	case next != nil:
		v.travel(next.from)
	case here != v.goal():
		v.travel(v.goal())
	case v.carrying:
		v.handle(v.fleet.unloading, v.steps.unload)
	default:
		v.handle(v.fleet.loading, v.steps.load)
	}
}

func (v *vehicle) enter(*proc.Process) {
	a := v.routes.from[v.leg.to.index].limited
	v.changeLane(a.lane)
	v.travel(a.to)
}

func (v *vehicle) changeLane(next *lane) {
	if v.lane != nil {
		v.lane.room.Release(v.entity, 1)
	}
	v.lane = next
}

func (v *vehicle) travel(to *Place) {
	if v.carrying && v.passenger != nil {
		v.do(loaded)
	} else {
		v.do(empty)
	}
	v.leg = leg{v.routes, v.leg.to, to, v.fleet.station.Now(), v.fleet.speed}
	v.tell()
	v.entity.Then(v.steps.drive, proc.Work(v.leg.timeTo(to)))
}

func (v *vehicle) handle(h handling, next func(*proc.Process)) {
	if h.time == nil || v.passenger == nil {
		next(v.entity)
		return
	}
	time := h.time.Sample(h.stream)
	if err := wait.CheckDuration(time); err != nil {
		v.fleet.station.Misuse("the time to load or unload: %v", err)
		return
	}
	v.do(loaded)
	v.entity.Then(next, proc.Work(time))
}

// load ends the loading.
func (v *vehicle) load(p *proc.Process) {
	t, f := v.passenger, v.fleet
	if t == nil {
		v.unload(p)
		return
	}
	t.getOff()
	v.carrying = true
	v.do(loaded)
	if f.station.Watched() {
		f.station.Tell(wait.Motion{Entity: t.entity})
		v.tell()
	}
	if v.trip.stage == allTheWay {
		v.request.Engage(p)
		v.routes = f.layout.toward(v.trip.to)
		v.drive(p)
		return
	}
	// The passenger holds the vehicle, so that whatever it waits for meanwhile blocks the fleet.
	t.on, t.sent = v, nil
	f.pickups.Grant(v.request)
	f.units.HandOver(p, t.entity, 1)
	v.stand(p)
}

// unload ends the unloading, and the trip.
func (v *vehicle) unload(p *proc.Process) {
	if t := v.passenger; t != nil {
		t.sent = nil
		v.request.Dismiss()
		if s := v.fleet.station; s.Watched() {
			s.Tell(wait.Motion{Entity: t.entity, Way: v.leg.way(s.Now())})
		}
	}
	v.comeFree(p)
	v.stand(p)
}

// drop is for a passenger who has boarded, and goes no further.
func (v *vehicle) drop(t *traveller) { v.comeFree(t.entity) }

func (v *vehicle) comeFree(holder *proc.Process) {
	f := v.fleet
	if v.passenger != nil {
		f.units.Depart(v.passenger.entity)
	}
	v.passenger, v.carrying, v.trip = nil, false, trip{to: v.leg.to}
	v.do(idle)
	v.tell()
	f.free = append(f.free, v)
	if f.units.HeldBy(holder) > 0 { // an entity that has ended has given it back already
		f.units.Release(holder, 1)
	}
}

// lose is for a passenger who has ended while the vehicle was on its way.
func (v *vehicle) lose() {
	v.fleet.units.Depart(v.passenger.entity)
	v.passenger, v.trip.to = nil, v.goal()
	if v.doing == loaded {
		v.do(empty)
	}
	v.tell()
}

func (v *vehicle) tell() {
	s := v.fleet.station
	if !s.Watched() {
		return
	}
	m := wait.Motion{Vehicle: v.number, Way: v.leg.way(s.Now())}
	if v.carrying && v.passenger != nil {
		m.Entity = v.passenger.entity
	}
	s.Tell(m)
}
