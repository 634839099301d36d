// Package kernel is the machinery behind packages proc and wait: the clock, events,
// entities, Select, lines and faults. docs/architecture.md gives the overview.
//
// To follow one Seize from its call to its wake-up, read these in order:
//
//   - Wait and ask, in ask.go, find that the desk has nothing, and make a request;
//   - Enter, in line.go, puts that in the line;
//   - block and Sit, in select.go, park the caller;
//   - Grant, in line.go, is called by the desk when the holder lets go, and readies the entity;
//   - dispatch, in dispatch.go, takes it from the agenda, and wakes it.
//
// The types of proc are defined on [Sim] and [Process], so that the library's packages
// convert pointers at no cost, and users see none of these methods.
package kernel
