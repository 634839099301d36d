// Package html draws a run or a study as one self-contained page, which works
// offline: the bottleneck and the longest waits, every resource over time, a timeline,
// a Gantt chart, the floor or the flow of entities in motion, and a study's intervals.
//
// Call [Record] before the run, and write a [Page] after it. The model needs no
// drawing code. A model that uses package experiment/cli has the flag --html.
//
// Recording never changes a run, and its memory does not grow with the run's
// length: series are thinned as they go and keep their peaks, and only a [Window]
// of a long run is followed event by event.
package html
