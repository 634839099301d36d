package choice

import (
	"math"
	"slices"
	"testing"
)

// cycle repeats the values up to n rows.
func cycle(n int, values ...float64) Series { return slices.Repeat(values, n)[:n] }

func once(n int, x float64) Series { return append(cycle(n-1, 0), x) }

// With 16 rows that alternate by ±1 about their mean, the standard error is 1/√15, and
// Student's 2.131 gives a half-width of 0.550.
func TestStatusesByHand(t *testing.T) {
	leader := cycle(16, 10)
	for _, c := range []struct {
		rival        Series
		indifference float64
		want         Status
	}{
		{cycle(16, 9.6, 11.6), 0.1, Worse},
		{cycle(16, 9.6, 11.6), 1.14, Worse},
		{cycle(16, 9.6, 11.6), 1.16, Tied},
		{cycle(16, 9.5, 11.5), 0.06, NoBetter},
		{cycle(16, 9.5, 11.5), 0.04, Open},
		{cycle(16, 10), 0, Tied},
		{cycle(16, 11, math.NaN()), 0, Worse},
		{cycle(8, 8, 11), 5, Open}, // a better mean on fewer rows must catch up
	} {
		got := Rule{Confidence: 0.95, Indifference: c.indifference}.Judge([]Series{leader, c.rival})
		if got.Leader != 0 || got.Statuses[1] != c.want {
			t.Errorf("%v within %v: got %+v, want %v", c.rival[:2], c.indifference, got, c.want)
		}
	}
}

func TestRareEventsSettleNothingEarly(t *testing.T) {
	for _, c := range []struct {
		rival        Series
		indifference float64
		want         Status
	}{
		{cycle(30, 0), 0, Unseen},
		{once(30, 1), 0, Rare},
		// An event of 1 may still come in 3 runs of 30.
		{cycle(30, 0), 0.09, Unseen},
		{cycle(30, 0), 0.11, Tied},
	} {
		got := Rule{Confidence: 0.95, Indifference: c.indifference, Whole: true}.Judge([]Series{cycle(30, 0), c.rival})
		if got.Statuses[1] != c.want {
			t.Errorf("%v within %v: got %+v, want %v", c.rival, c.indifference, got, c.want)
		}
	}
}

func TestTwoEqualGapsMayBeChance(t *testing.T) {
	if got := (Rule{Confidence: 0.95}).Judge([]Series{{1, 5}, {2, 6}}); got.Statuses[1] != Open {
		t.Errorf("%+v", got)
	}
}

func TestDefaultIndifference(t *testing.T) {
	for _, c := range []struct {
		best, rival Series
		want        float64
	}{
		{cycle(4, 340, 360), cycle(4, 1e9), 3.5},
		{cycle(4, -340, -360), cycle(4, 0), 3.5},
		{cycle(4, -2, 2), cycle(4, 5), 0.2},
		{cycle(4, 0), cycle(4, 90), 0.009},
	} {
		if got := (Rule{Confidence: 0.95}).Judge([]Series{c.rival, c.best}); got.Leader != 1 || got.Indifference != c.want {
			t.Errorf("%v: got %+v, want %v", c.best, got, c.want)
		}
	}
}

func TestLooks(t *testing.T) {
	if got := Looks(4, 60); !slices.Equal(got, []int{4, 14, 24, 36, 54, 60}) {
		t.Error(got)
	}
}
