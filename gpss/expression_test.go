package gpss_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/tocher-sim/tocher/gpss"
)

func TestExpressions(t *testing.T) {
	check(t, gpss.Options{}, []sum{
		{"operators", "A EQU 7", `A/2=3.5 A\2=3 A@4=3 2^3^2=512 -2^2=-4 1+2#3@4=3 2*A=14 1<2=1=1 1|1&0=1 (A'NE'7)=0 "3"+1=4`},
		{"mathematics", "", "ABS(-2)=2 4#ATN(1)=3.1415926536 COS(0)=1 EXP(1)=2.7182818285 INT(-2.7)=-2 LOG(EXP(3))=3 SIN(0)=0 SQR(16)=4 TAN(ATN(5))=5"},
		{"VARIABLE is real", "V VARIABLE 10#(11/4) | W FVARIABLE V$V + 1", "V$V=27.5 V$W=28.5"},
		{"names are numbered as they are met", "B STORAGE 1 | Z EQU 3 | A VARIABLE 1 | " + one + "QUEUE D | L ASSIGN C,E | TERMINATE 1", "B=10000 A=10002 D=10003 C=10004 E=10005 L=3 Z=3"},
		{"functions", "INITIAL X1,2 | C FUNCTION X1,C2 | 3,10/5,20 | E FUNCTION X1,E2 | 1,X1/9,(X1#4) | L FUNCTION X1,L2 | 1,5/2,6 | M FUNCTION X1,M2 | ,0/,FN$L | D FUNCTION 99,D2 | 1,4/2,-5",
			"FN$C=10 FN$E=8 FN$L=6 FN$M=6 FN$D=-5"},
		{"six dimensions", "M MATRIX ,2,2,2,2,2,3 | PROCEDURE Put() M[2,1,2,1,2,3] = 4;", "Put()=0 M[2,1,2,1,2,3]=4 M[2,1,2,1,2,2]=0"},
		{"PLUS", `PROCEDURE Factorial(n) BEGIN
			IF (n <= 1) THEN RETURN 1; ELSE RETURN n # Factorial(n-1); /* a
			comment */
		END;
		PROCEDURE Sum(n) BEGIN
			TEMPORARY i, total;
			WHILE (1) DO BEGIN
				i = i + 1;
				IF (i > n) THEN GOTO Done;
				total = total + Factorial(i);
			END;
			Done: RETURN total;
		END;`, "Factorial(5)=120 Sum(4)=33"},
	})
}

// The fractions are those of a real GPSS World stream.
func TestTheStreamIsGPSSWorlds(t *testing.T) {
	const u = "UNIFORM(1,0,1)="
	check(t, exact, []sum{
		{"stream 1", "", u + "0.842366 " + u + "0.777717 " + u + "0.880991 " + u + "0.260493 " + u + "0.463553 " +
			u + "0.083898 " + u + "0.022383 " + u + "0.948592 " + u + "0.344245 " + u + "0.929906"},
		{"RMULT", "SHOW RN1+RN3 | RMULT 1,,1", u + "0.842366 UNIFORM(3,0,1)=0.842366"},
		{"EXPONENTIAL", "", fmt.Sprint("EXPONENTIAL(1,1,2)=", 1-2*math.Log(0.842366))},
		{"POISSON", "", "POISSON(1,1)=3"}, // the product of the first four is the first below 1/e
		// The first pair inside the circle is 0.684732 and 0.555434.
		{"NORMAL", "", "NORMAL(1,0,1)=0.55118~0.0001 NORMAL(1,0,1)=0.44710~0.0001"},
		// Column 0 keeps half of itself and gives the rest to column 1. The height 0.842366 is in that rest.
		{"random function", "F FUNCTION RN1,D2 | .25,5/1,7", "FN$F=7"},
	})
}

func TestDistributionsHaveTheirMoments(t *testing.T) {
	const n, euler = 20_000, 0.5772156649
	g := math.Gamma
	var sums []sum
	for call, m := range map[string]struct{ mean, variance float64 }{
		"BETA(2,1,3,2,6)":       {1.5, 4 * 12.0 / (64 * 9)},
		"BINOMIAL(2,10,.3)":     {3, 2.1},
		"DUNIFORM(2,1,6)":       {3.5, 35.0 / 12},
		"EXPONENTIAL(2,1,2)":    {3, 4},
		"EXTVALA(2,1,2)":        {1 + 2*euler, 4 * math.Pi * math.Pi / 6},
		"EXTVALB(2,1,2)":        {1 - 2*euler, 4 * math.Pi * math.Pi / 6},
		"GAMMA(2,1,2,3)":        {7, 12},
		"GEOMETRIC(2,.2)":       {4, 20},
		"INVGAUSS(2,1,2,8)":     {3, 1},
		"INVWEIBULL(2,1,10,.5)": {1 + 2*g(0.9), 4 * (g(0.8) - g(0.9)*g(0.9))},
		"LAPLACE(2,1,2)":        {1, 8},
		"LOGISTIC(2,1,2)":       {1, 4 * math.Pi * math.Pi / 3},
		"LOGLAPLACE(2,1,2,10)":  {1 + 200.0/99, 4 * (100.0/96 - 1e4/(99*99))},
		"LOGLOGIS(2,1,2,10)":    {1 + 2*g(1.1)*g(0.9), 4 * (g(1.2)*g(0.8) - math.Pow(g(1.1)*g(0.9), 2))},
		"LOGNORMAL(2,1,1,.5)":   {1 + math.Exp(1.125), math.Exp(2.25) * math.Expm1(0.25)},
		"NEGBINOM(2,3,.25)":     {9, 36},
		"NORMAL(2,1,2)":         {1, 4},
		"PARETO(2,2,11)":        {2.2, 44.0 / 900},
		"PEARSON5(2,1,20,11)":   {3, 4.0 / 9},
		"PEARSON6(2,1,2,5,11)":  {2, 4 * 75.0 / 900},
		"POISSON(2,4)":          {4, 4},
		"POISSON(2,5000)":       {5000, 5000},
		"TRIANGULAR(2,0,9,3)":   {4, 3.5},
		"UNIFORM(2,1,7)":        {4, 3},
		"WEIBULL(2,1,2,2)":      {1 + 2*g(1.5), 4 * (1 - math.Pi/4)},
		"FN$SLOPES":             {0.2*1 + 0.8*6, 0.2*4/3 + 0.8*(36+64.0/12) - 25},
		"FN$SHORT":              {3, 0.5*16/3 + 0.5*16 - 9},
		"FN$LATE":               {2, 0.5*1 + 0.5*(9+16.0/12) - 4},
	} {
		sd := math.Sqrt(m.variance)
		sums = append(sums, sum{call,
			fmt.Sprintf("SLOPES FUNCTION RN2,C3 | 0,0/.2,2/1,10 | SHORT FUNCTION RN2,C2 | 0,0/.5,4 | LATE FUNCTION RN2,C2 | .5,1/1,5 | "+
				"T TABLE (%s),0,1,2 | GENERATE 1 | TABULATE T | TERMINATE 1 | START %d,NP", call, n),
			fmt.Sprintf("TB$T=%v~%v TD$T=%v~%v", m.mean, 4*sd/math.Sqrt(n), sd, 0.05*sd)})
	}
	check(t, gpss.Options{}, sums)
}
