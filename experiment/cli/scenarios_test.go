package cli_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/experiment/cli"
	"github.com/tocher-sim/tocher/proc"
)

func fileWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "plans.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// echoed returns the name of each scenario, and the parameters that the model got.
func echoed(t *testing.T, study experiment.Study, args ...string) (scenarios []string) {
	t.Helper()
	var out strings.Builder
	err := cli.Run(t.Context(), append(args, "--format=json"), &out, &out, echo, study)
	var result struct {
		Scenarios []struct {
			Name      string
			Estimates []struct{ Name string }
		}
	}
	if err = errors.Join(err, json.Unmarshal([]byte(out.String()), &result)); err != nil {
		t.Fatalf("%s: %v", args, err)
	}
	for _, s := range result.Scenarios {
		scenarios = append(scenarios, s.Name+": "+s.Estimates[0].Name)
	}
	return scenarios
}

func TestScenariosFromAFile(t *testing.T) {
	want := []string{`base: 1 fifo "" 8h0m0s true false [1 2]`, `a, b: 12 lifo "x" 1h30m0s false false [0.5 4]`, `long: 1 fifo "" 48h0m0s true false [1 2]`}
	for name, text := range map[string]string{
		"clean":       "scenario,count,rule,note,shift,breaks,rates,Description\nbase,,,,,,,as today\n\"a, b\",12,lifo,x,90m,false,\"0.5,4\"\nlong,,,,2d\n",
		"from pandas": ",scenario,count,rule,note,shift,breaks,rates\n0,base,NaN,,,,,\n1,\"a, b\",12.0,lifo,x,01:30:00,False,\"[0.5, 4]\"\n2,long,,,,2 days,,\n",
		"by hand": "\ufeffScenario;;\r\nPlans for March\r\n\r\nCount; SCENARIO ;Rule;Note;Shift;Breaks;Rates;# why\r\n;base\r\n;;;\r\n" +
			"# the one that we hope for\r\n12;a, b;lifo;x;1,5 h;NO;0.5, 4;cheap\r\n;long;;;48h\r\n",
	} {
		if got := echoed(t, ownStudy(), "--scenarios", fileWith(t, text)); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, want)
		}
	}
}

func TestNamedScenariosGoWithFlags(t *testing.T) {
	file := fileWith(t, "scenario,count\nbase,\nmore,9\n")
	own := experiment.Study{Until: 1, Reps: 2, Named: []experiment.Scenario{
		{Name: "base"}, {Name: "more", Settings: []experiment.Setting{{Name: "count", Value: "9"}}},
	}}
	for args, want := range map[string][]string{
		"--count 5":                        {"base: 5 fifo", "more: 9 fifo"},
		"--rule fifo,lifo":                 {"base rule=fifo: 1 fifo", "base rule=lifo: 1 lifo", "more rule=fifo: 9 fifo", "more rule=lifo: 9 lifo"},
		"--scenario more --rule fifo,lifo": {"more rule=fifo: 9 fifo", "more rule=lifo: 9 lifo"},
	} {
		words := strings.Fields(args)
		for _, got := range [][]string{echoed(t, own, words...), echoed(t, ownStudy(), append(words, "--scenarios", file)...)} {
			if !slices.EqualFunc(got, want, strings.HasPrefix) {
				t.Errorf("%s:\n got %q\nwant %q", args, got, want)
			}
		}
	}
	if out, err := run(t, "--scenarios", file); err != nil || !strings.Contains(out, "\nbase: count=1\nmore: count=9\n") {
		t.Errorf("%v, and the text does not say what each sets:\n%s", err, out)
	}
}

func TestBadScenariosAreRefused(t *testing.T) {
	for _, c := range []struct{ text, args, want string }{
		{"scenario,cuont\na,1", "", `plans.csv:1: the column "cuont" is not a parameter: did you mean count?`},
		{"scenario,n_count\na,1", "", "did you mean count?"},
		{"scenario,zzz\na,1", "", "there are count, rule, note"},
		{"name,count\na,1", "", `has a column "scenario"`},
		{"scenario,count,Count\na,1,2", "", "two columns"},
		{"scenario,count\n", "", "no scenarios below"},
		{"scenario,count\na,1\n\na,2", "", `plans.csv:4: the scenario "a" is on line 2 too`},
		{"scenario,count\na,1\nb,2\nTotal,3", "", `plans.csv:4: the row "Total" has the sum`},
		{"scenario,notes\na,x", "", "did you mean note?"},
		{"scenario,count\n,1", "", "plans.csv:2: the scenario has no name"},
		{"scenario,count\na,1,2", "", "3 fields and the header 2"},
		{"scenario,count\na,x", "", `plans.csv:2: column "count": "x" is not a number`},
		{"scenario,count\na,1.5", "", `plans.csv:2: column "count": --count: expected a valid 64 bit int`},
		{"scenario;count\na;1.000", "", "either a decimal mark or a thousands separator: write 1 or 1000"},
		{"scenario,rule\na,filo", "", `plans.csv:2: column "rule": --rule must be one of`},
		{"scenario,note\na,\"x\nb,y\n", "", "quotes do not match"},
		{"scenario,note\na,caf\xe9", "", "not UTF-8"},
		{"scenario,count\na,1\nb,200", "", "with b: too many"},
		{"scenario,count\na,1", "--count 2", "would have no effect"},
		{"scenario,count\na,1\nb,", "--count 2,3", `count is swept, and the scenario "a" sets it too`},
		{"scenario,count\nbase,1", "--scenario bsae", "did you mean base?"},
		{"scenario,count\na b,1\nc,2", "--replication 1", "such as --scenario 'a b'"},
	} {
		out, err := run(t, append(strings.Fields(c.args), "--scenarios", fileWith(t, c.text))...)
		if err == nil || !strings.Contains(err.Error(), c.want) || out != "" {
			t.Errorf("%q %s: got %v, want %q", c.text, c.args, err, c.want)
		}
	}
}

func TestSweepsOfDurationsSwitchesAndLists(t *testing.T) {
	for args, want := range map[string][]string{
		"--shift 30m..1h30m:30m": {"shift=30m: 1 fifo \"\" 30m0s", "shift=60m: 1 fifo \"\" 1h0m0s", "shift=90m: 1 fifo \"\" 1h30m0s"},
		"--shift 1d..2d":         {"shift=1d: 1 fifo \"\" 24h", "shift=2d: 1 fifo \"\" 48h"},
		"--breaks true,false":    {"breaks=true: 1 fifo \"\" 8h0m0s true", "breaks=false: 1 fifo \"\" 8h0m0s false"},
		"--rates [1,2],[3],[]":   {`rates=1,2: 1 fifo "" 8h0m0s true false [1 2]`, `rates=3: 1 fifo "" 8h0m0s true false [3]`, `rates="": 1 fifo "" 8h0m0s true false []`},
		"--count 101,7,200,8":    {"count=7", "count=8"},
	} {
		if got := echoed(t, ownStudy(), strings.Fields(args)...); !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%s:\n got %q\nwant %q", args, got, want)
		}
	}
	study := experiment.Study{Until: 1, Reps: 2, Sweep: []experiment.Axis{
		experiment.Vary("rates", []float64{1, 2}, []float64{3}), experiment.Vary("shift", time.Minute),
	}}
	if got := echoed(t, study); !slices.Equal(got, []string{`rates=1,2: 1 fifo "" 1m0s true false [1 2]`, `rates=3: 1 fifo "" 1m0s true false [3]`}) {
		t.Errorf("from code: %q", got)
	}
	out, err := run(t, "--count", "101,7,200,8")
	if !strings.Contains(out, "Note: 2 of the 4 scenarios were passed over as invalid. With count=101: too many.") {
		t.Errorf("%v, and no note in:\n%s", err, out)
	}
}

func TestTimesWithUnits(t *testing.T) {
	study := ownStudy()
	study.TimeUnit = time.Minute
	var out strings.Builder
	err := cli.Run(t.Context(), []string{"--until", "28d", "--warmup", "1h30m"}, &out, &out, echo, study)
	if !strings.Contains(out.String(), "time 90 to 40320, in minutes") {
		t.Errorf("%v\n%s", err, &out)
	}
	if _, err := run(t, "--until", "28d"); err == nil || !strings.Contains(err.Error(), "no time unit") {
		t.Errorf("with no unit: %v", err)
	}
}

func TestParametersMayBeRequiredOrNamedAsAFlagIs(t *testing.T) {
	type params struct {
		Rule     string `required:"" enum:"a,b"`
		Scenario int    `default:"4"`
	}
	model := func(sim *proc.Sim, p params) { sim.Counter(fmt.Sprint(p)) }
	for args, want := range map[string]string{
		"--scenario 7 --scenarios " + fileWith(t, "scenario,rule\nx,b"): "{b 7}",
		"":         "missing flags: --rule",
		"--rule c": "must be one of",
	} {
		var out strings.Builder
		err := cli.Run(t.Context(), strings.Fields(args+" --format csv"), &out, &out, model, experiment.Study{Until: 1})
		if !strings.Contains(fmt.Sprint(&out, err), want) {
			t.Errorf("%s: %v\n%s", args, err, &out)
		}
	}
}
