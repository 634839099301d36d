package browsertest

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

func conduct(t *testing.T, study experiment.Study) *experiment.Result {
	needBrowser(t)
	result, err := study.Run(t.Context())
	if result == nil {
		t.Fatal(err)
	}
	return result
}

// bowl has the cost (x-7)² + (y-6)² and a noise that all scenarios share, and the size x.
func bowl(sim *proc.Sim, s experiment.Scenario) {
	x, _ := strconv.ParseFloat(s.Value("x"), 64)
	y, _ := strconv.ParseFloat(s.Value("y"), 64)
	sim.Tally("cost").Add((x-7)*(x-7) + (y-6)*(y-6) + float64(sim.Identity().Replication%2))
	sim.Tally("size").Add(x + float64(sim.Identity().Replication%2)/100)
}

func bowlStudy() experiment.Study {
	return experiment.Study{
		Until: 1, Reps: 10, MaxReps: 10, Build: bowl, Goal: experiment.Minimize,
		Sweep:    []experiment.Axis{experiment.Vary("x", 1, 2, 3, 4, 5, 6, 7, 8), experiment.Vary("y", 0, 1, 2, 3, 4, 5, 6)},
		Measures: []experiment.Measure{{Statistic: "cost.mean", Label: "cost"}, {Statistic: "size.mean", Label: "size"}},
	}
}

func TestEverySentenceOfAStudysTextIsOnItsPage(t *testing.T) {
	troubled := experiment.Study{
		Name: "bank", Until: 400, Reps: 30, Sweep: []experiment.Axis{experiment.Vary("tellers", 1, 3)},
		Measures:  []experiment.Measure{{Statistic: "tellers.mean_wait"}, {Statistic: "rare.mean"}},
		SubjectTo: []experiment.Limit{experiment.AtMost("tellers.mean_wait", 5)},
		Build: func(sim *proc.Sim, s experiment.Scenario) {
			n, _ := strconv.Atoi(s.Value("tellers"))
			tellers, replication := resource.NewStorage(sim, "tellers", n), sim.Identity().Replication
			sim.Source("client", random.Every(random.Exponential(1)), func(p *proc.Process) { tellers.Use(p, 1, 2) })
			if replication%3 == 0 {
				sim.Tally("rare").Add(float64(replication))
			}
			if replication%10 == 7 {
				sim.Fail(errors.New("the safe\nwill not open"))
			}
		},
	}
	search := bowlStudy()
	search.SearchRuns = 40
	alone := troubled
	alone.Sweep = []experiment.Axis{experiment.Vary("tellers", 3)}
	for name, c := range map[string]struct {
		study experiment.Study
		has   []string
	}{
		"troubled": {troubled, []string{"FAILED: 6 of 60", "will not open", "bank --replication=7", "(in 9 of 27)", "is unstable", "meets"}},
		"search":   {search, []string{"The search tried", "pairs"}},
		"alone":    {alone, []string{"mean queue"}},
	} {
		result := conduct(t, c.study)
		for i, f := range result.Failures {
			result.Failures[i].Command = "bank --replication=" + strconv.Itoa(f.Replication)
		}
		var text strings.Builder
		if err := result.WriteText(&text); err != nil {
			t.Fatal(err)
		}
		p := show(t, result.Page())
		shown := strings.Join(strings.Fields(eval[string](p, `document.body.innerText`)), " ")
		lines := strings.Split(text.String(), "\n")
		for i, line := range lines {
			parts := []string{line}
			// Text may break a table's head over two lines, which have a rule below them.
			if rule := func(j int) bool { return j < len(lines) && strings.HasPrefix(lines[j], "--") }; rule(i) {
				continue
			} else if rule(i+1) || rule(i+2) && line != "" {
				parts = regexp.MustCompile(`  +`).Split(line, -1)
			}
			for _, part := range parts {
				if part = strings.Join(strings.Fields(part), " "); !strings.Contains(shown, part) {
					t.Errorf("%s: the page lacks %q", name, part)
				}
			}
		}
		for _, part := range c.has {
			if !strings.Contains(shown, part) {
				t.Errorf("%s: the study has no %q to test with", name, part)
			}
		}
		if name == "search" {
			p.click("#search [aria-expanded]")
			if got := strings.Count(p.text("#search tbody"), "finalist"); got == 0 || got > len(result.Scenarios) {
				t.Errorf("the search shows %d finalists of %d", got, len(result.Scenarios))
			}
		}
	}
}

func TestASweepOfTwoParameters(t *testing.T) {
	study := bowlStudy()
	study.SubjectTo = []experiment.Limit{experiment.AtMost("size.mean", 7.5)}
	p := show(t, conduct(t, study).Page())
	const first, second = ".measure:first-child ", ".measure:nth-child(2) "
	p.want(first+".estimates tbody tr:first-child", "x=7 y=6 ★ best")
	p.want(first+".heat .chosen", "★0.5")
	p.want(first+".heat tbody tr:first-child", "y=072.561.5")
	p.want(first+".sweep label:has(:checked)", "y=6")
	p.want(".limit h4", "49 of 56")
	if missing := p.count(first + ".heat .misses"); missing != 7 {
		t.Errorf("%d cells miss the limit, want the 7 with x=8", missing)
	}

	p.choose("Compare with", "x=2 y=0")
	p.want(second+".differences tbody tr:first-child", "+5.00 ± 0higher, 10 pairs")
	p.want(second+".differences tbody", "lower, 10 pairs")

	p.choose("Curves along", "y")
	p.click(first + ".sweep label:nth-child(6) input") // x=6, which is among the best
	p.focus(first + ".sweep .plot")
	p.press(kb.End)
	if p.want(".tip", "x=7 y=6: 0.5"); strings.Contains(p.text(".tip"), "x=6") {
		t.Errorf("a hidden curve is still read: %s", p.text(".tip"))
	}
}
