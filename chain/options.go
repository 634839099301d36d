package chain

import (
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/wait"
)

// QueueOption is an [Order] or [Capacity].
type QueueOption interface{ applyQueue(*queueConfig) }

// LineOption configures the line of a UserChain, or of a Meeting's attendees: an
// [Order], [OrderBy] or [MaxWaiting].
type LineOption interface{ applyLine(*wait.Rules) }

type queueConfig struct {
	order    wait.Order
	capacity int
}

// Order is the order of a Queue's items, or of a line of entities.
type Order struct{ rule wait.Order }

func (o Order) applyQueue(c *queueConfig) { c.order = o.rule }
func (o Order) applyLine(c *wait.Rules)   { c.Order = o.rule }

// FIFO goes by arrival alone. It is the default for a Queue's items.
func FIFO() Order { return Order{wait.FIFO} }

// LIFO puts the latest arrival first.
func LIFO() Order { return Order{wait.LIFO} }

// Random makes each as likely to be next.
func Random() Order { return Order{wait.Random} }

// ByPriority goes by priority and then arrival. It is the default for entities.
// An item has the priority of the entity that put it.
func ByPriority() Order { return Order{wait.ByPriority} }

type capacity int

func (n capacity) applyQueue(c *queueConfig) { c.capacity = int(n) }

// Capacity lets a Queue hold at most n items, so that Put waits for room. Only an
// item that comes back from a killed getter can exceed it.
func Capacity(n int) QueueOption { return capacity(n) }

type lineOption func(*wait.Rules)

func (f lineOption) applyLine(c *wait.Rules) { f(c) }

// OrderBy puts the entity with the smallest key first, and equals by arrival.
func OrderBy(key func(*proc.Process) float64) LineOption {
	return lineOption(func(c *wait.Rules) { c.Order, c.Key = wait.ByKey, key })
}

// MaxWaiting lets at most n wait. Others are counted and turned away: see [proc.TurnedAway].
func MaxWaiting(n int) LineOption {
	return lineOption(func(c *wait.Rules) { c.Limited, c.Limit = true, n })
}

func rulesOf(opts []LineOption) (c wait.Rules) {
	for _, opt := range opts {
		opt.applyLine(&c)
	}
	return c
}

// mayOrderBy reports whether an OrderByValue can go ahead.
func mayOrderBy[T any](s *wait.Station, key func(T) float64) bool {
	if key == nil {
		s.Misuse("the key function is nil")
	}
	return key != nil && s.MayChange()
}
