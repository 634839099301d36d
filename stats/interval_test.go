package stats_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tocher-sim/tocher/stats"
)

func ExampleSample() {
	var waits stats.Sample // one mean wait from each of five runs
	for _, x := range []float64{2.1, 2.6, 1.9, 2.4, 2.5} {
		waits.Add(x)
	}
	interval := waits.Interval(0.95)
	fmt.Printf("%.2f to %.2f\n", interval.Low(), interval.High())
	// Output: 1.94 to 2.66
}

func TestIntervalMatchesTablesOfStudentsT(t *testing.T) {
	for _, c := range []struct {
		n             int
		confidence, t float64
	}{{2, 0.95, 12.706}, {5, 0.95, 2.776}, {10, 0.99, 3.250}, {31, 0.90, 1.697}} {
		var s stats.Sample
		for i := range c.n {
			s.Add(1e9 + float64(i)) // far from 0, where sums of squares would fail
		}
		n := float64(c.n)
		standardError := math.Sqrt((n + 1) / 12)
		got := s.Interval(c.confidence)
		if math.Abs(got.HalfWidth/standardError-c.t) > 5e-4 || got.Mean != 1e9+(n-1)/2 || got.N != c.n {
			t.Errorf("n = %d: got %+v, want t = %v", c.n, got, c.t)
		}
	}
}

func TestIntervalNeedsTwoObservations(t *testing.T) {
	var s stats.Sample
	if got := s.Interval(0.95); !math.IsNaN(got.Mean) || !math.IsNaN(got.HalfWidth) {
		t.Errorf("of nothing: %+v", got)
	}
	s.Add(3)
	if got := s.Interval(0.95); got.Mean != 3 || !math.IsNaN(got.HalfWidth) || got.Covers(3) {
		t.Errorf("of one: %+v", got)
	}
	if got := stats.BatchMeans(nil, 0.95); !math.IsNaN(got.Mean) || got.N != 0 {
		t.Errorf("batch means of nothing: %+v", got)
	}
}

func autoregressive(seed uint64, n int, phi, start float64) []float64 {
	source := rand.New(rand.NewPCG(seed, 0))
	series := make([]float64, n)
	for i := range series {
		start = phi*start + source.NormFloat64()
		series[i] = start
	}
	return series
}

func TestBatchMeansCoverTheMeanOfACorrelatedSeries(t *testing.T) {
	const trials = 500
	covered := 0
	for seed := range uint64(trials) {
		if stats.BatchMeans(autoregressive(seed, 2000, 0.9, 0), 0.95).Covers(0) {
			covered++
		}
	}
	// Treating these values as independent would cover about 35% of the time.
	if share := float64(covered) / trials; share < 0.91 || share > 0.98 {
		t.Errorf("covered %.3f", share)
	}
}

func TestBatchMeansRefuseATrend(t *testing.T) {
	series := make([]float64, 1001)
	for i := range series {
		series[i] = float64(i)
	}
	if got := stats.BatchMeans(series, 0.95); got.Mean != 500 || !math.IsNaN(got.HalfWidth) {
		t.Errorf("got %+v", got)
	}
}

func TestMSER5(t *testing.T) {
	step := slices.Concat(slices.Repeat([]float64{9}, 20), slices.Repeat([]float64{1}, 80))
	if drop, settled := stats.MSER5(step); drop != 20 || !settled {
		t.Errorf("a step at 20: dropped %d, settled %v", drop, settled)
	}
	if drop, settled := stats.MSER5(make([]float64, 100)); drop != 0 || !settled {
		t.Errorf("a constant: dropped %d, settled %v", drop, settled)
	}
	// The bias 100 × 0.9ⁱ sinks into noise of 2.3 near i = 36.
	if drop, settled := stats.MSER5(autoregressive(1, 1000, 0.9, 100)); drop < 20 || drop > 100 || !settled {
		t.Errorf("a decay: dropped %d, settled %v", drop, settled)
	}
	ramp := make([]float64, 100)
	for i := range ramp {
		ramp[i] = float64(i)
	}
	for _, series := range [][]float64{ramp, nil, {1, 2, 3}} {
		if _, settled := stats.MSER5(series); settled {
			t.Errorf("%d rising values settled", len(series))
		}
	}
}

// Of 0, 0, 0, 0, 5 the sums of squares, cubes and fourth powers about the mean are 20,
// 60 and 260. So γ²/n is 0.45, which is 0.21 above chance, and the widening is at its
// cap. With 1, 2, 3, 4, 8 they are 29.2, 63.36 and 427.216, which chance explains.
func TestSkewWidensAnInterval(t *testing.T) {
	for _, c := range []struct {
		values             []float64
		widening, carriers float64
	}{
		{[]float64{0, 0, 0, 0, 5}, 2.5, 400.0 / 260},
		{[]float64{0, -5, 0, 0, 0}, 2.5, 400.0 / 260},
		{[]float64{1, 2, 3, 4, 8}, 1, 29.2 * 29.2 / 427.216},
	} {
		var s stats.Sample
		for _, x := range c.values {
			s.Add(x)
		}
		student := 2.7764 * s.StdDev() / math.Sqrt(5)
		if got := s.Interval(0.95).HalfWidth / student; math.Abs(got-c.widening) > 1e-3 || math.Abs(s.Carriers()-c.carriers) > 1e-9 {
			t.Errorf("%v: widened by %v, with %v carriers", c.values, got, s.Carriers())
		}
	}
}
