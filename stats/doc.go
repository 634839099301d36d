// Package stats summarises what a run observes: a [Tally] of observations, a
// time-weighted [Level], a [Counter] and a [Histogram].
//
// A model makes them from its simulation, as in sim.Tally("delay"), so that they
// are reset and reported with everything else. They also work alone. Memory
// does not grow with the number of observations, and a mean of nothing is NaN.
//
// NaN and the infinities are not observations. Adding one panics, which inside
// a run comes back from Run as misuse, with the line that did it.
//
// A [Record] is how anything, a type of your own included, hands its figures to
// a report. Each figure states its [Role], which is all that reports and studies know
// of its meaning. Package queueing has the closed forms to check a model against.
package stats
