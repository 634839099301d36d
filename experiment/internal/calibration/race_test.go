//go:build race

package calibration

const quickSeeds = 1
