package random

import "cmp"

// Shifted is d with a constant added, such as the least time that a job can take.
func Shifted(by float64, d Distribution) Distribution {
	if bad := cmp.Or(vet("Shifted", finite("by", by)), vetDistribution("Shifted", "d", d)); bad != nil {
		return bad
	}
	return sampler(func(s *Stream) float64 { return by + d.Sample(s) })
}

// ZeroInflated is 0 with probability p, and otherwise d. It draws from d either way,
// so scenarios that differ in p stay in step.
func ZeroInflated(p float64, d Distribution) Distribution {
	if bad := cmp.Or(vet("ZeroInflated", probability("p", p)), vetDistribution("ZeroInflated", "d", d)); bad != nil {
		return bad
	}
	return sampler(func(s *Stream) float64 {
		zero := s.Chance(p)
		if x := d.Sample(s); !zero {
			return x
		}
		return 0
	})
}
