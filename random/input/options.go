package input

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Options say what a file cannot. Each is needed only where an [Error] asks for it.
type Options struct {
	// Unit is the model's unit of time. Timestamps, hourly rates and durations
	// such as 0:12:30 or 90s need it.
	Unit time.Duration
	// NumbersIn is the unit of plain numbers. Without it, that is the unit in the
	// heading. If there is none, they are taken as they are.
	NumbersIn time.Duration

	// Sheet is the name or number of a workbook's sheet.
	Sheet string
	// DateColumn is the name or number of the column with the dates of times of day.
	DateColumn string
	// By is the name or number of a column that divides the rows into [Column.Groups].
	By string
	// As is the answer of [Column.Kind]. Durations or Counts also makes a number of 20240131.
	As Kind

	Decimal Decimal
	Dates   Dates
	Clock   Clock

	// Zone is where timestamps without an offset were taken. Without it they
	// are read from a clock that is never put forward or back.
	Zone *time.Location
	// Origin is the model's time 0. Without it, that is the earliest timestamp.
	Origin time.Time

	// SkipMissing leaves out cells that are empty or say so, such as n/a.
	SkipMissing bool
}

// Decimal is the mark before a number's fraction. The other one separates thousands.
type Decimal string

// The decimal marks.
const (
	Point Decimal = "point"
	Comma Decimal = "comma"
)

// Dates is how to read dates that are written in figures alone.
type Dates string

// The ways to read dates.
const (
	DayFirst   Dates = "dmy"
	MonthFirst Dates = "mdy"
	Serial     Dates = "serial"  // a spreadsheet's days since 30 December 1899
	Unix       Dates = "unix"    // seconds since 1970
	UnixMilli  Dates = "unix-ms" // milliseconds since 1970
)

// Clock is how to read a value with one colon, such as 12:30. HoursMinutes also makes
// times of day of 8.42 and 1530.
type Clock string

// The ways to read a value with one colon.
const (
	HoursMinutes   Clock = "h:mm"
	MinutesSeconds Clock = "m:ss"
)

func (o Options) check() error {
	switch {
	case o.Unit < 0 || o.NumbersIn < 0:
		return fmt.Errorf("a unit of time must be positive, not %v", min(o.Unit, o.NumbersIn))
	case o.NumbersIn != 0 && o.Unit == 0:
		return fmt.Errorf("numbers in %v cannot be converted without Options.Unit", o.NumbersIn)
	}
	return cmp.Or(
		oneOf("Decimal", o.Decimal, Point, Comma),
		oneOf("Dates", o.Dates, DayFirst, MonthFirst, Serial, Unix, UnixMilli),
		oneOf("As", o.As, Durations, Timestamps, Counts),
		oneOf("Clock", o.Clock, HoursMinutes, MinutesSeconds),
	)
}

func oneOf[T ~string](option string, value T, allowed ...T) error {
	if value != "" && !slices.Contains(allowed, value) {
		return fmt.Errorf("the option %s must be one of %q, not %q", option, allowed, value)
	}
	return nil
}

// An Error is a fault in a file, or something in it that needs an option.
type Error struct {
	File      string // "" for [Read]
	Sheet     string // "" unless the file is a workbook
	Line      int    // counted from 1, or 0 if the fault has no line
	Column    string
	Problem   string // quotes the value, if there is one
	Option    string // the field of [Options] that settles it, if any
	Choices   string // what that field might be set to, unless it is a bool
	Otherwise string // the field to set if the value is not what Option would make it
}

func (e *Error) Error() string {
	var parts []string
	if e.File != "" {
		parts = append(parts, e.File)
	}
	if e.Sheet != "" {
		parts = append(parts, fmt.Sprintf("sheet %q", e.Sheet))
	}
	if e.Line > 0 {
		parts = append(parts, fmt.Sprintf("line %d, column %q", e.Line, e.Column))
	}
	message := strings.Join(append(parts, e.Problem), ": ")
	if e.Option != "" {
		message += "; set Options." + e.Option
	}
	if e.Choices != "" {
		message += " to " + e.Choices
	}
	if e.Otherwise != "" {
		message += ", or else Options." + e.Otherwise
	}
	return message
}

func (e *Error) settledBy(option, choices string) *Error {
	e.Option, e.Choices = option, choices
	return e
}

func (e *Error) orElse(option string) *Error {
	e.Otherwise = option
	return e
}
