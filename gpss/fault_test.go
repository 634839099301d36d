package gpss_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/gpss"
	"github.com/tocher-sim/tocher/proc"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestAllErrorsComeAtOnceAndInOrder(t *testing.T) {
	_, _, err := try("GENERATE 5 | TRANSFER ,DOOR |   SEZE A | DOORS ADVANCE (1+ | TERMINATE 1", gpss.Options{}, gpss.Settings{})
	want := `m.gps:2:11: DOOR is not the label of a block: did you mean DOORS?
    TRANSFER ,DOOR
              ^
m.gps:3:3: unknown verb SEZE: did you mean SEIZE?
      SEZE A
      ^
m.gps:4:18: expected a number, a name or an attribute, but the line ends
    DOORS ADVANCE (1+
                     ^`
	if err == nil || err.Error() != want {
		t.Errorf("got:\n%v", err)
	}
}

func TestFaultsOfTheText(t *testing.T) {
	for program, want := range map[string]string{
		"; nothing":                "no GPSS statements",
		"SEIZE":                    "SEIZE needs operand A",
		"SEIZE A,B":                "too many operands",
		"GENERATE ,,5":             "needs an interval (A) or a limit (D)",
		"ADVANCE MEAN":             "MEAN has no value",
		"RATE EQU 1 | SHOW 2#RAET": "did you mean RATE?",
		"\u0421OUNT NU 1,1,2":      "did you mean COUNT? Letter 1 is U+0421",
		"TRANSFER .5 A B":          "a blank ends its operands",
		"ON: | GENRATE 5":          "m.gps:1:1: this line has no GPSS verb",
		"ENTER LOT":                "LOT is not defined as a storage",
		"ADVANCE FN$F":             "F is not defined as a function",
		"A SEIZE 1 | A SEIZE 2":    "already labels the block on line 1",
		"TEST X1,2":                "needs one of the operators",
		"GATE UP 1":                "needs one of the operators",
		"OUT TRANSFER OUT":         "TRANSFER ,OUT",
		"PREEMPT 1,,,,RE":          "needs operand C",
		"PRIORITY 1,SOON":          "must be BU or BUFFER",
		"SELECT MIN 1,1,3":         "needs a class of attribute",
		"INITIAL X1-X60000,1 | JOB | INITIAL X1-X60000,1": "ranges cover more than",
		"STORAGE 5":                             "needs a label",
		"INITIAL Q1,5":                          "INITIAL sets a savevalue",
		"F FUNCTION P1,D2 | 2,1/1,1":            "must not fall",
		"F FUNCTION RN1,D2 | 20,1/100,2":        "probabilities",
		"F FUNCTION RN1,D2 | 0,1/100,2":         "probabilities",
		"ADVANCE (EXPONENTAL(1,0,1))":           "did you mean EXPONENTIAL?",
		"ADVANCE (EXPONENTIAL(1,5))":            "EXPONENTIAL(stream,locate,scale) is given 2",
		"ADVANCE RVEXPO(1,5)":                   "GPSS/H",
		"PROCEDURE A() GOTO B;":                 "B is not a label of this procedure",
		strings.Repeat("SEIZE | ", 1000) + "; ": "stopped after 200 errors",
	} {
		_, _, err := try(program, gpss.Options{}, gpss.Settings{})
		wantError(t, err, want)
	}
}

func TestRunTimeStops(t *testing.T) {
	for _, c := range []struct {
		blocks string
		kind   error
		want   string
	}{
		{"ADVANCE 2.5 | RELEASE DESK", proc.ErrMisuse, "m.gps:3:1: transaction 1 at t=2.5: block 3, RELEASE: facility DESK is not in use\n    RELEASE DESK"},
		{"SEIZE 1 | SEIZE 1", proc.ErrMisuse, "would wait for itself"},
		{"QUEUE Q1", proc.ErrMisuse, "is an attribute, not a name"},
		{"DEPART 1", proc.ErrMisuse, "queue 1 holds 0"},
		{"S STORAGE 2 | ENTER S,3", proc.ErrMisuse, "more than the capacity"},
		{"S STORAGE 2 | LEAVE S", proc.ErrMisuse, "has 0 units in use"},
		{"ENTER 7", proc.ErrMisuse, "storage 7 is not defined"},
		{"ADVANCE 2,3", proc.ErrMisuse, "half-range"},
		{"ADVANCE (0-1)", proc.ErrMisuse, "negative"},
		{"ADVANCE P1", proc.ErrMisuse, "has no parameter 1"},
		{"ADVANCE (1/X1)", proc.ErrMisuse, "division by zero"},
		{"ADVANCE (10^999)", proc.ErrMisuse, "too large"},
		{`ADVANCE "soon"`, proc.ErrMisuse, "is not a number"},
		{"ADVANCE (TRIANGULAR(1,2,3,4))", proc.ErrMisuse, "a mode, which comes last"},
		{"A EQU B | B EQU 1", proc.ErrMisuse, "B has not yet been given a value"},
		{"M MATRIX ,2,2 | MSAVEVALUE M,3,1,0", proc.ErrMisuse, "index 1 of matrix M is 3"},
		{"M MATRIX ,99999,99999", proc.ErrMisuse, "more than 50000000 elements"},
		{"T TABLE 1,0,1,600000 | U TABLE 1,0,1,600000", proc.ErrMisuse, "more than 1000000 classes"},
		{"TRANSFER ,99", proc.ErrMisuse, "no block 99"},
		{"GENERATE 5", proc.ErrMisuse, "cannot enter a GENERATE"},
		{"TRANSFER ,A | TERMINATE 1 | A ADVANCE | START 1 | END", proc.ErrMisuse, "past the last block"},
		{"GATE LS 1", proc.ErrStalled, "1 wait for ever, 1 of them in the GENERATE on line 1"},
		{"A TRANSFER ,A", proc.ErrStalled, "block 2, TRANSFER: the clock has not moved"},
		{"A BUFFER | TRANSFER ,A", proc.ErrStalled, "the clock has not moved"},
		{"A TRANSFER BOTH,A,A", proc.ErrStalled, "the clock has not moved"},
		{"PROCEDURE A() WHILE (1) DO ; | PLUS (A())", proc.ErrStalled, "the clock has not moved"},
		{"A VARIABLE V$A+1 | ADVANCE V$A", proc.ErrStalled, "nested more than 1000 deep"},
		{"A SPLIT 1,A | ADVANCE 1", proc.ErrOverloaded, "more than 500 transactions at once; 499 are in the ADVANCE on line 3"},
		{"SPLIT 1E15", proc.ErrOverloaded, "more than 500 transactions"},
	} {
		_, _, err := try(one+c.blocks+" | TERMINATE 1 | START 1", gpss.Options{}, gpss.Settings{}, proc.SpinLimit(1000), proc.LiveLimit(500))
		if wantError(t, err, c.want); !errors.Is(err, c.kind) {
			t.Errorf("%s: %v is not %v", c.blocks, err, c.kind)
		}
	}
}

func TestAFiniteJobInOneInstantIsNoLoop(t *testing.T) {
	if _, _, err := try("GENERATE 0 | TERMINATE 1 | START 50000,NP", gpss.Options{}, gpss.Settings{}, proc.SpinLimit(100)); err != nil {
		t.Error(err)
	}
	_, _, err := try("GENERATE 0 | TERMINATE 1", gpss.Options{}, gpss.Settings{Until: 5}, proc.SpinLimit(100))
	wantError(t, err, "the clock has not moved")
	_, _, err = try("GENERATE 1 | TERMINATE | START 1", gpss.Options{}, gpss.Settings{})
	wantError(t, err, "would never end")
}

func TestInclude(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"main.gps": "GENERATE 1\nINCLUDE \"parts\\a.txt\"\nSTART 1", "parts/a.txt": `INCLUDE "b.txt"`, "parts/b.txt": "TERMINATE 1",
		"cycle.gps": `INCLUDE "parts/back.txt"`, "parts/back.txt": `INCLUDE "../cycle.gps"`, "lost.gps": "\n INCLUDE \"none\"",
	} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	program, err := gpss.Load(filepath.Join(dir, "main.gps"), gpss.Options{})
	if err != nil {
		t.Fatal(err)
	}
	sim := proc.New()
	defer sim.Close()
	result, err := program.Run(sim, gpss.Settings{})
	if want := (gpss.Block{Number: 2, Verb: "TERMINATE", File: program.Files()[2].Name, Line: 1, Entries: 1}); err != nil || result.Blocks[1] != want {
		t.Errorf("got %+v, %v", result.Blocks, err)
	}
	for name, want := range map[string]string{"cycle.gps": "back.txt:1:9: INCLUDE: the files form a cycle", "lost.gps": "lost.gps:2:10: INCLUDE: open"} {
		_, err := gpss.Load(filepath.Join(dir, name), gpss.Options{})
		wantError(t, err, want)
	}
}
