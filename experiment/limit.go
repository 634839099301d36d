package experiment

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Limit is a bound on the mean of a statistic, which is named as in a [Measure].
type Limit struct {
	Statistic string
	Operator  string // "<=", "<", ">=" or ">"
	Bound     float64
}

// AtMost returns the limit that the mean of a statistic is no more than bound.
func AtMost(statistic string, bound float64) Limit { return Limit{statistic, "<=", bound} }

// AtLeast returns the limit that the mean of a statistic is no less than bound.
func AtLeast(statistic string, bound float64) Limit { return Limit{statistic, ">=", bound} }

func (l Limit) String() string { return l.Statistic + l.Operator + plain(l.Bound) }

var limitSyntax = regexp.MustCompile(`^\s*(\S.*?)\s*([<>]=?)\s*([^\s<>=%]+)\s*(%?)\s*$`)

// ParseLimit reads a limit such as "desk.p95_wait<=20" or "desk.utilization >= 60%".
func ParseLimit(text string) (Limit, error) {
	match := limitSyntax.FindStringSubmatch(strings.NewReplacer("≤", "<=", "≥", ">=").Replace(text))
	if match == nil || strings.ContainsAny(match[1], "<>") || strings.HasSuffix(match[1], "=") {
		return Limit{}, fmt.Errorf("expected one limit such as 'desk.p95_wait<=20', in quotes for the shell, but got %q", text)
	}
	bound, err := strconv.ParseFloat(match[3]+strings.ReplaceAll(match[4], "%", "e-2"), 64)
	if err != nil || !isNumber(bound) {
		return Limit{}, fmt.Errorf("the bound of %q must be a number, in the unit of the figure", text)
	}
	return Limit{match[1], match[2], bound}, nil
}

func (l Limit) check() error {
	switch l.Operator {
	case "<=", "<", ">=", ">":
		if isNumber(l.Bound) {
			return nil
		}
	}
	return fmt.Errorf("the limit %q needs one of <=, <, >= and >, and a finite bound", l)
}

func (l Limit) isUpper() bool { return strings.HasPrefix(l.Operator, "<") }

// excess is by how much x is on the wrong side of the bound.
func (l Limit) excess(x float64) float64 {
	if l.isUpper() {
		return x - l.Bound
	}
	return l.Bound - x
}
