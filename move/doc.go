// Package move has what takes entities from one place to another.
//
//   - A [Conveyor] carries them in single file: Ride and Leave.
//   - A [Layout] has places and the paths between them, which they walk by the shortest route.
//   - A [Fleet] has vehicles that fetch them and carry them along those paths.
//
// An entity is on one thing at a time. When it gets on a belt or a vehicle, or starts to
// walk, it leaves the one that it was on. So two Rides in a row hand it from belt to belt,
// and it blocks the first until the second has room. An entity that ends leaves too.
//
// Ride and Carry each have a first half, Board, for an entity that must keep something,
// such as a machine, until it has been taken away.
//
// Lengths are in any one unit, and speeds in that unit per unit of time. Each verb that
// waits has a [proc.Case] named after it, for [proc.Process.Select] and stepped entities.
package move
