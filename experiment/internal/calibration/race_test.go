//go:build race

package calibration

// The tests of package experiment take the same paths under the race detector.
const quickSeeds = 0
