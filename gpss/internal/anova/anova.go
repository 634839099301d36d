// Package anova analyses the variance of results that lie in a matrix.
package anova

import (
	"errors"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// maxWork limits the results times the square of the effects that are fitted to them.
const maxWork = 2e9

// Result is one observation, with its level of each factor, from 0.
type Result struct {
	Levels []int
	Value  float64
}

// Source is one row of the table. A factor is named by a letter, and an interaction by several.
type Source struct {
	Name    string
	Squares float64
	Freedom int
}

// Mean returns the mean square.
func (s Source) Mean() float64 { return s.Squares / float64(s.Freedom) }

// Table is an analysis.
type Table struct {
	Effects      []Source
	Error, Total Source
	Residuals    []float64
}

// Of fits the factors, then their interactions up to an order. Each effect gets what
// those before it leave, which in a balanced design or a Latin square does not depend
// on their order. A factor with one level has no effect.
func Of(results []Result, levels []int, order int) (*Table, error) {
	n := len(results)
	if n < 2 {
		return nil, errors.New("it has fewer than two results")
	}
	t := &Table{Residuals: make([]float64, n)}
	for i, r := range results {
		t.Residuals[i] = r.Value
	}
	var basis [][]float64
	work := 0.0
	for _, term := range terms(levels, order) {
		source := Source{Name: nameOf(term)}
		for _, members := range cells(results, levels, term) {
			if work += float64(n) * float64(len(basis)+20); work > maxWork {
				return nil, errors.New("it has too many results and levels: allow fewer interactions")
			}
			if column := independentPart(members, basis, n); column != nil {
				share := floats.Dot(column, t.Residuals)
				floats.AddScaled(t.Residuals, -share, column)
				basis, source.Squares, source.Freedom = append(basis, column), source.Squares+share*share, source.Freedom+1
			}
		}
		if term == 0 {
			t.Total = Source{"Total", floats.Dot(t.Residuals, t.Residuals), n - 1}
		} else if source.Freedom > 0 {
			t.Effects = append(t.Effects, source)
		}
	}
	if t.Error = (Source{"Error", floats.Dot(t.Residuals, t.Residuals), n - len(basis)}); t.Error.Freedom == 0 {
		return nil, errors.New("no degree of freedom is left for the error: add replicates, or allow fewer interactions")
	}
	if math.IsInf(t.Total.Squares, 0) || math.IsNaN(t.Total.Squares) {
		return nil, errors.New("its results are too large")
	}
	return t, nil
}

// terms returns the sets of factors to fit, as bits, from the empty set, which is the mean.
func terms(levels []int, order int) (all []uint) {
	var single uint
	for factor, n := range levels {
		if n < 2 {
			single |= 1 << factor
		}
	}
	for term := range uint(1) << len(levels) {
		if term&single == 0 && bits.OnesCount(term) <= order {
			all = append(all, term)
		}
	}
	slices.SortStableFunc(all, func(a, b uint) int { return bits.OnesCount(a) - bits.OnesCount(b) })
	return all
}

func nameOf(term uint) (name string) {
	for ; term != 0; term &= term - 1 {
		name += string(rune('A' + bits.TrailingZeros(term)))
	}
	return name
}

// cells groups the indices of the results by their levels of a term's factors.
func cells(results []Result, levels []int, term uint) (groups [][]int) {
	places := map[int]int{}
	for i, r := range results {
		key := 0
		for factor, level := range r.Levels {
			if term>>factor&1 == 1 {
				key = key*levels[factor] + level
			}
		}
		if _, ok := places[key]; !ok {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], i)
	}
	return groups
}

// independentPart returns the direction that a cell adds to an orthonormal basis, or nil (Gram and Schmidt).
func independentPart(members []int, basis [][]float64, n int) []float64 {
	column := make([]float64, n)
	for _, i := range members {
		column[i] = 1
	}
	for _, b := range basis {
		floats.AddScaled(column, -floats.Dot(column, b), b)
	}
	length := floats.Norm(column, 2)
	if length < 1e-7 {
		return nil
	}
	floats.Scale(1/length, column)
	return column
}
