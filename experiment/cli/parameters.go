package cli

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/internal/command"
)

// parameter is a field of the model's struct. It stands in for the field's own kong
// mapper, so that the flag takes a list, and keeps the values as they were typed.
type parameter struct {
	flag   *kong.Flag
	mapper kong.Mapper
	isBool bool
	swept  []string // by the study, unless the flag is given
	// values are the latest that were read. Kong reads the command line first, and
	// then the default or the environment, which must not displace it.
	values, given []string
	typed         bool // the command line has been read
}

// separator returns what parts the items of a field that is itself a list or a
// map. It is 0 for any other field.
func (p *parameter) separator() rune {
	switch p.flag.Target.Kind() {
	case reflect.Slice:
		return p.flag.Tag.Sep
	case reflect.Map:
		return p.flag.Tag.MapSep
	}
	return 0
}

// escape keeps one value from being read as a list.
func (p *parameter) escape(value string) string {
	if p.separator() != 0 {
		if command.ParseLists(value) != nil {
			return "[" + value + "]"
		}
		return value
	}
	return kong.JoinEscaped([]string{value}, ',')
}

// IsBool lets a switch stand without a value.
func (p *parameter) IsBool() bool { return p.isBool }

// Decode checks every value of a list, and leaves the first in target.
func (p *parameter) Decode(ctx *kong.DecodeContext, target reflect.Value) error {
	if p.isBool && !isSwitchValue(ctx.Scan.Peek()) {
		err := p.mapper.Decode(ctx, target)
		p.values = []string{fmt.Sprint(reflect.Indirect(target))}
		return err
	}
	var text string
	if err := ctx.Scan.PopValueInto("a value", &text); err != nil {
		return err
	}
	values := []string{text}
	switch sep, lists, again := p.separator(), command.ParseLists(text), p.values != nil && !p.typed; {
	case sep == 0 && again:
		return fmt.Errorf("given twice: for a sweep, write --%s %s,%s", p.flag.Name, strings.Join(p.values, ","), text)
	case sep == 0:
		axis, err := command.ParseAxis(p.flag.Name, text)
		if err != nil {
			return err
		}
		values, p.values = axis.Values, axis.Values
	case again && (lists != nil || len(p.values) > 1):
		return fmt.Errorf("given twice: for a sweep, write all the lists together, as in --%s '[1,2],[3,4]'", p.flag.Name)
	case lists != nil && !p.typed:
		values, p.values = lists, lists
	default:
		p.values = []string{strings.Join(append(p.values, text), string(sep))}
	}
	for _, value := range slices.Backward(values) {
		scanner := kong.ScanFromTokens(kong.Token{Type: kong.FlagValueToken, Value: value})
		if err := p.mapper.Decode(ctx.WithScanner(scanner), target); err != nil {
			return err
		}
	}
	return nil
}

// isSwitchValue reports whether the token that follows a switch is its value. A bare
// switch has none, and kong makes a bool of what follows --no-NAME.
func isSwitchValue(token kong.Token) bool {
	text, isText := token.Value.(string)
	return isText && (token.Type == kong.FlagValueToken || token.Type == kong.UntypedToken && !strings.HasPrefix(text, "-"))
}

// parameters are those of one model, in the order of its struct.
type parameters []*parameter

// adopt takes over the flags that the model's struct has made.
func (ps *parameters) adopt(app *kong.Application, sweep []experiment.Axis) error {
	if len(app.Positional)+len(app.Children) > 0 {
		return errors.New("every parameter must be a flag, not an argument or a command")
	}
	for _, flag := range app.Flags {
		if isParameter(app, flag) {
			if flag.Group == nil {
				flag.Group = &kong.Group{Key: "parameters", Title: "Parameters",
					Description: "A list of values makes a sweep: 1,2,5 or 1..6 or 0.5..0.9:0.1 or 5m..20m:5m or true,false. For a parameter that is itself a list, write '[1,2],[3,4]'."}
			}
			if flag.PlaceHolder == "" && !flag.HasDefault && reflect.Indirect(flag.Target).CanFloat() {
				flag.PlaceHolder = "NUMBER" // and not FLOAT-64
			}
			p := &parameter{flag: flag, mapper: flag.Mapper, isBool: flag.IsBool()}
			flag.Mapper, *ps = p, append(*ps, p)
		}
	}
	for _, axis := range sweep {
		p := ps.named(axis.Name)
		if p == nil || len(axis.Values) == 0 {
			return fmt.Errorf("the study sweeps %q, which needs a flag of that name and some values", axis.Name)
		}
		p.swept = axis.Values
		if !p.flag.HasDefault || len(axis.Values) == 1 {
			p.flag.Default, p.flag.HasDefault = p.escape(axis.Values[0]), true
		}
	}
	return nil
}

// endOfCommandLine sets aside what the user typed.
func (ps *parameters) endOfCommandLine() error {
	for _, p := range *ps {
		if p.typed = true; p.values != nil {
			p.given, p.values = p.values, nil
		}
	}
	return nil
}

func (ps parameters) named(name string) *parameter {
	if i := slices.IndexFunc(ps, func(p *parameter) bool { return p.flag.Name == name }); i >= 0 {
		return ps[i]
	}
	return nil
}

// args returns the flags that select a scenario, without those that the defaults give.
func (ps parameters) args(scenario experiment.Scenario) []string {
	var args []string
	for _, s := range scenario.Settings {
		p := ps.named(s.Name)
		if p.given == nil && p.swept == nil && len(p.flag.Envs) == 0 && slices.Equal(p.values, []string{s.Value}) {
			continue
		}
		args = append(args, "--"+s.Name+"="+p.escape(s.Value))
	}
	return args
}
