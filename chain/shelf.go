package chain

import (
	"math"

	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/wait"
)

// A shelf holds a queue's items in order, and keeps their statistics.
type shelf[T any] struct {
	station *wait.Station
	line    line.Line[entry[T]]
	// In a queue that goes by arrival, new items wait behind the line in the intake, which is much
	// cheaper. They move to the line when a filter, a batch or a report must look at them.
	intake  line.Ring[arrival[T]]
	size    int
	order   line.Order
	tickets int64
	free    line.Spares[entry[T]]
	eldest  *item[T] // if it is known, so that a batch fills without a search for each item
	length  *wait.Gauge
	waits   stats.Tally
	key     func(T) float64
}

type item[T any] = line.Node[entry[T]]

type arrival[T any] struct {
	v     T
	since float64
}

type entry[T any] struct {
	arrival[T]
	counted bool // it was granted once, and came back
	into    *T   // while it is on its way to a getter, that getter's variable
}

func (s *shelf[T]) init(station *wait.Station, order wait.Order) {
	s.station, s.length, s.order.Rule = station, station.NewGauge(), line.Rule(order)
	if order == wait.Random {
		s.order.Stream = station.Stream("order")
	}
}

func (s *shelf[T]) first() *item[T] {
	s.lineUp()
	return s.line.First()
}

// unwrap returns the value of an item that is on no shelf, and recycles it.
func (s *shelf[T]) unwrap(it *item[T]) T {
	v := it.Value.v
	it.Value = entry[T]{}
	s.free.Put(it)
	return v
}

// add shelves v for the putter, who is nil in an event.
func (s *shelf[T]) add(putter *proc.Process, v T) *item[T] {
	s.lineUp()
	it := s.wrap(arrival[T]{v, s.station.Now()})
	if s.order.Rule != line.FIFO {
		s.place(it, putter)
	}
	s.line.Insert(it)
	s.recount(1)
	return it
}

func (s *shelf[T]) wrap(a arrival[T]) *item[T] {
	it := s.free.Get()
	s.tickets++
	it.Value.arrival, it.Key, it.Seq = a, 0, s.tickets
	return it
}

// lineUp moves the intake to the line.
func (s *shelf[T]) lineUp() {
	for s.intake.Len() > 0 {
		s.line.Insert(s.wrap(s.intake.Pop()))
	}
}

func (s *shelf[T]) recount(change int) {
	s.size += change
	s.length.Set(float64(s.size))
}

func (s *shelf[T]) place(it *item[T], putter *proc.Process) {
	priority := 0
	if putter != nil {
		priority = putter.Priority()
	}
	if it.Key, it.Seq = s.order.Place(priority, 1, it.Seq); s.key != nil {
		it.Key = s.keyOf(it)
	}
}

func (s *shelf[T]) keyOf(it *item[T]) uint64 {
	x := wait.Consult(s.station, s.key, it.Value.v)
	if math.IsNaN(x) {
		s.station.Misuse("the key to order by is NaN")
	}
	return line.Real(x)
}

// restore takes back a removed item, which keeps its place.
func (s *shelf[T]) restore(it *item[T]) {
	s.eldest = nil
	s.line.Insert(it)
	s.recount(1)
}

// remove takes an item off the shelf. If it is served, its wait counts.
func (s *shelf[T]) remove(it *item[T], served bool) {
	if s.line.Remove(it); it == s.eldest {
		s.eldest = nil
	}
	if s.recount(-1); !served {
		return
	}
	if s.order.Rule == line.AtRandom {
		s.line.Drawn(&s.order, it)
	}
	if !it.Value.counted {
		it.Value.counted = true
		s.waits.Add(s.station.Now() - it.Value.since)
	}
}

// find returns the first item, from it on, that match accepts, or nil.
func (s *shelf[T]) find(it *item[T], match func(T) bool) *item[T] {
	for it != nil && !wait.Consult(s.station, match, it.Value.v) {
		it = it.Next()
	}
	return it
}

// oldest returns the time at which the oldest item came. There must be one.
func (s *shelf[T]) oldest() float64 {
	if s.order.Rule == line.FIFO {
		return s.first().Value.since
	}
	if s.eldest == nil {
		for it := s.first(); it != nil; it = it.Next() {
			if s.eldest == nil || it.Value.since < s.eldest.Value.since {
				s.eldest = it
			}
		}
	}
	return s.eldest.Value.since
}

// ages yields how long each item has waited whose wait has not been counted.
func (s *shelf[T]) ages(yield func(float64) bool) {
	for it := s.first(); it != nil; it = it.Next() {
		if !it.Value.counted && !yield(s.station.Now()-it.Value.since) {
			return
		}
	}
}

func (s *shelf[T]) orderBy(key func(T) float64) {
	s.lineUp()
	s.order.Rule, s.key = line.ByKey, key
	for _, it := range s.line.Nodes() {
		s.line.Rekey(it, s.keyOf(it))
	}
}
