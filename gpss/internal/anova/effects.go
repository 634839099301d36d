package anova

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Effect is what a group of factors and interactions, which the design cannot tell
// apart, adds to the result between the low and the high level of the first of them.
type Effect struct {
	Aliases       []string
	Size, Squares float64
}

// IsMain reports whether the group includes a factor by itself.
func (e Effect) IsMain() bool { return len(e.Aliases[0]) == 1 }

// Interactions pools the groups that have no main effect, as an estimate of the error.
func Interactions(effects []Effect) (pooled Source) {
	for _, e := range effects {
		if !e.IsMain() {
			pooled.Squares, pooled.Freedom = pooled.Squares+e.Squares, pooled.Freedom+1
		}
	}
	return pooled
}

// Effects analyses a full or fractional factorial design with two levels of each factor.
func Effects(results []Result, levels []int) (effects []Effect, err error) {
	if len(results) < 2 {
		return nil, errors.New("it has fewer than two results")
	}
	n, values := float64(len(results)), make([]float64, len(results))
	for i, r := range results {
		values[i] = r.Value
	}
	var contrasts [][]float64 // of the mean, and then of each effect
	for _, term := range terms(levels, len(levels)) {
		signs := contrast(results, term)
		switch i := slices.IndexFunc(contrasts, func(other []float64) bool { return floats.Dot(signs, other) != 0 }); {
		case i < 0:
			size := floats.Dot(signs, values) * 2 / n
			contrasts, effects = append(contrasts, signs), append(effects, Effect{[]string{nameOf(term)}, size, size * size * n / 4})
		case math.Abs(floats.Dot(signs, contrasts[i])) != n:
			return nil, errors.New("its results are not a regular fraction of the design: is a run missing?")
		default:
			effects[i].Aliases = append(effects[i].Aliases, nameOf(term))
		}
	}
	return effects[1:], nil
}

// contrast returns the sign that a term gives each result.
func contrast(results []Result, term uint) []float64 {
	signs := make([]float64, len(results))
	for i, r := range results {
		signs[i] = 1
		for factor, level := range r.Levels {
			if term>>factor&1 == 1 && level == 0 {
				signs[i] = -signs[i]
			}
		}
	}
	return signs
}
