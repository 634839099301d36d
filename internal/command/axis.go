package command

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/internal/sheet"
)

const (
	number   = `\d{1,18}(?:\.\d{1,18})?`
	quantity = `(-?` + number + `|(?:` + number + `(?:[nuμm]?s|min|[mhdw])){1,6})`
)

var (
	rangeSyntax = regexp.MustCompile(`^` + quantity + `\.\.` + quantity + `(?::` + quantity + `)?$`)
	listsSyntax = regexp.MustCompile(`\]\s*,\s*\[`)
)

// ParseAxis reads the values of a parameter: a list such as 1,2,5, whose items may be
// ranges such as 1..6, 0.5..0.9:0.1 or 30m..2h:15m. One such as 0.5..0.9 is all the real
// numbers in it, for a search. A comma after a backslash is part of a value.
func ParseAxis(name, list string) (experiment.Axis, error) {
	axis := experiment.Axis{Name: name}
	items := kong.SplitEscaped(list, ',')
	if len(items) == 0 {
		items = []string{""}
	}
	for _, item := range items {
		if len(items) > 1 {
			item = strings.TrimSpace(item)
		}
		match := rangeSyntax.FindStringSubmatch(item)
		if match == nil {
			axis.Values = append(axis.Values, item)
			continue
		}
		r, err := parseRange(match)
		if err != nil {
			return axis, fmt.Errorf("the range %s %w", item, err)
		}
		values := r.values(experiment.MaxValues - len(axis.Values))
		if values == nil {
			return axis, fmt.Errorf("with the range %s there are more than %d values", item, experiment.MaxValues)
		}
		axis.Values = append(axis.Values, values...)
	}
	return axis, nil
}

// A valueRange has exact fractions, which keep 0.1 + 0.2 at 0.3.
type valueRange struct {
	first, last, step *big.Rat
	unit              string // the smallest that a range of durations was written with
	real              bool   // it has a decimal point and no step
}

// values returns nil if there are too many.
func (r valueRange) values(most int) (values []string) {
	span := new(big.Rat).Sub(r.last, r.first)
	switch {
	case new(big.Rat).Quo(span, r.step).Cmp(big.NewRat(int64(most), 1)) >= 0 && (!r.real || most <= 0):
	case r.real && span.Sign() > 0:
		low, _ := r.first.Float64()
		high, _ := r.last.Float64()
		values = experiment.Between("", low, high).Values
	case r.first.IsInt() && r.step.IsInt() && r.last.IsInt():
		for x := new(big.Int).Set(r.first.Num()); x.Cmp(r.last.Num()) <= 0; x.Add(x, r.step.Num()) {
			values = append(values, x.String())
		}
	default:
		for x := r.first; x.Cmp(r.last) <= 0; x.Add(x, r.step) {
			decimals, _ := x.FloatPrec()
			values = append(values, x.FloatString(decimals))
		}
	}
	for i := range values {
		values[i] += r.unit
	}
	return values
}

// parseRange takes a match of rangeSyntax. Its error completes "the range R".
func parseRange(match []string) (r valueRange, err error) {
	units := map[string]bool{}
	for _, text := range match[1:] {
		if unit := text[strings.LastIndexAny(text, "0123456789")+1:]; unit != "" {
			if units[unit] = true; r.unit == "" || sheet.UnitNamed(unit) < sheet.UnitNamed(r.unit) {
				r.unit = unit
			}
		}
	}
	read := func(text string) *big.Rat {
		x, isNumber := new(big.Rat).SetString(text)
		if nanoseconds, isDuration := sheet.ParseDuration(text); isDuration {
			whole, _ := big.NewFloat(nanoseconds + 0.5).Int(nil)
			return new(big.Rat).SetFrac(whole, big.NewInt(int64(sheet.UnitNamed(r.unit))))
		} else if isNumber && r.unit != "" && x.Sign() != 0 {
			err = fmt.Errorf("needs a unit for %s too", text)
		}
		return x
	}
	r.first, r.last, r.step = read(match[1]), read(match[2]), read(match[3])
	stepGiven := r.step != nil
	if !stepGiven {
		r.step, r.real = big.NewRat(1, 1), strings.Contains(match[1]+match[2], ".")
	}
	switch {
	case err != nil:
	case r.step.Sign() <= 0 || r.first.Cmp(r.last) > 0:
		err = errors.New("must rise, by a step above 0")
	case !stepGiven && len(units) > 1:
		err = fmt.Errorf("needs a step, as in %s:10%s", match[0], r.unit)
	}
	return r, err
}

// ParseLists reads the values of a parameter that is itself a list, written [1,2],[3,4].
// It returns nil if the text is not in brackets.
func ParseLists(text string) []string {
	text, opens := strings.CutPrefix(strings.TrimSpace(text), "[")
	text, closes := strings.CutSuffix(text, "]")
	if !opens || !closes {
		return nil
	}
	lists := listsSyntax.Split(text, -1)
	for i, list := range lists {
		lists[i] = strings.ReplaceAll(strings.TrimSpace(list), ", ", ",")
	}
	return lists
}
