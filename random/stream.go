package random

import (
	"math/rand/v2"

	"github.com/tocher-sim/tocher/internal/guard"
)

// A Stream is a sequence of random numbers, and a [rand.Source]. The zero
// Stream is seeded with (0, 0). A Stream is not safe for concurrent use.
type Stream struct {
	pcg    rand.PCG
	detour *guard.Detour // a pointer, not an interface: every entity holds a Stream
}

// NewStream returns a stream that takes all its bits from src.
func NewStream(src rand.Source) *Stream {
	if src == nil {
		src = &refusal{Call: "random.NewStream(nil)", Cause: "src must not be nil"}
	}
	if shared, ok := src.(*guard.Detour); ok {
		return &Stream{detour: shared}
	}
	return &Stream{detour: &guard.Detour{Source: rand.New(src)}}
}

// diverted reports whether the bits come from elsewhere than the built-in generator.
func (s *Stream) diverted() bool { return s.detour != nil && s.detour.Source != nil }

// Seed restarts s on the built-in generator, in the state (hi, lo).
func (s *Stream) Seed(hi, lo uint64) {
	s.pcg.Seed(hi, lo)
	if s.detour != nil && !s.detour.Shared {
		s.detour = nil
	}
}

// Uint64 returns the next 64 bits.
func (s *Stream) Uint64() uint64 {
	if s.diverted() {
		return s.detour.Source.Uint64()
	}
	return s.pcg.Uint64()
}

// Float64 returns a uniform number in [0, 1). Like [rand.Rand.Float64], it is
// the low 53 bits of one Uint64, divided by 2⁵³.
func (s *Stream) Float64() float64 {
	const steps = 1 << 53
	if s.diverted() {
		return s.detour.Source.Float64()
	}
	return float64(int64(s.pcg.Uint64()%steps)) / steps
}

// IntN returns a uniform integer in [0, n). It is misuse if n is not positive.
func (s *Stream) IntN(n int) int {
	if n <= 0 {
		panic(vet("Stream.IntN", positive("n", float64(n))).err())
	}
	return rand.New(s.source()).IntN(n)
}

// Chance reports true with probability p. It takes one number from the stream
// whatever p is, so scenarios that differ in p stay in step. It is misuse if p
// is not in [0, 1].
func (s *Stream) Chance(p float64) bool {
	if !(p >= 0 && p <= 1) {
		panic(vet("Stream.Chance", probability("p", p)).err())
	}
	return s.Float64() < p
}

// source returns the generator itself, which saves samplers a call per number.
func (s *Stream) source() rand.Source {
	if s.diverted() {
		return s.detour.Source
	}
	return &s.pcg
}
