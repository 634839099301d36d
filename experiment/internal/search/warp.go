package search

import (
	"math"
	"slices"
)

// A warp is nearly linear about its centre and logarithmic far from it, so that a few
// terrible points do not drown the differences among the good ones.
type warp struct{ centre, scale float64 }

// warps returns some to choose from. Each is nearly linear for half of the data at least,
// since a search must go by means, and a rare large value is part of one.
func warps(centre float64, data []datum) (all []warp) {
	var distances []float64
	for _, d := range data {
		if d.value != centre {
			distances = append(distances, math.Abs(d.value-centre))
		}
	}
	if len(distances) == 0 {
		return []warp{{centre, 1}}
	}
	slices.Sort(distances)
	for _, times := range []float64{1.5, 3, 6, 12} {
		all = append(all, warp{centre, times * distances[len(distances)/2]})
	}
	return all
}

func (w warp) to(x float64) float64    { return math.Asinh((x - w.centre) / w.scale) }
func (w warp) from(y float64) float64  { return w.centre + w.scale*math.Sinh(y) }
func (w warp) slope(x float64) float64 { return 1 / math.Hypot(w.scale, x-w.centre) }
