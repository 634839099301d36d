package machine

import (
	"math"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
)

func (m *Machine) blockNumber(n int) int32 {
	if n < 1 || n >= len(m.blocks) {
		m.noSuchBlock(n)
	}
	return int32(n)
}

//go:noinline
func (m *Machine) noSuchBlock(n int) {
	m.stop("there is no block %d: the last is %d", n, len(m.Blocks))
}

func (m *Machine) destination(e *compile.Expr) int32 { return m.blockNumber(m.integer(e)) }

// branch aims x at the block that e stands for, unless e is omitted.
func (m *Machine) branch(x *xact, e *compile.Expr) {
	if e != nil {
		x.next = m.destination(e)
	}
}

func (m *Machine) transfer(x *xact, b *block) {
	to := b.B
	switch b.Words[0] {
	case "":
		if b.A != nil && float64(m.firstStream().below(1000)) < m.perThousand(b.A) {
			to = b.C
		}
	case "BOTH", "ALL":
		x.next, x.choosing = x.current, true
		return
	case "PICK":
		first, last := m.blockRange(b)
		x.next = first + int32(m.firstStream().below(int(last-first)+1))
		return
	case "FN":
		x.next = m.blockNumber(m.toInteger(m.function(m.functions.at(b.B))) + m.integerOr(b.C, 0))
		return
	case "P":
		x.next = m.blockNumber(m.toInteger(m.parameter(x, b.B)) + m.integerOr(b.C, 0))
		return
	case "SBR":
		*m.slot(x, b.C) = float64(b.Number)
	case "SIM":
		if x.delayed {
			to, x.delayed = b.C, false
		}
	}
	m.branch(x, to)
}

// perThousand reads a probability, which from 1 up is in parts per thousand already.
func (m *Machine) perThousand(e *compile.Expr) float64 {
	p := m.number(e)
	if p < 0 || p > 1000 {
		m.stop("the probability is %v, but must be a fraction, or from 1 to 1000 parts per thousand", p)
	}
	if p >= 1 {
		return p
	}
	return math.Round(p*1e9) / 1e6 // since 1000 × 0.333 is a little above 333
}

func (m *Machine) blockRange(b *block) (first, last int32) {
	first = m.blockNumber(m.integerOr(b.B, b.Number+1))
	if last = first; b.C != nil {
		last = m.destination(b.C)
	}
	if last < first {
		m.stop("the range of blocks runs backwards, from %d to %d", first, last)
	}
	return first, last
}

// choose moves x, which is inside TRANSFER BOTH or ALL, into the first block that admits it.
func (m *Machine) choose(x *xact, b *block) outcome {
	m.startReading()
	if b.Words[0] == "BOTH" {
		first, second := m.blockNumber(m.integerOr(b.B, b.Number+1)), m.blockNumber(m.integerOr(b.C, b.Number+1))
		if result := m.try(x, m.blocks[first]); result != refused {
			return result
		}
		return m.try(x, m.blocks[second])
	}
	first, last := m.blockRange(b)
	step := m.atLeast(1, m.integerOr(b.D, 1), "the step")
	for n := int(first); n <= int(last); n += step {
		if result := m.try(x, m.blocks[n]); result != refused {
			return result
		}
	}
	return refused
}

// try is attempt for a transaction that is choosing. If b never refuses, x is only aimed at it.
func (m *Machine) try(x *xact, b *block) outcome {
	if m.here = b; b.guarded {
		if m.open == nil && m.stopsBefore(x, b) {
			return halted
		}
		return m.attempt(x, b)
	}
	x.next, x.choosing = b.at, false
	return moved
}

// search is COUNT and SELECT.
func (m *Machine) search(x *xact, b *block) {
	first, last := m.integer(b.B), m.integer(b.C)
	if last < first {
		m.stop("the range of entities runs backwards, from %d to %d", first, last)
	}
	m.spend(last - first)
	found, best, ties := 0, 0.0, 0
	for n := first; n <= last && (found == 0 || b.Verb == compile.Count || b.Relation >= compile.Least); n++ {
		m.candidate = float64(n)
		switch v := m.number(b.Test); {
		case b.Relation >= compile.Least:
			if found == 0 || m.holds(b.Relation, v, best) {
				found, best, ties = n, v, 1
			} else if v == best {
				ties++
			}
		case v != 0 && b.Verb == compile.Count:
			found++
		case v != 0:
			found = n
		}
	}
	if b.Verb == compile.Count && b.Relation >= compile.Least {
		found = ties
	}
	if found != 0 || b.F == nil || m.Classic {
		*m.slot(x, b.A) = float64(found)
	}
	if found == 0 {
		m.branch(x, b.F)
	}
}

// transaction returns the one whose number e stands for, or nil.
func (m *Machine) transaction(e *compile.Expr) *xact {
	if m.numbered == nil {
		m.numbered = map[int]*xact{}
		for y := range m.transactions() {
			m.numbered[y.number] = y
		}
	}
	return m.numbered[m.integer(e)]
}

func (m *Machine) displace(x *xact, b *block) {
	y := m.transaction(b.A)
	if y == nil || y.current == 0 {
		m.branch(x, b.D)
		return
	}
	if left := m.send(y, b.B); b.C != nil {
		*m.slot(y, b.C) = left
	}
}
