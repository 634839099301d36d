package stats

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/misuse"
	"github.com/tocher-sim/tocher/internal/summary"
)

// Histogram is a [Tally] that also counts its observations exactly, in bins.
type Histogram struct {
	Tally
	limits []float64
	counts []int
}

// Bin counts the observations above Low, up to and including High. The first
// bin starts at -Inf, and the last ends at +Inf.
type Bin struct {
	Low, High float64
	Count     int
}

// NewHistogram returns a histogram whose bins end at the given limits, which
// must rise. One more bin takes all that is larger.
func NewHistogram(limits ...float64) *Histogram {
	for i, limit := range limits {
		summary.MustBeFinite("Histogram", limit)
		if i > 0 && limit <= limits[i-1] {
			panic(misuse.New("Histogram", "the limits must rise, but %v follows %v", limit, limits[i-1]))
		}
	}
	return &Histogram{limits: slices.Clone(limits), counts: make([]int, len(limits)+1)}
}

// Add records one observation.
func (h *Histogram) Add(x float64) {
	if h.core().Guard().Allows("Add") {
		h.Tally.Add(x)
		i, _ := slices.BinarySearch(h.limits, x)
		h.counts[i]++
	}
}

// Bins returns the counts, lowest bin first.
func (h *Histogram) Bins() []Bin {
	edges := slices.Concat([]float64{math.Inf(-1)}, h.limits, []float64{math.Inf(1)})
	h.core().Guard().Read()
	bins := make([]Bin, len(h.counts))
	for i, n := range h.counts {
		bins[i] = Bin{edges[i], edges[i+1], n}
	}
	return bins
}

// Reset empties the histogram.
func (h *Histogram) Reset() {
	if h.core().Guard().Allows("Reset") {
		h.Tally.Reset()
		clear(h.counts)
	}
}
