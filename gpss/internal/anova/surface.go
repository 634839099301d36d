package anova

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// rounding is the relative size below which a number is put down to rounding.
const rounding = 1e-10

// Surface is a polynomial of the first or second order, fitted by least squares.
type Surface struct {
	Terms              [][]int // the factors that each coefficient multiplies
	Coefficients       []float64
	LackOfFit, Repeats Source
	factors            int
	noise              float64 // what rounding can do to a yield
}

// FitSurface fits the yields at some points. It returns nil if the points do not determine the surface.
func FitSurface(points [][]float64, yields []float64, order int) *Surface {
	s := &Surface{Terms: [][]int{{}}, factors: len(points[0]), noise: rounding * floats.Norm(yields, math.Inf(1))}
	for i := range s.factors {
		s.Terms = append(s.Terms, []int{i})
	}
	for i := 0; i < s.factors && order == 2; i++ {
		for j := i; j < s.factors; j++ {
			s.Terms = append(s.Terms, []int{i, j})
		}
	}
	design := mat.NewDense(len(points), len(s.Terms), nil)
	for i, p := range points {
		design.SetRow(i, s.row(p))
	}
	var svd mat.SVD
	if !svd.Factorize(design, mat.SVDThin) || svd.Rank(rounding) < len(s.Terms) {
		return nil
	}
	var solution mat.VecDense
	svd.SolveVecTo(&solution, mat.NewVecDense(len(yields), yields), len(s.Terms))
	s.Coefficients = mat.Col(nil, 0, &solution)
	for i, c := range s.Coefficients {
		if math.Abs(c) <= s.noise {
			s.Coefficients[i] = 0
		}
	}
	s.splitResiduals(points, yields)
	return s
}

// splitResiduals tells the scatter among runs at one point from the surface's distance to their mean.
func (s *Surface) splitResiduals(points [][]float64, yields []float64) {
	repeats := map[string][]float64{}
	for i, p := range points {
		repeats[fmt.Sprint(p)] = append(repeats[fmt.Sprint(p)], yields[i])
	}
	s.LackOfFit.Freedom, s.Repeats.Freedom = len(repeats)-len(s.Terms), len(points)-len(repeats)
	means := map[string]float64{}
	for key, all := range repeats {
		means[key] = stat.Mean(all, nil)
	}
	for i, p := range points {
		mean := means[fmt.Sprint(p)]
		s.Repeats.Squares += math.Pow(yields[i]-mean, 2)
		if miss := mean - s.At(p); math.Abs(miss) > float64(len(s.Terms))*s.noise {
			s.LackOfFit.Squares += miss * miss
		}
	}
}

func (s *Surface) row(point []float64) []float64 {
	row := slices.Repeat([]float64{1}, len(s.Terms))
	for i, term := range s.Terms {
		for _, factor := range term {
			row[i] *= point[factor]
		}
	}
	return row
}

// At returns the predicted yield.
func (s *Surface) At(point []float64) float64 { return floats.Dot(s.row(point), s.Coefficients) }

// Testable reports whether there are spare points and repeated runs, which a test of the fit needs.
func (s *Surface) Testable() bool { return s.LackOfFit.Freedom > 0 && s.Repeats.Freedom > 0 }

// Fits reports whether an F test finds no lack of fit.
func (s *Surface) Fits() bool {
	return !s.Testable() || s.LackOfFit.Mean() <= Critical(s.LackOfFit, s.Repeats)*s.Repeats.Mean()
}

// Critical returns the ratio of mean squares that chance exceeds one time in twenty.
func Critical(effect, noise Source) float64 {
	return distuv.F{D1: float64(effect.Freedom), D2: float64(noise.Freedom)}.Quantile(0.95)
}

// Gradient returns the slope along each factor.
func (s *Surface) Gradient(point []float64) []float64 {
	slopes := slices.Clone(s.Coefficients[1 : 1+s.factors])
	for i, term := range s.Terms {
		if len(term) == 2 {
			slopes[term[0]] += s.Coefficients[i] * point[term[1]]
			slopes[term[1]] += s.Coefficients[i] * point[term[0]]
		}
	}
	return slopes
}

// Optimum returns the highest point for a sense of 1 and the lowest for -1, or nil if there is none.
func (s *Surface) Optimum(sense float64) []float64 {
	bend := mat.NewSymDense(s.factors, nil)
	for i, term := range s.Terms {
		if len(term) == 2 {
			c := -sense * s.Coefficients[i]
			if term[0] == term[1] {
				c *= 2
			}
			bend.SetSym(term[0], term[1], c)
		}
	}
	slopes := s.Gradient(make([]float64, s.factors))
	floats.Scale(sense, slopes)
	var cholesky mat.Cholesky
	var point mat.VecDense
	if !cholesky.Factorize(bend) || cholesky.Cond() > 1/rounding || cholesky.SolveVecTo(&point, mat.NewVecDense(s.factors, slopes)) != nil {
		return nil
	}
	return mat.Col(nil, 0, &point)
}
