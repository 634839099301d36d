// Package report takes a snapshot of a run's statistics, and writes it as text
// for people, or as JSON or CSV for programs.
//
//	report.Of(sim).WriteText(os.Stdout)
//
// It knows no type of resource. It prints the [stats.Record] of each entity name
// and of each component that has registered with the simulation, so components
// of your own appear like any other. Taking a report never changes a run.
//
// [Report.Verdict] follows the waits to their cause, and names the bottleneck if one
// stands out. [Evidence] does so for several runs together.
package report
