package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // Windows has no zone database of its own

	"github.com/tocher-sim/tocher/cmd/tocher/internal/fitpage"
	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/random/fit"
	"github.com/tocher-sim/tocher/random/input"
	"github.com/tocher-sim/tocher/random/input/workbook"
)

type fitCmd struct {
	File   string `arg:"" help:"A CSV file or an Excel workbook."`
	Column string `placeholder:"NAME" help:"The column to fit, by name or number, if there are several."`
	Sheet  string `placeholder:"NAME" help:"The workbook's sheet, by name or number, if several have the column."`
	By     string `placeholder:"COLUMN" help:"Fit the rows of each value of this column apart."`
	HTML   string `placeholder:"FILE" help:"Write a page with the histogram, a quantile plot and rates by the hour."`

	As          input.Kind    `enum:"auto,durations,timestamps,counts" default:"auto" help:"What the column holds: durations, timestamps or counts."`
	Unit        time.Duration `default:"1m" help:"The model's unit of time, such as 1s or 1h."`
	NumbersIn   time.Duration `placeholder:"UNIT" help:"The unit of plain numbers, if the heading does not give it."`
	Decimal     input.Decimal `placeholder:"point|comma" help:"The decimal mark, if the file leaves it open."`
	Dates       input.Dates   `placeholder:"dmy|mdy|serial|unix|unix-ms" help:"How to read dates in figures."`
	DateColumn  string        `placeholder:"NAME" help:"The column with the dates of times of day, if the file leaves it open."`
	Clock       input.Clock   `placeholder:"h:mm|m:ss" help:"How to read a value such as 12:30. With h:mm, 8.42 and 1530 are times of day."`
	Zone        string        `placeholder:"NAME" help:"The time zone of timestamps without an offset, such as Europe/Paris."`
	SkipMissing bool          `help:"Leave out cells that are empty or n/a."`
}

func (c *fitCmd) Run() error {
	err := c.fit()
	// The reader names the fields of its options that would help; here those are flags.
	if bad, ok := errors.AsType[*input.Error](err); ok && bad.Option != "" {
		advice := flagFor(bad.Option)
		if strings.Contains(bad.Choices, " ") {
			advice += " with"
		}
		advice = strings.TrimSpace(advice + " " + bad.Choices)
		if bad.Otherwise == "As" {
			advice += ", or else --as durations"
		} else if bad.Otherwise != "" {
			advice += ", or else " + flagFor(bad.Otherwise)
		}
		return fmt.Errorf("%w; pass %s", &input.Error{File: bad.File, Sheet: bad.Sheet, Line: bad.Line, Column: bad.Column, Problem: bad.Problem}, advice)
	}
	return err
}

func flagFor(option string) string {
	return "-" + strings.ToLower(regexp.MustCompile(`[A-Z]`).ReplaceAllString(option, "-$0"))
}

func (c *fitCmd) options() (input.Options, error) {
	options := input.Options{Unit: c.Unit, NumbersIn: c.NumbersIn, Sheet: c.Sheet, DateColumn: c.DateColumn, By: c.By,
		Decimal: c.Decimal, Dates: c.Dates, Clock: c.Clock, SkipMissing: c.SkipMissing}
	if c.As != "auto" {
		options.As = c.As
	}
	if c.Unit <= 0 {
		return options, fmt.Errorf("--unit must be positive, not %v", c.Unit)
	}
	if c.Zone != "" {
		var err error
		if options.Zone, err = time.LoadLocation(c.Zone); err != nil {
			return options, fmt.Errorf("--zone: %w", err)
		}
	}
	return options, nil
}

func (c *fitCmd) fit() error {
	options, err := c.options()
	if err != nil {
		return err
	}
	if page, err := os.Stat(c.HTML); err == nil {
		if data, err := os.Stat(c.File); err == nil && os.SameFile(page, data) {
			return fmt.Errorf("--html would write over the data in %s", c.File)
		}
	}
	column, err := workbook.Load(c.File, c.Column, options)
	if err != nil {
		return err
	}
	studies, err := c.studyGroups(column)
	for _, note := range column.Notes() {
		fmt.Fprintln(os.Stderr, "tocher:", note)
	}
	if err != nil {
		return err
	}
	var texts []string
	var sections []fitpage.Section
	for _, s := range studies {
		texts = append(texts, s.text())
		sections = append(sections, fitpage.Section{Title: s.title(), Text: s.text(), Unit: s.unit, Values: s.values, Result: s.Result, Pattern: s.pattern})
	}
	if c.By != "" {
		texts = append(texts, compareGroups(c.By, studies))
	}
	if _, err := os.Stdout.WriteString(strings.Join(texts, "\n")); err != nil || c.HTML == "" {
		return err
	}
	return fitpage.WriteFile(c.HTML, filepath.Base(c.File), sections)
}

func (c *fitCmd) studyGroups(column *input.Column) (studies []fitStudy, err error) {
	kind, err := column.Kind()
	if err != nil {
		return nil, err
	}
	base := fitStudy{command: c, column: column.Name(), kind: kind}
	if kind != input.Counts && column.HasUnit() {
		base.unit = table.TimeUnit(c.Unit)
	}
	if kind == input.WholeNumbers && c.By != "" {
		// The groups are to be compared, so the whole column decides what they all are.
		whole := base
		if err := whole.study(column); err != nil {
			return nil, err
		} else if base.kind = input.Durations; whole.Counts {
			base.kind = input.Counts
		}
	}
	for _, group := range column.Groups() {
		s := base
		if c.By != "" {
			s.group = group.Name()
		}
		if err := s.study(group); err != nil {
			return nil, err
		}
		studies = append(studies, s)
	}
	return studies, nil
}

func (s *fitStudy) study(column *input.Column) (err error) {
	read, fitTo := column.Durations, fit.Durations
	switch s.kind {
	case input.Timestamps:
		read, fitTo = column.Gaps, fit.Gaps
	case input.Counts:
		read, fitTo = column.Numbers, fit.Counts
	case input.WholeNumbers:
		fitTo = fit.WholeNumbers
	}
	switch s.values, err = read(); {
	case err != nil:
		return err
	case len(s.values) == 0 && s.group != "":
		s.Unfitted = "there is one timestamp, and so no gap"
		return nil
	case len(s.values) == 0:
		return fmt.Errorf("%s: column %q has one timestamp, and so no gap to fit", s.command.File, s.column)
	}
	if s.Result, err = fitTo(s.values); err != nil {
		return fmt.Errorf("%s: column %q: %w", s.command.File, s.column, err)
	}
	if s.kind != input.Timestamps {
		return nil
	}
	// Times with no unit have no hours, and a few have no pattern. Their gaps are still fitted.
	if stamps, err := column.Timestamps(); err == nil {
		s.unit, s.closures = table.TimeUnit(s.command.Unit), len(stamps)-1-len(s.values)
		if pattern, err := fit.Arrivals(stamps); err == nil {
			s.pattern = &pattern
		}
	}
	return nil
}
