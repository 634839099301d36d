package gpss_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/gpss"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

var programs = flag.Int("programs", 1500, "how many random programs to run")

// In these pieces, ? stands for some label and N for 1 or 2. All that is taken is
// given back, so that most programs run for a while.
var pieces = []string{
	"ADVANCE 3,2", "ADVANCE N", "PRIORITY (RN1@3)", "BUFFER", "TRANSFER .2,,?", "TRANSFER BOTH,,?", "TEST L W$L1,3",
	"SEIZE N | ADVANCE 2 | RELEASE N", "PREEMPT N | ADVANCE 2 | RETURN N", "PREEMPT N,PR | ADVANCE 1,1 | RETURN N",
	"PREEMPT N,PR,?,1,RE | ADVANCE 1 | RETURN N", "PREEMPT N,,OUT,1 | ADVANCE 1 | RETURN N", "ENTER 1,N | ADVANCE 2 | LEAVE 1,N",
	"FUNAVAIL N | ADVANCE 2 | FAVAIL N", "FUNAVAIL N,CO,,,CO,,CO | ADVANCE 2 | FAVAIL N", "FUNAVAIL N,,,,CO | ADVANCE 2 | FAVAIL N",
	"FUNAVAIL N,RE,?,1,RE,?,RE,? | ADVANCE 2 | FAVAIL N", "SUNAVAIL 1 | ADVANCE 1 | SAVAIL 1", "GATE NU N", "GATE SNF 1",
	"SPLIT 1 | ADVANCE 2,2 | ASSEMBLE 2", "SPLIT 1 | ADVANCE 2,2 | GATHER 2", "SPLIT 1,*+3 | MATCH *+2 | TERMINATE | MATCH *-2",
	"LINK N,PR,*+1 | ADVANCE 1 | UNLINK N,?,1", "UNLINK N,?", "JOIN N", "ALTER N,2,PR,N", "REMOVE N,1", "DISPLACE (1+RN1@XN1),OUT,1", "EXECUTE OUT",
}

func randomProgram(r *rand.Rand) string {
	const labels = 5
	text := "1 STORAGE 2 | GENERATE 2,1"
	for i := range labels {
		piece := strings.NewReplacer(" N", fmt.Sprint(" ", 1+r.IntN(2)), ",N", fmt.Sprint(",", 1+r.IntN(2)), "?", fmt.Sprint("L", 1+r.IntN(labels))).
			Replace(strings.ReplaceAll(pieces[r.IntN(len(pieces))], " NU", "\tNU"))
		text += fmt.Sprintf(" | L%d %s", i+1, piece)
	}
	return text + " | OUT TERMINATE | GENERATE 40 | TERMINATE 1 | START 1,NP | CLEAR | START 1,NP | RESET | START 1"
}

// Whatever the blocks do to each other's transactions, each transaction is in one
// block, and nobody waits for an idle facility.
func TestRandomProgramsKeepTheirBooks(t *testing.T) {
	r, finished := rand.New(rand.NewPCG(1, 2)), 0
	for i := range *programs {
		text := randomProgram(r)
		output, figures, err := try(text, gpss.Options{Classic: i%4 == 0}, gpss.Settings{}, proc.SpinLimit(500), proc.LiveLimit(500))
		if errors.Is(err, proc.ErrPanic) || err != nil && (figures == nil || !strings.Contains(err.Error(), ": block ")) {
			t.Fatalf("%s\n%v", text, err)
		}
		if err != nil {
			continue
		}
		finished++
		present, _ := figures.Number("entity", "transaction", "in_progress")
		for _, record := range figures.Records {
			blocked := 0.0
			for _, b := range record.Load.Blocked {
				blocked += b.Mean
			}
			if record.Subject == stats.Entities && blocked > record.Load.Held+1e-9 {
				t.Fatalf("%s\nmore transactions wait than there are: %v", text, record.Load)
			}
			current, _ := record.Number("current")
			busy, _ := record.Number("utilization")
			if present -= current; current < 0 || busy < 0 || busy > 1+1e-9 {
				t.Fatalf("%s\n%v", text, record)
			}
		}
		// A copy that has yet to move is in its SPLIT, and has not started.
		if present > 0 || present < 0 && !strings.Contains(output, "CEC") && i%4 != 0 {
			t.Fatalf("%s\n%v transactions are in no block", text, present)
		}
		_, facilities, _ := strings.Cut(output, "INTER RETRY DELAY\n")
		for row := range strings.Lines(strings.SplitAfter(facilities, "\n\n")[0]) {
			if f := strings.Fields(row); len(f) == 10 && f[4] == "1" && f[5] == "0" && f[6]+f[7]+f[9] != "000" {
				t.Fatalf("%s\nan idle facility has waiters: %s", text, row)
			}
		}
	}
	if finished < *programs/2 {
		t.Errorf("only %d of %d programs ran to their end", finished, *programs)
	}
}

// In these pieces, many transactions come to wait for the same things.
var waitingPieces = []string{
	"TEST G X1,0 | SAVEVALUE 1-,1", "TEST E (X1@3),(XN1@3)", "TEST G (X1+X2),3 | SAVEVALUE 2-,2", "TEST E BV1,1", "TEST L FN1,2",
	"TEST G (X2#RN2),700", "GATE LS 1", "GATE LS 1 | LOGIC R 1", "GATE NU 1 | SEIZE 1 | ADVANCE 3 | RELEASE 1", "TEST L W$L1,3",
	"TRANSFER BOTH,,*+5 | SEIZE 1 | ADVANCE 5 | RELEASE 1 | TRANSFER ,*+4 | SEIZE 2 | ADVANCE 4 | RELEASE 2", "TEST GE (AC1@5),(3+X9)",
	"PRIORITY (XN1@2)", "BUFFER", "ADVANCE 2", "SPLIT 2", "SAVEVALUE 2+,1", "ADVANCE 1 | TRANSFER .3,,L1", "JOIN 1", "ALTER 1,1,PR,2",
	"PREEMPT 3,PR,OUT,,RE | GATE LR 1 | RETURN 3",
}

// Waiters are refused together where that must come to the same, but never in a model with a DISPLACE.
func TestWaitingTogetherChangesNoFigure(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for i := range *programs / 6 {
		text := "1 BVARIABLE LS1&(X2>1) | 1 FUNCTION X1,E3 | 0,5/1,X2/2,PR | GENERATE 1"
		for n := range 3 {
			text += fmt.Sprintf(" | L%d %s", n+1, waitingPieces[r.IntN(len(waitingPieces))])
		}
		text += " | OUT TERMINATE | GENERATE 4,3,,,(RN1@2) | SAVEVALUE 1,(RN1@3) | LOGIC I 1 | TRANSFER .5,,*+2 | BUFFER | SAVEVALUE 2+,1 | TERMINATE 1" +
			" | SPARE | START 9 | CLEAR | START 15"
		var outputs [2]string
		for j, spare := range []string{"TRANSFER ,OUT", "DISPLACE 1,OUT"} {
			outputs[j] = run(t, strings.Replace(text, "SPARE", spare, 1), gpss.Options{Classic: i%4 == 0})
		}
		if strings.ReplaceAll(outputs[1], "DISPLACE", "TRANSFER") != outputs[0] {
			t.Fatalf("%s\ntogether:\n%s\nalone:\n%s", text, outputs[0], outputs[1])
		}
	}
}
