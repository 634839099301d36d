// Package kernel is the machinery behind packages proc and wait: the clock, events,
// entities, Select, lines and faults. docs/architecture.md gives the overview.
//
// To follow one wait from its call to its wake-up, read these files in order:
//
//   - select.go offers the cases, and parks the caller if none can happen at once;
//   - line.go has the request join a line, and grants it when its desk says so;
//   - request.go withdraws the other cases, and puts the entity on the agenda;
//   - dispatch.go takes it from there, and runs it.
//
// The types of proc are defined on [Sim] and [Process], so that the library's packages
// convert pointers at no cost, and users see none of these methods.
package kernel
