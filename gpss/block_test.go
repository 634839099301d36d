package gpss_test

import (
	"testing"

	"github.com/tocher-sim/tocher/gpss"
)

// Pieces of programs. log appends parameter 1, as a digit, to savevalue 1.
const (
	one   = "GENERATE ,,,1 | "
	timer = " | GENERATE 100 | TERMINATE 1"
	log   = " | SAVEVALUE 1,(10#X1+P1)"
	// Five transactions at times 1 to 5, each with its time as parameter 1.
	five = "GENERATE 1,,,5 | ASSIGN 1,AC1 | "
)

func TestTimeAndBirth(t *testing.T) {
	check(t, gpss.Options{}, []sum{
		{"GENERATE", "GENERATE 10,,3,4,7 | SAVEVALUE 1,AC1 | SAVEVALUE 2,PR | TERMINATE" + timer, "N1=4 X1=33 X2=7"},
		{"GENERATE with a function", "F FUNCTION AC1,D1 | 0,1.5 | GENERATE 4,FN$F | TERMINATE 1 | START 3,NP", "AC1=18"},
		{"GENERATE with a limit of 0", "GENERATE 1,,,0 | TERMINATE" + timer, "N1=0"},
		// The first two fractions of stream 1 are 0.842366 and 0.777717.
		{"ADVANCE", one + "ADVANCE 10,5 | MARK | ADVANCE 2,1 | SAVEVALUE 1,M1 | TERMINATE 1", "AC1=15.979094 X1=2.555434"},
		{"ADVANCE 0 does not yield", "GENERATE ,,,2 | ASSIGN 1,XN1" + log + " | ADVANCE 0" + log + " | TERMINATE" + timer, "X1=1133"},
		{"TERMINATE", "GENERATE 1 | TERMINATE 3 | START 10,NP", "AC1=4 TG1=-2"},
		{"MARK", one + "ADVANCE 2 | MARK T | ADVANCE 3 | SAVEVALUE 1,MP$T | SAVEVALUE 2,M1 | TERMINATE 1", "X1=3 X2=5"},
		{"PRIORITY", "GENERATE ,,,2,5 | ASSIGN 1,XN1 | PRIORITY (5-P1)" + log + " | TERMINATE" + timer, "X1=13"},
		{"PRIORITY lets a higher one by", one + "SPLIT 1,B | PRIORITY -1 | SAVEVALUE 2,X1 | B SAVEVALUE 1+,1 | TERMINATE" + timer, "X2=1"},
		{"BUFFER", "GENERATE ,,,2 | ASSIGN 1,XN1" + log + " | BUFFER" + log + " | TERMINATE" + timer, "X1=1313"},
		{"priority outranks a tie", "GENERATE 5,,,1,1 | ASSIGN 1,1" + log + " | TERMINATE | GENERATE 5,,,1,2 | ASSIGN 1,2" + log + " | TERMINATE" + timer, "X1=21"},
	})
}

func TestValues(t *testing.T) {
	check(t, gpss.Options{}, []sum{
		{"ASSIGN", "F FUNCTION 1,D1 | 1,4 | " + one + "ASSIGN 1,5 | ASSIGN 1+,2,F | ASSIGN 1-,.5 | ASSIGN A,1 | SAVEVALUE 1,P*A | TERMINATE 1", "X1=12.5"},
		{"SAVEVALUE", `INITIAL X1,3 | INITIAL X2 | ` + one + `SAVEVALUE 1+,4 | SAVEVALUE 1-,X2 | SAVEVALUE T,"late" | TERMINATE 1`, `X1=6 X$T=late X$T>"early"=1`},
		{"MSAVEVALUE", "M MATRIX ,2,3 | INITIAL M,1 | INITIAL MX$M(1,2),7 | " + one + "MSAVEVALUE M+,2,3,MX$M(1,2) | TERMINATE 1", "MX$M(2,3)=8 M[2,1]=1"},
		{"INDEX", one + "ASSIGN 2,5 | INDEX 2,3 | SAVEVALUE 1,(10#P1+P2) | TERMINATE 1", "X1=85"},
		{"LOOP", one + "ASSIGN 1,3 | A ADVANCE 2" + log + " | LOOP 1,A | TERMINATE 1", "X1=321 AC1=6"},
		{"LOGIC", "INITIAL LS2 | " + one + "LOGIC S 1 | LOGIC R 2 | LOGIC I 3 | LOGIC I 4 | LOGIC I 4 | TERMINATE 1", "LS1=1 LS2=0 LS3=1 LS4=0"},
		{"PLUS", "PROCEDURE Put(v) Kept = v; | " + one + "PLUS (Put(XN1+4)) | TERMINATE 1", "Kept=5"},
		{"TABULATE", "T TABLE P1,2,2,4 | " + five + "TABULATE T,(1+(P1=5)) | TERMINATE" + timer, "TC$T=5 TB$T=3 TD$T^2=2.5"},
		{"COUNT", "INITIAL X2,5/X3,9/X4,7 | " + one + "COUNT G 1,2,4,5,X | COUNT NU 2,1,3 | SAVEVALUE 1,(10#P1+P2) | TERMINATE 1", "X1=23"},
		{"SELECT", "INITIAL X2,5/X3,9/X4,1 | " + one + "SELECT G 1,2,4,4,X" + log + " | SELECT MAX 1,2,4,,X" + log + " | SELECT MIN 1,2,4,,X" + log +
			" | SELECT U 1,1,3 | E TERMINATE (1+P1)", "X1=234 TG1=0"},
	})
}

func TestRouting(t *testing.T) {
	const ends = " | A TERMINATE | B TERMINATE | C TERMINATE" + timer
	const servers = " | A SEIZE 1 | ADVANCE 10 | RELEASE 1 | TERMINATE | B SEIZE 2 | ADVANCE 200 | RELEASE 2 | TERMINATE"
	check(t, gpss.Options{}, []sum{
		{"jump", one + "TRANSFER ,B" + ends, "N$A=0 N$B=1"},
		{"relative", one + "TRANSFER ,*+3" + ends, "N$C=1"},
		{"fraction", "GENERATE ,,,10000 | TRANSFER .25,B,C" + ends, "N$C=2500~130 N$A=0"},
		{"parts per thousand", "GENERATE ,,,10000 | TRANSFER 100,B" + ends, "N$A=1000~90 N$C=0"},
		{"BOTH", five + "T TRANSFER BOTH,A,B" + servers + " | GENERATE 25 | TERMINATE 1", "FC1=3 FC2=1 W$T=1"},
		{"ALL", five + "TRANSFER ALL,A,C,4" + servers + " | C TERMINATE" + timer, "FC1=1 FC2=1 N$C=3"},
		{"PICK", "GENERATE ,,,9000 | TRANSFER PICK,A,C" + ends, "N$A=3000~140 N$B=3000~140 N$C=3000~140"},
		{"FN", "F FUNCTION P1,E2 | 2,A/5,B | " + five + "TRANSFER FN,F,1" + ends, "N$B=2 N$C=3"},
		{"SBR and P", one + "TRANSFER SBR,S,2 | TRANSFER SBR,S,2 | TERMINATE 1 | S ADVANCE 4 | TRANSFER P,2,1", "AC1=8"},
		{"SIM", "GENERATE ,,,3 | SEIZE 1 | BUFFER | RELEASE 1 | TRANSFER SIM,B,C" + ends, "N$B=1 N$C=2"},
		{"TEST", five + "TEST GE P1,2,A | TEST NE P1,3,A | TEST L P1,5,B | TRANSFER ,C" + ends, "N$A=2 N$B=1 N$C=2"},
		{"TEST blocks", one + "TEST E (X2+Q1),3 | SAVEVALUE 1,AC1 | TERMINATE | GENERATE 2,,,5 | QUEUE 1 | TERMINATE" + timer, "X1=6"},
		{"TEST of a block count", one + "TEST G N$G,1 | SAVEVALUE 1,AC1 | TERMINATE | G GENERATE 7 | TERMINATE" + timer, "X1=14"},
		{"the clock causes no retry", one + "TEST G AC1,(X1+5) | TERMINATE | GENERATE 7 | TERMINATE" + timer, "W1=1"},
		{"GATE", five + "GATE NU 1,A | SEIZE 1 | ADVANCE 2.5 | RELEASE 1 | TRANSFER ,B" + ends, "N$A=3 N$B=2"},
		{"GATE blocks", five + "GATE LS 1" + log + " | SAVEVALUE 2,AC1 | TERMINATE | GENERATE 9,,,1 | LOGIC S 1 | TERMINATE" + timer, "X1=12345 X2=9"},
		{"EXECUTE", one + "EXECUTE A | SAVEVALUE 1+,AC1 | TERMINATE 1 | A ADVANCE 6 | TERMINATE", "X1=6"},
		{"DISPLACE", one + "ADVANCE 50 | TERMINATE | D SAVEVALUE 1,(100#AC1+P2) | TERMINATE | GENERATE 20,,,2 | DISPLACE 1,D,2,B" + ends, "X1=2030 N$A=1 N$B=1"},
	})
}

func TestFacilitiesStoragesAndQueues(t *testing.T) {
	const (
		worker   = one + "SEIZE 1 | ADVANCE 10 | RELEASE 1 | SAVEVALUE 1,AC1 | TERMINATE | "
		intruder = "ADVANCE 3 | SAVEVALUE 3,FI1 | RETURN 1 | SAVEVALUE 2,AC1 | TERMINATE"
		second   = "GENERATE 1,,,1 | SEIZE 1 | SAVEVALUE 2,AC1 | RELEASE 1 | TERMINATE | "
		outage   = " | ADVANCE 20 | FAVAIL 1 | TERMINATE | Y SAVEVALUE 3,(100#AC1+P4) | TERMINATE | Z SAVEVALUE 4,AC1 | TERMINATE" + timer
	)
	check(t, gpss.Options{}, []sum{
		{"SEIZE and RELEASE", five + "PRIORITY (P1=4) | SEIZE 1" + log + " | ADVANCE 8 | RELEASE 1 | TERMINATE" + timer, "X1=14235 FC1=5 FT1=8 FR1=400 F1=0"},
		{"a late facility has been idle", "GENERATE 75 | SEIZE 1 | ADVANCE 99" + timer, "FR1=250 FT1=25 F1=1"},
		{"ENTER and LEAVE", "S STORAGE 6 | " + five + "ENTER S,(6-P1)" + log + " | ADVANCE 10 | LEAVE S,(6-P1) | TERMINATE" + timer,
			"X1=15243 SC$S=15 SM$S=6 SA$S=1.5 SR$S=250 ST$S=10 SE$S=1 SF$S=0 R$S=6 S$S=0"},
		{"anyone may LEAVE", "S STORAGE 9 | " + five + "ENTER S | TERMINATE | GENERATE 7 | LEAVE S,2 | TERMINATE 1", "S$S=3"},
		{"SUNAVAIL and SAVAIL", "S STORAGE 9 | " + one + "SUNAVAIL S | ADVANCE 7 | SAVEVALUE 2,SV$S | SAVAIL S | TERMINATE | " + five + "ENTER S | SAVEVALUE 1+,AC1 | TERMINATE" + timer,
			"X1=35 X2=0 SV$S=1"},
		{"QUEUE and DEPART", five + "QUEUE 1 | QUEUE 2,2 | SEIZE 1 | DEPART 1 | ADVANCE 3 | RELEASE 1 | DEPART 2,2 | TERMINATE" + timer,
			"QC1=5 QZ1=1 QT1=4 QX1=5 QA1=0.2 QM1=3 Q1=0 QC2=10 QT2=7 QZ2=0"},
		{"PREEMPT and RETURN", worker + "GENERATE 4,,,1 | PREEMPT 1 | " + intruder + timer, "X1=13 X2=7 X3=1 FC1=2 FR1=130"},
		{"a second PREEMPT is pending", worker + "GENERATE 1,,4,2 | PREEMPT 1 | " + intruder + timer, "X1=16 X2=10"},
		{"PREEMPT PR", worker + "GENERATE 1,,4,2 | PRIORITY AC1 | PREEMPT 1,PR | " + intruder + timer, "X1=16 X2=10 FC1=3"},
		{"PREEMPT PR spares an equal", worker + "GENERATE 4,,,1 | PREEMPT 1,PR | " + intruder + timer, "X1=10 X2=13"},
		{"PREEMPT RE", worker + "GENERATE 4,,,1 | PREEMPT 1,,Y,4,RE | " + intruder + " | Y SAVEVALUE 4,(100#AC1+P4) | TERMINATE" + timer, "X1=0 X4=406 F1=0"},
		{"a preempted transaction cannot ADVANCE", worker + "GENERATE 4,,,1 | PREEMPT 1,,2+1 | " + intruder + timer, "X1=17"},
		{"FUNAVAIL and FAVAIL", worker + second + "GENERATE 4,,,1 | FUNAVAIL 1 | SAVEVALUE 5,(1+FV1)" + outage, "X1=30 X2=30 X5=1 FV1=1 FR1=100"},
		{"FUNAVAIL CO", worker + second + "GENERATE 4,,,1 | FUNAVAIL 1,CO" + outage, "X1=10 X2=24"},
		{"FUNAVAIL CO for the line", worker + second + "GENERATE 5,,,1 | SEIZE 1 | SAVEVALUE 5,AC1 | RELEASE 1 | TERMINATE | GENERATE 4,,,1 | FUNAVAIL 1,CO,,,,,CO" + outage, "X2=10 X5=24"},
		{"FUNAVAIL RE", worker + second + "GENERATE 4,,,1 | FUNAVAIL 1,RE,Y,4,,,RE,Z" + outage, "X1=0 X2=0 X3=406 X4=4 F1=0"},
		{"FUNAVAIL RE for the interrupted", worker + "GENERATE 3,,,1 | PREEMPT 1 | " + intruder + " | GENERATE 4,,,1 | FUNAVAIL 1,,,,RE,Z" + outage, "X1=0 X2=26 X4=4"},
	})
}

func TestAssemblySets(t *testing.T) {
	const family = one + "ASSIGN 1,0 | SPLIT 2,,1 | ADVANCE (4-P1) | "
	check(t, gpss.Options{}, []sum{
		{"SPLIT", "GENERATE 2,,,1,3 | ASSIGN 1,4 | ADVANCE 1 | S SPLIT 2,A,1 | ADVANCE 1 | A SAVEVALUE 2+,(PR+M1+A1)" + log + " | TERMINATE" + timer, "X1=675 X2=16 N$S=1 W$S=0"},
		{"ASSEMBLE", family + "ASSEMBLE 3" + log + " | SAVEVALUE 2,AC1 | TERMINATE" + timer, "X1=3 X2=3"},
		{"GATHER", family + "G GATHER 2" + log + " | SAVEVALUE 2,AC1 | TERMINATE" + timer, "X1=32 X2=2 W$G=1"},
		{"MATCH", one + "SPLIT 1,C | ASSIGN 1,1 | A MATCH B" + log + " | TERMINATE | C ASSIGN 1,2 | ADVANCE 5 | GATE M A | B MATCH A" + log + " | SAVEVALUE 2,MB$A | TERMINATE" + timer, "X1=21 X2=0"},
		{"ADOPT", five + "ADOPT (P1@2+7) | A ASSEMBLE 2" + log + " | TERMINATE" + timer, "X1=12 W$A=1"},
	})
}

func TestUserChains(t *testing.T) {
	const out = " | OUT ADVANCE" + log + " | TERMINATE | GENERATE 10,,,1 | ASSIGN 1,4 | "
	const end = " | TERMINATE | NONE TERMINATE" + timer
	check(t, gpss.Options{}, []sum{
		{"FIFO", five + "LINK 1,FIFO" + out + "UNLINK 1,OUT,3" + end, "X1=123 CH1=2 CC1=5 CM1=5 CA1=2.15 CT1=43"},
		{"LIFO", five + "LINK 1,LIFO" + out + "UNLINK 1,OUT,ALL" + end, "X1=54321"},
		{"by parameter", five + "ASSIGN 2,(P1@3) | LINK 1,P2" + out + "UNLINK 1,OUT" + end, "X1=31425"},
		{"by priority", five + "PRIORITY (P1=3) | LINK 1,PR" + out + "UNLINK 1,OUT,2" + end, "X1=31"},
		{"BACK", five + "LINK 1,FIFO" + out + "UNLINK 1,OUT,2,BACK" + end, "X1=54"},
		{"same parameter", five + "LINK 1,FIFO" + out + "UNLINK 1,OUT,ALL,1" + end, "X1=4"},
		{"comparison", five + "LINK 1,FIFO" + out + "UNLINK G 1,OUT,ALL,1,3" + end, "X1=45"},
		{"BVARIABLE", "ODD BVARIABLE P1@2 | " + five + "LINK 1,FIFO" + out + "UNLINK 1,OUT,ALL,BV$ODD" + end, "X1=135"},
		{"nobody", five + "LINK 1,FIFO" + out + "UNLINK 1,OUT,1,1,9,NONE" + end, "X1=0 N$NONE=1"},
		{"indicator", "GENERATE 2,,,3 | LINK 1,FIFO,A | A ADVANCE 5 | UNLINK 1,A,1 | SAVEVALUE 1,AC1 | TERMINATE | GENERATE 50,,,1 | LINK 1,FIFO,A" + timer, "X1=55 CC1=2"},
	})
}

func TestGroups(t *testing.T) {
	const members = five + "JOIN 1 | JOIN 1 | ADVANCE 20 | EXAMINE 1,,GONE" + log + " | GONE TERMINATE | GENERATE 10,,,1 | "
	const end = " | SAVEVALUE 2,GT1 | TERMINATE | NONE TERMINATE" + timer
	check(t, gpss.Options{}, []sum{
		{"JOIN and EXAMINE", members + "ADVANCE" + end, "X1=12345 X2=5 GT1=0"},
		{"REMOVE", members + "REMOVE GE 1,2,,1,2" + end, "X1=145 X2=3"},
		{"REMOVE MAX", members + "REMOVE MAX 1,1,,1" + end, "X1=1234"},
		{"REMOVE self", members + "JOIN 1 | REMOVE 1,,,,,NONE | REMOVE 1,,,,,NONE" + end, "X1=12345 N3=5 N$NONE=1"},
		{"SCAN", members + "SCAN G 1,1,2,M1,7 | SAVEVALUE 3,P7 | SCAN 1,1,9,,,NONE" + end, "X3=7 N$NONE=1"},
		{"ALTER", members + "ALTER L 1,ALL,1,9,1,3 | ALTER 1,1,PR,6 | SCAN MAX 1,PR,,M1,7 | SAVEVALUE 3,P7" + end, "X1=99345 X3=9"},
		{"numbers", five + "JOIN 1,(P1@3) | TERMINATE | GENERATE 10,,,1 | REMOVE 1,,2 | EXAMINE 1,1,NONE | SAVEVALUE 1,GN1 | EXAMINE 1,2,NONE" + end, "X1=2 N$NONE=1"},
	})
}

func TestTraceAndPrint(t *testing.T) {
	got := run(t, one+"TRACE | ADVANCE 2 | UNTRACE | SAVEVALUE 1,7 | SAVEVALUE 2,8 | PRINT 2,3,X | TERMINATE 1 | START 1,NP", gpss.Options{})
	want := "t=0: transaction 1 enters block 3, ADVANCE, on line 3\nt=2: transaction 1 enters block 4, UNTRACE, on line 4\n" +
		"\nPRINT at 2.000\n\n\nSAVEVALUE               RETRY       VALUE\n 2                        0          8.000                            \n"
	if got != want {
		t.Errorf("got %q", got)
	}
}
