package gpss_test

import (
	"testing"

	"github.com/tocher-sim/tocher/gpss"
)

// surface fits a yield in U_ and W_ over a region of 10±2 by 20±5. The runs are the corners and three
// at the centre, which differ by 0.1, and from the eighth to the eleventh the middles of the sides.
func surface(yield, runs, sense string) string {
	return `Runs MATRIX ,12,2 | Yields MATRIX ,12,1 | Centre MATRIX ,2,1 | Half MATRIX ,2,1 | Records MATRIX ,2,1
		Best MATRIX ,2,1 | Move MATRIX ,2,1 | Top MATRIX ,2,1 | INITIAL Yields,UNSPECIFIED | INITIAL Records,UNSPECIFIED | Row EQU 0
		PROCEDURE Put(I_,J_,Noise) BEGIN
			Centre[1,1] = 10; Centre[2,1] = 20; Half[1,1] = 2; Half[2,1] = 5;
			Row = Row+1; U_ = 10+2#I_; W_ = 20+5#J_; Runs[Row,1] = U_; Runs[Row,2] = W_;
			IF (Row <= ` + runs + `) THEN Yields[Row,1] = Noise+` + yield + `;
		END;
		Z_ EQU Put(-1,-1,0)+Put(-1,1,0)+Put(1,-1,0)+Put(1,1,0)+Put(0,0,-.1)+Put(0,0,0)+Put(0,0,.1)+Put(1,0,0)+Put(-1,0,0)+Put(0,1,0)+Put(0,-1,0)
		Code EQU RSM_FitSurfaceToData(Runs,Yields,Centre,Half,` + sense + `,Records,Best,Move,Top)`
}

func TestResponseSurface(t *testing.T) {
	const hill = "(50-(U_-11)^2-2#(W_-18)^2+(U_-11)#(W_-18))"
	check(t, gpss.Options{}, []sum{
		// The best run is at 12,20, where the hill is 50-1-8+2.
		{"a maximum inside", surface(hill, "11", "1"), "Code=4 MX$Top(1,1)=11 MX$Top(2,1)=18 MX$Records(2,1)=50 MX$Records(1,1)=43"},
		{"a minimum inside", surface("(0-"+hill+")", "11", "-1"), "Code=4 MX$Top(1,1)=11 MX$Top(2,1)=18 MX$Records(2,1)=-50"},
		{"a minimum outside", surface("(U_-30)^2+(W_-20)^2", "11", "-1"), "Code=3 MX$Top(1,1)=30 MX$Top(2,1)=20 MX$Move(1,1)=4 MX$Move(2,1)=0"},
		{"a hill has no minimum", surface(hill, "11", "-1"), "Code=2"},
		{"a plane does not fit a hill", surface(hill, "7", "1"), "Code=1"},
		{"a quadratic does not fit a cubic", surface("(U_-10)^2#(W_-20)", "11", "1"), "Code=1"},
		// The slopes are 10 and -5 for each half range.
		{"a plane", surface("5#U_-W_", "7", "1"), "Code=2 MX$Move(1,1)=4 MX$Move(2,1)=-5 MX$Best(1,1)=12 MX$Best(2,1)=15 MX$Records(1,1)=45"},
		{"a plane has no optimum", surface("5#U_-W_", "11", "-1"), "Code=2 MX$Move(1,1)=-4 MX$Move(2,1)=5"},
		{"level ground", surface("7", "11", "1"), "Code=1"},
		{"too few runs", surface("U_", "2", "1"), "Code=1"},
	})
	wantStops(t, gpss.Settings{}, map[string]string{surface("1", "0", "1"): "at least one run", surface("1", "7", "2"): "1 for a maximum"})
}

func TestEffectsAreTestedAgainstInteractions(t *testing.T) {
	// The effects are 4, 6 and 2, and F(1,1) is 161.45 in the tables.
	const program = `Y_ MATRIX ,2,2 | EXPERIMENT Go() BEGIN Y_[1,1] = 1; Y_[2,1] = 3; Y_[1,2] = 5; Y_[2,2] = 11; SE_Effects(Y_,"I"); END; | CONDUCT`
	wantLines(t, run(t, program, gpss.Options{}), "4.000 16.000 4.000 161.45 A", "6.000 36.000 9.000 161.45 B", "2.000 4.000 AB")
}
