// These runs are long, and would show the race detector nothing new.

//go:build !race

package report_test

import (
	"flag"
	"fmt"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

var seeds = flag.Int("seeds", 2, "how many single runs of each model must give the right bottleneck")

var subjects = []subject{
	{"a fast machine, blocked by a slow one", "B", mostDone, orderBook(1, 5)},
	{"a machine that is blocked a tenth of the time", "B", mostDone, orderBook(3.6, 4)},
	{"a slow machine first", "A", mostDone, orderBook(5, 3)},
	{"two machines of one speed", "", mostDone, orderBook(5, 5)},
	{"tandem", "s2", shortStays, tandem(0.6, 0.9, 0.5)},
	{"tandem, overloaded", "s3", mostDone, tandem(0.7, 0.5, 1.3)},
	{"tandem, with a station that is never used", "s1", mostDone, func(t *trial) {
		tandem(1.3, 0.5)(t)
		resource.NewFacility(t.Sim, "spare")
	}},
	{"tandem, balanced", "", shortStays, tandem(0.85, 0.85, 0.85)},
	{"tandem, balanced and overloaded", "", mostDone, tandem(1.2, 1.2)},
	{"tandem, the slower behind the longer line", "", mostDone, tandem(1.7, 2)},
	{"tandem, light", "", shortStays, tandem(0.1, 0.4, 0.2)},
	{"processes, the first slow", "m1", mostDone, flowLine(3, 1, 0.5, 0.5)},
	{"processes, the middle slow", "m3", mostDone, flowLine(3, 0.6, 0.5, 1, 0.6, 0.5)},
	{"processes, the last slow", "m3", mostDone, flowLine(2, 0.5, 0.5, 1)},
	{"processes, balanced", "", mostDone, flowLine(3, 1, 1, 1)},
	{"workers behind a door", "packer", shortStays, workers(0.3, 1.8)},
	{"workers behind a door, light", "", shortStays, workers(0.3, 0.5)},
	{"threads that wait for a processor", "cpu", shortStays, server(8, 0.9, 0.2, 1)},
	{"threads that wait for a database", "db", shortStays, server(8, 0.3, 0.9, 1)},
	{"too few threads", "threads", shortStays, server(4, 0.2, 0.2, 3.1)},
	{"a server at ease", "", shortStays, server(8, 0.2, 0.3, 1)},
	{"rooms that wait for a skill", "staff/surgery", shortStays, clinic(0.4, 1.75)},
	{"a clinic at ease", "", shortStays, clinic(0.3, 0.6)},
	{"a machine short of parts", "parts", mostDone, assembly(1.5)},
	{"a machine with parts enough", "machine", mostDone, assembly(0.7)},
	{"bays that wait for the leader of a meeting", "fitter", mostDone, garage(1, 0.2)},
	{"a leader who waits for a hoist", "hoist", mostDone, garage(0.2, 0.8)},

	{"a machine that breaks down", "frail", shortStays, func(t *trial) {
		sound, frail := resource.NewFacility(t.Sim, "sound"), resource.NewFacility(t.Sim, "frail")
		frail.Breakdowns(random.Exponential(10), random.Exponential(8))
		first, second := t.time("sound", 0.65), t.time("frail", 0.45)
		t.arrivals(1, func(p *proc.Process) { sound.Use(p, first(p)); frail.Use(p, second(p)) })
	}},
	{"a dock behind a gate", "tide", shortStays, func(t *trial) {
		dock, tide := resource.NewStorage(t.Sim, "dock", 3), resource.NewGate(t.Sim, "tide")
		shut, load := 20*t.pace("tide"), t.time("dock", 0.4)
		t.repeat("moon", 1, func(p *proc.Process) { tide.Close(); p.Advance(shut); tide.Open(); p.Advance(30 - shut) })
		t.arrivals(1, func(p *proc.Process) { dock.Enter(p, 1); p.Advance(load(p)); tide.Pass(p); dock.Leave(p, 1) })
	}},
	{"a gate that is seldom shut", "", shortStays, func(t *trial) {
		gate := resource.NewGate(t.Sim, "gate")
		t.repeat("keeper", 1, func(p *proc.Process) { gate.Close(); p.Advance(2); gate.Open(); p.Advance(30) })
		t.arrivals(1, gate.Pass)
	}},
	{"pallets that wait for a press", "press", mostDone, func(t *trial) {
		pallets, press := resource.NewStock(t.Sim, "pallets", 6), resource.NewFacility(t.Sim, "press")
		carry, stamp := t.time("pallets", 1), t.time("press", 1.2)
		t.arrivals(1, func(p *proc.Process) {
			pallets.Attach(p, 1)
			p.Advance(carry(p))
			press.Use(p, stamp(p))
			pallets.Detach(p, 1)
		})
	}},
	{"a crane and a berth at once", "crane", shortStays, func(t *trial) {
		crane, berths := resource.NewFacility(t.Sim, "crane"), resource.NewStorage(t.Sim, "berths", 4)
		lift, clear := t.time("crane", 0.85), t.time("berths", 0.7)
		t.arrivals(1, func(p *proc.Process) {
			p.Select(proc.All(berths.Entering(1), crane.Seizing()))
			p.Advance(lift(p))
			crane.Release(p)
			p.Advance(clear(p))
			berths.Leave(p, 1)
		})
	}},
	{"calls that are lost", "lines", mostDone, func(t *trial) {
		lines, clerks := resource.NewStorage(t.Sim, "lines", 3, resource.MaxWaiting(0)), resource.NewStorage(t.Sim, "clerks", 2)
		talk, file := t.time("lines", 4), t.time("clerks", 0.8)
		t.arrivals(1, func(p *proc.Process) { lines.Use(p, 1, talk(p)); clerks.Use(p, 1, file(p)) })
	}},
	{"a request that waits for its query", "db", shortStays, func(t *trial) {
		threads, db := resource.NewStorage(t.Sim, "threads", 5), resource.NewFacility(t.Sim, "db")
		parse, query := t.time("threads", 0.5), t.time("db", 0.9)
		t.arrivals(1, func(p *proc.Process) {
			threads.Enter(p, 1)
			p.Advance(parse(p))
			p.Select(t.Spawn("query", func(q *proc.Process) { db.Use(q, query(q)) }).Done())
			threads.Leave(p, 1)
		})
	}},
	{"a door that lets in one as another is served", "till", mostDone, func(t *trial) {
		door, till, packing := resource.NewGate(t.Sim, "door"), resource.NewFacility(t.Sim, "till"), resource.NewStorage(t.Sim, "packing", 2)
		pay, pack := t.time("till", 1.3), t.time("packing", 1)
		t.arrivals(1, func(p *proc.Process) {
			if door.Pass(p); till.Waiting() >= 5 {
				door.Close()
			}
			if till.Seize(p); door.Admit(1) == 0 {
				door.Open()
			}
			p.Advance(pay(p))
			till.Release(p)
			packing.Use(p, 1, pack(p))
		})
	}},
	{"customers who lead a meeting", "driver", shortStays, func(t *trial) {
		rank, kiosk := chain.NewMeeting[int](t.Sim, "rank"), resource.NewFacility(t.Sim, "kiosk")
		buy, ride := t.time("kiosk", 0.4), t.time("driver", 2.6)
		t.repeat("driver", 3, func(p *proc.Process) { rank.Attend(p, 0) })
		t.arrivals(1, func(p *proc.Process) { kiosk.Use(p, buy(p)); rank.Lead(p, func(int) { p.Advance(ride(p)) }) })
	}},
	{"an oven that bakes in batches", "oven", shortStays, func(t *trial) {
		trays, mixer := chain.NewQueue[float64](t.Sim, "trays"), resource.NewFacility(t.Sim, "mixer")
		mix, bake := t.time("mixer", 0.4), t.time("oven", 4.4)
		t.Source("dough", random.Every(random.Exponential(1)), func(p *proc.Process) { mixer.Use(p, mix(p)); trays.Put(p, p.Born()) })
		t.repeat("oven", 1, func(p *proc.Process) {
			batch := trays.GetBatch(p, 5, 10)
			p.Advance(bake(p))
			for _, began := range batch {
				t.finish(began)
			}
		})
	}},
	{"an assembler that is short of one part", "lids", mostDone, func(t *trial) {
		var bins []*chain.Queue[int]
		for i, name := range []string{"boxes", "lids"} {
			bin, time := chain.NewQueue[int](t.Sim, name+" bin", chain.Capacity(4)), t.time(name, 0.5+0.6*float64(i))
			t.repeat(name, 1, func(p *proc.Process) { p.Advance(time(p)); bin.Put(p, 0) })
			bins = append(bins, bin)
		}
		join := t.time("assembler", 0.5)
		t.repeat("assembler", 1, func(p *proc.Process) { bins[0].Get(p); bins[1].Get(p); p.Advance(join(p)); t.finish(0) })
	}},
	{"a clerk with two trays", "clerk", shortStays, func(t *trial) {
		post, mail, desk := chain.NewQueue[float64](t.Sim, "post"), chain.NewQueue[float64](t.Sim, "mail"), resource.NewFacility(t.Sim, "desk")
		sort, read := t.time("desk", 0.5), t.time("clerk", 0.87)
		for _, tray := range []*chain.Queue[float64]{post, mail} {
			t.Source(tray.Name(), random.Every(random.Exponential(2)), func(p *proc.Process) { desk.Use(p, sort(p)); tray.Put(p, p.Born()) })
		}
		t.repeat("clerk", 1, func(p *proc.Process) {
			var began float64
			p.Select(post.Getting(&began), mail.Getting(&began))
			p.Advance(read(p))
			t.finish(began)
		})
	}},
	{"the slower branch of a fork", "lab", shortStays, func(t *trial) {
		beds, lab, scan := resource.NewStorage(t.Sim, "beds", 12), resource.NewFacility(t.Sim, "lab"), resource.NewFacility(t.Sim, "scan")
		both, rest, test, look := chain.NewJunction(t.Sim, "both"), t.time("beds", 1), t.time("lab", 0.9), t.time("scan", 0.5)
		t.arrivals(1, func(p *proc.Process) {
			beds.Enter(p, 1)
			chain.Split(p, "sample", 1, func(q *proc.Process, _ int) { lab.Use(q, test(q)); both.Gather(q, 2) })
			scan.Use(p, look(p))
			both.Gather(p, 2)
			p.Advance(rest(p))
			beds.Leave(p, 1)
		})
	}},
	{"a desk that is shut half the day", "desk", shortStays, func(t *trial) {
		desk, lift := resource.NewFacility(t.Sim, "desk"), resource.NewStorage(t.Sim, "lift", 4)
		desk.Schedule(40, resource.Shift{From: 0, Capacity: 1}, resource.Shift{From: 20, Capacity: 0})
		ask, ride := t.time("desk", 0.42), t.time("lift", 1)
		t.arrivals(1, func(p *proc.Process) { desk.Use(p, ask(p)); lift.Use(p, 1, ride(p)) })
	}},
	{"a buffer made of a condition", "B", mostDone, func(t *trial) {
		a, b := resource.NewFacility(t.Sim, "A"), resource.NewFacility(t.Sim, "B")
		first, second := t.time("A", 0.5), t.time("B", 1.3)
		t.arrivals(1, func(p *proc.Process) {
			a.Seize(p)
			p.Advance(first(p))
			p.Await(func() bool { return b.Waiting() < 3 })
			a.Release(p)
			b.Use(p, second(p))
		})
	}},
	{"carts that are borrowed from a queue, light", "", shortStays, func(t *trial) {
		carts, use := chain.NewQueue[int](t.Sim, "carts"), t.time("carts", 2)
		for i := range 10 {
			carts.TryPut(i)
		}
		t.arrivals(1, func(p *proc.Process) { cart := carts.Get(p); p.Advance(use(p)); carts.Put(p, cart) })
	}},
}

// orderBook has all its parts from the start, fixed times, and a buffer of 2.
func orderBook(timeA, timeB float64) func(*trial) {
	return func(t *trial) {
		a, b, buffer := resource.NewFacility(t.Sim, "A"), resource.NewFacility(t.Sim, "B"), resource.NewStorage(t.Sim, "buffer", 2)
		timeA, timeB := timeA*t.pace("A"), timeB*t.pace("B")
		t.Source("part", random.Times(0).Batch(random.Constant(1500)), func(p *proc.Process) {
			a.Seize(p)
			p.Advance(timeA)
			buffer.Enter(p, 1)
			a.Release(p)
			b.Seize(p)
			buffer.Leave(p, 1)
			p.Advance(timeB)
			b.Release(p)
			t.finish(0)
		})
	}
}

func tandem(loads ...float64) func(*trial) {
	return func(t *trial) {
		var visits []func(*proc.Process)
		for i, load := range loads {
			name := fmt.Sprint("s", i+1)
			f, time := resource.NewFacility(t.Sim, name), t.time(name, load)
			visits = append(visits, func(p *proc.Process) { f.Use(p, time(p)) })
		}
		t.arrivals(1, func(p *proc.Process) {
			for _, visit := range visits {
				visit(p)
			}
		})
	}
}

// flowLine has machines that are processes between buffers, and raw material without end.
func flowLine(room int, means ...float64) func(*trial) {
	return func(t *trial) {
		var previous *chain.Queue[int]
		for i, mean := range means {
			name, in := fmt.Sprint("m", i+1), previous
			var out *chain.Queue[int]
			if i+1 < len(means) {
				out = chain.NewQueue[int](t.Sim, "after "+name, chain.Capacity(room))
			}
			time := t.time(name, mean)
			t.repeat(name, 1, func(p *proc.Process) {
				if in != nil {
					in.Get(p)
				}
				if p.Advance(time(p)); out != nil {
					out.Put(p, 0)
				} else {
					t.finish(0)
				}
			})
			previous = out
		}
	}
}

// workers has a process that makes the arrivals, one picker and two packers.
func workers(picking, packing float64) func(*trial) {
	return func(t *trial) {
		orders, picked := chain.NewQueue[float64](t.Sim, "orders"), chain.NewQueue[float64](t.Sim, "picked", chain.Capacity(4))
		gap, pick, pack := random.Exponential(1), t.time("picker", picking), t.time("packer", packing)
		t.repeat("door", 1, func(p *proc.Process) { p.Advance(p.Draw(gap)); orders.Put(p, p.Now()) })
		t.repeat("picker", 1, func(p *proc.Process) { came := orders.Get(p); p.Advance(pick(p)); picked.Put(p, came) })
		t.repeat("packer", 2, func(p *proc.Process) { came := picked.Get(p); p.Advance(pack(p)); t.finish(came) })
	}
}

func server(size int, computing, querying, sending float64) func(*trial) {
	return func(t *trial) {
		threads, cpu, db := resource.NewStorage(t.Sim, "threads", size), resource.NewProcessor(t.Sim, "cpu", 1), resource.NewFacility(t.Sim, "db")
		compute, query, send := t.time("cpu", computing), t.time("db", querying), t.time("threads", sending)
		t.arrivals(1, func(p *proc.Process) {
			threads.Enter(p, 1)
			cpu.Use(p, compute(p))
			db.Use(p, query(p))
			p.Advance(send(p))
			threads.Leave(p, 1)
		})
	}
}

func clinic(triage, surgery float64) func(*trial) {
	return func(t *trial) {
		rooms, staff := resource.NewStorage(t.Sim, "rooms", 6), resource.NewTeam(t.Sim, "staff")
		staff.Add("ann", "triage")
		staff.Add("bob", "surgery")
		staff.Add("cy", "surgery")
		see, operate, clean := t.time("staff/ann", triage), t.time("staff/surgery", surgery), t.time("rooms", 0.5)
		t.arrivals(1, func(p *proc.Process) {
			rooms.Enter(p, 1)
			staff.For("triage").Use(p, see(p))
			staff.For("surgery").Use(p, operate(p))
			p.Advance(clean(p))
			rooms.Leave(p, 1)
		})
	}
}

// assembly has more orders than its machine can make, and parts that come ten at a time.
func assembly(perPart float64) func(*trial) {
	return func(t *trial) {
		machine, parts := resource.NewFacility(t.Sim, "machine"), resource.NewStock(t.Sim, "parts", 10)
		gap, fit := 10*perPart*t.pace("parts"), t.time("machine", 0.9)
		t.repeat("lorry", 1, func(p *proc.Process) { p.Advance(gap); parts.Supply(10) })
		t.arrivals(1.4, func(p *proc.Process) {
			machine.Seize(p)
			parts.Attach(p, 1)
			p.Advance(fit(p))
			machine.Release(p)
		})
	}
}

// garage has cars in four bays, and three fitters who share a hoist.
func garage(fitting, lifting float64) func(*trial) {
	return func(t *trial) {
		bays, hoist, repair := resource.NewStorage(t.Sim, "bays", 8), resource.NewFacility(t.Sim, "hoist"), chain.NewMeeting[int](t.Sim, "repair")
		run, park, fit, lift := random.Exponential(4), t.time("bays", 0.2), t.time("fitter", 3*fitting), t.time("hoist", lifting)
		t.repeat("fitter", 3, func(p *proc.Process) { repair.Lead(p, func(int) { hoist.Use(p, lift(p)); p.Advance(fit(p)) }) })
		t.repeat("car", 20, func(p *proc.Process) {
			p.Advance(p.Draw(run))
			bays.Enter(p, 1)
			p.Advance(park(p))
			repair.Attend(p, 0)
			bays.Leave(p, 1)
			t.finish(0)
		})
	}
}
