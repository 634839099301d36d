// Package tools has helpers that wait, for another package to call.
package tools

import "github.com/tocher-sim/tocher/proc"

type Timer[T any] struct{ Laps []T }

func (t *Timer[T]) Lap(p *proc.Process, name T) (n int, at float64) {
	p.Advance(1)
	t.Laps = append(t.Laps, name)
	return len(t.Laps), p.Now()
}

type ticket struct{ Number int }

func Ticket(p *proc.Process) ticket { return ticket{p.Ordinal()} }

func Each[T any](all []T, do func(T)) {
	for _, item := range all {
		do(item)
	}
}

func Twice(p *proc.Process, step func(*proc.Process)) {
	step(p)
	step(p)
}
