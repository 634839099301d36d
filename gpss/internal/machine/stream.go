package machine

import (
	"math/bits"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/random"
)

// GPSS World's generator.
const (
	multiplier = 397204094
	modulus    = 1<<31 - 1
)

// A stream hands out random bytes, three from each step of its generator.
type stream struct {
	m       *Machine
	number  int
	seed    int
	state   uint64
	buffer  uint64
	buffers uint           // the bits in the buffer, fewer than 24
	unusual bool           // it has yet to be drawn from, or has its own source
	inUse   uint64         // the state that it began with, or 0 before its first draw
	own     *random.Stream // replaces the generator
	source  *random.Stream // reads from this stream
	spare   spareNormal
}

// A spareNormal is the second of a pair of normal values, until it is used.
type spareNormal struct {
	value float64
	there bool
}

func (m *Machine) newStream(e entity) *stream {
	s := &stream{number: e.number}
	m.seed(s, e.number)
	return s
}

// seed restarts s.
func (m *Machine) seed(s *stream, seed int) {
	m.replaceStream(s, stream{m: m, number: s.number, seed: seed, unusual: true})
}

func (m *Machine) replaceStream(s *stream, with stream) {
	if m.seedsInUse[s.inUse] == s.number {
		delete(m.seedsInUse, s.inUse)
	}
	if *s = with; s.inUse != 0 {
		m.seedsInUse[s.inUse] = s.number
	}
}

// reseed is RMULT.
func (m *Machine) reseed(seeds []*compile.Expr) {
	m.spareNormal = spareNormal{}
	for i, e := range seeds {
		if e != nil {
			s := m.streams.get(i+1, nil, false)
			m.cleared.keep(s)
			m.seed(s, m.positive(e, "a seed"))
		}
	}
}

// stream returns the stream that e stands for, to draw from.
func (m *Machine) stream(e *compile.Expr) *stream {
	m.personal = true
	return m.streams.at(e)
}

// firstStream is the one that ties, GENERATE, ADVANCE and TRANSFER draw from.
func (m *Machine) firstStream() *stream {
	if low := m.streams.low; len(low) > 1 && low[1] != nil {
		return low[1]
	}
	return m.streams.get(1, nil, false)
}

// step returns the generator's next three bytes.
func (s *stream) step() uint64 {
	if s.unusual {
		return s.unusualStep()
	}
	return s.multiply()
}

func (s *stream) multiply() uint64 {
	s.state = s.state * multiplier % modulus
	return s.state & 0xffffff
}

//go:noinline
func (s *stream) unusualStep() uint64 {
	if s.inUse == 0 {
		s.m.begin(s)
	}
	if s.own == nil {
		return s.multiply()
	}
	return s.own.Uint64() & 0xffffff
}

// take returns n bits, up to 32, as a little-endian number. Masking a shift saves its check.
func (s *stream) take(n uint) uint64 {
	for s.buffers < n {
		s.buffer |= s.step() << (s.buffers & 63)
		s.buffers += 24
	}
	v := s.buffer & (1<<(n&63) - 1)
	s.buffer, s.buffers = s.buffer>>(n&63), s.buffers-n
	return v
}

// Uint64 makes a stream a source for the samplers of package random.
func (s *stream) Uint64() uint64 { return s.take(32) | s.take(32)<<32 }

// below returns a whole number from 0 to k-1. It takes whole bytes, and rejects
// what is too large.
func (s *stream) below(k int) int {
	width := uint(bits.Len(uint(k - 1)))
	whole := (width + 7) &^ 7
	for {
		v := s.take(min(whole, 32))
		if whole > 32 {
			v |= s.take(whole-32) << 32
		}
		if v &= 1<<(width&63) - 1; v < uint64(k) {
			return int(v)
		}
	}
}

// fraction returns a number from 0 to 0.999999.
func (s *stream) fraction() float64 { return s.millionths() / compile.Resolution }

// millionths is below(compile.Resolution), which most draws are, without the generality.
func (s *stream) millionths() float64 {
	for {
		s.buffer |= s.step() << (s.buffers & 63)
		v := s.buffer & (1<<20 - 1)
		if s.buffer >>= 24; v < compile.Resolution {
			return float64(int(v))
		}
	}
}

// open is fraction for a formula that cannot take 0.
func (s *stream) open() float64 { return s.aboveZero() / compile.Resolution }

func (s *stream) aboveZero() float64 {
	if k := s.millionths(); k > 0 {
		return k
	}
	return 0.5
}
