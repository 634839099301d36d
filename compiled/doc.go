// Package compiled is for the code that "tocher go" generates, and for nothing else.
// A model does not import it, and it may change in any release.
//
// The compiler gives each function that waits a resumable form. That form keeps its
// variables in a [Frame], and returns at each wait instead of blocking a goroutine.
// Its first parameter is a [Call], which says who is to go on when it has finished.
package compiled
