package machine

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/tocher-sim/tocher/gpss/internal/anova"
	"github.com/tocher-sim/tocher/gpss/internal/compile"
)

// The codes that the optimizing experiments of GPSS World expect from a fit.
const (
	lackOfFit = iota + 1
	directionFound
	optimumPredicted
	optimumContained
)

const maxFactors = 10

// An exploration is the arguments of RSM_FitSurfaceToData. Its points are coded: each
// factor runs from -1 to 1 across the region.
type exploration struct {
	centre, halfRange []float64
	sense             float64 // 1 seeks a maximum, and -1 a minimum
	points            [][]float64
	yields            []float64

	bestYields, best, step, optimum *matrix
}

func (m *Machine) readExploration(args []*compile.Expr) *exploration {
	runs := m.matrices.at(args[0])
	rows := runs.sizes[0]
	factors := len(runs.cells) / rows
	if factors > maxFactors || len(runs.cells) > maxResults {
		m.stop("a response surface may have %d factors, and %d elements in its matrix of runs", maxFactors, maxResults)
	}
	column := func(arg, size int) *matrix {
		x := m.matrices.at(args[arg])
		if len(x.cells) != size {
			m.stop("matrix %s has %d elements, but the response surface needs %d", x.name, len(x.cells), size)
		}
		return x
	}
	e := &exploration{sense: m.number(args[4]), bestYields: column(5, 2), best: column(6, factors), step: column(7, factors), optimum: column(8, factors)}
	for i := range factors {
		e.centre = append(e.centre, m.toNumber(column(2, factors).cells[i]))
		e.halfRange = append(e.halfRange, m.toNumber(column(3, factors).cells[i]))
	}
	if math.Abs(e.sense) != 1 || slices.Contains(e.halfRange, 0) {
		m.stop("a response surface needs 1 for a maximum or -1 for a minimum, and two different levels of each factor")
	}
	for row, yield := range column(1, rows).cells {
		if isUnspecified(yield) {
			continue
		}
		levels, point := runs.cells[row*factors:][:factors], make([]float64, factors)
		for i, level := range levels {
			point[i] = m.finite((m.toNumber(level) - e.centre[i]) / e.halfRange[i])
		}
		yield = m.toNumber(yield)
		e.points, e.yields = append(e.points, point), append(e.yields, yield)
		if record := e.bestYields.cells[0]; isUnspecified(record) || e.sense*yield > e.sense*m.toNumber(record) {
			e.bestYields.cells[0] = yield
			copy(e.best.cells, levels)
		}
	}
	if len(e.yields) == 0 {
		m.stop("a response surface needs at least one run with a yield")
	}
	m.finite(floats.Dot(e.yields, e.yields))
	m.spend(len(runs.cells) * factors * factors)
	return e
}

// fitSurface is RSM_FitSurfaceToData.
func (m *Machine) fitSurface(args []*compile.Expr) float64 {
	e := m.readExploration(args)
	for _, x := range []*matrix{e.bestYields, e.best, e.step, e.optimum} {
		defer x.changed()
	}
	linear, quadratic := m.testSurface(e, 1), m.testSurface(e, 2)
	if quadratic != nil {
		if optimum := quadratic.Optimum(e.sense); optimum != nil {
			m.aim(e, quadratic)
			return m.predict(e, quadratic, optimum)
		}
	}
	if linear != nil && m.aim(e, linear) || quadratic != nil && m.aim(e, quadratic) {
		return directionFound
	}
	return lackOfFit
}

// testSurface prints the surface of an order, and returns it if it fits.
func (m *Machine) testSurface(e *exploration, order int) *anova.Surface {
	s := anova.FitSurface(e.points, e.yields, order)
	if s == nil {
		return nil
	}
	equation := fmt.Sprintf("%.6g", s.Coefficients[0])
	for i, term := range s.Terms[1:] {
		equation += fmt.Sprintf(" %+.6g", s.Coefficients[i+1])
		for _, factor := range term {
			equation += fmt.Sprintf(" %c", 'A'+factor)
		}
	}
	m.print("SURFACE of order %d, with each factor from -1 to 1: %s", order, equation)
	if !s.Testable() {
		m.print("The fit cannot be tested without spare points and repeated runs.")
		return s
	}
	verdict := "passes"
	if !s.Fits() {
		verdict = "fails"
	}
	m.print("The fit %s: mean square %.6g for lack of fit, %.6g for repeated runs, F at P=.05 %.2f", verdict, s.LackOfFit.Mean(), s.Repeats.Mean(), anova.Critical(s.LackOfFit, s.Repeats))
	if !s.Fits() {
		return nil
	}
	return s
}

// aim sets the step to one width of the region, along the slope at the best run. It reports whether there is a slope.
func (m *Machine) aim(e *exploration, s *anova.Surface) bool {
	best := floats.MaxIdx(floats.ScaleTo(make([]float64, len(e.yields)), e.sense, e.yields))
	slopes := s.Gradient(e.points[best])
	steepest := floats.Norm(slopes, math.Inf(1))
	clear(e.step.cells)
	for i, slope := range slopes {
		if slope != 0 {
			e.step.cells[i] = m.finite(2 * e.sense * e.halfRange[i] * slope / steepest)
		}
	}
	return steepest > 0
}

func (m *Machine) predict(e *exploration, s *anova.Surface, optimum []float64) float64 {
	levels := ""
	for i, coded := range optimum {
		e.optimum.cells[i] = m.finite(e.centre[i] + coded*e.halfRange[i])
		levels += fmt.Sprintf(" %c=%.6g", 'A'+i, e.optimum.cells[i])
	}
	e.bestYields.cells[1] = m.finite(s.At(optimum))
	m.print("Predicted optimum: yield %.6g at%s", e.bestYields.cells[1], levels)
	if floats.Norm(optimum, math.Inf(1)) > 1+1e-9 {
		return optimumPredicted
	}
	return optimumContained
}
