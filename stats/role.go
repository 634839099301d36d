package stats

import (
	"iter"
	"math"
)

// Role says what a figure is. Reports, studies and pages go by it, and never by a
// name, so a component of your own that states its roles is judged like any other.
type Role int

// The roles of a [Value]. Saved studies hold their numbers, so new ones go last.
const (
	Unstated Role = iota // it is printed and averaged, and nothing is concluded from it
	Setting              // what the model chose, such as a capacity
	State                // a value at one moment: the present one, or an extreme
	Total                // how often something happened
	Mishap               // how much went wrong, such as calls lost; a 0 goes without saying

	TimeMean     // the mean over time of a quantity that the model measures
	ObservedMean // the mean of the model's own observations
	Spread       // any other summary of observations, such as a quantile

	Utilization // the share of the capacity that was in use
	Share       // any other share of the time
	MeanBusy    // the mean number in use, or in progress
	MeanStock   // the mean amount in store
	MeanHold    // the mean time for which something was kept

	// The rest describe a line, or any other place where things can pile up.

	Backlog     // how many are there now; a study looks for overload in it
	MeanBacklog // the mean of that over time
	PeakBacklog // and its greatest value
	Served      // how many waits or stays have ended well
	MeanWait    // the mean of those, if they are waits for service
	MeanStay    // the mean of those, if they include the service
	TailWait    // their 95th percentile
	LongestWait // their maximum
	OldestWait  // the age of the oldest that has not ended

	// These two add up to the Utilization.

	Working // the share of the capacity whose holders worked
	Blocked // and the share whose holders waited for something else

	Derived   // what the model works out from other figures, such as a cost
	TimeShare // the share of the time for which a quantity was at or above some value

	// These are the states of a resource. They are shares of all its time, and add up to 1.

	TimeWorking
	TimeSetup
	TimeBlocked
	TimeIdle
	TimeDown
	TimeOffShift
	TimeNamed // in a state of the model's own, of which there may be several

	WorkingWait // the MeanWait, counted in the working hours of a calendar
)

// IsState reports whether a figure with the role is the share of a resource's time in one state.
func (r Role) IsState() bool { return TimeWorking <= r && r <= TimeNamed }

// Figure returns a value with the unit that suits its role and its type.
func Figure[N int | float64](name string, role Role, number N) Value {
	v := Value{Name: name, Number: float64(number), Role: role}
	switch role {
	case Utilization, Share, Working, Blocked, TimeShare, TimeWorking, TimeSetup, TimeBlocked, TimeIdle, TimeDown, TimeOffShift, TimeNamed:
		v.Unit = Fraction
	case MeanHold, MeanWait, MeanStay, TailWait, LongestWait, OldestWait, WorkingWait:
		v.Unit = Time
	default:
		if _, whole := any(number).(int); whole {
			v.Unit = Count
		}
	}
	return v
}

// WhenAbsent returns the figure in a run that never made the component, as many are
// made on first use. That is Absent for what is counted or held, and so 0 unless it is
// set. It is NaN for a setting, and for a summary of observations, as there were none.
func (v Value) WhenAbsent() float64 {
	switch v.Role {
	case Setting, Share, MeanStock, ObservedMean, Spread, MeanHold, MeanWait, MeanStay, TailWait, LongestWait, Derived, WorkingWait:
		return math.NaN()
	case TimeIdle:
		return 1
	case Unstated:
		if v.Unit != Count {
			return math.NaN()
		}
	}
	return v.Absent
}

// Unfinished is the waits that a figure leaves out because they have not ended.
type Unfinished struct {
	Count  int
	Number float64 // what the figure would be if they all ended now; unused if Count is 0
}

// WithUnfinished fills in Unfinished for those of values that summarise the waits in
// ended, given the ages of the waits that go on. It returns values.
func WithUnfinished(values []Value, ended *Tally, ages iter.Seq[float64]) []Value {
	var all *Tally
	for age := range ages {
		if all == nil {
			all = (*Tally)(ended.core().Clone())
		}
		all.Add(age)
	}
	if all == nil {
		return values
	}
	count := all.Count() - ended.Count()
	for i, v := range values {
		switch v.Role {
		case MeanWait, MeanStay:
			values[i].Unfinished = Unfinished{count, all.Mean()}
		case TailWait:
			values[i].Unfinished = Unfinished{count, all.Quantile(0.95)}
		case LongestWait:
			values[i].Unfinished = Unfinished{count, all.Max()}
		}
	}
	return values
}
