package gpss_test

import (
	"fmt"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tocher-sim/tocher/gpss"
	"github.com/tocher-sim/tocher/proc"
)

func TestIntegration(t *testing.T) {
	const end = " | GENERATE 10 | TERMINATE 1"
	const note = " | HIT SAVEVALUE 1,AC1 | SAVEVALUE 2+,1 | TERMINATE"
	check(t, gpss.Options{}, []sum{
		{"an exponential", "Y_ INTEGRATE (Y_) | Y_ EQU 1" + end, "Y_/EXP(10)=1~1e-8"},
		{"a decay, between other events", "Y_ INTEGRATE (-3 # Y_) / 2 | Y_ EQU 1 | GENERATE 1,1 | TERMINATE" + end, "Y_/EXP(-15)=1~1e-8"},
		{"the clock", "Y_ INTEGRATE (COS(AC1)) | Y_ EQU 0" + end, fmt.Sprint("Y_=", math.Sin(10), "~1e-8")},
		// Lotka and Volterra's equations keep this sum at its first value.
		{"predators and prey", "Prey INTEGRATE (Prey-Prey#Fox) | Fox INTEGRATE (Prey#Fox-Fox) | Prey EQU 3 | Fox EQU 1 | GENERATE 100 | TERMINATE 1",
			fmt.Sprint("Prey+Fox-LOG(Prey#Fox)=", 4-math.Log(3), "~1e-7")},
		{"crossings both ways", "Y_ INTEGRATE (COS(AC1)),.5,HIT | Y_ EQU 0" + end + note, fmt.Sprint("X2=4 X1=", 17*math.Pi/6, "~1e-8")},
		{"there and back", "Y_ INTEGRATE (10-2#AC1),24.99,HIT | Y_ EQU 0" + end + note, "X2=2 X1=5.1~1e-8"},
		{"no other event", "Y_ INTEGRATE 2,-1,HIT,50,HIT | Y_ EQU 0 | HIT TERMINATE 1 | START 1,NP", "AC1=25"},
		{"a threshold that moves", "PROCEDURE Raise() Mark_ = Mark_+3; | Y_ INTEGRATE 1,Mark_,UP | Y_ EQU 0 | Mark_ EQU 3" + end + " | UP PLUS (Raise())" + note, "X2=3 X1=9"},
		{"switched off", "Y_ INTEGRATE 1 | Y_ EQU 0 | GENERATE 2,,,1 | INTEGRATION Y_,OFF | ADVANCE 5 | INTEGRATION Y_ | TERMINATE" + end, "Y_=5"},
		{"after CLEAR", "Y_ INTEGRATE 1 | Y_ EQU 0" + end + " | START 1,NP | CLEAR | START 1,NP", "Y_=20"},
	})
	if got, _, err := try("Y_ INTEGRATE 2 | Y_ EQU 0"+end+" | START 1,NP | SHOW Y_", gpss.Options{}, gpss.Settings{Until: 4}); err != nil || !near(got[:len(got)-1], "8") {
		t.Errorf("at the horizon: %s, %v", got, err)
	}
	wantStops(t, gpss.Settings{Start: 1}, map[string]string{
		"Y_ INTEGRATE 1" + end:                                               "needs a value to start from",
		"Y_ INTEGRATE (1/X1) | Y_ EQU 0" + end:                               "INTEGRATE: division by zero",
		"Y_ INTEGRATE (Y_#Y_) | Y_ EQU 1" + end:                              "too large",
		"Y_ INTEGRATE 1,5 | Y_ EQU 1" + end:                                  "needs a value, and a block",
		"Y_ INTEGRATE 1 | Y_ EQU 0 | GENERATE 1 | TEST G Y_,5 | TERMINATE 1": "give its INTEGRATE a threshold",
	})
}

func TestIntegrationKeepsThePace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const program = "Y_ INTEGRATE 1,4,HIT | Y_ EQU 0 | GENERATE 10 | TERMINATE 1 | HIT TERMINATE | START 1,NP | START 1,NP"
		began := time.Now()
		if _, _, err := try(program, gpss.Options{}, gpss.Settings{}, proc.Pace(time.Second)); err != nil {
			t.Fatal(err)
		}
		if took := time.Since(began); took.Round(time.Millisecond) != 20*time.Second {
			t.Errorf("20 units of time took %v", took)
		}
	})
}
