package resource

import (
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/wait"
)

// FacilityOption is a [LineOption] or a [PreemptOption].
type FacilityOption interface {
	option
	forFacility()
}

// StorageOption is a [LineOption], a [SizeOption] or a [PreemptOption].
type StorageOption interface {
	option
	forStorage()
}

// StockOption is a [LineOption], a [SizeOption] or a [LevelOption].
type StockOption interface {
	option
	forStock()
}

type observable = proc.Observable

// config is all that the options can set.
type config struct {
	wait.Rules
	preemptive, ownRanks bool
	policy               Policy
	outranks             func(requester, holder *proc.Process) bool
	noOvertime           bool
	maxLevel             *int
}

type option interface{ apply(*config) }

type setting func(*config)

func (s setting) apply(c *config) {
	if s != nil {
		s(c)
	}
}

func configure[O option](opts []O) (c config) {
	for _, opt := range opts {
		opt.apply(&c)
	}
	return c
}

// LineOption suits any resource with a line.
type LineOption struct{ setting }

func (LineOption) forFacility() {}
func (LineOption) forStorage()  {}
func (LineOption) forStock()    {}

// SizeOption suits resources whose requests differ in size.
type SizeOption struct{ setting }

func (SizeOption) forStorage() {}
func (SizeOption) forStock()   {}

// PreemptOption suits resources whose units can be taken back.
type PreemptOption struct{ setting }

func (PreemptOption) forFacility() {}
func (PreemptOption) forStorage()  {}

// LevelOption suits a Stock alone.
type LevelOption struct{ setting }

func (LevelOption) forStock() {}

// Rules returns what the options ask of a line, for a resource of your own that takes them.
func Rules(opts ...LineOption) wait.Rules { return configure(opts).Rules }

func ordered(order wait.Order) setting {
	return func(c *config) { c.Order = order }
}

// FIFO serves by arrival alone, whatever the priorities.
func FIFO() LineOption { return LineOption{ordered(wait.FIFO)} }

// LIFO serves the latest arrival first.
func LIFO() LineOption { return LineOption{ordered(wait.LIFO)} }

// Random serves each waiter next with the same probability.
func Random() LineOption { return LineOption{ordered(wait.Random)} }

// OrderBy serves the smallest key first, and equals by arrival. The key is read
// when an entity joins the line, at its SetPriority, and at the resource's Reorder.
func OrderBy(key func(*proc.Process) float64) LineOption {
	return LineOption{func(c *config) { c.Order, c.Key = wait.ByKey, key }}
}

// MaxWaiting lets at most n wait. Others are counted and turned away: a Within
// call returns false, a Select takes its [proc.TurnedAway] case, and any other
// wait ends the entity. With 0, the resource is a loss system.
func MaxWaiting(n int) LineOption {
	return LineOption{func(c *config) { c.Limited, c.Limit = true, n }}
}

// SmallestFirst serves the smallest request first, so that a large one blocks nobody.
func SmallestFirst() SizeOption { return SizeOption{ordered(wait.SmallestFirst)} }

// FirstFit lets a request that fits overtake those ahead of it that do not.
func FirstFit() SizeOption {
	return SizeOption{func(c *config) { c.FirstFit = true }}
}

// MaxLevel gives a Stock an upper limit, so that [Stock.Deliver] waits for room.
func MaxLevel(n int) LevelOption { return LevelOption{func(c *config) { c.maxLevel = &n }} }

// Policy is what becomes of an evicted holder.
type Policy uint8

// The policies for [Preemptive].
const (
	Resume  Policy = iota + 1 // it keeps the rest of its Advance for later
	Restart                   // it repeats its Advance whole
	Drop                      // it is killed
)

// Preemptive lets a request evict holders of lower priority: the lowest first,
// then the latest granted, and only as many as it needs. The evicted go back in
// line ahead of their equals, and do not run until they have their units again.
// A holder whose Advance ends at this very instant finishes first. In a line of any
// order, a request need not wait behind those whom it could evict.
func Preemptive(policy Policy) PreemptOption {
	return PreemptOption{func(c *config) { c.preemptive, c.policy = true, policy }}
}

// PreemptiveIf is [Preemptive] with another test of who may evict whom, as for a
// model with an absolute and a relative priority. The line keeps its order.
func PreemptiveIf(policy Policy, outranks func(requester, holder *proc.Process) bool) PreemptOption {
	return PreemptOption{func(c *config) {
		Preemptive(policy).apply(c)
		c.ownRanks, c.outranks = true, outranks
	}}
}

// NoOvertime has a lower capacity, from a shift or from SetCapacity, evict the holders that
// no longer fit: the lowest priority first, and then the latest granted. The policy is
// that of [Preemptive], or else [Resume].
func NoOvertime() PreemptOption { return PreemptOption{func(c *config) { c.noOvertime = true }} }
