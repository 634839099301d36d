package fit

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/random"
)

const (
	maxResamples = 499
	// Resampling stops once this many statistics have reached the observed one,
	// which leaves the p-value exact (the sequential test of Besag and Clifford).
	enoughWorse = 40
	// The statistic's distribution hardly changes with the size of the sample
	// beyond this, so larger data are compared with resamples of this size.
	maxResampleSize = 300
	// Even with known parameters, a statistic this large has a chance near 1e-5.
	hopeless = 10
)

// bootstrap returns the chance that a sample of n from the family, with the
// parameters p, is at least as far from its own fit as the observed one.
func bootstrap(f family, p []float64, observed float64, n int, recording recording) float64 {
	if !(observed < hopeless) {
		return 1.0 / (maxResamples + 1)
	}
	// Seeding from the data makes the resampling errors of different data independent.
	var stream random.Stream
	stream.Seed(uint64(n), uint64(math.Float32bits(float32(observed)))>>8)
	source := f.construct(p)
	values := make([]float64, min(n, maxResampleSize))
	worse := 0
	for drawn := 1; drawn <= maxResamples; drawn++ {
		for i := range values {
			values[i] = recording.draw(source, &stream)
		}
		slices.Sort(values)
		s := recording.resample(values)
		// A resample that cannot be fitted, such as a constant one, has no misfit.
		if refit := s.estimate(f); values[0] < values[len(values)-1] && f.admits(refit) {
			if statistic, _ := s.misfit(f.law(refit)); statistic >= observed {
				worse++
			}
		}
		if worse == enoughWorse {
			return enoughWorse / float64(drawn)
		}
	}
	return float64(worse+1) / (maxResamples + 1)
}
