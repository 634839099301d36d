package kernel

import "github.com/tocher-sim/tocher/internal/eventlist"

// In a large model, waking an entity is a chain of cache misses, each waiting for
// the last. Go has no prefetch instruction, but plain loads that do not depend on
// each other overlap. So the next few to wake are read together, link by link.

const (
	warmBatch = 32
	warmFrom  = eventlist.InCache
)

// warmFuture reads those who are in the buckets that open next.
func (s *Sim) warmFuture() {
	s.warm(s.future.Upcoming(s.warming[:]))
}

// warmAgenda reads those who are next on the agenda.
func (s *Sim) warmAgenda() {
	batch, n := s.warming[:warmBatch], 0
	for ev := s.agenda.First; ev != nil && n < len(batch); ev = ev.Next {
		batch[n] = ev
		n++
	}
	s.warm(batch[:n])
}

func (s *Sim) warm(batch []*event) {
	var further []*event // the batch, if any of it has a third link
	sum := 0
	for _, ev := range batch {
		if e := ev.Owner; e != nil && e.handle != nil {
			sum += e.priority
		}
	}
	for _, ev := range batch {
		if e := ev.Owner; e != nil {
			if sum += e.handle.ordinal; e.worker != nil && e.worker.entity != nil {
				further = batch
			}
			if x := e.extras; x != nil {
				sum, further = sum+x.pauses+x.nested+len(x.Interrupts)+len(x.Bonds), batch
			}
		}
	}
	for _, ev := range further {
		if e := ev.Owner; e != nil && (e.worker != nil && e.worker.thread.Touch() || e.extras != nil && e.extras.Attributes.Touch()) {
			sum++
		}
	}
	s.warmth = sum // or the compiler would drop the loads
}
