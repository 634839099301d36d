package store

import (
	"math"
	"strings"

	"github.com/tocher-sim/tocher/stats"
)

// Version 1 saved no roles: its program knew a figure by its name. These tables give the
// names that it knew their roles, so they must not follow later changes of name.
var (
	version1Subjects = map[string]stats.Subject{
		"entity": stats.Entities,
		"tally":  stats.Statistic, "histogram": stats.Statistic, "level": stats.Statistic, "counter": stats.Statistic,
	}
	version1Roles = map[string]stats.Role{
		"capacity": stats.Setting, "cores": stats.Setting, "value": stats.State,
		"count": stats.Total, "started": stats.Total, "zero_waits": stats.Total,
		"abandoned": stats.Mishap, "turned_away": stats.Mishap, "killed": stats.Mishap,
		"evictions": stats.Mishap, "breakdowns": stats.Mishap, "downtime": stats.Mishap,
		"mean": stats.ObservedMean, "utilization": stats.Utilization, "open": stats.Share,
		"mean_busy": stats.MeanBusy, "mean_members": stats.MeanBusy, "mean_level": stats.MeanStock,
		"mean_hold": stats.MeanHold, "mean_length": stats.MeanHold,
		"waiting": stats.Backlog, "in_progress": stats.Backlog, "max_queue": stats.PeakBacklog,
		"mean_queue": stats.MeanBacklog, "mean_present": stats.MeanBacklog, "mean_jobs": stats.MeanBacklog,
		"entries": stats.Served, "finished": stats.Served, "mean_wait": stats.MeanWait, "mean_time": stats.MeanStay,
		"get_wait": stats.MeanWait, "put_wait": stats.MeanWait, "leader_wait": stats.MeanWait,
		"p95_wait": stats.TailWait, "p95_time": stats.TailWait, "max_wait": stats.LongestWait, "max_time": stats.LongestWait,
		"oldest_wait": stats.OldestWait,
	}
)

// withRoles migrates a record of version 1.
func withRoles(r stats.Record) stats.Record {
	r.Subject = version1Subjects[r.Kind]
	for i := range r.Values {
		v := &r.Values[i]
		v.Role = version1Roles[v.Name]
		switch {
		case v.Role == stats.MeanWait && v.Name != "mean_wait":
			v.Line = strings.TrimSuffix(v.Name, "_wait")
		case v.Role == stats.ObservedMean && r.Kind == "level":
			v.Role, v.Absent = stats.TimeMean, math.NaN() // its initial value was not saved
		}
	}
	return r
}

// OwnRounds reports whether the folder's replications were made in the rounds that
// this release makes. Version 1 had other rules for a goal and a precision.
func (f *Folder) OwnRounds() bool { return f.version > 1 }
