package summary

import (
	"maps"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/integral"
)

// mostValues is how many different values Shares keeps before it rounds them.
const mostValues = 4096

// Shares is for how long a quantity had each of its values.
type Shares struct {
	times  map[float64]float64
	coarse bool // the values are rounded down, by at most 1 in 1,024
	total  float64
	marks  map[float64]*float64 // the exact time at or above each of some values

	// The latest value is kept out of the map for as long as it lasts.
	value, lasted float64
}

// NewShares returns shares that are exact at the marks, however many values there are.
func NewShares(marks ...float64) *Shares {
	s := &Shares{times: map[float64]float64{}, marks: map[float64]*float64{}}
	for _, mark := range marks {
		s.marks[mark] = new(float64)
	}
	return s
}

// Add says that the quantity had a finite value for some time.
func (s *Shares) Add(value, time float64) {
	if value != s.value {
		s.store()
	}
	s.value, s.lasted, s.total = value, s.lasted+time, s.total+time
}

func (s *Shares) store() {
	if s.lasted == 0 {
		return
	}
	for mark, time := range s.marks {
		if s.value >= mark {
			*time += s.lasted
		}
	}
	s.times[s.cell(s.value)] += s.lasted
	s.lasted = 0
	if len(s.times) > mostValues && !s.coarse {
		exact := s.times
		s.coarse, s.times = true, map[float64]float64{}
		for _, value := range slices.Sorted(maps.Keys(exact)) { // sums must not depend on a map's order
			s.times[s.cell(value)] += exact[value]
		}
	}
}

func (s *Shares) cell(x float64) float64 {
	if !s.coarse {
		return x
	}
	fraction, exponent := math.Frexp(x)
	return math.Ldexp(math.Floor(fraction*2048)/2048, exponent)
}

// ascending yields each value and its time. It changes nothing, so reading cannot alter a later sum.
func (s *Shares) ascending(yield func(value, time float64) bool) {
	latest := s.cell(s.value)
	values := slices.AppendSeq([]float64{latest}, maps.Keys(s.times))
	slices.Sort(values)
	for _, value := range slices.Compact(values) {
		time := s.times[value]
		if value == latest {
			time += s.lasted
		}
		if time > 0 && !yield(value, time) {
			return
		}
	}
}

// Quantile returns the least value that was not exceeded for a share q of the time, or NaN if no time has passed.
func (s *Shares) Quantile(q float64) float64 {
	const slack = 1 - 1e-12 // a share of just q may have been summed to a little less
	quantile, sum := math.NaN(), 0.0
	for value, time := range s.ascending {
		if quantile, sum = value, sum+time; sum >= q*s.total*slack {
			break
		}
	}
	return quantile
}

// AtLeast returns the share of the time at or above x, or NaN if no time has passed.
func (s *Shares) AtLeast(x float64) float64 {
	sum := 0.0
	if exact := s.marks[x]; exact != nil {
		if sum = *exact; s.value >= x {
			sum += s.lasted
		}
	} else {
		for value, time := range s.ascending {
			if value >= s.cell(x) {
				sum += time
			}
		}
	}
	return min(1, integral.Ratio(sum, s.total))
}

// Reset starts afresh.
func (s *Shares) Reset() { *s = *NewShares(slices.Collect(maps.Keys(s.marks))...) }
