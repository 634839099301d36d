package gpss_test

import (
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/gpss"
)

func TestLatestInterruptedIsRestoredFirst(t *testing.T) {
	// The first, of priority 5, is interrupted at 2 and the second, of priority 1, at 3. The facility is free again at 4.
	const program = `GENERATE ,,1,1,5 | SEIZE 1 | ADVANCE 10 | RELEASE 1 | SAVEVALUE 1,AC1 | TERMINATE 1
		GENERATE ,,2,1,1 | PREEMPT 1 | ADVANCE 10 | RETURN 1 | SAVEVALUE 2,AC1 | TERMINATE 1
		GENERATE ,,3,1,9 | PREEMPT 1,PR | ADVANCE 1 | RETURN 1 | TERMINATE | START 2,NP`
	check(t, gpss.Options{}, []sum{{"world", program, "X1=22 X2=13"}})
	check(t, classic, []sum{{"classic", program, "X1=13 X2=22"}})
}

func TestPreemptedTransactionCannotTerminate(t *testing.T) {
	const program = `GENERATE ,,1,1 | SEIZE 1 | ADVANCE 10 | RELEASE 1 | Gone TERMINATE
		GENERATE ,,2,1 | PREEMPT 1,,Gone | ADVANCE 1 | RETURN 1 | TERMINATE 1 | START 1,NP`
	wantStops(t, gpss.Settings{}, map[string]string{program: "still has a claim on facility 1"})
}

func TestOperandNamesTheMembersParameter(t *testing.T) {
	const program = `INITIAL X1,2 | GENERATE 1,,,3 | ASSIGN 2,(10#AC1) | JOIN 1 | LINK 1,FIFO | Gone SAVEVALUE 2+,P2 | TERMINATE
		GENERATE ,,5,1 | SCAN MAX 1,X1,,X1,7 | SAVEVALUE 3,P7 | REMOVE G 1,ALL,,(1+1),15 | SAVEVALUE 4,GT1
		UNLINK 1,Gone,ALL,X1,20 | ADVANCE 1 | TERMINATE 1`
	check(t, gpss.Options{}, []sum{{"by a savevalue or an expression", program, "X2=20 X3=30 X4=1 CH1=2"}})
}

func TestTableAttributesIgnoreWeights(t *testing.T) {
	// The entries are 1, 2 and 3, and so are their weights.
	const program = "Tab TABLE AC1,1,1,5 | GENERATE 1 | TABULATE Tab,AC1 | TERMINATE 1 | START 3"
	check(t, gpss.Options{}, []sum{
		{"unweighted", program, "TB$Tab=2 TC$Tab=3 TD$Tab=1"},
		{"after a reset", program + " | RESET | START 1", "TB$Tab=4 TC$Tab=1"},
	})
	wantLines(t, run(t, program, gpss.Options{}), "TAB 2.333 0.816 0")
	const queue = "T QTABLE 1,0,1,3 | GENERATE 1 | QUEUE 1,4 | DEPART 1,4 | TERMINATE 1 | START 1 | SHOW TC$T"
	wantLines(t, run(t, queue, gpss.Options{}), "_ - 0.000 4 100.00", "1")
}

func TestStartAtTimeZeroResets(t *testing.T) {
	const program = "GENERATE ,,,3 | SEIZE 1 | RELEASE 1 | TERMINATE 1 | START 2,NP | START 1,NP"
	check(t, gpss.Options{}, []sum{{"world", program, "FC1=1"}})
	check(t, classic, []sum{{"classic", program, "FC1=3"}})
}

func TestContinueAfterTheEndOnlyReports(t *testing.T) {
	got := run(t, "GENERATE 5 | TERMINATE 1 | START 2,NP | CONTINUE | SHOW AC1", gpss.Options{})
	if wantLines(t, got, "10"); strings.Count(got, "START TIME") != 1 {
		t.Errorf("want one report, got:\n%s", got)
	}
}

func TestCommandsReadTheLastMover(t *testing.T) {
	const program = "GENERATE 5,,,,4 | ASSIGN 1,(10#XN1) | ADVANCE 3 | TERMINATE 1 | START 2,NP"
	check(t, gpss.Options{}, []sum{{"after a run", program, "M1=3 XN1=2 P1=20 PR=4"}})
	wantStops(t, gpss.Settings{}, map[string]string{program + " | CLEAR | SHOW M1": "there is none yet"})
}
