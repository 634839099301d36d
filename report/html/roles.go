package html

import "github.com/tocher-sim/tocher/stats"

// The scripts know figures and records by these words alone.
var (
	subjectWords = map[stats.Subject]string{stats.Equipment: "equipment", stats.Entities: "entities", stats.Statistic: "statistic"}
	roleWords    = map[stats.Role]string{
		stats.Total: "total", stats.Mishap: "mishap", stats.TimeMean: "timeMean", stats.ObservedMean: "observedMean",
		stats.Utilization: "utilization", stats.Working: "working", stats.Blocked: "blocked",
		stats.MeanBusy: "meanBusy", stats.MeanStock: "meanStock",
		stats.Backlog: "waiting", stats.MeanBacklog: "meanWaiting", stats.PeakBacklog: "mostWaiting", stats.Served: "served",
		stats.MeanWait: "meanWait", stats.MeanStay: "meanStay", stats.LongestWait: "longestWait", stats.OldestWait: "oldestWait",
		stats.TimeWorking: "timeWorking", stats.TimeSetup: "timeSetup", stats.TimeBlocked: "timeBlocked", stats.TimeIdle: "timeIdle",
		stats.TimeDown: "timeDown", stats.TimeOffShift: "timeOffShift", stats.TimeNamed: "timeNamed",
	}
	// Where the times include the service, those who are there are not kept waiting.
	stayWords = map[stats.Role]string{stats.Backlog: "present", stats.MeanBacklog: "meanPresent", stats.PeakBacklog: "mostPresent"}
)

// rolesOf has a word for each figure of a record, or "" for one that only its table shows.
func rolesOf(rec stats.Record) []string {
	_, stays := rec.Find(stats.MeanStay, "")
	words := make([]string, len(rec.Values))
	for i, v := range rec.Values {
		if word, ok := stayWords[v.Role]; ok && stays {
			words[i] = word
		} else if v.Line == "" {
			words[i] = roleWords[v.Role]
		}
	}
	return words
}
