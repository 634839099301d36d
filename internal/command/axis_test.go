package command

import (
	"strings"
	"testing"
)

func TestParseAxis(t *testing.T) {
	for list, want := range map[string]string{
		"1, 2,5": "1|2|5", "1..3,10": "1|2|3|10", "0.1..0.5:0.1": "0.1|0.2|0.3|0.4|0.5",
		"0..25:10": "0|10|20", "../data.csv": "../data.csv", `a\,b,c`: "a,b|c",
	} {
		if axis, err := ParseAxis("x", list); err != nil || strings.Join(axis.Values, "|") != want {
			t.Errorf("%s: got %q, %v", list, axis.Values, err)
		}
	}
	for _, list := range []string{"0.9..0.5", "0..2000000", "1..2:0", "1..2:-1"} {
		if _, err := ParseAxis("x", list); err == nil {
			t.Errorf("%s was accepted", list)
		}
	}
}

func TestARangeWithAPointAndNoStepIsReal(t *testing.T) {
	for list, want := range map[string]string{"0.0..1.0": "0|0.001|0.002", "0.5h..2h": "0.5h|0.501h|0.502h"} {
		if axis, err := ParseAxis("x", list); err != nil || strings.Join(axis.Values[:3], "|") != want {
			t.Errorf("%s: got %q, %v", list, axis.Values[:3], err)
		}
	}
}
