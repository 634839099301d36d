package command

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/internal/sheet"
)

// Time is a model time as it was typed: a number, or a duration such as 28d.
type Time string

// In returns the time as a number of the model's unit, which is 0 if it has none.
func (t Time) In(unit time.Duration) (float64, error) {
	if x, err := strconv.ParseFloat(string(t), 64); err == nil {
		return x, nil
	}
	nanoseconds, ok := sheet.ParseDuration(string(t))
	switch {
	case !ok:
		return 0, fmt.Errorf("expected a time, such as 480, 8h or 28d, but got %q", t)
	case unit == 0:
		return 0, fmt.Errorf("the model has no time unit to convert %s to: give a plain number", t)
	}
	return nanoseconds / float64(unit), nil
}

// applyTimes amends the study by --until, --branch-at and --warmup.
func (f *Flags) applyTimes(s *experiment.Study) (err error) {
	if f.Until != nil {
		if s.Until, err = f.Until.In(s.TimeUnit); err != nil {
			return fmt.Errorf("--until: %w", err)
		} else if !(s.Until > 0) {
			return fmt.Errorf("--until is %v, and must be above 0", s.Until)
		}
	}
	if f.BranchAt != nil {
		s.BranchAt = new(float64)
		if *s.BranchAt, err = f.BranchAt.In(s.TimeUnit); err != nil {
			return fmt.Errorf("--branch-at: %w", err)
		}
	}
	switch {
	case f.Warmup == nil:
		// A run that ends within the model's own warm-up is a look at its start.
		if f.Until != nil && s.Warmup >= s.Until {
			s.Warmup = 0
		}
	case strings.EqualFold(*f.Warmup, "auto"):
		s.Warmup, s.FindWarmup = 0, true
	default:
		s.FindWarmup = false
		if s.Warmup, err = Time(*f.Warmup).In(s.TimeUnit); err != nil {
			return fmt.Errorf("--warmup: expected a time or auto: %s", strings.TrimPrefix(err.Error(), "expected "))
		}
	}
	return nil
}
