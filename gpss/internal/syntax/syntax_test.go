package syntax

import (
	"fmt"
	"strings"
	"testing"
)

func show(e *Expr) string {
	if e == nil {
		return ""
	}
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		args[i] = show(arg)
	}
	switch {
	case e.Kind == Number:
		return fmt.Sprint(e.Value)
	case e.Kind == Here:
		return "here"
	case len(args) == 0:
		return e.Name
	}
	return e.Name + "(" + strings.Join(args, " ") + ")"
}

var habits = map[string]string{
	"generate\t5,3 ;gap":                      "|GENERATE||5,3",
	"  10  Door  seize  a11   take the door":  "DOOR|SEIZE||A11",
	"GENERATE 7, 4":                           "|GENERATE||7,4",
	"GENERATE 7 ,4":                           "|GENERATE||7,4",
	"TRANSFER,out,,":                          "|TRANSFER||,OUT,",
	"ADVANCE(Normal (1, 2.5E1, .5))":          "|ADVANCE||NORMAL(1 25 0.5)",
	"TERMINATE ***** done":                    "|TERMINATE||",
	"END TERMINATE 1":                         "END|TERMINATE||1",
	"TEST le Q$a,P*5,*+3":                     "|TEST|LE|Q(A),P(P(5)),+(here 3)",
	"UNLINK L,X,1":                            "|UNLINK||L,X,1",
	"ENTER *5,MX$m(1,K1)":                     "|ENTER||P(5),MX(M 1 K1)",
	"1 VARIABLE 1 + 2 # 3 ^ -4 @ 5 remainder": "1|VARIABLE||+(1 @(#(2 ^(3 -4)) 5))",
	"b BVARIABLE FNU1'and'Q1*2'G'3|LR$s":      "B|BVARIABLE|||(&(FNU(1) >(#(Q(1) 2) 3)) LR(S))",
	`SAVEVALUE Касса+,"a ""b"";"`:             `|SAVEVALUE||КАССА,a "b";`,
	"INITIAL X1/X2-X4,-5":                     "|INITIAL||X(1),,-(X(2) X(4)),-5",
}

func TestHabits(t *testing.T) {
	for line, want := range habits {
		statements, errs := Parse("m", "* title\n\n"+line+"\n ; end", Options{})
		if len(errs) > 0 || len(statements) != 1 {
			t.Errorf("%s: %d statements, and errors %v", line, len(statements), errs)
			continue
		}
		st := statements[0]
		var operands []string
		for _, o := range st.Operands {
			operands = append(operands, show(o.Expr))
		}
		if got := strings.Join([]string{show(st.Label), st.Verb, st.Operator, strings.Join(operands, ",")}, "|"); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

var faults = map[string]string{
	"GENRATE 5":                            "m:1:1: unknown verb GENRATE: did you mean GENERATE?\n    GENRATE 5\n    ^",
	"дом\tSIEZE a":                         "m:1:5: unknown verb SIEZE: did you mean SEIZE?\n    дом\tSIEZE a\n       \t^",
	"My first model":                       "no GPSS verb",
	"LOOP SEIZE A":                         "a verb cannot be a name",
	"Q1 STORAGE 5":                         "Q1 is an attribute",
	"ADVANCE (1+2":                         `m:1:13: expected ")"`,
	"ADVANCE 5 + 3":                        "a blank ends the operands",
	"GENERATE 7 4":                         "a blank ends the operands",
	"ADVANCE Normal (1,2,3)":               "put the call in parentheses",
	"SEIZE \ufffd":                         "--encoding",
	"F FUNCTION RN1,D3\n.5,1/1,2\n":        "calls for 3 points, but 2 follow",
	"F FUNCTION RN1,D2\n0,5,1/1,2\n":       `expected "/"`,
	"ADVANCE FN(A)":                        NotGPSSH,
	"BLET &I=1":                            NotGPSSH,
	"PROCEDURE A() BEGIN\nx=;\ny=1;\nEND;": "m:2:3: expected a number",
	"SHOW " + strings.Repeat("(", 9999):    "nested more than 200 deep",
	"SHOW " + strings.Repeat("1+", 1009):   "more than 1000 operators",
}

func TestEachFaultIsOneError(t *testing.T) {
	for text, want := range faults {
		if _, errs := Parse("m", text, Options{}); len(errs) != 1 || !strings.Contains(errs[0].Error(), want) {
			t.Errorf("%.40s: got %v, want %q", text, errs, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, texts := range []map[string]string{habits, faults} {
		for text := range texts {
			f.Add(text[:min(len(text), 300)], len(text)%2 == 0)
		}
	}
	f.Add("PROCEDURE A(n) BEGIN TEMPORARY i; /* c */ L: WHILE (i<n) DO i=i+1; IF (i) THEN GOTO L; ELSE M[1]=B(); RETURN i; END;", false)
	f.Fuzz(func(t *testing.T, text string, classic bool) {
		_, errs := Parse("m", text, Options{Classic: classic})
		for _, err := range errs {
			if err.Line < 1 || err.Line > strings.Count(text, "\n")+1 || !strings.HasSuffix(err.Error(), "^") {
				t.Errorf("%q: %v", text, err)
			}
		}
	})
}
