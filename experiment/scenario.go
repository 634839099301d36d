package experiment

import (
	"cmp"
	"fmt"
	"reflect"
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

// Vary returns the axis with the given values. The items of a slice are joined by commas.
func Vary[T ~int | ~int64 | ~float64 | ~string | ~bool | ~[]int | ~[]float64 | ~[]string](name string, values ...T) Axis {
	axis := Axis{Name: name}
	for _, v := range values {
		text := fmt.Sprint(v)
		if list := reflect.ValueOf(v); list.Kind() == reflect.Slice {
			var items []string
			for _, item := range list.Seq2() {
				items = append(items, strings.ReplaceAll(fmt.Sprint(item), ",", `\,`))
			}
			text = strings.Join(items, ",")
		}
		axis.Values = append(axis.Values, text)
	}
	return axis
}

// Setting is the value of one parameter.
type Setting struct{ Name, Value string }

// Scenario is one point of a sweep, or one of a study's Named.
type Scenario struct {
	Name     string    // its own name, then the swept settings, such as "mechanics=3"
	Settings []Setting // one for each axis, and those of its own
}

// Value returns a parameter's value. It panics if the scenario has none,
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

func (s Scenario) byName() map[string]string {
	values := map[string]string{}
	for _, setting := range s.Settings {
		values[setting.Name] = setting.Value
	}
	return values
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

// Refusal is a cell of the sweep that [Study.Validate] refused.
type Refusal struct {
	Scenario string `json:"scenario"`
	Reason   string `json:"reason"`
}

// Scenarios returns every combination of a named scenario and the sweep's values, with the
// last axis changing fastest, but for those that Validate refuses. An empty sweep has one.
// Over 1,000 are an error: those can only be searched.
func (s Study) Scenarios() ([]Scenario, error) {
	scenarios, _, err := s.listScenarios()
	return scenarios, err
}

// listScenarios fails if all the cells are refused, or all those of one named scenario.
func (s Study) listScenarios() (scenarios []Scenario, refused []Refusal, err error) {
	g, err := newGrid(s.Sweep)
	if err = cmp.Or(err, s.checkNamed()); err != nil {
		return nil, nil, err
	}
	varied := list(only(g, func(a Axis) bool { return len(a.Values) > 1 }), func(a Axis) string { return a.Name })
	if len(s.Named) > 0 && g.size()*float64(len(s.Named)) > maxScenarios {
		return nil, nil, fmt.Errorf("%s, each with a sweep of %.0f, are more than %d: give fewer, or search among them with --best", counted(len(s.Named), "named scenario"), g.size(), maxScenarios)
	} else if g.size() > maxScenarios {
		return nil, nil, fmt.Errorf("with the values of %s, the sweep has more than %d scenarios: give fewer, as by a range with a step, "+
			"or search among them with --best", varied, maxScenarios)
	}
	bases := s.Named
	if len(bases) == 0 {
		bases = []Scenario{{}}
	}
	for _, base := range bases {
		var first error
		before := len(scenarios)
		for i := range int(g.size()) {
			scenario := base.over(g.scenario(g.point(i)))
			if err := s.validate(scenario); err != nil {
				refused = append(refused, Refusal{scenario.Name, err.Error()})
				first = cmp.Or(first, scenario.blame(err))
			} else {
				scenarios = append(scenarios, scenario)
			}
		}
		if len(scenarios) == before {
			return nil, nil, first
		}
	}
	return scenarios, refused, nil
}

func (s Study) validate(scenario Scenario) error {
	if s.Validate == nil {
		return nil
	}
	return s.Validate(scenario)
}

func (s Scenario) blame(err error) error {
	if s.Name == "" {
		return err
	}
	return fmt.Errorf("with %s: %w", s.Name, err)
}
