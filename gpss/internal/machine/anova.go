package machine

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tocher-sim/tocher/gpss/internal/anova"
)

// maxResults limits the elements of a matrix that is analysed.
const maxResults = 100_000

// anova prints an analysis of a matrix's elements that are not UNSPECIFIED, and returns its standard error.
func (m *Machine) anova(x *matrix, replicates, order int) float64 {
	if replicates < 0 || replicates > len(x.sizes) || order < 1 || order > 3 || len(x.cells) > maxResults {
		m.stop("ANOVA needs a matrix of up to %d elements, its dimension of replicates or 0, and a limit on interactions from 1 to 3", maxResults)
	}
	levels := slices.Clone(x.sizes)
	if replicates > 0 {
		levels[replicates-1] = 1
	}
	results := m.resultsIn(x)
	t, err := anova.Of(results, levels, order)
	if err != nil {
		m.stop("ANOVA cannot analyse %s: %v", x.name, err)
	}
	m.spend(len(results) * (len(results) - t.Error.Freedom))
	m.printSources(x.name, t)
	m.printLevels(results, levels, t.Error)
	for _, residuals := range m.tables.all {
		if residuals.name == x.name+"_RESIDUALS" {
			residuals.Reset()
			for _, v := range t.Residuals {
				residuals.add(v, 1)
			}
		}
	}
	return math.Sqrt(t.Error.Mean())
}

func (m *Machine) resultsIn(x *matrix) (results []anova.Result) {
	for offset, v := range x.cells {
		if isUnspecified(v) {
			continue
		}
		r := anova.Result{Levels: make([]int, len(x.sizes)), Value: m.toNumber(v)}
		for d, size := range slices.Backward(x.sizes) {
			r.Levels[d], offset = offset%size, offset/size
		}
		results = append(results, r)
	}
	return results
}

// effects prints the analysis of a screening experiment.
func (m *Machine) effects(x *matrix) {
	if slices.Max(x.sizes) > 2 {
		m.stop("EFFECTS needs a matrix with two levels in each dimension")
	}
	effects, err := anova.Effects(m.resultsIn(x), x.sizes)
	if err != nil {
		m.stop("EFFECTS cannot analyse %s: %v", x.name, err)
	}
	m.print("EFFECTS of %s", x.name)
	m.print("%16s %16s %12s %12s  %s", "EFFECT", "SUM OF SQUARES", "F", "F AT P=.05", "ALIAS GROUP")
	noise := anova.Interactions(effects)
	for _, e := range effects {
		test := ""
		if e.IsMain() && noise.Squares > 0 {
			test = fmt.Sprintf("%12.3f %12.2f", e.Squares/noise.Mean(), anova.Critical(anova.Source{Freedom: 1}, noise))
		}
		m.print("%16.3f %16.3f %25s  %s", e.Size, e.Squares, test, strings.Join(e.Aliases, " = "))
	}
}

func (m *Machine) printSources(name string, t *anova.Table) {
	m.print("ANOVA of %s", name)
	m.print("%-8s %16s %8s %16s %12s %12s", "SOURCE", "SUM OF SQUARES", "DEGREES", "MEAN SQUARE", "F", "F AT P=.05")
	for _, s := range t.Effects {
		m.print("%-8s %16.3f %8d %16.3f %12.3f %12.2f", s.Name, s.Squares, s.Freedom, s.Mean(), s.Mean()/t.Error.Mean(), anova.Critical(s, t.Error))
	}
	m.print("%-8s %16.3f %8d %16.3f", t.Error.Name, t.Error.Squares, t.Error.Freedom, t.Error.Mean())
	m.print("%-8s %16.3f %8d", t.Total.Name, t.Total.Squares, t.Total.Freedom)
}

// printLevels gives the mean at each level of each factor, with an interval from the pooled error.
func (m *Machine) printLevels(results []anova.Result, levels []int, noise anova.Source) {
	reach := distuv.StudentsT{Sigma: math.Sqrt(noise.Mean()), Nu: float64(noise.Freedom)}.Quantile(0.975)
	m.print("%-8s %8s %14s %14s %14s %29s", "LEVEL", "COUNT", "MEAN", "MINIMUM", "MAXIMUM", "95% INTERVAL")
	for factor, size := range levels {
		if size < 2 {
			continue
		}
		values := make([][]float64, size)
		for _, r := range results {
			values[r.Levels[factor]] = append(values[r.Levels[factor]], r.Value)
		}
		for level, all := range values {
			if len(all) > 0 {
				mean, half := stat.Mean(all, nil), reach/math.Sqrt(float64(len(all)))
				m.print("%c %-6d %8d %14.3f %14.3f %14.3f %14.3f %14.3f", 'A'+factor, level+1, len(all), mean, slices.Min(all), slices.Max(all), mean-half, mean+half)
			}
		}
	}
}
