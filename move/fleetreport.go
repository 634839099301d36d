package move

import "github.com/tocher-sim/tocher/stats"

// FleetStats is the figures of a Fleet. Its Line is the wait until a vehicle is sent.
type FleetStats struct {
	stats.Line
	MeanPickup float64 // from then until the vehicle has come and loaded
	// These are shares of the vehicles' time on duty, and add up to 1. Loaded includes loading
	// and unloading. Blocked is waiting for room on a path, with or without a load.
	Empty, Loaded, Blocked, Idle float64
}

// Stats returns the figures up to now.
func (f *Fleet) Stats() FleetStats {
	usage := f.units.Usage()
	share := func(a activity) float64 { return f.doing[a].Mean() / (usage.MeanBusy + usage.MeanFree) }
	return FleetStats{f.calls.Stats(), f.pickups.Stats().MeanWait, share(empty), share(loaded), share(blocked), 1 - usage.Utilization}
}

func (f *Fleet) values() []stats.Value {
	s := f.Stats()
	working := stats.Figure("working", stats.Working, s.Empty+s.Loaded)
	working.Detail = true
	return append([]stats.Value{
		stats.Figure("vehicles", stats.Setting, len(f.vehicles)),
		stats.Figure("utilization", stats.Utilization, 1-s.Idle),
		working,
		stats.Figure("empty", stats.Share, s.Empty),
		stats.Figure("loaded", stats.Share, s.Loaded),
		stats.Figure("blocked", stats.Blocked, s.Blocked),
		stats.Figure("idle", stats.Share, s.Idle),
	}, f.calls.Values()...)
}

func (f *Fleet) retell() {
	for _, v := range f.vehicles {
		v.tell()
	}
}
