// Package compiler turns the functions of a model that wait into state machines, so
// that a waiting process needs no goroutine.
//
// It is only ever an optimisation. Every function keeps its ordinary form, in which a
// wait blocks, and gains a resumable form beside it. Whatever is in doubt is left as
// it is, and still works. The output is the user's own text with small edits, and line
// directives keep each piece at its place in the original.
//
// Each package goes through these passes:
//
//  1. program.go checks its types, and declared.go reads which of the functions that
//     it imports are verbs.
//  2. survey.go finds its functions, calls and function values, and variables.go the
//     variables that change.
//  3. waiting.go works out which functions wait, with indirect.go and interface.go for the
//     calls whose target is not known. obstacle.go says which of them to leave alone.
//  4. form.go flattens each of the others into a list of steps with labels and jumps,
//     by way of statement.go, loop.go, switch.go, expression.go, call.go and defer.go.
//  5. frame.go finds the variables that live across a wait, and prints the steps.
//  6. file.go prints the source around them, with value.go for function values and
//     typename.go for types.
//
// Last, the go command builds the result. A package that fails is left alone.
package compiler
