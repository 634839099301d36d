package fit

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/random/internal/opening"
)

// logOf returns the arrivals of some days from a Monday, in a model that counts hours.
func logOf(t *testing.T, a random.Arrivals, days float64, step time.Duration, seed uint64) (times []time.Time) {
	var s random.Stream
	s.Seed(seed, 7)
	cursor, err := a.Start(&s, 0)
	if err != nil {
		t.Fatal(err)
	}
	monday := time.Date(2024, 3, 4, 0, 0, 0, 0, time.UTC)
	for next, ok := cursor.Next(0); ok && next.At < 24*days; next, ok = cursor.Next(next.At) {
		at := monday.Add(time.Duration(next.At * float64(time.Hour))).Truncate(step)
		times = append(times, slices.Repeat([]time.Time{at}, next.Count)...)
	}
	return times
}

// week has the same day from Monday to Friday, and the given rate from 9 to 12 on Saturday.
func week(starts, rates []float64, saturday float64) random.Arrivals {
	var allStarts, allRates []float64
	for day := range 5 {
		allStarts, allRates = append(allStarts, less(starts, -24*float64(day))...), append(allRates, rates...)
	}
	return random.CyclicRates(168, append(allStarts, 129, 132), append(allRates, saturday, 0))
}

var (
	office  = random.CyclicRates(24, []float64{0, 8.5, 17}, []float64{0, 12, 0})
	rushing = random.CyclicRates(24, []float64{0, 8, 11, 12, 13, 18}, []float64{0, 10, 40, 0, 15, 0})
)

func TestVerdictsOnLogsWithAKnownTruth(t *testing.T) {
	trials := max(*nullTrials, 10)
	for _, c := range []struct {
		name                       string
		arrivals                   random.Arrivals
		days                       float64
		byHour, byWeekday, poisson bool
	}{
		{"steady", random.Every(random.Exponential(0.2)), 15, false, false, true},
		{"one morning", random.Every(random.Exponential(0.02)), 0.2, false, false, true},
		{"office hours", office, 10, false, false, true},
		{"four a day", random.CyclicRates(24, []float64{0, 9, 17}, []float64{0, 0.5, 0}), 100, false, false, true},
		{"rush and lunch", rushing, 10, true, false, true},
		{"quiet nights", random.CyclicRates(24, []float64{0, 6, 22}, []float64{0.3, 10, 1}), 14, true, false, true},
		{"closed weekends", week([]float64{0, 9, 17}, []float64{0, 10, 0}, 0), 21, false, false, true},
		{"short Saturday", week([]float64{0, 9, 17}, []float64{0, 10, 0}, 10), 28, true, true, true},
		{"groups", office.Batch(random.DiscreteUniform(1, 3)), 10, false, false, false},
		{"bursts", random.Every(random.Gamma(0.4, 0.5)), 10, false, false, false},
		{"appointments", random.Every(random.Gamma(6, 0.03)), 10, false, false, false},
	} {
		for _, step := range []time.Duration{time.Second, time.Minute} {
			wrong, rejected := 0.0, 0.0
			for seed := range uint64(trials) {
				p, err := Arrivals(logOf(t, c.arrivals, c.days, step, seed))
				if err != nil {
					t.Fatal(err)
				}
				if p.ByHour != c.byHour || p.ByWeekday != c.byWeekday {
					wrong++
				}
				if p.P <= Significance {
					rejected++
				}
			}
			n := float64(trials)
			t.Logf("%s, to %v: %.1f%% have the wrong periods, and %.1f%% are not Poisson", c.name, step, 100*wrong/n, 100*rejected/n)
			if wrong > 2+0.03*n || c.poisson && rejected > 0.05*n+math.Sqrt(0.6*n) || !c.poisson && rejected < 0.95*n {
				t.Errorf("%s, to %v: %v wrong and %v rejected of %v", c.name, step, wrong, rejected, n)
			}
		}
	}
}

func TestRatesLeaveOutAHolidayAndReproduceTheLog(t *testing.T) {
	times := slices.DeleteFunc(logOf(t, rushing, 60, time.Second, 1), func(t time.Time) bool { return t.Day() <= 10 })
	p, err := Arrivals(times)
	if err != nil || len(p.Periods) < 10 {
		t.Fatal(p, err)
	}
	for _, period := range p.Periods {
		hour := period.Start / time.Hour
		want := map[time.Duration]float64{8: 10, 9: 10, 10: 10, 11: 40, 13: 15, 14: 15, 15: 15, 16: 15, 17: 15}[hour]
		if math.Abs(period.PerHour-want) > 0.15*want || period.Start%time.Hour != 0 {
			t.Errorf("%+v, want a rate of %v", period, want)
		}
	}
	if perDay := float64(len(logOf(t, p.Arrivals(time.Hour), 100, time.Second, 2))) / 100; math.Abs(perDay-145) > 5 {
		t.Errorf("the pattern gives %v a day, want 145", perDay)
	}
}

func TestASteadyWeekWithDaysOffHasOneRate(t *testing.T) {
	times := slices.DeleteFunc(logOf(t, office, 28, time.Second, 1), func(t time.Time) bool { return t.Weekday() <= time.Monday })
	p, err := Arrivals(times)
	if err != nil || !p.Weekly || p.ByWeekday || p.ByHour || len(p.Periods) != 11 || len(p.Hourly) < 10 {
		t.Fatalf("got %+v, %v", p, err)
	}
	for day := 1; day <= 5; day++ {
		open := p.Periods[2*day-1]
		if open.Start != time.Duration(24*day+8)*time.Hour+30*time.Minute || open.PerHour != p.Periods[1].PerHour || math.Abs(open.PerHour-12) > 1 {
			t.Errorf("day %d has %+v, want 12 an hour from 08:30", day, open)
		}
	}
}

func TestNightsAreFoundInTimesRoundedToTheHour(t *testing.T) {
	p, err := Arrivals(logOf(t, random.CyclicRates(24, []float64{0, 9, 17}, []float64{0, 10, 0}), 10, time.Hour, 1))
	if err != nil || p.Closures != 9 || len(p.Periods) != 3 || p.Periods[1].Length != 8*time.Hour || !math.IsNaN(p.P) {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestOnlyClosuresAreLeftOutOfGaps(t *testing.T) {
	for name, c := range map[string]struct {
		arrivals       random.Arrivals
		days, closures int
	}{
		"nights":           {office, 10, 9},
		"nights and lunch": {rushing, 3, 5},
		"one lunch":        {random.CyclicRates(24, []float64{0, 8, 12, 13, 17}, []float64{0, 60, 0, 60, 0}), 1, 1},
		"weekends":         {random.CyclicRates(168, []float64{0, 120}, []float64{0.2, 0}), 70, 9},
		"an hourly bus":    {random.Every(random.Constant(1)), 30, 0},
		"rare failures":    {random.Every(random.Weibull(0.7, 100)), 500, 0},
		"skewed busy gaps": {random.Every(random.LogNormal(0.1, 0.25)), 2, 0},
	} {
		times := logOf(t, c.arrivals, float64(c.days), time.Second, 1)
		if got := len(times) - 1 - len(opening.Find(times).Gaps); got != c.closures {
			t.Errorf("%s: %d closures, want %d", name, got, c.closures)
		}
	}
}

// The statistic's asymptotic 10%, 5% and 1% points are 1.933, 2.492 and 3.878.
func TestAndersonDarlingTail(t *testing.T) {
	for statistic, want := range map[float64]float64{1.933: 0.1, 2.492: 0.05, 3.878: 0.01} {
		if got := andersonDarlingTail(statistic); math.Abs(got/want-1) > 0.05 {
			t.Errorf("%v gives %v, want %v", statistic, got, want)
		}
	}
}
