// Package fit finds the distribution of package random that best describes observed
// durations or counts, and the rates that describe a log of arrivals.
//
// [Durations], [Gaps] and [Counts] fit families by maximum likelihood, rank them by
// the Bayesian information criterion, and test each with the Anderson-Darling
// statistic. Tables of that statistic assume parameters known in advance, and
// pass a fitted distribution far too often. So the p-value comes from a
// parametric bootstrap: samples are drawn from the fitted distribution, rounded
// as the data were, and fitted afresh. Its seed is fixed, so the result depends
// on the data alone.
//
// Data that lie on a grid, such as whole minutes, are taken as rounded to it.
// Each value then stands for an interval, and ties need no special treatment. The
// fits assume independent values, and the [Result] says when their order shows otherwise.
//
// [Arrivals] finds whether a rate varies by the hour or the weekday, and tests whether
// the arrivals are Poisson within those periods.
package fit
