package machine

import (
	"math"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/random"
)

func (m *Machine) library(e *compile.Expr) float64 {
	procedure := compile.Builtin(e.Index)
	if procedure < compile.Beta {
		return m.finite(mathematics(procedure, m.number(e.Args[0])))
	}
	if procedure == compile.Exponential {
		given := m.exponential(e.Args)
		return m.finite(given.draw())
	}
	s := m.stream(e.Args[0])
	var args [4]float64
	for i, arg := range e.Args[1:] {
		args[i] = m.number(arg)
	}
	if need := requirement(procedure, &args); need != "" {
		given := args
		m.stop("%v needs %s, but is given %v", procedure, need, given[:len(e.Args)-1])
	}
	return m.finite(m.draw(s, procedure, args[0], args[1], args[2], args[3]))
}

// An exponential stands apart, since most draws are of it.
type exponential struct {
	stream        *stream
	locate, scale float64
}

func (e *exponential) draw() float64 {
	return e.locate - float64(e.scale*logMillionths(e.stream.aboveZero()))
}

func (m *Machine) exponential(args []*compile.Expr) exponential {
	s := m.stream(args[0])
	locate, scale := m.number(args[1]), m.number(args[2])
	if scale < 0 {
		m.stop("%v needs a scale of 0 or more, but is given %v", compile.Exponential, scale)
	}
	return exponential{s, locate, scale}
}

func mathematics(procedure compile.Builtin, x float64) float64 {
	return [...]func(float64) float64{
		compile.Abs: math.Abs, compile.Atn: math.Atan, compile.Cos: math.Cos, compile.Exp: math.Exp, compile.Int: math.Trunc,
		compile.Log: math.Log, compile.Sin: math.Sin, compile.Sqr: math.Sqrt, compile.Tan: math.Tan,
	}[procedure](x)
}

// requirement returns what is wrong with the arguments after the stream, or "".
func requirement(procedure compile.Builtin, args *[4]float64) string {
	a, b, c, d := args[0], args[1], args[2], args[3]
	ok, need := b >= 0, "a scale or deviation of 0 or more"
	switch procedure {
	case compile.Uniform, compile.Duniform:
		ok, need = a <= b, "min up to max"
	case compile.Triangular:
		ok, need = a <= c && c <= b, "a mode, which comes last, from min to max"
	case compile.Beta:
		ok, need = a <= b && c > 0 && d > 0, "min up to max, and shapes above 0"
	case compile.Binomial, compile.NegBinom:
		ok, need = a >= 1 && b > 0 && b <= 1, "a count of 1 or more, and p above 0 and up to 1"
	case compile.Geometric:
		ok, need = a > 0 && a <= 1, "p above 0 and up to 1"
	case compile.Poisson:
		ok, need = a >= 0, "a mean of 0 or more"
	case compile.InvWeibull:
		ok, need = b > 0 && c > 0, "a scale and a shape above 0"
	case compile.Pareto:
		ok, need = a > 0 && b > 0, "arguments above 0"
	case compile.LogNormal:
		ok, need = c >= 0, "a shape of 0 or more"
	case compile.Pearson6:
		ok, need = b > 0 && c > 0 && d > 0, "a scale and shapes above 0"
	case compile.Gamma, compile.Weibull, compile.InvGauss, compile.LogLaplace, compile.LogLogis, compile.Pearson5:
		ok, need = b > 0 && c > 0, "a scale and a shape above 0"
	}
	if ok {
		return ""
	}
	return need
}

// draw samples a distribution. The conversions keep products from being fused.
func (m *Machine) draw(s *stream, procedure compile.Builtin, a, b, c, d float64) float64 {
	switch procedure {
	case compile.Uniform:
		return a + float64((b-a)*s.fraction())
	case compile.Duniform:
		return float64(m.toInteger(a) + s.below(m.toInteger(b)-m.toInteger(a)+1))
	case compile.Triangular:
		u := s.fraction()
		if u*(b-a) <= c-a {
			return a + math.Sqrt(u*(b-a)*(c-a))
		}
		return b - math.Sqrt((1-u)*(b-a)*(b-c))
	case compile.Beta:
		return a + float64((b-a)*m.sample(s, random.Beta(c, d)))
	case compile.Binomial:
		return m.binomial(s, m.toInteger(a), b)
	case compile.Geometric:
		return math.Abs(math.Floor(math.Log(s.open()) / math.Log1p(-a)))
	case compile.NegBinom:
		return m.poisson(s, m.sample(s, random.Gamma(math.Trunc(a), 1))*(1-b)/b)
	case compile.Poisson:
		return m.poisson(s, a)
	case compile.Pareto:
		return a * math.Pow(s.open(), -1/b)
	case compile.InvWeibull:
		// In GPSS World's density the scale is the exponent, and the shape divides.
		return a + math.Pow(-math.Log(s.open()), -1/b)/c
	case compile.LogNormal:
		return a + math.Exp(b+float64(c*s.gaussian()))
	}
	return a + float64(b*m.standard(s, procedure, b, c, d))
}

// standard samples a distribution with its location at 0 and its scale at 1.
func (m *Machine) standard(s *stream, procedure compile.Builtin, scale, shape, shape2 float64) float64 {
	switch procedure {
	case compile.Normal:
		return s.gaussian()
	case compile.Gamma:
		if shape > 1 && shape < largeShape {
			return s.cheng(shape)
		}
		return m.sample(s, random.Gamma(shape, 1))
	case compile.Pearson5:
		return 1 / m.sample(s, random.Gamma(shape, 1))
	case compile.Pearson6:
		return m.sample(s, random.Gamma(shape, 1)) / m.sample(s, random.Gamma(shape2, 1))
	case compile.InvGauss:
		// Michael, Schucany and Haas (1976). The two roots multiply to 1.
		z := s.gaussian()
		w := z * z * scale / (2 * shape)
		large := 1 + w + math.Sqrt(w*(2+w))
		if s.fraction()*(1+large) < 1 {
			return large
		}
		return 1 / large
	}
	u := s.open()
	switch procedure {
	case compile.ExtvalA:
		return -math.Log(-math.Log(u))
	case compile.ExtvalB:
		return math.Log(-math.Log(u))
	case compile.Weibull:
		return math.Pow(-math.Log(u), 1/shape)
	case compile.Laplace:
		return laplace(u)
	case compile.LogLaplace:
		return math.Exp(laplace(u) / shape)
	case compile.Logistic:
		return math.Log(u / (1 - u))
	}
	return math.Pow(u/(1-u), 1/shape) // LOGLOGIS
}

func laplace(u float64) float64 {
	if u < 0.5 {
		return math.Log(2 * u)
	}
	return -math.Log(2 * (1 - u))
}

func (m *Machine) sample(s *stream, d random.Distribution) float64 {
	if err := random.Check(d); err != nil {
		m.stop("%v", err)
	}
	if s.source == nil {
		s.source = random.NewStream(s)
	}
	return d.Sample(s.source)
}

// gaussian is Marsaglia's polar method.
func (s *stream) gaussian() float64 {
	spare := &s.m.spareNormal
	if s.m.Independent {
		spare = &s.spare // so that scenarios share their random numbers
	}
	if spare.there = !spare.there; !spare.there {
		return spare.value
	}
	for {
		x, y := 2*s.fraction()-1, 2*s.fraction()-1
		if r := float64(x*x) + float64(y*y); r > 0 && r < 1 {
			factor := math.Sqrt(-2 * math.Log(r) / r)
			spare.value = y * factor
			return x * factor
		}
	}
}

// From this shape on, rounding would spoil the test in Cheng's method.
const largeShape = 1e9

// cheng draws from a gamma distribution whose shape is above 1, by Cheng's method GB (1977).
func (s *stream) cheng(shape float64) float64 {
	const theta = 4.5
	a := 1 / math.Sqrt(float64(2*shape)-1)
	for {
		u1, u2 := s.open(), s.open()
		v := a * math.Log(u1/(1-u1))
		y, z := float64(shape*math.Exp(v)), u1*u1*u2
		w := shape - math.Log(4) + float64((shape+1/a)*v) - y
		if w+1+math.Log(theta)-float64(theta*z) >= 0 || w >= math.Log(z) {
			return y
		}
	}
}

// Above this mean, exp(-mean) is too near to underflow for the product method.
const largePoisson = 700

func (m *Machine) poisson(s *stream, mean float64) float64 {
	if mean > largePoisson {
		return m.sample(s, random.Poisson(mean))
	}
	n := 0.0
	for product, limit := s.fraction(), math.Exp(-mean); product >= limit; n++ {
		product *= s.fraction()
	}
	return n
}

// Above this many trials, a draw for each would take too long.
const largeBinomial = 10_000

func (m *Machine) binomial(s *stream, trials int, p float64) (successes float64) {
	if trials > largeBinomial {
		return m.sample(s, random.Binomial(trials, p))
	}
	m.spend(trials / 8)
	for range trials {
		successes += truth(s.fraction() < p)
	}
	return successes
}
