package machine

import (
	"math/big"
	"math/rand/v2"
	"strconv"
	"sync"
)

// A multiplicative generator keeps the ratio of two seeds for ever, and a ratio of a to b
// correlates the draws by about 1/ab. Up to this product, that counts as a correlation.
const smallProduct = 100

// smallRatios returns each such ratio, and its negative, as a multiplier of the state.
var smallRatios = sync.OnceValue(func() (ratios []uint64) {
	for b := uint64(1); b <= smallProduct; b++ {
		inverse := new(big.Int).ModInverse(new(big.Int).SetUint64(b), big.NewInt(modulus)).Uint64()
		for a := uint64(1); a*b <= smallProduct; a++ {
			ratios = append(ratios, a*inverse%modulus, modulus-a*inverse%modulus)
		}
	}
	return ratios
})

// begin gives a stream its state, at its first draw.
func (m *Machine) begin(s *stream) {
	s.state = uint64(s.seed-1)%(modulus-1) + 1
	switch {
	case m.Independent:
		ordinal := 0
		if m.seedsInUse[s.state] != 0 {
			ordinal = s.number
		}
		s.own = m.sim.Streams().Component("gpss", strconv.Itoa(s.seed), ordinal)
	case !m.Exact:
		m.decorrelate(s)
	}
	if s.inUse, s.unusual = s.state, s.own != nil; m.seedsInUse[s.state] == 0 {
		m.seedsInUse[s.state] = s.number
	}
}

// decorrelate gives s an unrelated seed if it needs one. The new seed depends on the
// old one, so that an RMULT still repeats a run, and another RMULT still changes it.
func (m *Machine) decorrelate(s *stream) {
	other := m.relative(s.state)
	if other == 0 {
		return
	}
	m.differ(correlatedStreams, "random streams %d and %d are correlated there, so stream %d has an unrelated seed here",
		min(s.number, other), max(s.number, other), s.number)
	for seeds := rand.NewPCG(s.state, uint64(s.number)); other != 0; other = m.relative(s.state) {
		s.state = seeds.Uint64()%(modulus-1) + 1
	}
}

// relative returns a stream in use that one with the given seed would be correlated with, or 0.
func (m *Machine) relative(seed uint64) int {
	if len(m.seedsInUse) == 0 {
		return 0
	}
	for _, ratio := range smallRatios() {
		if number := m.seedsInUse[seed*ratio%modulus]; number != 0 {
			return number
		}
	}
	return 0
}
