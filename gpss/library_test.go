package gpss_test

import (
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/gpss"
)

func TestStringProcedures(t *testing.T) {
	for call, want := range map[string]string{
		`Align("xy","......",4)`: "..xy..", `Align("wxyz","...",2)`: "yz.", `Align("x",".",3)`: ". x", `Align("x","..",0)`: "..",
		`Place("xy","......",4)`: "...xy.", `Place("wxyz","...",-1)`: "yz.", `Place("xy",".",3)`: ". xy",
		`Catenate("n=",12)`: "n=12", `PolyCatenate(1/3," ",-2.5,"!")`: "0.3333333333333333 -2.5!", `Copies("ab",2)`: "abab", `Copies("ab",-1)`: "",
		`DataType(2)`: "INTEGER", `DataType(2.5)`: "REAL", `DataType("2")`: "STRING", `DataType(Never)`: "UNSPECIFIED",
		`Find("с","касса")`: "3", `Find("z","abc")`: "0", `Length("касса")`: "5", `Left("касса",2)`: "ка", `Left("ab",-1)`: "",
		`Right("abcde",2)`: "de", `Right("ab",9)`: "ab", `Substring("abcde",2,3)`: "bcd", `Substring("abc",0,2)`: "ab", `Substring("abc",7,2)`: "",
		`Uppercase("aB")`: "AB", `Lowercase("aB")`: "ab", `Trim("  a b ")`: "a b", `Word(" a  bc d",2)`: "bc", `Word("a",2)`: "",
		`StringCompare("10","9")`: "-1", `("10">9)`: "1", `String(7)+1`: "8", `Value(" 2.5 min")`: "2.5", `Value("")`: "0", `Value("none")`: "0",
	} {
		if got := run(t, "SHOW "+call, gpss.Options{}); got != want+"\n" {
			t.Errorf("%s is %q, want %q", call, got, want)
		}
	}
}

func TestProceduresOfTheLibrary(t *testing.T) {
	check(t, gpss.Options{}, []sum{
		{"temporary matrices", "PROCEDURE Sum(K_) BEGIN TEMPORARY MATRIX T_[2,3]; TEMPORARY Rest; T_[2,3] = K_; IF (K_>0) THEN Rest = Sum(K_-1); RETURN T_[2,3]+T_[1,1]+Rest; END;", "Sum(4)=10"},
		{"queries", "GENERATE 2,,,1,7 | ASSIGN Size,5 | ADOPT 9 | ADVANCE 99 | GENERATE 3 | TERMINATE 1",
			"QueryXNExist(1)=1 QueryXNExist(2)=0 QueryXNParameter(1,Size)=5 QueryXNAssemblySet(1)=9 QueryXNPriority(1)=7 QueryXNM1(1)=2"},
		{"an outside call that is not reached", `GENERATE 1 | TERMINATE 1 | PLUS (Call("a.dll","f")) | HELP f,1`, "AC1=1"},
		// Together these strings are far above the limit on those in use.
		{"strings are collected", `GENERATE 1 | ASSIGN 1,(String(XN1)) | SAVEVALUE 2,(Copies("a",500000)) | ADVANCE 20 | SAVEVALUE 1+,P1 | TERMINATE 1 | START 700,NP`, "X1=245350 Length(X2)=500000"},
	})
	if got := run(t, "GENERATE 1 | PLUS (Exit(0)) | TERMINATE 1 | START 5 | SHOW 1", gpss.Options{}); strings.TrimSpace(got) != "" {
		t.Errorf("after Exit: %s", got)
	}
	if got := warningOf(t, `SHOW Value("1,5")`, gpss.Options{}, gpss.Settings{}); !strings.Contains(got, "decimal comma") {
		t.Errorf("the warning is %q", got)
	}
	wantStops(t, gpss.Settings{}, map[string]string{
		"1 MATRIX ,MX1(1,1)": "matrix 1 is not defined",
		"PROCEDURE One() RETURN 1; | PROCEDURE Bad() BEGIN | One(); | RETURN One()/0; | END; | SHOW Bad()": "SHOW, in BAD on line 4: division by zero",
		`SHOW Call_Real("a.dll","f",1)`:                                "outside libraries",
		`SHOW Copies("ab",1e15)`:                                       "longer than 1 MiB",
		`SHOW Place("ab","",1e15)`:                                     "longer than 1 MiB",
		"INITIAL X1,UNSPECIFIED | SHOW X1+1":                           "a value is UNSPECIFIED",
		"PROCEDURE Big() BEGIN TEMPORARY MATRIX T_[99999,99999]; END;": "more than 50000000 elements",
	})
}
