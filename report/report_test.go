package report_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/stats"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// shop has a guest come every 2 minutes and need the counter for 3.
func shop(sim *proc.Sim) {
	counter := resource.NewFacility(sim, "counter")
	sim.Source("guest", random.Every(random.Constant(2)), func(p *proc.Process) { counter.Use(p, 3) })
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// awkward has names that mean something to a terminal, a spreadsheet or a parser.
func awkward() *report.Report {
	return &report.Report{
		Run:  proc.Identity{Model: "=shop", Parameters: "n=\a", Seed: math.MaxUint64, Replication: 2, TimeUnit: time.Minute},
		From: 0.5, To: 10, Fingerprint: 0xabc,
		Records: []stats.Record{
			{Kind: "desk", Name: "a,\"b\"\n\x1b[2J", Values: []stats.Value{{Name: "mean_wait", Number: math.NaN()}}},
			{Kind: "desk", Name: "-窓口", Values: []stats.Value{{Name: "mean_wait", Number: 1.0 / 3, Role: stats.MeanWait}},
				Bins: []stats.Bin{{Low: math.Inf(-1), High: 1, Count: 3}, {Low: 1, High: math.Inf(1), Count: 1}}},
		},
	}
}

type fullDisk struct{}

var errFull = errors.New("the disk is full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestEveryFormReturnsTheWritersError(t *testing.T) {
	r := awkward()
	for i, write := range []func(io.Writer) error{r.WriteText, r.WriteJSON, r.WriteCSV} {
		if err := write(fullDisk{}); !errors.Is(err, errFull) {
			t.Errorf("form %d: got %v", i, err)
		}
	}
}

func TestReportsChangeNothingAndOutliveClose(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		plain := proc.New()
		defer plain.Close()
		shop(plain)
		shop(sim)
		sim.Activity("reader", func() bool { return report.Of(sim).To < 0 }, func() {})
		for _, err := range report.Every(sim, 0.7, 20) {
			if err != nil {
				t.Fatal(err)
			}
		}
		if err := plain.RunUntil(20); err != nil {
			t.Fatal(err)
		}
		sim.Close()
		if got, want := written(t, report.Of(sim).WriteJSON), written(t, report.Of(plain).WriteJSON); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	})
}

func TestInterimReports(t *testing.T) {
	for name, c := range map[string]struct {
		interval, until float64
		event           func(*proc.Sim)
		want            string
	}{
		"decimal times":        {0.1, 0.35, nil, "0.1 0.2 0.3 0.35 "},
		"no report twice":      {2, 4, nil, "2 4 "},
		"one interval":         {math.Inf(1), 4, nil, "4 "},
		"stop within":          {3, 20, (*proc.Sim).Stop, "3 4 "},
		"stop at the boundary": {2, math.Inf(1), (*proc.Sim).Stop, "2 4 "},
		"a fault":              {3, 20, func(sim *proc.Sim) { sim.After(-1, func() {}) }, "3 4! "},
		"no interval":          {0, 20, nil, "0! "},
		"no end":               {1, math.NaN(), nil, "0! "},
	} {
		t.Run(name, func(t *testing.T) {
			simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
				if c.event != nil {
					sim.At(4, func() { c.event(sim) })
				}
				got := ""
				for r, err := range report.Every(sim, c.interval, c.until) {
					if got += fmt.Sprint(r.To); errors.Is(err, proc.ErrMisuse) {
						got += "!"
					}
					if got += " "; len(got) > 50 {
						break
					}
				}
				if got != c.want {
					t.Errorf("got %q, want %q", got, c.want)
				}
			})
		})
	}
}

func TestNumberFindsOnlyWhatIsThere(t *testing.T) {
	r := awkward()
	x, found := r.Number("desk", "-窓口", "mean_wait")
	_, kind := r.Number("queue", "-窓口", "mean_wait")
	_, statistic := r.Number("desk", "-窓口", "max_wait")
	if x != 1.0/3 || !found || kind || statistic {
		t.Error(x, found, kind, statistic)
	}
}
