package gpss_test

import (
	"math"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/gpss"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/report"
)

// reportOf runs a program whose lines are parted by "|". Its A and B are set as given.
func reportOf(t *testing.T, text string, until, a, b float64) *report.Report {
	t.Helper()
	text = "TA EQU 1\nTB EQU 1\n" + strings.ReplaceAll(text, "|", "\n") + "\n"
	program, err := gpss.Parse("line.gps", []byte(text), gpss.Options{})
	if err != nil {
		t.Fatal(err)
	}
	sim := proc.New(proc.Seed(2))
	defer sim.Close()
	result, err := program.Run(sim, gpss.Settings{Until: until, Set: map[string]float64{"TA": a, "TB": b}})
	if err != nil {
		t.Fatal(err)
	}
	return &report.Report{Records: result.Records}
}

func TestHeldTimeIsSplit(t *testing.T) {
	// From time 1, the first transaction holds two of the four units of Room. The run ends at 20.
	const job, other = "Room STORAGE 4| GENERATE ,,1,1| ENTER Room,2|", "| LEAVE Room,2| TERMINATE| GENERATE ,,"
	for name, c := range map[string]struct {
		text    string
		blocked float64 // time
	}{
		"work":                  {" ADVANCE 5" + other + "9,1| TERMINATE", 0},
		"a delay chain":         {" SEIZE Lathe| ADVANCE 2| RELEASE Lathe" + other + "0.5,1| SEIZE Lathe| ADVANCE 3.5| RELEASE Lathe| TERMINATE", 3},
		"a wait that goes on":   {" GATE LS Go" + other + "99,1| TERMINATE", 19},
		"a gate":                {" GATE LS Go| ADVANCE 2" + other + "6,1| LOGIC S Go| TERMINATE", 5},
		"a user chain":          {" LINK Hall,FIFO|On ADVANCE 2" + other + "8,1| UNLINK Hall,On| TERMINATE", 7},
		"a preemption":          {" SEIZE Lathe| ADVANCE 5| RELEASE Lathe" + other + "2,1| PREEMPT Lathe| ADVANCE 4| RETURN Lathe| TERMINATE", 4},
		"an unavailable server": {" SEIZE Lathe| ADVANCE 5| RELEASE Lathe" + other + "2,1| FUNAVAIL Lathe| ADVANCE 6| FAVAIL Lathe| TERMINATE", 6},
		"an assembly":           {" SPLIT 1,Late|Meet ASSEMBLE 2| LEAVE Room,2| TERMINATE|Late ADVANCE 3| TRANSFER ,Meet", 3},
	} {
		got, _ := reportOf(t, job+c.text, 20, 1, 1).Number("storage", "ROOM", "blocked")
		if want := c.blocked * 2 / (4 * 20); math.Abs(got-want) > 1e-12 {
			t.Errorf("%s: blocked is %v, want %v", name, got, want)
		}
	}
}

// Each program has the stations ONE and TWO, and is run with either as the slower, and with
// both at ease. To speed up the one that is named must get the most transactions through.
func TestBottlenecksByExperiment(t *testing.T) {
	const (
		arrive   = " GENERATE (Exponential(1,0,1))|"
		workA    = " ADVANCE (Exponential(2,0,TA))|"
		workB    = " ADVANCE (Exponential(3,0,TB))|"
		one, two = " SEIZE One|" + workA, " SEIZE Two|" + workB + " RELEASE Two|"
		leave    = " SAVEVALUE Out+,1| TERMINATE"
	)
	for name, text := range map[string]string{
		"a storage for a buffer": "Buf STORAGE 2|" + arrive + one + " ENTER Buf| RELEASE One| SEIZE Two| LEAVE Buf|" + workB + " RELEASE Two|" + leave,
		"a gate on the next":     arrive + one + " GATE NU Two| RELEASE One|" + two + leave,
		"a test of its queue":    arrive + one + " TEST L Q$Line,3| RELEASE One| QUEUE Line| SEIZE Two| DEPART Line|" + workB + " RELEASE Two|" + leave,
		"a user chain":           arrive + one + " RELEASE One| LINK Hall,FIFO,Go|Go" + two + " UNLINK Hall,Go,1|" + leave,
		"a choice":               arrive + one + " TRANSFER BOTH,Go,Go|Go SEIZE Two| RELEASE One|" + workB + " RELEASE Two|" + leave,
	} {
		for want, c := range map[string][2]float64{"ONE": {1.3, 0.4}, "TWO": {0.4, 1.3}, "": {0.2, 0.3}} {
			got := ""
			if cause := reportOf(t, text, 2000, c[0], c[1]).Verdict().Bottleneck; cause != nil {
				got = cause.Name
			}
			if got != want {
				t.Errorf("%s, with times %v: the bottleneck is %q, want %q", name, c, got, want)
			}
			if want == "" {
				continue
			}
			a, _ := reportOf(t, text, 2000, 0.85*c[0], c[1]).Number("savevalue", "OUT", "value")
			b, _ := reportOf(t, text, 2000, c[0], 0.85*c[1]).Number("savevalue", "OUT", "value")
			if a == b || (a > b) != (want == "ONE") {
				t.Errorf("%s, with times %v: %v get through with ONE relieved, and %v with TWO", name, c, a, b)
			}
		}
	}
}
