package command

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/internal/scenariofile"
	"github.com/tocher-sim/tocher/internal/spelling"
)

// LoadScenarios reads the file of --scenarios.
func LoadScenarios(path string, parameters []scenariofile.Parameter) ([]experiment.Scenario, error) {
	return scenariofile.Load[experiment.Scenario](path, parameters)
}

// Overridden returns an error if a parameter that the user gave would have no effect.
func Overridden(parameter string, named []experiment.Scenario) error {
	leavesOut := func(scenario experiment.Scenario) bool {
		return !slices.ContainsFunc(scenario.Settings, func(s experiment.Setting) bool { return s.Name == parameter })
	}
	if len(named) == 0 || slices.ContainsFunc(named, leavesOut) {
		return nil
	}
	return fmt.Errorf("the value given for %s would have no effect, since every scenario sets its own", parameter)
}

// Choose returns the scenarios that --scenario names, or all if it is not given.
func (f *Flags) Choose(named []experiment.Scenario) ([]experiment.Scenario, error) {
	if f.Scenario == nil {
		return named, nil
	}
	if len(named) == 0 {
		return nil, errors.New("--scenario picks one of the named scenarios, and there are none: give --scenarios FILE")
	}
	var names []string
	for _, scenario := range named {
		names = append(names, scenario.Name)
	}
	var chosen []experiment.Scenario
	for _, name := range f.Scenario {
		i := slices.Index(names, name)
		if i < 0 {
			return nil, fmt.Errorf("--scenario: there is no scenario %q%s", name, spelling.Offer(name, names))
		}
		chosen = append(chosen, named[i])
	}
	return chosen, nil
}
