package random

import "math"

// Exponential has the given mean, which is the inverse of its rate.
func Exponential(mean float64) Distribution {
	if bad := vet("Exponential", positive("mean", mean)); bad != nil {
		return bad
	}
	return &exponential{mean}
}

type exponential struct{ mean float64 }

// Sample uses the ziggurat of Marsaglia and Tsang (2000). The one in math/rand/v2
// costs two more calls a draw, and has 32 bits, which makes arrivals tie in a
// large model. This one has 53.
func (d *exponential) Sample(s *Stream) float64 {
	// A simulation's streams all have a detour. Sending the rest away too saves those a jump.
	if s.detour == nil || s.diverted() {
		return d.from(s.Uint64(), s)
	}
	// With no call before it returns, the usual draw stays in registers.
	bits := s.pcg.Uint64()
	if x, _, inside := point(bits); inside {
		return d.mean * x
	}
	return d.from(bits, s)
}

// point picks a layer and a place along it, which is inside if the layer above covers it.
func point(bits uint64) (x float64, layer uint64, inside bool) {
	layer = bits % layers
	x = float64(int64(bits>>11)) * ziggurat.step[layer]
	return x, layer, x < ziggurat.width[layer+1]
}

// from finishes a draw that began with the given bits.
func (d *exponential) from(bits uint64, s *Stream) float64 {
	for ; ; bits = s.Uint64() {
		x, i, inside := point(bits)
		if inside {
			return d.mean * x
		}
		if i == 0 { // the tail is the whole distribution again, shifted
			return d.mean*tailStart + d.Sample(s)
		}
		if low := ziggurat.height[i]; low+s.Float64()*(ziggurat.height[i+1]-low) < math.Exp(-x) {
			return d.mean * x
		}
	}
}

// exp returns an exponential number of mean 1.
func (s *Stream) exp() float64 { return (&exponential{1}).Sample(s) }

const (
	layers    = 256
	tailStart = 7.69711747013104972 // makes 256 layers of equal area close at the top
)

// ziggurat covers the density with layers of equal area. Layer i has the given
// width, of 2⁵³ steps, and starts at the given height. The base includes the tail.
var ziggurat = func() (z struct{ width, step, height [layers + 1]float64 }) {
	area := (tailStart + 1) * math.Exp(-tailStart)
	z.width[0], z.width[1], z.height[1] = tailStart+1, tailStart, math.Exp(-tailStart)
	for i := 1; i < layers-1; i++ {
		z.height[i+1] = z.height[i] + area/z.width[i]
		z.width[i+1] = -math.Log(z.height[i+1])
	}
	z.height[layers] = 1
	for i, width := range z.width {
		z.step[i] = 0x1p-53 * width
	}
	return z
}()
