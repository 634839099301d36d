package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/experiment/internal/store"
	"github.com/tocher-sim/tocher/internal/scenariofile"
	"github.com/tocher-sim/tocher/report/html"
)

// LoadScenarios reads a study's Named from a CSV file. It has a row for each scenario,
// with a column "scenario" for its name, and columns for some of the given parameters.
// Any other column is an error. An empty cell sets nothing.
func LoadScenarios(path string, parameters ...string) ([]Scenario, error) {
	known := make([]scenariofile.Parameter, len(parameters))
	for i, name := range parameters {
		known[i].Name = name
	}
	return scenariofile.Load[Scenario](path, known)
}

// over returns a cell of the sweep with the named scenario's name and settings.
func (s Scenario) over(cell Scenario) Scenario {
	cell.Name = strings.TrimSpace(s.Name + " " + cell.Name)
	for _, own := range s.Settings {
		if i := cell.find(own.Name); i >= 0 {
			cell.Settings[i] = own
		} else {
			cell.Settings = append(cell.Settings, own)
		}
	}
	return cell
}

// find returns the index of a parameter's setting, or -1.
func (s Scenario) find(parameter string) int {
	return slices.IndexFunc(s.Settings, func(setting Setting) bool { return setting.Name == parameter })
}

func (s Study) checkNamed() error {
	seen := map[string]bool{}
	for _, scenario := range s.Named {
		name := strings.TrimSpace(scenario.Name)
		if name == "" {
			return errors.New("one of the named scenarios has no name")
		} else if seen[name] {
			return fmt.Errorf("two scenarios are named %q", name)
		}
		seen[name] = true
		for i, setting := range scenario.Settings {
			if scenario.find(setting.Name) < i {
				return fmt.Errorf("the scenario %q sets %s twice", name, setting.Name)
			}
		}
		for _, axis := range s.Sweep {
			if len(axis.Values) > 1 && scenario.find(axis.Name) >= 0 {
				return fmt.Errorf("%s is swept, and the scenario %q sets it too", axis.Name, name)
			}
		}
	}
	return nil
}

// noteScenarios adds what decides a saved study's scenarios, beyond its sweep.
func (r *runner) noteScenarios(facts store.Facts) {
	for i, scenario := range r.Named {
		facts[fmt.Sprint("scenario ", i+1)] = store.Legible(strings.TrimSpace(scenario.Name + " " + spell(scenario.Settings)))
	}
	var refused []string
	for _, cell := range r.refused {
		refused = append(refused, cell.Scenario)
	}
	if refused != nil {
		facts.AddInput("cells passed over", strings.Join(refused, "; "))
	}
}

// writeNamed says what each scenario sets, unless their names say so.
func (r *Result) writeNamed(out *passages, shared []Setting) {
	var rows []string
	needed := false
	for _, s := range r.Scenarios {
		own := only(s.Settings, func(setting Setting) bool { return !slices.Contains(shared, setting) })
		untold := only(own, func(setting Setting) bool { return !strings.Contains(s.Name, spell([]Setting{setting})) })
		needed = needed || len(untold) > 0
		rows = append(rows, s.Name+": "+cmp.Or(spell(own), "no change"))
	}
	if needed {
		for i, row := range rows {
			out.add(passage{Passage: html.Passage{Text: row}, follows: i > 0})
		}
	}
}

// passedOver is the note on the refused cells. It gives the first few reasons.
func (r *Result) passedOver() string {
	if len(r.PassedOver) == 0 {
		return ""
	}
	text := fmt.Sprintf("Note: %d of the %d scenarios %s passed over as invalid.", len(r.PassedOver), len(r.PassedOver)+len(r.Scenarios),
		map[bool]string{true: "was", false: "were"}[len(r.PassedOver) == 1])
	const most = 3
	said := map[string]bool{}
	for _, cell := range r.PassedOver {
		if !said[cell.Reason] && len(said) < most {
			said[cell.Reason] = true
			text += fmt.Sprintf(" With %s: %s.", cell.Scenario, strings.TrimSuffix(cell.Reason, "."))
		}
	}
	return text
}
