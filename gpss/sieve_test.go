package gpss_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/gpss"
	"github.com/tocher-sim/tocher/proc"
)

// vary replaces each {a;b;c} in a text with one of its choices.
func vary(r *rand.Rand, text string) string {
	for {
		before, rest, found := strings.Cut(text, "{")
		if !found {
			return text
		}
		list, after, _ := strings.Cut(rest, "}")
		choices := strings.Split(list, ";")
		text = before + choices[r.IntN(len(choices))] + after
	}
}

// wantSameRuns compares all that two programs write, and how they end. With TRACE
// that is every move, and a single draw more or less changes the rest.
func wantSameRuns(t *testing.T, quick, plain string, options gpss.Options) (finished bool) {
	t.Helper()
	var lines [2][]string
	for i, text := range []string{quick, plain} {
		output, figures, err := try(text, options, gpss.Settings{}, proc.SpinLimit(20_000))
		if figures == nil {
			t.Fatalf("%s\n%v", text, err)
		}
		finished = err == nil
		lines[i] = strings.Split(strings.ReplaceAll(fmt.Sprint(output, err), "DISPLACE", "TRANSFER"), "\n")
	}
	for i, line := range lines[0] {
		if len(lines[0]) != len(lines[1]) && i == min(len(lines[0]), len(lines[1]))-1 || line != lines[1][i] {
			t.Fatalf("%s\n%+v, line %d:\n got %s\nwant %s", quick, options, i+1, line, lines[1][i])
		}
	}
	return finished
}

func forRandomPrograms(t *testing.T, compare func(*rand.Rand, gpss.Options) (finished bool)) {
	r, count, finished := rand.New(rand.NewPCG(5, 6)), *programs/10, 0
	for i := range count {
		if compare(r, gpss.Options{Classic: i%4 == 0}) {
			finished++
		}
	}
	if finished < count*2/3 {
		t.Errorf("only %d of %d programs ran to their end", finished, count)
	}
}

const (
	relation = "{E;E;E;NE;L;LE;G;GE}"

	// A crowd with values of its own, some of which can be changed while it waits.
	traced = `SLOT EQU 1 | GENERATE {1;1,1;,,,60} | TRACE | ASSIGN TAG,0 | ` +
		`ON ASSIGN 1,{(RN1@5);(RN1@30);(RN1@7-3);(XN1@9);(RN1@8/2);2} | ASSIGN 5,(RN1@6) | ASSIGN TAG,(RN1@4) | ASSIGN 6,0 | ` +
		`{ADVANCE 0;ADVANCE 0;PRIORITY (RN1@2);PRIORITY (RN1@9);PRIORITY (RN1@99)} | TRANSFER .9,,WAIT | {ADVANCE 0;JOIN 1;ASSIGN 1,"2";SPLIT 2;PREEMPT (1+XN1@2),,,1} | `
)

// wantSameAsAlone puts a DISPLACE at SPARE, which has every waiter try for itself.
func wantSameAsAlone(t *testing.T, text string, options gpss.Options) (finished bool) {
	t.Helper()
	return wantSameRuns(t, strings.Replace(text, "SPARE", "TRANSFER ,OUT", 1), strings.Replace(text, "SPARE", "DISPLACE 1,OUT", 1), options)
}

func TestSiftingWaitersChangesNothing(t *testing.T) {
	forRandomPrograms(t, func(r *rand.Rand, options gpss.Options) bool {
		test := func() string {
			sides := []string{vary(r, "{P1;P1;P$TAG;P$SLOT;(P1+P5);(P1#SLOT);PR;(XN1@7);(A1@5)}"),
				vary(r, "{X1;X1;X$TURN;(X1+X2);X$SLOT;(N$OUT@5);(X1+AC1@2);(X1+RN2@2);(X1+P6);FN1}")}
			i := r.IntN(2)
			return vary(r, "TEST "+relation+" "+sides[i]+","+sides[1-i])
		}
		text := vary(r, "1 FUNCTION X2,E3 | 0,X1/1,X$TURN/2,PR | "+traced+
			"WAIT {ADVANCE 0;ADVANCE 0;ADVANCE 0;TRANSFER .2,,OTHER;TRANSFER BOTH,,OTHER} | "+test()+
			" | {ADVANCE 0;SAVEVALUE 1,((X1+1)@5);SAVEVALUE 1,(RN1@9);BUFFER;PRIORITY 1} | {ADVANCE 0;SAVEVALUE TURN,(RN1@5)} | "+
			"{ADVANCE 0;ADVANCE 2,1} | TRANSFER .7,,OUT | ADVANCE 1 | TRANSFER ,ON | OTHER "+test()+" | OUT TERMINATE | "+
			"GENERATE 3,2,,,{0;1;(RN1@3)} | SAVEVALUE 1,{(RN1@6);(RN1@30);(RN1@7-3);(X1+1)} | {ADVANCE 0;BUFFER} | SAVEVALUE 2,(RN1@3) | "+
			`SAVEVALUE TURN,{(RN1@5);(RN1@5);(RN1@5);"2"} | ALTER 1,2,P1,(RN1@5) | TERMINATE 1 | SPARE | `+
			"START 12 | {RESET;CLEAR;SLOT EQU 5} | START 9 | START 1")
		return wantSameAsAlone(t, text, options)
	})
}

// Those who change the state have priorities among the waiters', and so run between their tries.
func TestWaitingWithManyPrioritiesChangesNothing(t *testing.T) {
	const (
		priority = "{(RN1@4);(RN1@12);(RN1@200);XN1;(0-XN1)}"
		wait     = "{GATE LS 1;GATE LS 1 | LOGIC R 1;GATE NU 1 | SEIZE 1 | ADVANCE 2 | RELEASE 1;TEST G X1,2 | SAVEVALUE 1-,1;" +
			"TEST G (X1+X2),5;TEST L X2,1;TEST LE P1,X1;TEST NE X1,P1;TEST E P1,X1;TEST E P1,(X1+X2);TEST E BV1,1;TEST L FN1,2;" +
			"TRANSFER BOTH,,*+3 | GATE LS 1 | TRANSFER ,*+2 | TEST E X1,3}"
		change = "{LOGIC I 1;SAVEVALUE 1,(RN1@5);SAVEVALUE 2,(RN1@3);BUFFER;PRIORITY (RN1@12);ALTER 1,2,PR,(RN1@12) | REMOVE 1,1} | "
	)
	forRandomPrograms(t, func(r *rand.Rand, options gpss.Options) bool {
		clerk := ",,,{(RN1@4);(RN1@12);(RN1@200);(-9)} | ASSIGN 1,0 | {ADVANCE 0;SPLIT 1,ON} | " + strings.Repeat(change, 4) + "TERMINATE 1 | "
		return wantSameAsAlone(t, vary(r, "1 BVARIABLE LS1&(X2>0) | 1 FUNCTION X1,E3 | 0,5/1,X2/2,PR | "+
			"GENERATE {1;1,1;,,,60} | TRACE | ASSIGN 1,(RN1@5) | ON PRIORITY "+priority+" | TRANSFER .9,,*+2 | JOIN 1 | "+
			"{ADVANCE 0;ADVANCE 0;TRANSFER .3,,OTHER} | "+wait+" | "+change+
			"TRANSFER .5,,OUT | ADVANCE 1 | TRANSFER ,ON | OTHER "+wait+" | OUT TERMINATE | "+
			"GENERATE 3,2"+clerk+"GENERATE 2,0"+clerk+"SPARE | START 40,,3,1 | {RESET;CLEAR} | START 20,,,1"), options)
	})
}

func TestWaitingForAPickedEntityChangesNothing(t *testing.T) {
	forRandomPrograms(t, func(r *rand.Rand, options gpss.Options) bool {
		return wantSameAsAlone(t, vary(r, "1 STORAGE 1 | 2 STORAGE 2 | 3 STORAGE 1 | "+traced+"WAIT ASSIGN 2,(1+RN1@3) | "+
			"{GATE NU P2;GATE SNF P2;GATE LS P2;GATE LR (1+XN1@3);TEST L Q*2,1;TEST G 2,(X*2+1);TEST E X*2,P6;TEST L X*2,X1} | "+
			"ASSIGN 3,P2 | QUEUE P3 | {SEIZE P3 | ADVANCE 5,2 | RELEASE P3;ENTER P3 | ADVANCE 5,2 | LEAVE P3;LOGIC I P3} | DEPART P3 | "+
			"TRANSFER .7,,OUT | ADVANCE 1 | TRANSFER ,ON | OUT TERMINATE | "+
			"GENERATE 3,2,,,{0;1;(RN1@9)} | LOGIC I (1+RN1@3) | {ADVANCE 0;BUFFER} | SAVEVALUE (1+RN1@3),(RN1@3) | "+
			"ALTER 1,2,P2,(1+RN1@3) | REMOVE 1,1 | TERMINATE 1 | SPARE | START 20,,5,1 | {RESET;CLEAR} | START 9"), options)
	})
}

// Both waiters come to be on the retry chains of X1 and X2, but only the second still picks X2.
func TestAlteredWaitersMayPickDifferentEntities(t *testing.T) {
	check(t, gpss.Options{}, []sum{{"the second passes", "GENERATE ,,,2 | ASSIGN 1,1 | JOIN 1 | TEST E X*1,9 | OUT TERMINATE | " +
		"GENERATE 1,,,1 | ALTER 1,ALL,P1,2 | SAVEVALUE 1,1 | BUFFER | ALTER 1,1,P1,1 | REMOVE 1,ALL | SAVEVALUE 1,2 | BUFFER | " +
		"SAVEVALUE 2,9 | BUFFER | TERMINATE 1", "N$OUT=1"}})
}

// The first search passes all ten members and uses their TAG, and the next hundred end at a newcomer.
func TestAnOldSearchShowsInTheOrderOfParameters(t *testing.T) {
	output := run(t, "GENERATE ,,,10 | ASSIGN TAG,1 | ASSIGN 5,0 | LINK 1,LIFO | GENERATE 2,,,100 | ASSIGN TAG,2 | LINK 1,LIFO | "+
		"GENERATE 2,,1,101 | UNLINK 1,GONE,1,TAG,2 | GONE TERMINATE | "+
		"GENERATE 300 | UNLINK 1,OUT,1,BACK | BUFFER | TERMINATE 1 | OUT ADVANCE 9 | TERMINATE | START 1", gpss.Options{})
	if _, events, _ := strings.Cut(output, "FEC XN"); !strings.Contains(strings.Join(strings.Fields(events), " "), "TAG 1.000 5 0.000") {
		t.Errorf("TAG does not come first in:%s", events)
	}
}

// An UNLINK that reads its attribute through a variable looks at every member.
func TestCataloguingMembersChangesNothing(t *testing.T) {
	forRandomPrograms(t, func(r *rand.Rand, options gpss.Options) bool {
		text := traced + "WAIT ADVANCE {0;4,4} | TRANSFER .2,,OTHER | LINK 1,{FIFO;LIFO;P5;PR} | OTHER LINK 1,{FIFO;LIFO;P6} | " +
			"OUT ADVANCE 20,15 | TRANSFER .5,,ON | TERMINATE | GENERATE {2,1;5,4} | ASSIGN 1,(RN1@5) | ASSIGN 5,1 | ASSIGN TAG,2 | "
		var direct, indirect []string
		for i := range 3 {
			attribute, operand := vary(r, "{P1;P1;P5;P5;P$TAG;P$TAG;P$SLOT;PR;XN1}"), fmt.Sprint("<", i, ">")
			formula := attribute
			if !options.Classic { // the variable gives the number of the parameter
				number := vary(r, "{1;5;SLOT}")
				attribute, formula = strings.Replace("P"+number, "PS", "P$S", 1), number+"+0#M1"
			}
			text = fmt.Sprintf("%d FVARIABLE %s | %sUNLINK %s 1,OUT,{1;1;2;(RN1@3);(RN1@40/39#99)},%s,{(RN1@6);(RN1@30);(RN1@7-3);;;XN1;X1} | TRANSFER .2,,LAST | ",
				i+1, formula, text, relation, operand)
			direct, indirect = append(direct, operand, attribute), append(indirect, operand, fmt.Sprint("V", i+1))
		}
		text = vary(r, text+`{UNLINK 1,OUT,1;UNLINK 1,OUT,1,BACK;ADVANCE 0} | ALTER 1,2,P1,(RN1@5) | SAVEVALUE 1,{3;"2"} | LAST TERMINATE 1 | `+
			"START 30,,6 | {RESET;CLEAR;SLOT EQU 5} | START 20 | START 5")
		return wantSameRuns(t, strings.NewReplacer(direct...).Replace(text), strings.NewReplacer(indirect...).Replace(text), options)
	})
}
