package main

import (
	"slices"
	"sync"

	"github.com/tocher-sim/tocher/cmd/tocher/internal/compiler/testdata/awkward/tools"
	"github.com/tocher-sim/tocher/proc"
)

var fallbackLives = []life{
	{"recover", func(p *proc.Process) {
		defer func() { say(p, recover()) }()
		p.Advance(1) // may recover
		panic("caught")
	}},
	{"deferred value", func(p *proc.Process) {
		defer rescuer(p)()
		p.Advance(1) // may recover
		panic("caught")
	}},
	{"alias", func(p *proc.Process) {
		defer guard{}.rescue(p)
		p.Advance(1) // may recover
		panic("caught")
	}},
	{"deferred wait", func(p *proc.Process) {
		defer p.Advance(1) // in a deferred call
	}},
	{"iterator", func(p *proc.Process) {
		for d := range slices.Values([]float64{1, 2}) {
			p.Advance(d) // range over a function
		}
	}},
	{"interface", func(p *proc.Process) {
		var t interface {
			Lap(*proc.Process, int) (int, float64)
		} = new(tools.Timer[int])
		t.Lap(p, 1) // through an interface
	}},
	{"unnameable", func(p *proc.Process) {
		ticket := tools.Ticket(p)
		p.Advance(1) // tools.ticket, which cannot be named
		say(p, ticket)
	}},
	{"local type", func(p *proc.Process) {
		type local int
		p.Advance(1) // declares a type
		say(p, local(1))
	}},
	{"once", func(p *proc.Process) {
		new(sync.Once).Do(func() {
			p.Advance(1) // called by sync.Once.Do
		})
	}},
	{"method expression", func(p *proc.Process) {
		(*proc.Process).Advance(p, 1) // method expression
	}},
	{"variadic", func(p *proc.Process) {
		pause := func(all ...float64) {
			p.Advance(all[0]) // is not variadic
		}
		pause(1)
	}},
	{"unexpected", func(p *proc.Process) {
		tools.Each([]float64{1}, p.Advance) // does not expect it to wait
	}},
	{"redefined", redefined(1)},
}

type (
	guard  struct{}
	keeper = guard
)

func (keeper) rescue(p *proc.Process) { say(p, recover()) }

func rescuer(p *proc.Process) func() { return func() { say(p, recover()) } }

func redefined(new float64) func(*proc.Process) {
	return func(p *proc.Process) {
		p.Advance(new) // the name new
	}
}
