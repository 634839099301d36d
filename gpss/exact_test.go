package gpss_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/gpss"
	"github.com/tocher-sim/tocher/proc"
)

var exact = gpss.Options{Exact: true}

func warningOf(t *testing.T, text string, options gpss.Options, settings gpss.Settings) string {
	t.Helper()
	program, err := parse(text, options)
	if err != nil {
		t.Fatal(err)
	}
	sim := proc.New()
	defer sim.Close()
	result, err := program.Run(sim, settings)
	if err != nil {
		t.Fatal(err)
	}
	return result.Warning
}

func TestOnlyCorrelatedStreamsGetOtherSeeds(t *testing.T) {
	for _, c := range []struct{ seeds, draws, want string }{
		{"1", "RN3+RN2", "streams 2 and 3"},
		{"1", "RN7+RN8", "streams 7 and 8"},
		{"111,7654321,333", "RN1+RN2+RN3", "streams 1 and 3"},
		{"2000000000,1852516353", "RN1+RN2", "streams 1 and 2"}, // twice the first, less the modulus
		{"1,2", "RN2", ""},
		{"914237561,372958403", "RN1+RN2", ""},
	} {
		text := "RMULT " + c.seeds + " | GENERATE 1 | SAVEVALUE 1+,(" + c.draws + ") | TERMINATE 1 | START 9"
		got, same := warningOf(t, text, gpss.Options{}, gpss.Settings{}), run(t, text, gpss.Options{}) == run(t, text, exact)
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") || same != (c.want == "") {
			t.Errorf("%+v: the warning is %q, and the digits are the same: %v", c, got, same)
		}
		if got := warningOf(t, text, exact, gpss.Settings{}) + warningOf(t, text, gpss.Options{}, gpss.Settings{Independent: true}); got != "" {
			t.Errorf("%+v: %s", c, got)
		}
	}
}

func TestAQueueOnTwoStreamsMatchesTheory(t *testing.T) {
	const mm1 = "RMULT %s | GENERATE (EXPONENTIAL(1,0,1)) | QUEUE 1 | SEIZE 1 | DEPART 1 | ADVANCE (EXPONENTIAL(2,0,0.8)) | RELEASE 1 | TERMINATE 1 | START 200000,NP | SHOW QT1"
	for _, seeds := range []string{"1,2", "12345,12345"} {
		for _, independent := range []bool{false, true} {
			got, _, err := try(fmt.Sprintf(mm1, seeds), gpss.Options{}, gpss.Settings{Independent: independent})
			if err != nil || !near(strings.TrimSpace(got), "3.2~0.3") {
				t.Errorf("seeds %s, independent %v: the wait is %s, and should be 3.2: %v", seeds, independent, got, err)
			}
		}
	}
}

func TestABlankAfterAComma(t *testing.T) {
	const text = "GENERATE 8, 0 | TRANSFER , OUT | SAVEVALUE 1,1 | OUT TERMINATE 1"
	check(t, gpss.Options{}, []sum{{"as meant", text, "X1=0"}})
	check(t, exact, []sum{{"falls through", text, "X1=1"}, {"offset", "GENERATE 8, 4 | TERMINATE 1", "AC1=4"}})
	if got := warningOf(t, text+" | START 1", gpss.Options{}, gpss.Settings{}); !strings.Contains(got, "blank after a comma") || !strings.Contains(got, "m.gps:1") {
		t.Errorf("got %q", got)
	}
	if got := warningOf(t, "GENERATE 8, ; none | ADVANCE (UNIFORM(1, 2, 3)) | TERMINATE 1 | START 1", gpss.Options{}, gpss.Settings{}); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestAnEQUAfterCLEAR(t *testing.T) {
	const text = "Day EQU 5 | GENERATE Day | TERMINATE 1 | START 1,NP | CLEAR | Day EQU 8 | START 1,NP"
	check(t, gpss.Options{}, []sum{{"counts", text, "AC1=8"}})
	check(t, exact, []sum{{"comes too late", text, "AC1=5"}})
}

func TestEveryAvoidedFlawIsNoted(t *testing.T) {
	const again = " | TERMINATE 1 | START 1,NP | CLEAR | %s | START 1,NP"
	const late = "schedules the first arrivals at once, before "
	for text, want := range map[string]string{
		fmt.Sprintf("Day EQU 5 | GENERATE Day"+again, "Day EQU 8"):                                               late + "DAY",
		fmt.Sprintf("Day EQU 5 | GENERATE Day"+again, "Day EQU 5"):                                               "",
		fmt.Sprintf("Day EQU 5 | GENERATE 3 | ADVANCE Day"+again, "Day EQU 8"):                                   "",
		fmt.Sprintf("Gap VARIABLE 1+X$Day | GENERATE V$Gap"+again, "INITIAL X$Day,8"):                            late + "DAY",
		fmt.Sprintf("PROCEDURE Gap() RETURN 1+X7; | GENERATE (Gap())"+again, "INITIAL X7,8"):                     late + "7",
		fmt.Sprintf("GENERATE (1+X7)"+again, "INITIAL X8,8"):                                                     "",
		`GENERATE 1 | OPEN "out.txt",3 | WRITE 5,3 | TERMINATE 1 | START 1`:                                      "data stream 3, which is never closed",
		`GENERATE 1 | OPEN "out.txt",3 | WRITE 5,3 | CLOSE ,3 | OPEN "out.txt" | READ 1 | TERMINATE 1 | START 1`: "",
		`SHOW "cat"="dog"`: `compares "cat" and "dog" as the numbers 0 and 0`,
		`SHOW "cat"="cat"`: "",
	} {
		settings := gpss.Settings{Folder: t.TempDir()}
		if got := warningOf(t, text, gpss.Options{}, settings); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: the warning is %q", text, got)
		}
		if got := warningOf(t, text, exact, settings); got != "" {
			t.Errorf("%s: an exact run warns %q", text, got)
		}
	}
}

func TestRulesOfGPSSWorld(t *testing.T) {
	const sorted = "GENERATE 1,,,3 | ASSIGN 1,AC1 | LINK 1,%s | GENERATE 5 | UNLINK 1,OUT,1 | TERMINATE | OUT SAVEVALUE 1,P1 | TERMINATE 1"
	check(t, gpss.Options{}, []sum{
		{"LINK by a parameter", fmt.Sprintf(sorted, "P1"), "X1=1"},
		{"LINK by an expression", fmt.Sprintf(sorted, "(P1+0)"), "X1=3"},
		{"LINK by transit time", fmt.Sprintf(sorted, "M1"), "X1=1"},
		{"LINK by a marked time", fmt.Sprintf(sorted, "MP1"), "X1=1"},
		{"UNLINK short of its count", "GENERATE ,,,1 | LINK 1,FIFO | GENERATE 5 | UNLINK 1,OUT,2,,,FEW | OUT TERMINATE | FEW TERMINATE 1", "AC1=5 CH1=0 N$OUT=0"},
		{"an offset of 0", "GENERATE 7,,0 | TERMINATE 1", "AC1=7"},
		{"names as x", "LOW EQU 2 | HIGH EQU 6 | RAMP FUNCTION 3,C2 | LOW,0/HIGH,8", "FN$RAMP=2"},
		{"numbers of names", "A_ EQU 1 | A_ EQU 2 | B_ STORAGE 1 | PROCEDURE Late() RETURN 1;", "B_=10002"},
		{"one spare normal", "A_ EQU NORMAL(1,0,1) | B_ EQU NORMAL(500,0,1) | RMULT 1 | A_ EQU NORMAL(1,0,1)", "NORMAL(1,0,1)-B_=0"},
		{"SELECT leaves its parameter", "GENERATE 1 | ASSIGN 1,7 | SELECT U 1,1,3,,,NONE | NONE SAVEVALUE 1,P1 | TERMINATE 1", "X1=7"},
		{"COUNT MAX", "INITIAL X1,5/X2,3/X3,5 | GENERATE 1 | COUNT MAX 1,1,3,,X | SAVEVALUE 9,P1 | TERMINATE 1", "X9=2"},
		{"SCAN looks for 0", "GENERATE 1 | ASSIGN 1,(XN1-1) | JOIN 1 | SCAN 1,1,,XN1,2 | SAVEVALUE 1+,P2 | ADVANCE 2.5 | TERMINATE 1", "X1=3"},
		{"SIM remembers", "GENERATE ,,,2 | SEIZE 1 | ADVANCE 1 | RELEASE 1 | TRANSFER SIM,,LATE | TERMINATE 1 | LATE TERMINATE 1 | START 2,NP", "N$LATE=1"},
		{"a limit is read again", "INITIAL X1,9 | GENERATE 1,,,X1 | SAVEVALUE 1,3 | TERMINATE | GENERATE 20 | TERMINATE 1", "N1=3"},
		{"numbers in a group", `GENERATE 1 | JOIN 1,(String(5)) | JOIN 1,5 | JOIN 1,(Left("ab",1)) | JOIN 1,"a" | TERMINATE 1`, "GN1=2"},
		{"RMULT after CLEAR", "GENERATE 1,1,,1 | TERMINATE 1 | START 1,NP | CLEAR | RMULT 1 | START 1,NP", "AC1=1.761982 UNIFORM(1,0,1)=0.842366"},
		// Stream 1 begins 842366, 777717, 880991, and CLEAR throws the second away.
		{"CLEAR draws", "GENERATE 1,1,,1 | TERMINATE 1 | START 1,NP | CLEAR | START 1,NP", "AC1=1.761982"},
	})
	const halves = "GRID MATRIX ,1,1 | INITIAL X1,0.0625 | INITIAL X2,-0.0625 | INITIAL X3,1.0005 | REPORT"
	out := run(t, halves, gpss.Options{})
	wantLines(t, out, "1 0 0.063", "2 0 -0.063", "3 0 1.000")
	if asked, _, _ := try(halves, gpss.Options{}, gpss.Settings{Matrices: true}); strings.Contains(out, "MATRIX") || !strings.Contains(asked, "\n GRID ") {
		t.Errorf("by default:\n%s\nwhen asked:\n%s", out, asked)
	}
}

// wantStops checks that each program fails with an error that has the given words.
func wantStops(t *testing.T, settings gpss.Settings, stops map[string]string) {
	t.Helper()
	for text, want := range stops {
		if _, _, err := try(text, gpss.Options{}, settings); err == nil || errors.Is(err, proc.ErrPanic) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", text, want, err)
		}
	}
}

func TestErrorStopsOfGPSSWorld(t *testing.T) {
	wantStops(t, gpss.Settings{Until: 10}, map[string]string{
		"GENERATE 1 | SEIZE Desk | TERMINATE 1":                                     "still owns facility DESK",
		"GENERATE 1 | TEST G AC1,5 | TERMINATE 1":                                   "would wait for ever",
		"GENERATE 1 | TERMINATE 1 | START 50,NP | RESET | START 5":                  "nothing is left to measure",
		"GENERATE 1 | ASSIGN 1,1 | MORE ASSIGN 1+,1 | ASSIGN P1,1 | TRANSFER ,MORE": "more than 100000 parameters",
	})
}
