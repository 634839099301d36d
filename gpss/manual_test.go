package gpss_test

import (
	"fmt"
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

func TestPreemptionByTheManual(t *testing.T) {
	// The owner is sent away at 2 with 9 left, and has the facility back at 7.
	const sent = `GENERATE ,,1,1 | SEIZE 1 | ADVANCE 10 | TERMINATE | AWAY ADVANCE 0 | REST ADVANCE P1 | RELEASE 1 | TRANSFER SIM,,LATE | TERMINATE
		LATE SAVEVALUE 1,AC1 | TERMINATE 1 | GENERATE ,,2,1 | PREEMPT 1,,AWAY,1 | ADVANCE 5 | SAVEVALUE 2,W$AWAY | SAVEVALUE 3,N$REST | RETURN 1 | TERMINATE`
	const pending = "GENERATE 1,,,3,N1 | PREEMPT 1 | SAVEVALUE 1,(10#X1+XN1) | ADVANCE 10 | RETURN 1 | TERMINATE 1 | START 3,NP"
	check(t, gpss.Options{}, []sum{
		{"ADVANCE refuses the preempted", sent, "X1=16 X2=1 X3=0"},
		{"the pending chain ignores priority", pending, "X1=123"},
		{"an unavailable facility delays a PREEMPT", `GENERATE ,,1,1,5 | FUNAVAIL 1 | ADVANCE 5 | FAVAIL 1 | TERMINATE
			GENERATE ,,2,1 | SEIZE 1 | SAVEVALUE 1,AC1 | ADVANCE 3 | RELEASE 1 | TERMINATE
			GENERATE ,,3,1 | PREEMPT 1 | TERMINATE 1 | STOP ,14 | START 1,NP`, "X1=6 AC1=9"},
		{"RE needs no exit for the interrupted", `GENERATE ,,1,1 | SEIZE 1 | ADVANCE 10 | TERMINATE 1 | GENERATE ,,2,1 | PREEMPT 1 | ADVANCE 99
			GENERATE ,,5,1 | FUNAVAIL 1,CO,,,RE | TERMINATE`, "AC1=14"},
	})
	check(t, classic, []sum{{"classic pending chain", pending, "X1=132"}})
}

func TestLinkReadsEveryMemberAnew(t *testing.T) {
	// At 10 the first has a value of 9 and the second of 24, so the third, with 20, goes between them.
	const program = `Urge VARIABLE P1+M1#P2 | GENERATE ,,1,1 | ASSIGN 1,0 | ASSIGN 2,1 | TRANSFER ,WAIT
		GENERATE ,,2,1 | ASSIGN 1,8 | ASSIGN 2,2 | TRANSFER ,WAIT | GENERATE ,,10,1 | ASSIGN 1,20 | ASSIGN 2,0 | WAIT LINK 1,V$Urge
		GENERATE 20 | UNLINK 1,OUT | TERMINATE | OUT SAVEVALUE 1,(10#X1+XN1) | TERMINATE 1 | START 3,NP`
	check(t, gpss.Options{}, []sum{{"a value that grows", program, "X1=231"}})
	// Adding 0#AC1 changes no value, but has every member read again.
	const crowd = `Rank VARIABLE P1@7%s | GENERATE 1,1 | ASSIGN 1,RN1 | ASSIGN 5,(RN1@3) | LINK 1,V$Rank
		GENERATE 2 | UNLINK 1,OUT,1,5,(RN1@3) | TERMINATE | OUT SAVEVALUE 1,((3#X1+XN1)@99991) | TERMINATE 1 | START 200`
	wantSameRuns(t, fmt.Sprintf(crowd, ""), fmt.Sprintf(crowd, "+0#AC1"), gpss.Options{})
}

func TestSmallerRulesOfTheManual(t *testing.T) {
	check(t, gpss.Options{}, []sum{
		{"PLUS keeps its result", "GENERATE 1 | PLUS (2+3),Sum | SAVEVALUE 1,P$Sum | TERMINATE 1", "X1=5"},
		{"NOT", "Idle BVARIABLE 'not'F1 ‘AND’ ~0", "BV$Idle=1 ~5=0 'NOT'(1>2)=1 ~0+1=2"},
		{"a relative in any block", "GENERATE ,,,1 | SPLIT 1,KIN | SAVEVALUE 1,MB$KIN | ADVANCE 1 | SAVEVALUE 2,MB$KIN | TERMINATE 1 | KIN ADVANCE 5", "X1=0 X2=1"},
		{"the last definition of a procedure", "PROCEDURE Size() RETURN 1; | PROCEDURE Size(By) RETURN 2#By;", "Size(4)=8"},
		{"a list", "Low EQU 4 | Pick FUNCTION X1,L3 | 1,Low/2,-7.5/3,9 | INITIAL X1,2.9 | A_ EQU FN$Pick | INITIAL X1,1", "A_=-7.5 FN$Pick=4"},
		{"a list of attributes", "Pick FUNCTION X1,M2 | 1,X2/(1+1),(X2#3) | INITIAL X1,2 | INITIAL X2,5", "FN$Pick=15"},
		{"expressions as x", "Low EQU 4 | Rung FUNCTION 9,D3 | (Low/2),1/(Low#2),2/(Low#3),3", "FN$Rung=3"},
		{"a text that starts with a number", `INITIAL X1,"12.5 kg"`, "X1#2=25"},
	})
	check(t, exact, []sum{{"any text is a number", `INITIAL X1,"1,5"`, `X1+"soon"=1 ("cat"="dog")=1`}})
	wantStops(t, gpss.Settings{}, map[string]string{
		"Pick FUNCTION 3,L2 | 1,4/2,5 | SHOW FN$Pick": "must be from 1 to 2",
		"Pick FUNCTION RN1,M2 | 1,X1/2,X2":            "cannot have a random argument",
		"Size FUNCTION RN1,D3 | .2,5/.3,8/.5,12":      "the last probability is 0.5",
		"GENERATE 10±5":                               "as in 10,5",
		"TRANSFER 30%,A,B":                            "as a fraction",
		"A TRANSFER 0,3,A,A":                          "with a point",
		"SAVEVALUE 1,–5":                              "from a word processor",
		"Top EQU 5 | Top GENERATE 1 | TERMINATE 1":    "TOP labels the block on line 2",
		`SHOW "1,5"+1`:                                "to read it as 1,",
	})
}

// A class includes its upper limit, and the last takes all that is above.
func TestClassesOfAQueueTable(t *testing.T) {
	const program = "Wait QTABLE Line,2,2,3 | GENERATE ,,,5 | QUEUE Line | ADVANCE (XN1+1) | DEPART Line | TERMINATE 1 | START 5"
	wantLines(t, run(t, program, gpss.Options{}), "WAIT 4.000 1.581 0", "_ - 2.000 1 20.00", "2.000 - 4.000 2 60.00", "4.000 - _ 2 100.00")
}

// Both have the median locate+scale. At twice the scale, a shape of 3 leaves tails of 2^-3/2 and 1/(1+2^3).
func TestQuantilesOfTheLogDistributions(t *testing.T) {
	const program = "GENERATE 1 | ASSIGN 1,(%s(1,5,2,3)) | SAVEVALUE 1+,(P1>7) | SAVEVALUE 2+,(P1>9) | TERMINATE 1 | START 40000,NP"
	check(t, gpss.Options{}, []sum{
		{"LOGLAPLACE", fmt.Sprintf(program, "LOGLAPLACE"), "X1/40000=0.5~0.01 X2/40000=0.0625~0.005"},
		{"LOGLOGIS", fmt.Sprintf(program, "LOGLOGIS"), "X1/40000=0.5~0.01 X2/40000=0.1111~0.006"},
	})
}
