package gpss_test

import (
	"testing"

	"github.com/tocher-sim/tocher/gpss"
)

func TestStopAndStep(t *testing.T) {
	const model = "GENERATE 10 | ADD SAVEVALUE 1+,1 | OUT TERMINATE 1 | "
	const both = "GENERATE 10 | TRANSFER BOTH,ONE,TWO | ONE GATE LS 1 | TWO SEIZE 1 | RELEASE 1 | TERMINATE 1 | STOP ,ONE | STOP ,TWO | START 2,NP"
	check(t, gpss.Options{}, []sum{
		{"before the block", model + "STOP ,ADD | START 5,NP", "AC1=10 N$ADD=0 X1=0 W1=1 XN1=1"},
		{"again at the next try", model + "STOP ,ADD | START 5,NP | CONTINUE", "AC1=20 X1=1 XN1=2"},
		{"before the last TERMINATE", model + "STOP 2,OUT | START 2,NP", "TG1=1 X1=2"},
		{"at once", model + "STOP | START 1,NP", "N1=0"},
		{"a step from a stop", model + "STOP ,ADD | START 5,NP | STEP 1", "X1=1 N$OUT=0"},
		{"at a block that refuses", "GENERATE 10 | SHUT GATE LS 1 | TERMINATE 1 | STOP 2,SHUT | START 1,NP", "AC1=20 W1=2"},
		{"at the first choice", both, "AC1=10 N$TWO=0"},
		{"at the second choice", both + " | CONTINUE", "AC1=10 N$TWO=0"},
		{"past both choices", both + " | CONTINUE | CONTINUE", "AC1=20 N$TWO=1"},
		{"OFF takes all of a block", model + "STOP 1,ADD | STOP 2,ADD | STOP 3,OUT | STOP ,ADD,OFF | START 5,NP", "AC1=30 X1=3"},
		{"steps outlast the count", model + "STOP ,OUT | START 1,NP | STOP ,,OFF | STEP 7", "AC1=30 N$OUT=3 TG1=-2"},
		{"steps set no count", model + "START 1,NP | STEP 2 | CONTINUE", "AC1=20 TG1=0"},
		{"a stop ends the steps", model + "START 1,NP | STOP ,OUT | STEP 5 | STOP ,,OFF | START 4,NP", "AC1=50"},
	})
	wantLines(t, run(t, model+"STEP 5 | SHOW X1", gpss.Options{}), "2")
	wantStops(t, gpss.Settings{}, map[string]string{"GENERATE ,,,1 | TERMINATE | STEP 5": "3 steps are left"})
}
