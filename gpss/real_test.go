package gpss_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/gpss"
)

// The expected figures are those that GPSS World printed for models that make the same draws.
func TestDrawsOfRealReports(t *testing.T) {
	const arrivals = "GENERATE (POISSON(1,3)) | TERMINATE | "
	check(t, exact, []sum{
		{"ties of three and four", arrivals + "GENERATE (POISSON(7,500)) | TERMINATE | " + arrivals + arrivals + "GENERATE 30000 | TERMINATE 1",
			"N1=9976 N3=59 N5=9974 N7=9994"},
		{"geometric, on stream 3", "GENERATE 1 | SAVEVALUE 1+,(GEOMETRIC(3,1/6)+1) | TERMINATE 1 | START 4907,NP", "X1=29960"},
	})
}

// Stream 1 starts .842 .778 .881 .260 .464 .084, then .022 .949 .344 .930.
func TestBinomialDrawsForEachTrial(t *testing.T) {
	check(t, gpss.Options{}, []sum{{"two in a row", "ONE EQU BINOMIAL(1,6,.5) | TWO EQU BINOMIAL(1,4,.3)", "ONE=3 TWO=1"}})
}

func TestParametersAreListedByTheirLatestUse(t *testing.T) {
	const set = "GENERATE ,,,1 | ASSIGN 8,0 | ASSIGN 3,0 | ASSIGN 4,0 | ASSIGN TAG,0 | ASSIGN 1,0 | ASSIGN 6,0 | "
	const wait = "ON ADVANCE 9 | TERMINATE | GENERATE 1 | TERMINATE 1 | START 1"
	for blocks, want := range map[string]string{
		"":                          "1 3 6 TAG 4 8",
		"SAVEVALUE 1,(P3+P4) | ":    "1 3 4 6 TAG 8",
		"SPLIT 1,ON | TERMINATE | ": "1 3 8 4 TAG 6",
	} {
		_, events, _ := strings.Cut(run(t, set+blocks+wait, gpss.Options{}), "FEC XN")
		var got []string
		for line := range strings.Lines(events) {
			if f := strings.Fields(line); slices.Index(f, "0.000") > 0 {
				got = append(got, f[len(f)-2])
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("after %q: got %v, want %s", blocks, got, want)
		}
	}
}

func TestAProcedureHasNamesInTheReport(t *testing.T) {
	output := run(t, "PROCEDURE TWICE(ARG) RETURN 2#ARG; | BAYS STORAGE 1 | GENERATE (TWICE(2)) | TERMINATE 1 | START 1", gpss.Options{})
	wantLines(t, output, "ARG UNSPECIFIED", "TWICE 10000.000", "BAYS 10001.000")
}

func TestASavevalueOfZeroHasNoDecimals(t *testing.T) {
	output := run(t, "GENERATE 1 | SAVEVALUE 1,0 | SAVEVALUE 2,.0001 | TERMINATE 1 | START 1", gpss.Options{})
	wantLines(t, output, "1 0 0", "2 0 0.000")
}

func TestAnInterruptedTransactionThatEndsLosesItsClaim(t *testing.T) {
	check(t, classic, []sum{{"the facility is free", "GENERATE ,,,1 | SEIZE 1 | ADVANCE 9 | OUT TERMINATE | " +
		"GENERATE 2,,,1 | PREEMPT 1,,OUT | ADVANCE 3 | RETURN 1 | TERMINATE 1", "AC1=5 F1=0 FC1=2"}})
}

func TestALabelWithAColonMayStandAlone(t *testing.T) {
	check(t, gpss.Options{}, []sum{{"above its block", "GENERATE 1 | TRANSFER ,OUT | ADVANCE 5 | OUT: ; the exit | * a remark | TERMINATE 1", "AC1=1 OUT=4"}})
}

func TestALineOfPointsMayStartWithASlash(t *testing.T) {
	check(t, gpss.Options{}, []sum{{"between lines", "INITIAL X1,3 | 1 FUNCTION X1,C3 | 0,0/2,10 | / 4,30", "FN1=20"}})
}

// The Tutorial's figures for one model need a column that is full from the start to give nothing away.
func TestAFullColumnKeepsItsPoint(t *testing.T) {
	// The first point has a quarter of the chance, so it comes up just when its column does.
	const program = "Pick FUNCTION RN1,D4 | .25,1/%s | GENERATE 1 | SAVEVALUE 1+,(AC1#(FN$Pick=1)) | TERMINATE 1 | START 200,NP | SHOW X1"
	even, uneven := run(t, fmt.Sprintf(program, ".5,2/.75,3/1,4"), exact), run(t, fmt.Sprintf(program, ".75,2/.875,3/1,4"), exact)
	if even != uneven {
		t.Errorf("the first point comes up at other times: %s against %s", uneven, even)
	}
}
