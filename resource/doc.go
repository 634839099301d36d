// Package resource has what entities compete for.
//
//   - A [Facility] serves one entity at a time: Seize and Release.
//   - A [Storage] has a number of like units: Enter and Leave.
//   - A [Stock] has units that are supplied, and consumed or brought back: Attach and Detach.
//   - A [Team] has named members, who are chosen by skill.
//   - A [Processor] is shared equally among all who use it.
//   - A [Tank] has a level that changes at rates.
//   - A [Gate] holds entities back until it opens.
//   - A [Calendar] is working hours for entities to keep.
//
// Waiters are served by priority and then by arrival, and nobody overtakes the
// head of the line, unless an option says otherwise. An entity that ends gives
// back what it holds, but for stock. Every resource keeps its own statistics and
// appears in the report. If two of a kind have one name, the second is "name#2".
//
// Package wait is for making a resource of your own.
//
// Each verb that waits has a [proc.Case] named after it, such as
// [Facility.Seizing], for [proc.Process.Select], [proc.All] and stepped entities.
// The calls that end in Within are shorthand for a Select with a timeout.
package resource
