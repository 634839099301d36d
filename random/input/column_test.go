package input

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

var minutes = Options{Unit: time.Minute}

var large = flag.Bool("large", false, "test the limits that take hundreds of megabytes to reach")

// A reading is a file, how to read its column x, and the values or the error expected.
type reading struct {
	text    string
	options Options
	want    []float64
	fault   string
}

func (r reading) check(t *testing.T, interpret func(*Column) ([]float64, error)) {
	t.Helper()
	if r.options.Unit == 0 {
		r.options.Unit = time.Minute
	}
	var got []float64
	c, err := Read(strings.NewReader(r.text), "x", r.options)
	if err == nil {
		got, err = interpret(c)
	}
	near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-12*math.Abs(b) }
	if r.fault != "" && (err == nil || !strings.Contains(err.Error(), r.fault)) {
		t.Errorf("%.80q gives %v, %v; want the error %q", r.text, got, err, r.fault)
	} else if r.fault == "" && (err != nil || !slices.EqualFunc(got, r.want, near)) {
		t.Errorf("%.80q gives %v, %v; want %v", r.text, got, err, r.want)
	}
}

func lines(values ...string) string { return "x\n" + strings.Join(values, "\n") }

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("é\tx\r\n\t12.5\r\nb\t1234.25\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		"id,x\na,12.5\nb,1234.25\n",
		utf16,
		"\ufeffx,id\r\n12.5,a\r\n1234.25,b",
		"id,x\ra,12.5\rb,1234.25\r",
		"id;x\na;12,5\nb;1.234,25\n",
		"id;x\na, b, c;12,5\nb;1\u00a0234,25\n",
		"id|x\na|12.5\nb|1'234.25\n",
		"x\n12,5\n\n1234,25\n",
		"x,\n12.5,\n1234.25,\n,\n",
		"id,x\na,12.5,\nb,1234.25,\n",
		"id, \" X \"\na, \"12,5\"\nb, \"1234,25\"\n",
		"id,x\n\"two\nlines\",1.25E+01\n  \nb,\"1,234.25\"\n",
		"sep=;\nX\nThe 5\" line, March\n\nid;x\na;１２.５\nb;1234.25\nTotal:;1246.75\nAverage;623\n",
		"id,x\n5\" pipe,12.5\nb,1234.25\n",
		"id,x\ncaf\xe9,12.5\nb,1234.25\n",
		"```csv\nid,x\na,12.5\nb,1234.25\n```\n",
	} {
		reading{text: text, want: []float64{12.5, 1234.25}}.check(t, (*Column).Durations)
	}
}

func TestBadFiles(t *testing.T) {
	for text, fault := range map[string]string{
		" \n":                           "the file is empty",
		"id,x\n":                        `line 1, column "x": there are no values`,
		"Title\nid,y\n1,2\n":            `line 2 has ["id" "y"]`,
		"PK\x03\x04\x00\x00":            "read it with package random/input/workbook",
		"id,x\na,1\nb,11²\n":            `line 3, column "x": "11²" is not`,
		"1\n2\n3\n":                     "there is no header",
		"x,X\n1,2\n":                    "two columns have this name",
		"id,x\na,1\nb,\n":               `line 3, column "x": the value is missing (""); set Options.SkipMissing`,
		"id,x\na,1\nb\n":                `line 3, column "x": the value is missing`,
		"id,x\n\"a\nb\",1\nc,#DIV/0!\n": `line 4, column "x": "#DIV/0!" is not`,
		"id,x\na,12,5\n":                `line 2, column "x": the row has 3 fields`,
		"id,x,note\na,1,\nb,12,5,\n":    `line 3, column "x": the row has 4 fields`,
		"x,note\n1,\"open\n2,b\n":       `line 2, column "x": the row's quotes do not match`,
	} {
		reading{text: text, fault: fault}.check(t, (*Column).Durations)
	}
}

func TestSkippedValuesAreNoted(t *testing.T) {
	c, err := Read(strings.NewReader("id,x\na,1\nb,N/A\nc,\nd,2\n"), "x", Options{SkipMissing: true})
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(c.Notes())
	if values, _ := c.Numbers(); !slices.Equal(values, []float64{1, 2}) || got != "[left out missing values: 2, the first on line 3]" {
		t.Errorf("values %v and notes %s", values, got)
	}
	reading{text: lines("1", "soon"), options: Options{SkipMissing: true}, fault: "line 3"}.check(t, (*Column).Numbers)
}

func TestBadOptions(t *testing.T) {
	for _, o := range []Options{{Unit: -1}, {NumbersIn: 1}, {Decimal: "."}, {Dates: "ymd"}, {Clock: "h"}} {
		if _, err := Read(strings.NewReader("x\n1"), "x", o); err == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { clear(p); return len(p), nil }

func TestLimits(t *testing.T) {
	for text, fault := range map[string]string{
		lines(strings.Repeat("1", maxCell+1)):              "limit of 100 bytes",
		lines(strings.Repeat(",", maxLine+1)):              "line 2 is over the limit of 1 MiB",
		strings.Repeat("title\n", maxTitleRows+1) + "x\n1": "in the first 101 rows",
	} {
		reading{text: text, fault: fault}.check(t, (*Column).Numbers)
	}
	reading{text: strings.Repeat("title\n", maxTitleRows) + "x\n1", want: []float64{1}}.check(t, (*Column).Numbers)
}

func TestLargeFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "large.csv")
	if err := cmp.Or(os.WriteFile(path, nil, 0o600), os.Truncate(path, maxFile+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(path, "x", minutes); err == nil || !strings.Contains(err.Error(), "large.csv: the file is over the limit") {
		t.Errorf("got %v", err)
	}
}

func TestLargeLimits(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	reading{text: lines(strings.Repeat("1\n", maxRows+1)), fault: "limit of 5000000 values"}.check(t, (*Column).Numbers)
	if _, err := Read(endless{}, "x", minutes); err == nil || !strings.Contains(err.Error(), "limit of 256 MiB") {
		t.Errorf("an endless file gives %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"id;x\na;1.234,5\n", "x\n1h 2:03:04\n", "x\n3/14/24 8:00 PM\n", "x\n\"1\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Read(strings.NewReader(text), "x", minutes)
		if err != nil {
			return
		}
		for _, interpret := range []func() ([]float64, error){c.Durations, c.Times, c.Gaps} {
			values, _ := interpret()
			if slices.ContainsFunc(values, func(x float64) bool { return !(x >= 0 && x <= math.MaxFloat64) }) {
				t.Errorf("read %v", values)
			}
		}
	})
}

func BenchmarkMillion(b *testing.B) {
	var text strings.Builder
	text.WriteString("arrived,service\n")
	for i := range int64(1_000_000) {
		fmt.Fprintf(&text, "%s,%.2f\n", time.Unix(1.7e9+37*i, 0).UTC().Format(time.DateTime), float64(i%1999)/7)
	}
	for name, interpret := range map[string]func(*Column) ([]float64, error){"arrived": (*Column).Gaps, "service": (*Column).Durations} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				c, err := Read(strings.NewReader(text.String()), name, minutes)
				if err == nil {
					_, err = interpret(c)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
