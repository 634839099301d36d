package input

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestRepeatedHeadersAndRemarksAreLeftOut(t *testing.T) {
	const repeat = "left out rows that repeat the header or a title: "
	for text, note := range map[string]string{
		"id,x\na,4\nb,7\nID, X\nc,5":                        repeat + "1, the first on line 4",
		"x\n4\nx\n7\nx\n5":                                  repeat + "2, the first on line 3",
		"id,x\na,4\nb,7\n\ufeff\"id\",\"x\"\nc,5":           repeat + "1, the first on line 4",
		"Desk\nid,x\n,min\na,4\nb,7\nDesk\nid,x\n,min\nc,5": repeat + "3, the first on line 6",
		"id,x\na,4\nb,7\nc,5\n\nSource: the desk":           `left out line 6, a remark ("Source: the desk")`,
		"id,x\na,4\nb,7\nc,5\nSource: the desk, 2024\n":     `left out line 5, a remark ("Source: the desk")`,
		"x\n4\n7\n5\nNOTE: wet, cold, dark":                 `left out line 5, a remark ("NOTE: wet, cold, dark")`,
		"id,x\nSource: web,4\nSource: web,7\nSource: web,5": "",
		"id,x\na,4\nSource: ONS, 2024\nb,7\nc,5":            `left out line 3, a remark ("Source: ONS")`,
		"id,x\nSource: ONS, 2024\na,4\nb,7\nc,5":            `left out line 2, a remark ("Source: ONS")`,
		"id,x\na,4\n© ONS, 2024\nb,7\nc,5":                  `left out line 3, a remark ("© ONS")`,
		"id;x\n1;4\nNote: table;12\n2;7\n3;5":               `left out line 3, a remark ("Note: table")`,
		"id,x\na,4\nNote: late\nb,7\nc,5":                   `left out line 3, a remark ("Note: late")`,
		"id,x\na,4\nSource: ONS,2024\nid,x\nb,7\nc,5":       `left out line 3, a remark ("Source: ONS") ` + repeat + "1, the first on line 4",
		"Week,11\nid,x\na,4\nWeek,12\nid,x\nb,7\nc,5":       `left out line 4, a remark ("Week") ` + repeat + "1, the first on line 5",
		"Week,11\nid,x\na,4\nWeek,11\nid,x\nb,7\nc,5":       repeat + "2, the first on line 4",
		"id,x\na,4\nb, 7\nc,5":                              "",
		"id,x\na,4\nb,7\nSource,5":                          "",
	} {
		reading{text: text, want: []float64{4, 7, 5}}.check(t, (*Column).Durations)
		if c, err := Read(strings.NewReader(text), "x", minutes); err == nil && fmt.Sprint(c.Notes()) != "["+note+"]" {
			t.Errorf("%q has the notes %q, want %q", text, c.Notes(), note)
		}
	}
	for _, r := range []reading{
		{text: "id,x\na,4\nNote: late,7\nc,5\nNote: late,6", want: []float64{4, 7, 5, 6}},
		{text: "id, x\nAnn Lee, 1990\nBo Wu, 2024", want: []float64{1990, 2024}},
		{text: "id,x\na,4\nSource: ONS,2024\nb,7\nc,5", fault: `line 3, column "x": "Source: ONS" and "2024" look like`},
		{text: "id,x\na,4\nb,7\nc,5\nOffice for Statistics, 2024", fault: "line 5"},
		{text: "id,x\n1,4\n2,7\nx,id\n5,3", fault: "line 4"}, // the columns change places
	} {
		r.check(t, (*Column).Durations)
	}
}

func TestARepeatedHeaderIsNotAMissingHour(t *testing.T) {
	c, err := Read(strings.NewReader("x\n4\n7\nx\n5"), "x", minutes)
	if err == nil {
		_, err = c.HourlyRates()
	}
	if err != nil {
		t.Error(err)
	}
}

func TestMarkdownColumnsCountFromTheFirstBar(t *testing.T) {
	for _, text := range []string{"| a | b |\n|---|---|\n| 1 | 4 |\n| 2 | 7 |", "a|b\n1|4\n2|7", "|b|c\n|4|1\n|7|2"} {
		c, err := Read(strings.NewReader(text), "2", minutes)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := c.Numbers(); !slices.Equal(got, []float64{4, 7}) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}
