package stats_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/internal/guard"
	"github.com/tocher-sim/tocher/internal/summary"
	"github.com/tocher-sim/tocher/stats"
)

func tallyOf(xs ...float64) *stats.Tally {
	t := new(stats.Tally)
	for _, x := range xs {
		t.Add(x)
	}
	return t
}

// wantValues compares figures, to 9 digits, with want.
func wantValues(t *testing.T, values []stats.Value, want string) {
	t.Helper()
	var got []string
	for _, v := range values {
		got = append(got, fmt.Sprintf("%s=%.9g", v.Name, v.Number))
	}
	if got := strings.Join(got, " "); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestTallyMoments(t *testing.T) {
	for _, c := range []struct {
		xs   []float64
		want string // count, zeros, sum, mean, deviation, min, max
	}{
		{nil, "[0 0 0 NaN NaN NaN NaN]"},
		{[]float64{3}, "[1 0 3 3 NaN 3 3]"},
		{[]float64{0, 0}, "[2 2 0 0 0 0 0]"},
		{[]float64{2, 4, 6}, "[3 0 12 4 2 2 6]"},
		{[]float64{6, 0, 3}, "[3 1 9 3 3 0 6]"},
		{[]float64{-6, 0, -3}, "[3 1 -9 -3 3 -6 0]"},
		{[]float64{-1, 1, 0}, "[3 1 0 0 1 -1 1]"},
		{[]float64{1e15 + 1, 1e15 + 2, 1e15 + 3}, "[3 0 3e+15 1e+15 1 1e+15 1e+15]"},
	} {
		s := tallyOf(c.xs...)
		got := fmt.Sprintf("%.9g", []float64{float64(s.Count()), float64(s.Zeros()), s.Sum(), s.Mean(), s.StdDev(), s.Min(), s.Max()})
		if got != c.want {
			t.Errorf("%v: got %s, want %s", c.xs, got, c.want)
		}
	}
}

func TestQuantilesAreWithinOnePercent(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for name, draw := range map[string]func() float64{
		"exponential":  r.ExpFloat64,
		"both signs":   r.NormFloat64,
		"mostly zero":  func() float64 { return max(0, r.NormFloat64()-1) },
		"few values":   func() float64 { return float64(r.IntN(4) - 1) },
		"heavy tail":   func() float64 { return math.Pow(1-r.Float64(), -3) },
		"all of range": func() float64 { return math.Pow(10, 600*r.Float64()-300) },
	} {
		for _, n := range []int{1, 2, 7, 100, 20_000} {
			xs := make([]float64, n)
			for i := range xs {
				xs[i] = draw()
			}
			s := tallyOf(xs...)
			slices.Sort(xs)
			for mille := 0; mille <= 1000; mille += 5 {
				want := xs[max(0, (mille*n+999)/1000-1)]
				if got := s.Quantile(float64(mille) / 1000); !(math.Abs(got-want) <= 0.01*math.Abs(want)) {
					t.Fatalf("%s, %d values: quantile %d/1000 is %v, want %v", name, n, mille, got, want)
				}
			}
		}
	}
}

func TestTallyDoesNotGrowWithItsObservations(t *testing.T) {
	s, r := tallyOf(1, 1000), rand.New(rand.NewPCG(1, 2))
	if n := testing.AllocsPerRun(1, func() {
		for range 100_000 {
			s.Add(1 + 999*r.Float64())
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestTallyResetAndFreeze(t *testing.T) {
	s := tallyOf(0, -5, 1000)
	s.Reset()
	s.Add(2)
	(*summary.Tally)(s).SetGuard(&guard.Guard{Closed: true})
	for _, x := range []float64{0, 2, 3, math.NaN()} {
		s.Add(x)
	}
	s.Reset()
	wantValues(t, s.Values(), "count=1 mean=2 std_dev=NaN min=2 p50=2 p95=2 p99=2 max=2")
}

func TestBadValuesAreRefusedAndChangeNothing(t *testing.T) {
	s, h, l := tallyOf(1), stats.NewHistogram(1), stats.NewLevel(func() float64 { return 0 }, 1)
	for want, call := range map[string]func(){
		"Add: the value is NaN":               func() { s.Add(math.NaN()) },
		"Add: the value is -Inf":              func() { s.Add(math.Inf(-1)) },
		"Add: the value is +Inf":              func() { h.Add(math.Inf(1)) },
		"Set: the value is NaN":               func() { l.Set(math.NaN()) },
		"Quantile: q is 99":                   func() { s.Quantile(99) },
		"Quantile: q is NaN":                  func() { s.Quantile(math.NaN()) },
		"limits must rise, but 2 follows 2":   func() { stats.NewHistogram(1, 2, 2) },
		"Histogram: the value is NaN":         func() { stats.NewHistogram(math.NaN()) },
		"Level: the value is +Inf, not a fin": func() { stats.NewLevel(nil, math.Inf(1)) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %s, want %s", got, want)
				}
			}()
			call()
		}()
	}
	if s.Count() != 1 || s.Max() != 1 || h.Bins()[1].Count != 0 || l.Value() != 1 {
		t.Error("a refused value left a trace")
	}
}
