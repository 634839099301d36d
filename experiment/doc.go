// Package experiment turns a model into a study: replications on all cores,
// confidence intervals for every statistic, and comparisons between scenarios.
//
// A [Study] holds the model, the period to observe and the question. [Study.Run]
// returns a [Result], which is a plain value that prints as text, JSON or CSV.
// Package cli makes the same into a command line, from a struct of parameters.
//
// # What a study can do
//
//   - Make a fixed number of replications, or go on until a stated precision.
//   - Drop a warm-up that is given, or that it finds by MSER-5.
//   - Cut one long run into batches.
//   - Sweep a grid of parameters, and give paired differences between scenarios.
//   - Pick the best scenario at a stated confidence, or say which tie.
//   - Save its replications, go on after a crash, and share its work among machines.
//
// # Repeatability
//
// Replication n of every scenario has the same random streams, so scenarios meet
// the same customers, and their differences have little noise. Outcomes are folded
// in the order of their replications, and each decision to go on depends on those
// alone. So a result is the same for any number of workers, and [Study.Replicate]
// repeats any one run exactly.
//
// # What is never hidden
//
// A replication that fails is named. An estimate says how many replications had a
// value for it. A scenario in which a queue grows without bound is called unstable,
// and gets no intervals. Waits that have not ended cannot win a choice, and a study warns
// when they would change a measure.
package experiment
