package cli_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

// The longest service with which a customer's wait stays short.
var search = []string{"--tellers=1..4", "--service=0.5..9.5", "--best=max", "--measure=customer.mean_time",
	"--subject-to", "tellers.mean_wait<=2", "--search-runs=50", "--reps=5", "--max-reps=15"}

func searchOnSlurm(d *desk) {
	args := append(slices.Clip(search), "--warmup=auto", "--format=json")
	want, _ := d.run(0, args...)
	d.write("die-1000000001", "")
	stderr := d.wantResult(want, append(args, "--out=out", "--slurm=2")...)
	d.wantIn(stderr, "(tasks: 2, runs: 30)", "submitted again (1 of 3)", "(tasks: 2, runs: 25)")
	d.take("diary")
	if d.wantResult(want, append(args, "--out=out", "--read-only")...); d.take("diary") != "" {
		d.Error("runs were made again")
	}
}

func TestASearchRunsOnSlurm(t *testing.T) {
	t.Parallel() // it mostly waits
	searchOnSlurm(mockDesk(t))
}

func TestASearchIsDataInJSONAndHasAPage(t *testing.T) {
	d := newDesk(t)
	text, _ := d.run(0, append(slices.Clip(search), "--format=json", "--html=page.html")...)
	var got struct {
		Selection struct{ Contenders []int }
		Limits    []struct{ Scenarios []struct{ Verdict string } }
		Scenarios []struct{ Name string }
		Search    struct {
			Runs      int
			Finalists []int
			Tried     []struct{ Name string }
		}
	}
	d.must(json.Unmarshal([]byte(text), &got))
	best := got.Selection.Contenders[0]
	name := got.Scenarios[best].Name
	if got.Search.Runs != 50 || got.Search.Tried[got.Search.Finalists[best]].Name != name || got.Limits[0].Scenarios[best].Verdict != "meets" {
		t.Errorf("%+v", got)
	}
	d.wantIn(d.take("page.html"), "The search tried", name)
}

func TestBadSearchesAreRefused(t *testing.T) {
	d := newDesk(t)
	best := " --best=min --measure=customer.mean_time"
	for args, want := range map[string]string{
		"--service=0.5..9.5":                                    "search among them with --best",
		"--service=0.5..9.5 --out=o --shard=1/2" + best:         "cannot be cut into shards",
		"--service=0.5..9.5 --replication=1":                    "more than 1000 scenarios",
		"--service=0.5..9.5 --subject-to=tellers.wait<1" + best: `no statistic "tellers.wait"`,
		"--tellers=1,2 --search-runs=9":                         "--search-runs needs --best",
		"--subject-to=tellers.mean_wait":                        "in quotes for the shell",
		"--subject-to=tellers.mean_wait<=20m":                   "no time unit",
		"--subject-to=tellers.mean_wait<=20 --batches=10":       "do not go with",
	} {
		_, stderr := d.run(1, strings.Fields(args)...)
		d.wantIn(stderr, want)
	}
}
