// Package wait is for making things that entities wait for. Tocher's own gates,
// processors, teams, queues and meetings are built on it, and a resource of yours has all
// that they have: it works in [proc.Process.Select] and [proc.All], orders and limits
// its line, takes back what a dead entity held, shows in deadlocks, reports, traces and
// pages, and is judged in studies.
//
// A resource is a [Station], which has its name and its row in the report, and some of these parts:
//
//   - A [Line] holds those who wait. Its [Desk] says when a request can be met, and meets it.
//   - [Units] are what entities hold, and give back.
//   - A [Gauge] is any other number that changes over time.
//
// Most desks are two functions, Can and Give. They never block: the line does the
// waiting, and calls them again whenever something has changed. Units tell the line of
// their own changes. For a Gauge or any other state, call [Station.MayChange] before a change
// and [Station.Changed] after it. Call [Station.Read] before reading state that is in no part.
//
// docs/own-resources.md builds one step by step.
//
// A method that calls [Line.Wait] is ordinary Go, and "tocher go" compiles it like any other.
package wait
