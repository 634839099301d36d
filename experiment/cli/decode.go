package cli

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/internal/command"
	"github.com/tocher-sim/tocher/internal/sheet"
)

// durations lets a parameter of type time.Duration take days and weeks too.
var durations = kong.TypeMapper(reflect.TypeFor[time.Duration](), kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
	var text string
	if err := ctx.Scan.PopValueInto("duration", &text); err != nil {
		return err
	}
	d, err := time.ParseDuration(text)
	if err != nil {
		nanoseconds, ok := sheet.ParseDuration(text)
		if !ok || nanoseconds >= math.MaxInt64 {
			return fmt.Errorf("expected a duration of under 292 years, such as 90s, 1h30m or 28d, but got %q", text)
		}
		d = time.Duration(math.Round(nanoseconds))
	}
	target.SetInt(int64(d))
	return nil
}))

// A decoder makes the model's struct for each scenario, once. Kong checks it as it
// would a command line, with the struct's tags and its Validate method.
type decoder[P any] struct {
	validate func(experiment.Scenario) error // the study's own, or nil
	structs  sync.Map                        // of P, by the scenario's arguments
}

func (d *decoder[P]) decode(scenario experiment.Scenario) (params P, err error) {
	var args []string
	for _, s := range scenario.Settings {
		args = append(args, argument(s.Name, s.Value))
	}
	key := strings.Join(args, "\x00")
	if known, ok := d.structs.Load(key); ok {
		return known.(P), nil
	}
	parser, err := kong.New(&params, kong.NoDefaultHelp(), durations)
	if err == nil {
		_, err = parser.Parse(args)
	}
	if err == nil {
		d.structs.Store(key, params)
	}
	return params, err
}

func argument(name, value string) string { return "--" + name + "=" + value }

func (d *decoder[P]) check(scenario experiment.Scenario) error {
	if _, err := d.decode(scenario); err != nil || d.validate == nil {
		return err
	}
	return d.validate(scenario)
}

// must is decode for a scenario that has been checked.
func (d *decoder[P]) must(scenario experiment.Scenario) P {
	params, err := d.decode(scenario)
	if err != nil {
		panic(err)
	}
	return params
}

// A checker says whether a value can be given to a parameter, whatever the others are.
// One that cannot is a mistake, where a refused combination is only passed over.
type checker func(parameter, value string) error

func newChecker[P any]() checker {
	parser, err := kong.New(new(P), kong.NoDefaultHelp(), durations)
	if err != nil {
		return func(string, string) error { return err }
	}
	postponeValidation(parser.Model)
	return func(parameter, value string) error {
		_, err := parser.Parse([]string{argument(parameter, value)})
		return err
	}
}

// postponeValidation keeps a parser from judging the parameters together, which can
// only be done for each scenario. Kong finds the Validate method through the Target.
func postponeValidation(app *kong.Application) {
	app.Target = reflect.ValueOf(new(struct{})).Elem()
	for _, flag := range app.Flags {
		if isParameter(app, flag) {
			flag.Set, flag.Xor, flag.And = flag.Set || flag.Required, nil, nil
		}
	}
}

// standardFlag returns the field of the standard flags that has a flag's name.
func standardFlag(name string) (reflect.StructField, bool) {
	return reflect.TypeFor[command.Flags]().FieldByNameFunc(func(field string) bool {
		return strings.EqualFold(field, strings.ReplaceAll(name, "-", ""))
	})
}

// isParameter tells the flags of the model's struct from the standard ones.
func isParameter(app *kong.Application, flag *kong.Flag) bool {
	field, isStandard := standardFlag(flag.Name)
	return flag != app.HelpFlag && !(isStandard && flag.Tag.Help == field.Tag.Get("help"))
}

// yieldTo leaves out the standard flags that give their names up to the model's parameters.
func yieldTo[P any]() kong.Option {
	var fields []string
	if parser, err := kong.New(new(P), kong.NoDefaultHelp(), durations); err == nil {
		for _, flag := range parser.Model.Flags {
			field, _ := standardFlag(flag.Name)
			if _, yields := field.Tag.Lookup("yields"); yields {
				fields = append(fields, `^Flags\.`+field.Name+`$`)
			}
		}
	}
	return kong.IgnoreFields(fields...)
}
