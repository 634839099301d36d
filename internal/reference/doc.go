// Package reference tests the kernel against a naive scheduler. It holds tests only.
//
// The tests draw random models as data, with small times so that ties are
// everywhere. Each model runs on Tocher, under both handoffs, whole and in
// pieces, and on a scheduler of plain slices and linear searches that shares no
// code with the kernel. The logs, the faults and the statistics must agree.
// One of the resources is written on package wait, as a user would. Whenever a run
// returns, the quick search for a deadlock must find what the full one does.
// Invariants are checked on Tocher alone, also on models with verbs that the
// naive scheduler lacks.
//
// By default a small sample is drawn from a fixed seed. For a long run:
//
//	go test ./internal/reference -rapid.checks=100000 -rapid.seed=2 -timeout=1h
//
// A failure is shrunk, and printed as a Go literal that fits regression_test.go.
package reference
