package experiment

import (
	"errors"
	"fmt"
	"math"
)

func (s Study) checkBranch() error {
	if s.BranchAt == nil {
		return nil
	}
	switch at := *s.BranchAt; {
	case !(at >= 0) || math.IsInf(at, 1):
		return fmt.Errorf("the time to branch at is %v, and must be finite and not negative", at)
	case s.Until > 0 && at >= s.Until:
		return fmt.Errorf("the time to branch at, %v, must come before the horizon, %v", at, s.Until)
	case s.Batches != 0:
		return errors.New("batches come from one run, so there is nothing to branch")
	}
	return nil
}

// branching says what the intervals of a study that branches are of.
func (r *Result) branching() string {
	if r.BranchAt == nil {
		return ""
	}
	at := *r.BranchAt
	if r.LatestTo > 0 && r.LatestTo <= at {
		return fmt.Sprintf("Warning: the runs ended before they could branch at time %s, so they are all the same, and the intervals mean nothing.", plain(at))
	}
	text := fmt.Sprintf("The replications share one history up to time %s, so the intervals are for the futures of that one past. "+
		"They also share what was drawn by then, such as the ends of work under way and each source's next arrival.", plain(at))
	if r.From < at {
		text += " The figures include the shared history, which a warm-up of that length would leave out."
	}
	return text
}
