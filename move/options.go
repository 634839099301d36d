package move

import (
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
)

// configure applies the options to c. The zero option does nothing.
func configure[C any, O ~struct{ apply func(*C) }](c *C, opts []O) {
	for _, opt := range opts {
		if apply := (struct{ apply func(*C) })(opt).apply; apply != nil {
			apply(c)
		}
	}
}

type conveyorConfig struct {
	accumulating, placed bool
	from, to             *Place
}

// ConveyorOption configures [NewConveyor].
type ConveyorOption struct{ apply func(*conveyorConfig) }

// Accumulating lets the belt run on under the items that cannot move.
func Accumulating() ConveyorOption {
	return ConveyorOption{func(c *conveyorConfig) { c.accumulating = true }}
}

// Between says where a page draws the belt. It has no effect on the run.
func Between(from, to *Place) ConveyorOption {
	return ConveyorOption{func(c *conveyorConfig) { c.placed, c.from, c.to = true, from, to }}
}

type pathConfig struct {
	length          float64
	oneWay, limited bool
	limit           int
}

// PathOption configures [Layout.Path].
type PathOption struct{ apply func(*pathConfig) }

// OneWay lets a path be taken only from its first place to its second.
func OneWay() PathOption { return PathOption{func(c *pathConfig) { c.oneWay = true }} }

// Length gives a path another length than that of the straight line.
func Length(length float64) PathOption {
	return PathOption{func(c *pathConfig) { c.length = length }}
}

// Limit lets at most n vehicles be on a path, in both directions together. A vehicle that
// must wait for its next path stays on this one. Walkers do not count.
func Limit(n int) PathOption {
	return PathOption{func(c *pathConfig) { c.limited, c.limit = true, n }}
}

type fleetConfig struct {
	loading, unloading handling
	rule               func(Call) float64
	missing            string // the argument of an option that was nil
}

// handling is a time to load or to unload. The zero handling takes none.
type handling struct {
	time   random.Distribution
	stream *random.Stream
}

// FleetOption configures [NewFleet].
type FleetOption struct{ apply func(*fleetConfig) }

func fleetOption(what string, given bool, apply func(*fleetConfig)) FleetOption {
	if !given {
		apply = func(c *fleetConfig) { c.missing = what }
	}
	return FleetOption{apply}
}

// Loading is the time that it takes to pick an entity up. The draws have their own stream.
func Loading(time random.Distribution) FleetOption {
	return fleetOption("time of Loading", time != nil, func(c *fleetConfig) { c.loading.time = time })
}

// Unloading is the time that it takes to put one down.
func Unloading(time random.Distribution) FleetOption {
	return fleetOption("time of Unloading", time != nil, func(c *fleetConfig) { c.unloading.time = time })
}

// Call is an entity's call for a vehicle, as a rule of [Dispatch] sees it.
type Call struct {
	Process  *proc.Process
	From, To *Place  // they are the same for Board
	Since    float64 // when it called
	Distance float64 // from the nearest free vehicle to From
}

// Dispatch sends a vehicle that comes free to the call of the least cost, among those of the
// highest priority. Equals go by arrival. The function only reads.
func Dispatch(cost func(Call) float64) FleetOption {
	return fleetOption("rule of Dispatch", cost != nil, func(c *fleetConfig) { c.rule = cost })
}

// Nearest is the rule for [Dispatch] that keeps empty trips short.
func Nearest(c Call) float64 { return c.Distance }
