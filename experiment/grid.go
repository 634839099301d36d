package experiment

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// MaxValues is the most values that one axis may have.
const MaxValues = 2_000_000

// Range returns the axis of the whole numbers from first to last, both included.
func Range(name string, first, last int) Axis {
	axis := Axis{Name: name}
	// One value too many is enough for the study to be refused.
	for n := first; n <= last && n >= first && len(axis.Values) <= MaxValues; n++ {
		axis.Values = append(axis.Values, strconv.Itoa(n))
	}
	return axis
}

// Between returns the axis of a real parameter, for a search. It has both ends, and
// round values between them: 1,000 to 10,000 even steps or, if high is over 100 times a
// positive low, every number of three digits. It has no values unless low is below high.
func Between(name string, low, high float64) Axis {
	axis := Axis{Name: name}
	if !(low < high) || !isNumber(high-low) {
		return axis
	}
	for x := low; x < high; {
		axis.Values = append(axis.Values, strconv.FormatFloat(x, 'f', -1, 64))
		power := math.Floor(math.Log10(high-low)) - 3
		if low > 0 && high > 100*low {
			power = math.Floor(math.Log10(x)+1e-9) - 2
		}
		// Going through text keeps 0.1 + 0.2 at 0.3.
		steps := math.Floor(x/math.Pow(10, power)+1e-6) + 1
		next, _ := strconv.ParseFloat(fmt.Sprintf("%.0fe%.0f", steps, power), 64)
		x = max(next, math.Nextafter(x, high))
	}
	axis.Values = append(axis.Values, strconv.FormatFloat(high, 'f', -1, 64))
	return axis
}

// grid is every combination of a sweep's values, which may be far too many to list. A
// point of it has the index of a value for each axis.
type grid []Axis

func newGrid(sweep []Axis) (grid, error) {
	for i, axis := range sweep {
		switch {
		case len(axis.Values) == 0:
			return nil, fmt.Errorf("the parameter %s has no values", axis.Name)
		case len(axis.Values) > MaxValues:
			return nil, fmt.Errorf("the parameter %s has more than %d values", axis.Name, MaxValues)
		case slices.ContainsFunc(sweep[:i], func(a Axis) bool { return a.Name == axis.Name }):
			return nil, fmt.Errorf("the parameter %s is given twice", axis.Name)
		}
		seen := make(map[string]bool, len(axis.Values))
		for _, value := range axis.Values {
			if seen[value] {
				return nil, fmt.Errorf("the parameter %s has the value %s twice", axis.Name, value)
			}
			seen[value] = true
		}
	}
	return sweep, nil
}

// size is the number of points, which may not fit an int.
func (g grid) size() float64 {
	size := 1.0
	for _, axis := range g {
		size *= float64(len(axis.Values))
	}
	return size
}

// point returns the i-th point, where the last axis changes fastest.
func (g grid) point(i int) []int {
	point := make([]int, len(g))
	for a, axis := range slices.Backward(g) {
		i, point[a] = i/len(axis.Values), i%len(axis.Values)
	}
	return point
}

func (g grid) scenario(point []int) (s Scenario) {
	var varied []Setting
	for a, axis := range g {
		setting := Setting{axis.Name, axis.Values[point[a]]}
		s.Settings = append(s.Settings, setting)
		if len(axis.Values) > 1 {
			varied = append(varied, setting)
		}
	}
	s.Name = spell(varied)
	return s
}

// Searches reports whether the study looks for the best among its scenarios without
// running them all. It does if it has a Goal, and SearchRuns or over 1,000 scenarios.
func (s Study) Searches() bool {
	size := grid(s.Sweep).size() * float64(max(1, len(s.Named)))
	return s.Goal != "" && (size > maxScenarios || size > 1 && s.SearchRuns > 0)
}
