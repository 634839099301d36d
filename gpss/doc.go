// Package gpss reads GPSS programs and runs them on Tocher's kernel.
//
// [Load] reads a model as GPSS World saves it, or plain text, and reports all its
// errors at once. [Program.Run] obeys the program's commands in a simulation of the
// caller's, and writes GPSS World's standard report for each START.
//
// Transactions are stepped entities. So seeds, replications, traces and
// fingerprints work as they do for a Go model, and the facilities, queues, tables
// and blocks are among the simulation's records.
//
// With the default seed and replication, a run uses GPSS World's own random
// stream and order of ties, and gives its figures, but for two flaws that only
// [Options].Exact keeps. Any other seed or replication
// takes independent streams from the simulation.
//
// docs/gpss.md tells which behaviour has been confirmed against real reports.
// Tocher is not affiliated with Minuteman Software, the maker of GPSS World.
package gpss
