package machine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/stats"
)

// A block is a compiled block with its counts. Block 0 is where transactions come
// from, and its counts mean nothing.
type block struct {
	definition
	entity
	entries, current int
	made             int               // the transactions that a GENERATE has scheduled
	sieves           map[*chain]*sieve // of the followers that wait at a TEST, by their first retry chain
	choices          []*entity         // what a TRANSFER last found closed to it
}

// A definition is a compiled block, with what a run has learnt of its operands.
type definition struct {
	*compile.Block
	at          int32 // its number
	verb        compile.Verb
	guarded     bool        // it may refuse a transaction
	exponential exponential // its interval, once that is known to be nothing else

	// The entity that operand A stands for, if that is always the same.
	facility *facility
	storage  *storage
	queue    *queue
}

func define(b *compile.Block) definition {
	guarded := slices.Contains([]compile.Verb{compile.Seize, compile.Preempt, compile.Enter, compile.Test, compile.Gate}, b.Verb)
	return definition{Block: b, at: int32(b.Number), verb: b.Verb, guarded: guarded}
}

func (m *Machine) facility(b *block) *facility {
	if b.facility != nil {
		return b.facility
	}
	return m.facilities.learn(b, &b.facility)
}

func (m *Machine) storage(b *block) *storage {
	if b.storage != nil {
		return b.storage
	}
	return m.storages.learn(b, &b.storage)
}

func (m *Machine) queue(b *block) *queue {
	if b.queue != nil {
		return b.queue
	}
	return m.queues.learn(b, &b.queue)
}

func (m *Machine) reportBlock(b *block) {
	b.name = strings.TrimSpace(fmt.Sprintf("%d %v %s", b.Number, b.Verb, b.Label))
	m.describeChoice(b)
	m.report("block", &b.entity, func() []stats.Value {
		return []stats.Value{stats.Figure("entries", stats.Served, b.entries), stats.Figure("current", stats.State, b.current)}
	}, func() { b.entries = b.current })
}
