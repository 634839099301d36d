package kernel

import "testing"

type life func(*Process)

func (f life) Run(p *Process) { f(p) }

type noBooks struct{}

func (noBooks) EndWait(*Entity, *Request) {}
func (noBooks) SoFar(*Entity)             {}

// A killer's goroutine may go on to be a victim's, so one stale pointer to a dead
// worker would keep all the later ones.
func TestADeadWorkerDoesNotKeepItsKiller(t *testing.T) {
	s := New(Config{Bookkeeper: noBooks{}})
	defer s.Close()
	victim := s.Spawn("victim", life(func(p *Process) { p.Select([]Case{AdvanceCase(9)}) }), Birth{})
	var dead *worker
	s.Spawn("killer", life(func(*Process) {
		dead = victim.e.worker
		victim.Kill()
	}), Birth{})
	if err := s.RunUntil(1); err != nil || victim.e.Alive() || dead.killer != nil {
		t.Errorf("error %v, victim alive: %v, killer kept: %v", err, victim.e.Alive(), dead.killer != nil)
	}
}
