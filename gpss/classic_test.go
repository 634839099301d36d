package gpss_test

import (
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/gpss"
)

// extremes keeps the least and greatest of parameter 1, and counts its different values.
const extremes = " | JOIN 1,P1 | SAVEVALUE 2+,(P1>X2)#(P1-X2) | SAVEVALUE 3+,(P1<X3)#(P1-X3) | TERMINATE 1 | INITIAL X3,9999 | START 20000,NP"

func TestClassicClockAndArithmetic(t *testing.T) {
	check(t, classic, []sum{
		{"whole intervals", "GENERATE 100,10 | ASSIGN 1,(AC1-X1) | SAVEVALUE 1,AC1" + extremes, "X3=90 X2=110 GN1=21"},
		{"whole times", "F FUNCTION 1,D1 | 1,1.5 | " + one + "ADVANCE 2.9 | ADVANCE 5,FN$F | TERMINATE 1", "AC1=10"},
		{"ties in the order scheduled", five + "ADVANCE (20-P1)" + log + " | TERMINATE" + timer, "X1=12345"},
		{"VARIABLE", "1 VARIABLE 10#(11/3) | 2 FVARIABLE 10#(11/3) | 3 VARIABLE K17@5*3", "V1=30 V2=36 V3=2"},
		{"RN", "GENERATE 1 | ASSIGN 1,RN8" + extremes, "X3=0 X2=999 GN1=1000"},
		{"parameters", one + "ASSIGN 100+,P99+2 | SAVEVALUE 1,P100 | PRIORITY 127 | TERMINATE 1", "X1=2"},
		{"continuous function", "F FUNCTION P1,C3 | 1,3/4,8/6,2 | " + five + "SAVEVALUE 1,(10#X1+FN$F) | TERMINATE" + timer, "X1=34685"},
		{"an undefined storage has no limit", five + "ENTER LOT,1000 | TERMINATE" + timer, "S$LOT=5000"},
		{"the clock is watched", one + "TEST G C1,5 | SAVEVALUE 1,C1 | TERMINATE | GENERATE 7 | TERMINATE" + timer, "X1=7"},
		{"types", "1 MATRIX H,2,2 | GENERATE ,,,1,,2PH,1PF | ASSIGN 1,4,PF | ASSIGN 1,5 | SAVEVALUE 1,PF1,XH | SAVEVALUE 1,PH1 | MSAVEVALUE 1,2,2,6,H | TERMINATE 1",
			"XH1=4 X1=5 XF1=5 MH1(2,2)=6"},
	})
	for _, program := range []string{"ASSIGN 101,1", "PRIORITY 128"} {
		if _, _, err := try(one+program+" | TERMINATE 1 | START 1", classic, gpss.Settings{}); err == nil {
			t.Errorf("%s is accepted", program)
		}
	}
}

func TestClassicStatementsInBothDialects(t *testing.T) {
	const state = "STORAGE S1,2/S$LOT,3 | " + one + "SEIZE 1 | PREEMPT 2 | ENTER 1,2 | LOGIC S 1 | "
	gates := "A MATCH A | TERMINATE | "
	for _, gate := range []string{"U 1", "NU 3", "I 2", "NI 1", "SE LOT", "SNE 1", "SF 1", "SNF LOT", "LS 1", "LR 2", "NM A", "FV 1", "SV 1"} {
		gates = "GATE " + gate + " | " + gates
	}
	for _, options := range []gpss.Options{{}, classic} {
		check(t, options, []sum{
			{"BVARIABLE", "1 BVARIABLE FU1&F1&FNU3&FI2&SF1&SNF$LOT&SE$LOT&SNE1&LS1&LR2&(S1'G'1) | 2 BVARIABLE FNU1|FI1|LR1 | 3 BVARIABLE S1+5 | " + state + "ADVANCE 999" + timer,
				"BV1=1 BV2=0 BV3=1"},
			{"GATE", state + gates + timer[3:], "W$A=1"},
			{"discrete function", "1 FUNCTION P1,D3 | 1,3/4,8/6,2 | GENERATE 1,,,6 | ASSIGN 1,AC1 | SAVEVALUE 1,(10#X1+FN1) | TERMINATE" + timer, "X1=388822"},
			{"interpolation", "1 FUNCTION P1,C3 | 1,3/4,8/6,2 | " + one + "ASSIGN 1,5 | SAVEVALUE 1,FN1 | TERMINATE 1", "X1=5"},
			{"random function", "1 FUNCTION RN7,D3 | 0,0/.25,5/1,7 | GENERATE 1 | SAVEVALUE FN1+,1 | TERMINATE 1 | START 10000,NP", "X5=2500~130 X5+X7=10000"},
			{"indirection", "4 STORAGE 20 | " + one + "ASSIGN 5,4 | ASSIGN 4,9 | SEIZE P5 | SEIZE P*5 | ENTER *5,10 | SAVEVALUE 1,S*5 | ADVANCE 999" + timer, "F4=1 F9=1 X1=10"},
			{"PRIORITY BUFFER", "GENERATE ,,,2,1 | ASSIGN 1,XN1" + log + " | PRIORITY 1,BUFFER" + log + " | TERMINATE" + timer, "X1=1313"},
			{"differences", "T TABLE X2-,0,1,5 | " + five + "SAVEVALUE 2,(P1^2) | TABULATE T | TERMINATE" + timer, "TC$T=4 TB$T=6"},
			{"IA", "T TABLE IA,0,1,5 | GENERATE 3,,1,5 | TABULATE T | TERMINATE" + timer, "TC$T=4 TB$T=3 TD$T=0"},
			{"RT", "T TABLE RT,0,1,5,10 | GENERATE 2,,1,10 | TABULATE T | TERMINATE" + timer, "TC$T=10 TB$T=1"},
			{"QTABLE", "T QTABLE 1,0,1,5 | " + five + "QUEUE 1 | SEIZE 1 | DEPART 1 | ADVANCE 3 | RELEASE 1 | TERMINATE" + timer, "TC$T=5 TB$T=4"},
			{"RESET", "GENERATE 10 | QUEUE 1 | SAVEVALUE 1+,1 | TERMINATE 1 | START 3,NP | RESET | START 2,NP", "AC1=50 C1=20 N1=2 QC1=5 X1=5 QM1=5"},
			{"CLEAR", "INITIAL X1,1/X2,2/X10,3 | GENERATE 10 | SEIZE 1 | LOGIC S 1 | ADVANCE 9 | GENERATE 15 | TERMINATE 1 | GENERATE 1 | ADVANCE 10 | SEIZE 1 | START 1,NP | CLEAR X1,X10",
				"AC1=0 N1=0 W6=0 F1=0 LS1=0 X1=1 X2=0 X10=3"},
			{"redefinition of a draw", "G GENERATE (EXPONENTIAL(1,0,9)) | TERMINATE 1 | START 2,NP | G GENERATE 3 | CLEAR | START 2,NP", "AC1=6"},
			{"redefinition", "G GENERATE 10 | TERMINATE 1 | START 2,NP | G GENERATE 3 | CLEAR | START 2,NP", "AC1=6"},
		})

		const arrivals = "GENERATE 100,90 | TERMINATE 1 | "
		if n := strings.Count(run(t, arrivals+"START 275,NP | START 225,,25", options), "Simulation Report"); n != map[bool]int{false: 1, true: 9}[options.Classic] {
			t.Errorf("%d reports, want 9 in the classic dialect, and else 1", n)
		}
		const once = "START 9,NP | SHOW AC1 | "
		ends := strings.Fields(run(t, "SIMULATE 2 | "+arrivals+once+"CLEAR | "+once+"JOB | "+arrivals+once+"END | Nothing here is read.", options))
		if len(ends) != 3 || ends[0] == ends[1] || ends[0] != ends[2] {
			t.Errorf("CLEAR must leave the generators alone, and JOB restart them, but the runs end at %v", ends)
		}
	}
}

func TestClassicReportsHaveChainsOnlyIfAsked(t *testing.T) {
	for start, want := range map[string]bool{"START 1": false, "START 1,,,1": true} {
		if got := strings.Contains(run(t, "GENERATE 5 | TERMINATE 1 | "+start, classic), "FEC XN"); got != want {
			t.Errorf("%s: chains are %v", start, got)
		}
	}
}
