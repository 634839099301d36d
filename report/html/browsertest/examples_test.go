package browsertest

import (
	"encoding/json"
	"errors"
	"flag"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

var shots = flag.String("shots", "", "folder to save screenshots in")

// command runs a program of the repository with --html, and returns the page and the JSON output.
func command(t *testing.T, program string, args ...string) (page string, output []byte) {
	t.Helper()
	needBrowser(t)
	page = filepath.Join(t.TempDir(), "page.html")
	cmd := exec.Command("go", slices.Concat([]string{"run", program}, args, []string{"--format=json", "--html", page})...)
	cmd.Dir, cmd.Stderr = "../../..", t.Output()
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return page, output
}

func TestExamples(t *testing.T) {
	for n, example := range []struct {
		name, program, args, sections string
		check                         func(tab, []byte)
	}{
		{"workshop", "./examples/workshop", "--mechanics=2 --reps=1 --until=4800", "summary flow timeline gantt states resources statistics figures", checkFigures},
		{"hospital", "./examples/hospital", "--reps=1", "summary flow timeline gantt states resources entities figures", checkFigures},
		{"factory", "./examples/factory", "--reps=1 --until=10d", "summary floor flow timeline gantt states resources statistics entities figures", checkFigures},
		{"sweep", "./examples/workshop", "--mechanics=2..5 --reps=8 --until=4800", "study tables summary flow timeline gantt states resources statistics figures", checkStudy},
		{"gpss", "./cmd/tocher", "run examples/gpss/carwash.gps", "summary flow timeline gantt states resources statistics entities source output figures", checkListing},
	} {
		t.Run(example.name, func(t *testing.T) {
			page, output := command(t, example.program, strings.Fields(example.args)...)
			for i, v := range views {
				if *shots == "" && i != n%len(views) {
					continue // the examples take turns at the screens and the themes
				}
				t.Run(v.name, func(t *testing.T) {
					p := open(t, page, v)
					p.showAll(v)
					if got := eval[string](p, `[...document.querySelectorAll("section")].map(s => s.id).join(" ")`); got != example.sections {
						t.Errorf("the sections are %q, want %q", got, example.sections)
					}
					if boxes, drawn := p.count(".plot"), p.count(".plot canvas"); drawn != boxes || drawn == 0 {
						t.Errorf("%d of %d charts are drawn", drawn, boxes)
					}
					if !eval[bool](p, `[...plots.values()].every(chart => chart.axes.every(axis => axis.label))`) {
						t.Error("an axis has no label")
					}
					if width := eval[int64](p, `document.documentElement.scrollWidth`); width > v.width {
						t.Errorf("the page is %d wide on a screen of %d", width, v.width)
					}
					if clipped := p.count(".flow svg") - eval[int](p, `[...document.querySelectorAll(".flow svg")].filter(e => e.clientWidth <= e.parentNode.clientWidth).length`); clipped > 0 {
						t.Error("the flow diagram is wider than its room")
					}
					example.check(p, output)
					p.save(example.name + "-" + v.name)
				})
			}
		})
	}
}

func (p tab) save(name string) {
	if *shots == "" {
		return
	}
	image, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = errors.Join(os.MkdirAll(*shots, 0o777), os.WriteFile(filepath.Join(*shots, name+".png"), image, 0o666))
	}
	if err != nil {
		p.Fatal(err)
	}
}

func decode[T any](p tab, output []byte) (v T) {
	if err := json.Unmarshal(output, &v); err != nil {
		p.Fatal(err)
	}
	return v
}

// rounds reports whether text is x to the digits that it has.
func rounds(text string, x float64) bool {
	text, isPercent := strings.CutSuffix(text, "%")
	if isPercent {
		x *= 100
	}
	shown, err := strconv.ParseFloat(text, 64)
	_, decimals, _ := strings.Cut(text, ".")
	return err == nil && math.Abs(shown-x) <= 0.5001*math.Pow10(-len(decimals))
}

// checkFigures compares every cell of the page's tables with the JSON report.
func checkFigures(p tab, output []byte) {
	report := decode[struct {
		Fingerprint string
		Records     []struct {
			Kind, Name string
			Values     map[string]*float64
		}
	}](p, output)
	cells := eval[map[string][2]string](p, `Object.fromEntries([...document.querySelectorAll("#figures tbody td")].map(td => {
		const table = td.closest("table"), figure = table.rows[0].cells[td.cellIndex].dataset.figure;
		return [[table.closest(".card").dataset.kind, td.parentNode.cells[0].textContent, figure].join("/"), [td.textContent, td.title]];
	}))`)
	if len(report.Records) == 0 {
		p.Fatal("the JSON report has no records")
	}
	for _, record := range report.Records {
		for figure, want := range record.Values {
			name := record.Kind + "/" + record.Name + "/" + figure
			text, full := cells[name][0], cells[name][1]
			if got, _ := strconv.ParseFloat(full, 64); want == nil && text != "-" || want != nil && (got != *want || !rounds(text, *want)) {
				p.Errorf("%s is %q, in full %q, which is not the JSON report's figure", name, text, full)
			}
		}
	}
	p.want("#summary .facts", report.Fingerprint)
	p.want("#summary .command", "--format=json")
}

func checkListing(p tab, output []byte) {
	checkFigures(p, output)
	entries := eval[map[string]int](p, `Object.fromEntries([...document.querySelectorAll(".source tbody tr")].map(row =>
		[row.cells[3].textContent.split(";")[0].trim().replace(/ +/g, " "), +row.cells[0].textContent]))`)
	arrived, stayed, lost := entries["GENERATE (EXPONENTIAL(1,0,5))"], entries["QUEUE Forecourt"], entries["Lost TERMINATE"]
	if arrived < 50 || arrived != stayed+lost || entries["GENERATE 600"] != 1 {
		p.Errorf("the listing's counts do not add up: %v", entries)
	}
	p.want("#statistics h3", "VISIT")
}

// checkStudy compares the first measure's intervals with the JSON result.
func checkStudy(p tab, output []byte) {
	type estimate struct {
		Name, Statistic string
		Low, Mean, High float64
	}
	result := decode[struct {
		Differences []estimate
		Scenarios   []struct{ Estimates []estimate }
	}](p, output)
	var estimates []estimate
	for _, scenario := range result.Scenarios {
		estimates = append(estimates, scenario.Estimates...)
	}
	for class, all := range map[string][]estimate{"estimates": estimates, "differences": result.Differences} {
		var want [][3]float64
		for _, e := range all {
			if e.Name == "cost per hour" && e.Statistic == "mean" {
				want = append(want, [3]float64{e.Low, e.Mean, e.High})
			}
		}
		got := eval[[][3]float64](p, `[...document.querySelector(".measure").querySelectorAll(".`+class+` [data-range]")].map(e => JSON.parse(e.dataset.range))`)
		if len(want) < 3 || !slices.Equal(got, want) {
			p.Errorf("the %s are %v, want %v", class, got, want)
		}
	}
	if curves := p.count(".sweep canvas"); curves != 4 {
		p.Errorf("%d sweep curves, want one for each of 4 measures", curves)
	}
	p.want(".answer", "How many mechanics?")
}
