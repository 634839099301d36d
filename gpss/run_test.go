package gpss_test

import (
	"errors"
	"io"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/tocher-sim/tocher/gpss"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/proc/proctest"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/stats"
)

const counter = "GENERATE 5,3 | QUEUE Line | SEIZE Desk | DEPART Line | ADVANCE 8,3 | RELEASE Desk | TERMINATE 1"

// These are the figures that GPSS World gives for such a model.
func TestFiguresOfARealReport(t *testing.T) {
	_, r, err := try(counter, gpss.Options{}, gpss.Settings{Start: 50})
	if err != nil || math.Abs(r.To-411.017) > 0.0005 {
		t.Fatalf("ends at %v, with %v", r.To, err)
	}
	for figure, want := range map[[3]string]float64{
		{"facility", "DESK", "entries"}: 51, {"facility", "DESK", "utilization"}: 0.983, {"queue", "LINE", "max_queue"}: 30,
		{"queue", "LINE", "entries"}: 80, {"queue", "LINE", "mean_wait"}: 77.201, {"entity", "transaction", "finished"}: 50,
	} {
		if got, _ := r.Number(figure[0], figure[1], figure[2]); math.Abs(got-want) > 0.0005 {
			t.Errorf("%v is %v, want %v", figure, got, want)
		}
	}
}

func TestEverySectionOfTheReport(t *testing.T) {
	got := run(t, `LOT STORAGE 4 | T TABLE M1,1,2,3 | M MATRIX ,2,2 | INITIAL MX$M(2,1),6
		GENERATE 2,,,3 | ASSIGN 1,7 | MARK Born | JOIN 1 | JOIN 2,5 | LOGIC S 3 | ENTER LOT,2 | TABULATE T | TEST E XN1,1,HOLD
		SEIZE 1 | ADVANCE 50 | SAVEVALUE NEVER,1
		HOLD LINK 1,FIFO
		GENERATE 10 | SAVEVALUE NOTE,"shut" | SPLIT 1 | TERMINATE 1 | START 1`, gpss.Options{})
	wantLines(t, got, "0.000 10.000 17 1 1", "NEVER UNSPECIFIED", "HOLD 13 LINK 1 1 0",
		"1 1 0.800 8.000 1 1 0 0 0 0", "LOT 4 0 0 4 4 1 2.800 0.700 0 1", "_ - 1.000 2 100.00", "1 1 0 0.600 1 1 6.000",
		"XACT GROUP GROUP SIZE RETRY\n1 3 0", "NUMERIC GROUP GROUP SIZE RETRY\n2 1 0", "LOGICSWITCH VALUE RETRY\n3 1 0",
		"NOTE 0 shut", "6 0 10.000 2 16 17", "5 0 20.000 5 0 14\n1 0 52.000 1 11 12 1 7.000\nBORN 2.000")
}

func TestTiesAreShuffledByTheStream(t *testing.T) {
	// The first byte of stream 1 is even and that of stream 1 seeded with 6 is odd.
	const pair = "GENERATE 5,,,1 | ASSIGN 1,1" + log + " | TERMINATE | GENERATE 5,,,1 | ASSIGN 1,2" + log + " | TERMINATE" + timer
	check(t, gpss.Options{}, []sum{{"even", pair, "X1=12"}, {"odd", "RMULT 6 | " + pair, "X1=21"}})
}

func TestSettings(t *testing.T) {
	const model = "Gap EQU 2 | Twice EQU 2#Gap | Lot STORAGE 5 | GENERATE Twice | TERMINATE 1"
	for _, c := range []struct {
		commands string
		settings gpss.Settings
		want     string
	}{
		{"", gpss.Settings{Start: 3}, "0.000 12.000 2 0 1"},
		{"", gpss.Settings{Until: 10.5}, "0.000 10.500 2 0 1"},
		{"", gpss.Settings{Start: 1, Until: 10}, "0.000 4.000 2 0 1"},
		{" | START 2,NP | RESET | START 99", gpss.Settings{Start: 1}, "8.000 12.000 2 0 1"},
		{" | START 1", gpss.Settings{Set: map[string]float64{"gap": 7}}, "0.000 14.000 2 0 1"},
		{" | START 1", gpss.Settings{Set: map[string]float64{"LOT": 9}}, "LOT 9 9 0 0 0 1 0.000 0.000 0 0"},
	} {
		got, _, err := try(model+c.commands, gpss.Options{}, c.settings)
		if wantLines(t, got, c.want); err != nil {
			t.Error(err)
		}
	}
	if _, _, err := try(model, gpss.Options{}, gpss.Settings{}); !errors.Is(err, gpss.ErrNoStart) {
		t.Errorf("got %v", err)
	}
	_, _, err := try(model, gpss.Options{}, gpss.Settings{Set: map[string]float64{"x": 1}})
	wantError(t, err, "the program has GAP, LOT, TWICE")
	_, _, err = try(model, gpss.Options{}, gpss.Settings{Start: 1, Set: map[string]float64{"lot": 1.5}})
	wantError(t, err, "LOT to 1.5, which is not a whole number")
}

func TestInteractiveCommands(t *testing.T) {
	const model = "GENERATE 10 | A ADVANCE 1 | TERMINATE 1 | "
	for commands, want := range map[string]string{
		"STOP 3,A | START 5,NP | SHOW AC1 | SHOW TG1 | STEP 2 | SHOW AC1 | HALT | SHOW 0": "STOP pauses at t=30: transaction 3 is about to try block 2, ADVANCE, on line 2\n30\n3\n" +
			"STEP ends at t=31: transaction 3 enters block 3, TERMINATE, on line 3\n31\n",
		"STOP ,A | STOP ,,OFF | START 2,NP | SHOW AC1 | EXIT | SHOW 0":            "21\n",
		"INITIAL X1,4 | START 1,NP | CLEAR OFF | SHOW X1 | START 1,NP | SHOW AC1": "4\n11\n",
	} {
		if got := run(t, model+commands, gpss.Options{}); got != want {
			t.Errorf("%s: got %q", commands, got)
		}
	}
	wantLines(t, run(t, model+"STOP 2 | START 3 | REPORT | STOP 2,,OFF | CONTINUE", gpss.Options{}), "0.000 20.000 3 0 0", "0.000 31.000 3 0 0")
}

func load(t testing.TB, name string) *gpss.Program {
	program, err := gpss.Load(filepath.Join("../examples/gpss", name), gpss.Options{Classic: name == "ferry.gps"})
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestExamplesRunDeterministically(t *testing.T) {
	paths, _ := filepath.Glob("../examples/gpss/*.gps")
	if len(paths) == 0 {
		t.Fatal("no examples")
	}
	for _, path := range paths {
		program := load(t, filepath.Base(path))
		proctest.CheckDeterminism(t, func(sim *proc.Sim) error {
			var out strings.Builder
			result, err := program.Run(sim, gpss.Settings{Until: 3000, Output: &out})
			if err == nil && result.Warning != "" {
				t.Errorf("%s: %s", path, result.Warning)
			}
			if !strings.Contains(out.String(), "Simulation Report") {
				t.Errorf("%s has no report", path)
			}
			return err
		})
	}
}

func TestReplicationsAreIndependentAndMeetTheory(t *testing.T) {
	const reps = 20
	var stays stats.Tally
	prints := map[uint64]bool{}
	for i := range reps {
		_, r, err := try("RMULT 5,6 | GENERATE (EXPONENTIAL(1,0,2)) | SEIZE 1 | ADVANCE (EXPONENTIAL(2,0,1)) | RELEASE 1 | TERMINATE 1 | START 5000,NP",
			gpss.Options{}, gpss.Settings{Independent: true}, proc.Replication(i))
		if err != nil {
			t.Fatal(err)
		}
		stay, _ := r.Number("entity", "transaction", "mean_time")
		stays.Add(stay)
		prints[r.Fingerprint] = true
	}
	if math.Abs(stays.Mean()-2) > 4*stays.StdDev()/math.Sqrt(reps) || len(prints) != reps {
		t.Errorf("%d different runs give %v in the system, and M/M/1 gives 2", len(prints), stays.Mean())
	}
}

func TestAStopFromOutsideEndsTheProgram(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	sim.At(100, sim.Stop)
	result, err := load(t, "kitchen.gps").Run(sim, gpss.Settings{})
	if err != nil || !result.Interrupted || report.Of(sim).To != 100 {
		t.Errorf("ended at %v with %v", sim.Now(), err)
	}
}

func TestLostOutputIsAnError(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	reader, closed := io.Pipe()
	reader.Close()
	if _, err := load(t, "carwash.gps").Run(sim, gpss.Settings{Output: closed}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

// Whatever compiles must end in a report or in one of its own stops.
func FuzzRun(f *testing.F) {
	f.Add(counter+" | START 5 | CLEAR | START 5", false)
	f.Add("GENERATE 2,1 | A PREEMPT 1,PR,A,2 | B SPLIT 1,C | FUNAVAIL 1,CO,C,,RE,C | JOIN 1 | ADVANCE 3 | FAVAIL 1 | RETURN 1 | C GATHER 2 | UNLINK 1,B | LINK 1,PR,D | D DISPLACE 2,C | TERMINATE 1 | START 9", true)
	f.Add("1 TABLE RT,0,1,5,2 | 1 STORAGE 2 | F FUNCTION RN1,C2 | 0,0/1,4 | GENERATE 3,FN$F | TRANSFER BOTH,,*+4 | ENTER 1 | TABULATE 1 | LEAVE 1 | TERMINATE 1 | START 9 | JOB | SHOW 1", false)
	f.Add(`GENERATE 1 | OPEN ("a"),2,E | WRITE (Place("x",Copies("ab",3),9)),2,E,OFF | SEEK 1,2 | READ 1,2 | SAVEVALUE 1,(Value(Word(P1,2))) | E CLOSE 3,2 | TERMINATE 1 | START 3`, false)
	f.Add(`R_ MATRIX ,2,2 | INITIAL R_,UNSPECIFIED | EXPERIMENT Go(K_) BEGIN TEMPORARY MATRIX T_[2]; DoCommand("START 1,NP"); T_[1]=K_; R_[1,1]=AC1; R_[1,2]=T_[1]; ANOVA(R_,2,1); Exit(0); END; | GENERATE 1 | TERMINATE 1 | CONDUCT Go(4)`, false)
	f.Add("Y_ INTEGRATE (2),5,A | Y_ EQU 0 | GENERATE 9 | TERMINATE 1 | A INTEGRATION Y_,OFF | PLUS (QueryXNM1(1)) | TERMINATE | START 1", false)
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, text string, classic bool) {
		if strings.Contains(strings.ToUpper(text), "INCLUDE") {
			t.Skip()
		}
		program, err := gpss.Parse("m", []byte(strings.ReplaceAll(text, "|", "\n")), gpss.Options{Classic: classic})
		if err != nil {
			return
		}
		sim := proc.New(proc.SpinLimit(100), proc.LiveLimit(100))
		defer sim.Close()
		if _, err := program.Run(sim, gpss.Settings{Until: 50, Output: io.Discard, Folder: folder}); errors.Is(err, proc.ErrPanic) {
			t.Error(err)
		}
	})
}

func TestTracingWaitersKeepsTheFingerprint(t *testing.T) {
	for _, test := range []string{"TEST G X1,0 | SAVEVALUE 1-,1", "TEST E X1,(9-XN1)"} {
		program, err := parse("GENERATE ,,,9 | "+test+" | TERMINATE | GENERATE 1 | SAVEVALUE 1+,1 | TERMINATE 1 | START 5", gpss.Options{})
		if err != nil {
			t.Fatal(err)
		}
		fingerprint := func(opts ...proc.Option) uint64 {
			sim := proctest.New(t, opts...)
			if _, err := program.Run(sim, gpss.Settings{}); err != nil {
				t.Fatal(err)
			}
			return sim.Fingerprint()
		}
		if plain, traced := fingerprint(), fingerprint(proc.Trace(zerolog.New(io.Discard))); plain != traced {
			t.Errorf("%s: the fingerprint is %x, but %x with a trace", test, plain, traced)
		}
	}
}

func TestAGoProcessBesideAProgramKeepsDecimalTime(t *testing.T) {
	program, err := parse("GENERATE 2 | TERMINATE 1 | START 1,NP", gpss.Options{})
	if err != nil {
		t.Fatal(err)
	}
	sim, end := proc.New(), 0.0
	defer sim.Close()
	sim.Spawn("walker", func(p *proc.Process) {
		for range 10 {
			p.Advance(0.1)
		}
		end = p.Now()
	})
	if _, err := program.Run(sim, gpss.Settings{}); err != nil || end != 1 {
		t.Errorf("ten steps of 0.1 end at %v, with the error %v", end, err)
	}
}
