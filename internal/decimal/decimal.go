// Package decimal makes times that people type add up exactly in float64.
//
// A sum that lies within a few ulps of a short decimal becomes that decimal. The
// grid of decimals scales with the time, so float64 keeps its range.
package decimal

import "math"

// slack is two to four ulps: twice what two roundings and an addition can lose.
const slack = 0x1p-51

// A grid gives, for each of 128 binary exponents from lowest up, the power of ten that
// turns every decimal of that size and of so many digits into a whole number. It
// stops at 1e22, the last power that float64 holds exactly.
type grid [128]float64

const lowest = -64

// Short decimals have 11 digits, so that a random time is near one only once in
// 20,000 or so. Adding a short duration may make one of up to 14.
var short, long = newGrid(2e11), newGrid(longest)

const longest = 2e14

func newGrid(most float64) (g grid) {
	for i := range g {
		top, scale := math.Ldexp(2, i+lowest), 1.0
		for scale < 1e22 && top*scale*10 <= most {
			scale *= 10
		}
		g[(i+lowest+1023)%128] = scale
	}
	return g
}

// Exponents outside the grid wrap round. Such times are whole numbers or are far
// from any decimal with so few places, and so stay as they are.
func (g *grid) scale(t float64) float64 { return g[math.Float64bits(t)>>52%128] }

// nearest returns the nearest decimal as digits/scale, and whether t is within
// the slack of it.
func (g *grid) nearest(t float64) (digits, scale float64, near bool) {
	scale = g.scale(t)
	x := t * scale
	digits = x + 0x1p52 - 0x1p52
	return digits, scale, math.Abs(x-digits) <= x*slack && digits <= longest
}

// Plain reports, quickly, that both a duration d and the time t at which it ends are far from
// any short decimal. Add then gives the plain sum.
func Plain(t, d float64) bool { return plain(t, d, offGrid) }

// plain must be inlined. The compiler charges little for calling a parameter, and inlines it later.
func plain(t, d float64, offGrid func(float64) uint32) bool { return min(offGrid(t), offGrid(d)) > 8 }

// offGrid is more than 8 if x is far from a short decimal. Adding 2³⁸ leaves the fraction in the low 14 bits.
func offGrid(x float64) uint32 {
	return uint32(math.Float64bits(x*short.scale(x)+0x1p38)+4) % (1 << 14)
}

// Snap returns the short decimal that t misses by rounding alone, or else t.
func Snap(t float64) float64 {
	if digits, scale, near := short.nearest(t); near {
		return digits / scale
	}
	return t
}

// Add returns now + d for a time and a duration that are not negative. The
// result is later than now if the plain sum is.
func Add(now, d float64) float64 {
	t := now + d
	if Plain(t, d) || t == now {
		return t
	}
	g := &short
	if _, _, typed := short.nearest(d); typed {
		g = &long
	}
	if digits, scale, near := g.nearest(t); near && digits/scale > now {
		return digits / scale
	}
	return t
}

// Sub returns later - earlier, as a decimal if both times are short decimals.
func Sub(later, earlier float64) float64 {
	digits, scale, near := long.nearest(later)
	from := math.Round(earlier * scale)
	if near && digits/scale == later && from/scale == earlier {
		return (digits - from) / scale
	}
	return later - earlier
}
