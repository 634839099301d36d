package gpss_test

import (
	"testing"

	"github.com/tocher-sim/tocher/gpss"
)

func TestExperiments(t *testing.T) {
	const model = `Ends MATRIX ,3,1 | GENERATE Gap | ENTER Bays | LEAVE Bays | TERMINATE 1
		EXPERIMENT Gaps(Most) BEGIN
			TEMPORARY Turn;
			WHILE (Turn < Most) DO BEGIN
				Turn = Turn + 1;
				DoCommand(Catenate("Gap EQU ", Turn));
				DoCommand("Bays STORAGE 2");
				DoCommand("CLEAR OFF");
				DoCommand("START 10,NP");
				DoCommand("SAVEVALUE 1+,1");
				DoCommand(PolyCatenate("New", Turn, " EQU 5"));
				Ends[Turn,1] = AC1;
			END;
		END;
		CONDUCT Gaps(3)`
	wantLines(t, run(t, model+" | SHOW PolyCatenate(Ends[1,1],Ends[2,1],Ends[3,1],X1)", gpss.Options{}), "1020303")
	if got := run(t, `EXPERIMENT Go() BEGIN DoCommand("SHOW 1"); DoCommand("HALT"); DoCommand("SHOW 2"); END; | CONDUCT | SHOW 3`, gpss.Options{}); got != "1\n" {
		t.Errorf("got %q", got)
	}
	wantStops(t, gpss.Settings{}, map[string]string{
		`SHOW DoCommand("RESET")`:                              "only an experiment",
		`EXPERIMENT Go() DoCommand("STRAT 1"); | CONDUCT Go()`: "unknown verb STRAT",
		`EXPERIMENT Go() DoCommand("SEIZE 1"); | CONDUCT Go()`: "SEIZE needs a transaction",
		`EXPERIMENT Go() RETURN 1; | SHOW Go()`:                "only CONDUCT can start",
	})
}

func TestCommandsFollowTheProgram(t *testing.T) {
	options := gpss.Options{Commands: []string{"START 2,NP", "SAVEVALUE 1,AC1", "START 1,NP", "SHOW X1#AC1"}}
	wantLines(t, run(t, "GENERATE 5 | TERMINATE 1", options), "150")
}

func TestAnalysisOfVariance(t *testing.T) {
	// The cells' means are 2, 4, 6 and 12, and each result is 1 from its mean.
	const twoWay = `Y_ MATRIX ,2,2,2 | Y__Residuals TABLE ,0,1,3 | PROCEDURE Put(I_,J_,Mean) BEGIN Y_[I_,J_,1] = Mean-1; Y_[I_,J_,2] = Mean+1; END;
		Z_ EQU Put(1,1,2)+Put(1,2,4)+Put(2,1,6)+Put(2,2,12) | SHOW INT(ANOVA(Y_,3,2)^2+.5) | SHOW TC$Y__Residuals`
	wantLines(t, run(t, twoWay, gpss.Options{}), "A 72.000 1 72.000 36.000 7.71", "B 32.000 1 32.000 16.000 7.71", "AB 8.000 1 8.000 4.000 7.71",
		"Error 8.000 4 2.000", "Total 120.000 7", "A 2 4 9.000 5.000 13.000 7.037 10.963", "2\n8")
	const missing = "Y_ MATRIX ,2,3 | INITIAL Y_,UNSPECIFIED | INITIAL MX$Y_(1,1),1 | INITIAL MX$Y_(1,3),3 | INITIAL MX$Y_(2,2),8 | SHOW ANOVA(Y_,"
	wantLines(t, run(t, missing+"2,1)", gpss.Options{}), "A 24.000 1 24.000 12.000 161.45")
	wantStops(t, gpss.Settings{}, map[string]string{missing + "0,1)": "no degree of freedom"})
}

func TestEffectsOfAHalfFraction(t *testing.T) {
	const three = `Y_ MATRIX ,2,2,2 | INITIAL Y_,UNSPECIFIED | EXPERIMENT Go() BEGIN Y_[1,1,2] = 1; Y_[2,1,1] = 5; Y_[1,2,1] = 3; `
	const end = `Effects(Y_,"I=ABC"); END; | CONDUCT`
	wantLines(t, run(t, three+"Y_[2,2,2] = 11; "+end, gpss.Options{}), "6.000 36.000 A = BC", "4.000 16.000 B = AC", "2.000 4.000 C = AB")
	wantStops(t, gpss.Settings{}, map[string]string{three + end: "is a run missing?"})
}
