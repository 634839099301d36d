package input

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// These have the sum 58.4, the mean 4.867, the median 4.6 and the deviation 2.66.
var observed = []float64{6.1, 1.7, 6.3, 7.6, 2.3, 3.6, 1.2, 10.6, 4.4, 4.8, 3.9, 5.9}

// listing writes a row for each observed value, and then the ending.
func listing(head, format, ending string) string {
	text := head + "\n"
	for _, x := range observed {
		text += fmt.Sprintf(format, x) + "\n"
	}
	return text + ending
}

func numbered(ending string) string { return listing("id,x", "7,%v", ending) }

func named(ending string) string { return listing("name,x", "Ann,%v", ending) }

func noted(ending string) string { return listing("x,note", "%v,", ending) }

func TestLabelledSummariesAreLeftOut(t *testing.T) {
	for _, text := range []string{
		noted("58.4,Total\n4.9,Average"),
		noted("58,合計"),
		numbered("\nCount,12\nMin,1.2\nMax,10.6\nStd dev,2.7\nP90,7.5"),
		numbered("Avg,5.0\nTotal minutes,58.4\nN,12"),
		numbered("Min,1.2\nMax,10.6"),
		numbered("Avg,4.9\nStdDev,2.7\n90th percentile,7.5"),
		numbered("Grand total:,"),
		named("Total,58.4\nCount,12\nMax,10.6"),
		listing("id,x\nTotal,58.4", "7,%v", ""),
		strings.Replace(numbered(""), "7,2.3", "Monday total,21.7\n7,2.3", 1),
		strings.ReplaceAll(listing("id;x", "7;%v", "Anzahl;12\nMittelwert;4.867"), ".", ","),
		listing("id,x", "7,%v min", "Sum of all,0:58:24\nCount,12"),
	} {
		reading{text: text, want: observed}.check(t, (*Column).Durations)
	}
}

func TestAllElseIsData(t *testing.T) {
	for text, last := range map[string]float64{
		named("Max,10.6"):                                 10.6,
		named("Max Weber,5.5"):                            5.5,
		named("Total,58.4\nBob,5.5"):                      5.5,
		numbered("8,1.2\nAverage,4.6"):                    1.2,
		numbered("\n,4.9"):                                4.9,
		noted("1.2,left early"):                           1.2,
		listing("job,x", "Total knee,%v", "Total knee,9"): 9,
		strings.Replace(named("Average,3"), "Ann,2.3", "Average,2.3", 1): 3,
	} {
		reading{text: text, want: append(slices.Clone(observed), last)}.check(t, (*Column).Durations)
	}
}

func TestAnUnlabelledSumIsRefused(t *testing.T) {
	for text, line := range map[string]int{
		listing("x", "%v", "58.4"):               14,
		listing("x\n58.4", "%v", ""):             2,
		listing("x", "%v", "58.4\n4.9"):          14,
		listing("id,x", "7,%v min", "8,0:58:24"): 14,
		named("Yhteensä,58.4\nKeskiarvo,4.87"):   14,
		"id,x\n1,3\n2,4\n,7":                     4,
		lines("3", "1", "4", "1", "5", "14"):     7,
		lines("12", "7", "9", "15", "43"):        6,
		lines("25.9", "12.5", "9.3", "4.1"):      2,
		"x\n3\n4\n\n7":                           5,
	} {
		reading{text: text, fault: fmt.Sprintf("line %d, ", line)}.check(t, (*Column).Durations)
		reading{text: text, fault: "is exactly the sum"}.check(t, (*Column).Durations)
	}
}

func TestASumThatIsLikelyChanceIsData(t *testing.T) {
	reading{text: lines("5", "10", "15", "30"), want: []float64{5, 10, 15, 30}}.check(t, (*Column).Durations)
	reading{text: lines("3", "1", "4", "14", "1", "5"), want: []float64{3, 1, 4, 14, 1, 5}}.check(t, (*Column).Durations)
}

func TestWhatIsLeftOutOrKeptInDoubtIsNoted(t *testing.T) {
	for text, want := range map[string]string{
		named("Total,58.4"):            `[left out line 14, a summary row ("Total")]`,
		named("Sum,58.4\nRate,2"):      `[left out line 14, a summary row ("Sum") kept the rows from line 15 as data, though they are below a total]`,
		numbered("Mean,4.9\nSkew,0.6"): `[kept line 14 as data, though it is labelled "Mean"]`,
		named("Max,5.5"):               "[]",
	} {
		if c, err := Read(strings.NewReader(text), "x", minutes); err != nil {
			t.Error(err)
		} else if got := fmt.Sprint(c.Notes()); got != want {
			t.Errorf("the notes are %s, want %s", got, want)
		}
	}
}

func TestCleanShortColumnsAreReadWhole(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	draws := []func() float64{
		rng.ExpFloat64,
		func() float64 { return rng.ExpFloat64() + rng.ExpFloat64() },
		func() float64 { return math.Exp(rng.NormFloat64()) },
	}
	for range 10_000 {
		values := make([]string, 3+rng.IntN(28))
		draw, scale, decimals := draws[rng.IntN(3)], math.Pow(10, 2*rng.Float64()), rng.IntN(3)
		for i := range values {
			values[i] = fmt.Sprintf("%.*f", decimals, scale*draw())
		}
		c, err := Read(strings.NewReader(lines(values...)), "x", minutes)
		if err != nil {
			t.Fatal(values, err)
		}
		if got, err := c.Durations(); len(got) != len(values) {
			t.Errorf("%v gives %v, %v", values, got, err)
		}
	}
}
