package resource_test

import (
	"testing"

	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/wait"
)

// staff waits for a member for each of the skills together, and logs their names.
func (s stage) staff(team *resource.Team, skills ...string) act {
	members := make([]*resource.Member, len(skills))
	return func(p *proc.Process, next func()) {
		var parts []proc.Case
		for i, skill := range skills {
			parts = append(parts, team.For(skill).Seizing(&members[i]))
		}
		s.choose(p, func(int) {
			names := p.Name()
			for _, m := range members {
				names += " " + m.Name()
			}
			s.log.Add("%s", names)
			next()
		}, proc.All(parts...))
	}
}

func TestARoomAndADoctorAreTakenTogether(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		room, doctors := resource.NewFacility(s.Sim, "room"), resource.NewTeam(s.Sim, "doctors")
		ann := doctors.Add("ann", "medicine")
		shifts(ann, 0, 0, 3, 1)
		var doctor *resource.Member
		s.enter("cleaner", 0, 0, s.wait(room.Seizing(), nil), s.work(5))
		s.enter("patient", 1, 0, s.wait(proc.All(room.Seizing(), doctors.For("medicine").Seizing(&doctor)), nil), s.say("in"), s.work(2))
		runUntil(t, s.Sim, 4)
		if ann.Holder() != nil || doctor != nil {
			t.Error("the doctor was taken without the room")
		}
		s.log.Run(t, "patient in@5")
		if doctor != ann || ann.Holder() != nil || room.Holder() != nil {
			t.Errorf("the patient had %v, and left %v and %v", doctor, ann.Holder(), room.Holder())
		}
	})
}

func TestSeveralSkillsAreMatchedToMembers(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		team := resource.NewTeam(s.Sim, "theatre")
		team.Add("ann", "cut", "gas")
		team.Add("bob", "cut", "sew")
		team.Add("cy", "sew", "mop", "lift")
		// Alone, a cut would get ann, and leave nobody for the gas.
		s.enter("a", 0, 0, s.staff(team, "cut", "sew", "gas"), s.work(2))
		s.enter("b", 1, 0, s.staff(team, "cut", "cut"), s.work(2))
		s.enter("c", 5, 0, s.staff(team, "sew", "cut", "cut"))
		s.log.Run(t, "a bob cy ann@0", "b ann bob@2", "c cy ann bob@5")
	})
}

func TestOneMemberCannotFillTwoPlaces(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		team := resource.NewTeam(s.Sim, "theatre")
		team.Add("ann", "cut", "gas")
		s.enter("a", 0, 0, s.staff(team, "cut", "gas"))
		s.At(4, func() { team.Add("bob", "gas") })
		s.log.Run(t, "a ann bob@4")
	})
}

func TestAnAllThatNoTeamCanStaffEndsARunWithAnError(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		team := resource.NewTeam(s.Sim, "theatre")
		team.Add("ann", "cut", "gas")
		s.enter("a", 0, 0, s.staff(team, "cut", "gas"))
		simtest.WantError(t, s.Run(), proc.ErrStalled, "a#1", "theatre/cut")
	})
}

func TestOneWhoIsKilledBeforeItRunsGivesItsStaffBack(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		team := resource.NewTeam(s.Sim, "theatre")
		ann := team.Add("ann", "cut")
		team.Add("bob", "gas")
		ann.Break()
		a := s.enter("a", 0, 0, s.staff(team, "cut", "gas"))
		s.enter("b", 1, 0, s.staff(team, "gas", "cut"))
		s.At(3, func() { ann.Repair(); a.Kill() })
		s.log.Run(t, "b bob ann@3")
	})
}

func TestAGateInAllHoldsUpNobodyElse(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		tide, berth := resource.NewGate(s.Sim, "tide"), newServer(s.Sim, "facility", "berth", 1)
		tide.Close()
		s.enter("moored", 0, 0, s.use(berth, 1, 5))
		s.enter("ship", 1, 0, s.wait(proc.All(tide.Passing(), berth.taking(1)), nil), s.say("in"))
		s.enter("yacht", 2, 0, s.wait(tide.Passing(), tide.Pass), s.say("in"))
		s.At(3, tide.Open)
		s.At(4, func() { tide.Close(); s.log.Add("admits %d", tide.Admit(1)) })
		s.At(8, tide.Open)
		s.log.Run(t, "yacht in@3", "admits 0@4", "ship in@8")
	})
}

func TestAnOpenGateDoesNotWalkThoseWhoWaitForSomethingElse(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	const ships = 1000
	gate, lock, asked := resource.NewGate(sim, "gate"), wait.NewStation(sim, "lock", "lock"), 0
	shut := wait.NewLine(lock, wait.Rules{FirstFit: true}, wait.Desk[int]{
		Can: func(wait.Request[int]) bool { asked++; return false }, Serve: func() {},
	})
	for range ships {
		sim.Spawn("ship", func(p *proc.Process) { p.Then(func(*proc.Process) {}, proc.All(gate.Passing(), shut.Case(1, 0))) }, proc.Stepped())
	}
	runUntil(t, sim, 0)
	figures(t, 0, float64(asked), ships)
}
