package cli

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/internal/command"
	"github.com/tocher-sim/tocher/internal/scenariofile"
	"github.com/tocher-sim/tocher/internal/spelling"
)

// amend returns the study with its named scenarios, and an axis for each parameter that
// has a value. The study's own scenarios are for its own question, and give way to a single
// run or a file. Its own sweep gives way to those, and to a sweep of anything else.
func (ps parameters) amend(study experiment.Study, flags *command.Flags, check checker) (_ experiment.Study, err error) {
	if flags.Scenarios != "" {
		study.Named, err = command.LoadScenarios(flags.Scenarios, ps.columns(check))
	} else if flags.Single() && flags.Scenario == nil {
		study.Named = nil
	} else {
		err = ps.checkNamed(study.Named, check)
	}
	if err == nil {
		study.Named, err = flags.Choose(study.Named)
	}
	if err != nil {
		return study, err
	}
	another := slices.ContainsFunc(ps, func(p *parameter) bool { return len(p.swept) > 1 }) &&
		(flags.Scenarios != "" || slices.ContainsFunc(ps, func(p *parameter) bool { return len(p.given) > 1 && len(p.swept) < 2 }))
	if another {
		study.Question, study.Goal = "", ""
	}
	study.Sweep = nil
	for _, p := range ps {
		values := p.values
		switch {
		case p.given != nil:
			values, err = p.given, command.Overridden(p.flag.Name, study.Named)
		case len(p.swept) > 1 && !flags.Single() && !another:
			values = p.swept
		}
		// Only a range is longer, and its values are all of one sort.
		for i := 0; err == nil && i < min(len(values), 100); i++ {
			err = check(p.flag.Name, values[i])
		}
		if err != nil {
			return study, err
		}
		if values != nil {
			study.Sweep = append(study.Sweep, experiment.Axis{Name: p.flag.Name, Values: values})
		}
	}
	return study, nil
}

// checkNamed checks the scenarios that the model's code gives.
func (ps parameters) checkNamed(named []experiment.Scenario, check checker) error {
	var names []string
	for _, p := range ps {
		names = append(names, p.flag.Name)
	}
	for _, scenario := range named {
		for _, s := range scenario.Settings {
			if !slices.Contains(names, s.Name) {
				return fmt.Errorf("the scenario %q sets %q, which is not a parameter%s", scenario.Name, s.Name, spelling.Offer(s.Name, names))
			} else if err := check(s.Name, s.Value); err != nil {
				return fmt.Errorf("the scenario %q: %w", scenario.Name, err)
			}
		}
	}
	return nil
}

// columns returns what a file of scenarios may set.
func (ps parameters) columns(check checker) (columns []scenariofile.Parameter) {
	for _, p := range ps {
		columns = append(columns, scenariofile.Parameter{
			Name: p.flag.Name, Kind: kindOf(p.flag.Target.Type()),
			Check: func(value string) error { return check(p.flag.Name, value) },
		})
	}
	return columns
}

// kindOf says how a spreadsheet may have written a field. A type with methods may read its own text.
func kindOf(t reflect.Type) scenariofile.Kind {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[time.Duration]():
		return scenariofile.Duration
	case reflect.PointerTo(t).NumMethod() > 0:
		return scenariofile.Text
	case t.Kind() == reflect.Slice && holdsNumbers(t):
		return scenariofile.Numbers
	case t.Kind() == reflect.Bool:
		return scenariofile.Switch
	case zero.CanInt() || zero.CanUint() || zero.CanFloat():
		return scenariofile.Real
	}
	return scenariofile.Text
}
