package experiment

import (
	"fmt"
	"strconv"
	"strings"
)

// maxScenarios bounds a sweep that is run in full. Comparing all pairs of them takes about 30 MB.
const maxScenarios = 1000

// Axis is a parameter and the values to try. With one value, it is a fixed setting.
type Axis struct {
	Name   string
	Values []string
}

// Vary returns the axis with the given values.
func Vary[T ~int | ~float64 | ~string | ~bool](name string, values ...T) Axis {
	axis := Axis{Name: name}
	for _, v := range values {
		axis.Values = append(axis.Values, fmt.Sprint(v))
	}
	return axis
}

// Setting is the value of one parameter.
type Setting struct{ Name, Value string }

// Scenario is one point of a sweep.
type Scenario struct {
	Name     string    // the settings that set it apart, such as "mechanics=3"
	Settings []Setting // one for each axis
}

// Value returns a parameter's value. It panics if the sweep has no such axis,
// which fails the replication.
func (s Scenario) Value(name string) string {
	for _, setting := range s.Settings {
		if setting.Name == name {
			return setting.Value
		}
	}
	panic(fmt.Errorf("the sweep has no parameter %q", name))
}

// Number is [Scenario.Value] for a parameter that is a number.
func (s Scenario) Number(name string) float64 {
	x, err := strconv.ParseFloat(s.Value(name), 64)
	if err != nil {
		panic(fmt.Errorf("the parameter %q is %q, which is not a number", name, s.Value(name)))
	}
	return x
}

func spell(settings []Setting) string {
	words := make([]string, len(settings))
	for i, s := range settings {
		if s.Value == "" || strings.ContainsAny(s.Value, " \"") {
			s.Value = strconv.Quote(s.Value)
		}
		words[i] = s.Name + "=" + s.Value
	}
	return strings.Join(words, " ")
}

// Scenarios returns every combination of the sweep's values, with the last axis
// changing fastest. An empty sweep has one scenario. Over 1,000 are an error: those
// can only be searched.
func (s Study) Scenarios() ([]Scenario, error) {
	g, err := newGrid(s.Sweep)
	if err != nil {
		return nil, err
	}
	if g.size() > maxScenarios {
		varied := only(g, func(a Axis) bool { return len(a.Values) > 1 })
		return nil, fmt.Errorf("with the values of %s, the sweep has more than %d scenarios: give fewer, as by a range with a step, "+
			"or search among them with --best", list(varied, func(a Axis) string { return a.Name }), maxScenarios)
	}
	scenarios := make([]Scenario, int(g.size()))
	for i := range scenarios {
		scenarios[i] = g.scenario(g.point(i))
		if s.Validate != nil {
			if err := s.Validate(scenarios[i]); err != nil {
				return nil, err
			}
		}
	}
	return scenarios, nil
}
