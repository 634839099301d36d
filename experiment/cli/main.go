package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/internal/command"
	"github.com/tocher-sim/tocher/proc"
)

// Main is the whole of a model's main function. The fields of P become flags, by
// their kong tags. The study gives the defaults of the standard flags, and needs no
// Build of its own; a Seed of 0 there stands for 1.
//
// The exit status is 1 after an error or a failed replication, and 130 after Ctrl-C.
func Main[P any](build func(*proc.Sim, P), study experiment.Study) {
	study.Name = cmp.Or(study.Name, filepath.Base(os.Args[0]))
	ctx, stop := command.UntilInterrupted()
	err := Run(ctx, os.Args[1:], os.Stdout, os.Stderr, build, study)
	stop()
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", study.Name, err)
		if errors.Is(err, context.Canceled) {
			os.Exit(130)
		}
		os.Exit(1)
	}
}

// Run is [Main] with its surroundings given, as in a test.
func Run[P any](ctx context.Context, args []string, stdout, stderr io.Writer, build func(*proc.Sim, P), study experiment.Study) error {
	study.Seed = cmp.Or(study.Seed, 1)
	var flags command.Flags
	var params parameters
	helped := false
	parser, err := kong.New(new(P), kong.Embed(&flags), durations, yieldTo[P](),
		kong.Name(cmp.Or(study.Name, "model")), kong.Description(study.Question),
		kong.Writers(stdout, stderr), kong.Exit(func(int) { helped = true }),
		kong.WithHyphenPrefixedParameters(true), kong.WithBeforeReset(params.endOfCommandLine),
		kong.PostBuild(func(k *kong.Kong) error {
			showDefaults(k.Model, study)
			postponeValidation(k.Model)
			return params.adopt(k.Model, study.Sweep)
		}))
	if err != nil {
		return fmt.Errorf("the model's parameters: %w", err)
	}
	if _, err = parser.Parse(args); helped {
		return nil
	} else if err != nil {
		return err
	}

	if study, err = params.amend(study, &flags, newChecker[P]()); err != nil {
		return err
	}
	structs := decoder[P]{validate: study.Validate}
	study.Validate = structs.check
	study.Build = func(sim *proc.Sim, scenario experiment.Scenario) { build(sim, structs.must(scenario)) }
	study.Files = slices.Concat(study.Files, params.files(study))
	return flags.Execute(ctx, study, command.Console{Stdout: stdout, Stderr: stderr, Args: params.args, CommandLine: args})
}

// showDefaults adds to the help what the study does when a flag is not given.
func showDefaults(app *kong.Application, s experiment.Study) {
	defaults := map[string]string{
		"seed": fmt.Sprint(s.Seed), "until": fmt.Sprint(s.Until), "warmup": fmt.Sprint(s.Warmup),
		"reps": fmt.Sprint(s.Reps), "max-reps": fmt.Sprint(s.MaxReps), "batches": fmt.Sprint(s.Batches),
		"precision": fmt.Sprint(s.Precision), "confidence": fmt.Sprint(s.Confidence),
		"best": string(s.Goal), "search-runs": fmt.Sprint(s.SearchRuns), "indifference": fmt.Sprint(s.Indifference),
	}
	if s.FindWarmup {
		defaults["warmup"] = "auto"
	}
	if len(s.Measures) > 0 {
		defaults["measure"] = s.Measures[0].Statistic
	}
	for _, limit := range s.SubjectTo {
		defaults["subject-to"] = strings.TrimPrefix(defaults["subject-to"]+" and "+limit.String(), " and ")
	}
	for _, axis := range s.Sweep {
		values := axis.Values
		if len(values) > 20 {
			values = []string{values[0], values[1], "...", values[len(values)-1]}
		}
		defaults[axis.Name] = strings.Join(values, ",")
	}
	for _, flag := range app.Flags {
		if value := defaults[flag.Name]; value != "" && value != "0" {
			// Kong would take a dollar sign for one of its variables.
			flag.Help += " This study has " + strings.ReplaceAll(value, "$", "$$") + "."
		}
	}
}
