// This program runs the random bodies that generate_test.go writes beside it, each in a
// simulation of its own, and prints a line of all that happened there.
package main

import (
	"fmt"
	"strings"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

type body struct {
	seed int
	life func(w *world, p *proc.Process)
}

var bodies []body

type world struct {
	sim    *proc.Sim
	queue  *chain.Queue[int]
	desk   *resource.Facility
	hall   *chain.Meeting[int]
	shared int // changes while others wait
	fuel   int
	later  []func() int
	text   strings.Builder
}

func (w *world) log(values ...any) { fmt.Fprint(&w.text, " ", w.sim.Now(), values) }

func (w *world) see(x int) { w.log(x) }

func (w *world) note(x int) int {
	w.log(x)
	w.shared++
	return x
}

// more ends every loop and recursion sooner or later.
func (w *world) more() bool {
	w.fuel--
	return w.fuel > 0
}

func (w *world) keep(f func() int) { w.later = append(w.later, f) }

func (w *world) wait(p *proc.Process, x int) int {
	w.log("wait", x)
	p.Advance(span(x))
	return x + 1
}

func (w *world) pair(p *proc.Process, x int) (a, b int) {
	a = w.queue.Get(p)
	return a, x
}

func (w *world) rescue() { w.log(recover()) }

func span(x int) float64 { return float64(x&3) / 2 }

func sum(p *proc.Process, all ...int) (total int) {
	for _, x := range all {
		p.Advance(0.5)
		total += x
	}
	return
}

func echo[T any](p *proc.Process, v T) T {
	p.Advance(1)
	return v
}

func last[S ~[]E, E any](p *proc.Process, all S) (found E) {
	for _, found = range all {
		p.Advance(0.25)
	}
	return found
}

func filled(values ...int) chan int {
	c := make(chan int, len(values)+1)
	for _, x := range values {
		c <- x
	}
	return c
}

func closed(c chan int) chan int {
	close(c)
	return c
}

func boxed(x int) any { return []any{x, "text", nil, cell{n: x}}[x&3] }

type cell struct {
	n   int
	row [2]int
}

func (c cell) read(p *proc.Process) int {
	p.Advance(1)
	return c.n
}

func (c *cell) bump(p *proc.Process) int {
	p.Advance(0.5)
	c.n++
	return c.n
}

func (c cell) show(w *world) { w.log(c) }

type reader interface{ read(*proc.Process) int }

type shelf[T any] struct {
	cell
	item T
}

func (s *shelf[T]) swap(p *proc.Process, item T) (old T) {
	p.Advance(0.5)
	old, s.item = s.item, item
	return
}

func run(b body) string {
	sim := proc.New()
	w := &world{sim: sim, queue: chain.NewQueue[int](sim, "queue"), desk: resource.NewFacility(sim, "desk"),
		hall: chain.NewMeeting[int](sim, "hall"), fuel: 60}
	sim.Spawn("feeder", func(p *proc.Process) {
		for i := 0; ; i++ {
			p.Advance(0.75)
			w.shared += 3
			w.queue.Put(p, i)
		}
	})
	sim.Spawn("visitor", func(p *proc.Process) {
		for i := 0; ; i++ {
			w.desk.Use(p, 1)
			w.hall.AttendWithin(p, i, 2)
		}
	})
	// The third starts late, so that it may take over the frames of the others.
	life := func(p *proc.Process) { b.life(w, p) }
	first := sim.Spawn("body", life)
	sim.Spawn("body", life)
	sim.Spawn("body", life, proc.StartAt(12))
	sim.At(float64(b.seed%23)/2, first.Kill)

	err := sim.RunUntil(3.25)
	if err == nil {
		w.log(sim.Statuses())
		err = sim.RunUntil(float64(15 + b.seed%40))
	}
	sim.Close()
	for _, f := range w.later {
		w.log(f())
	}
	fault, _, _ := strings.Cut(fmt.Sprint(err), "\n")
	return fmt.Sprintf("%d %x %s%s", b.seed, sim.Fingerprint(), fault, &w.text)
}

func main() {
	for _, b := range bodies {
		fmt.Println(run(b))
	}
}
