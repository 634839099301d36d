// Package kernel is the machinery behind packages proc and wait: the clock, events,
// entities, Select, lines and faults. docs/architecture.md gives the overview.
//
// To follow one Seize from its call to its wake-up, read these files in order:
//
//   - ask.go asks the line's desk, which says not now, and makes a request;
//   - line.go has the request Enter the line and, when the holder lets go, Grants it,
//     which puts its entity on the agenda;
//   - select.go parks the caller meanwhile;
//   - dispatch.go takes the entity from the agenda, and wakes it.
//
// The types of proc are defined on [Sim] and [Process], so that the library's packages
// convert pointers at no cost, and users see none of these methods.
package kernel
