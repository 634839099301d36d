package main

import (
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/experiment/cli"
)

type estimate struct {
	Name, Statistic string
	Mean            float64
	HalfWidth       float64 `json:"half_width"`
}

func run(t *testing.T, args ...string) []map[string]estimate {
	var out strings.Builder
	err := cli.Run(t.Context(), append(args, "--format=json", "--confidence=99.9%"), &out, &out, build, study)
	var result struct {
		Scenarios []struct{ Estimates []estimate }
	}
	if err = errors.Join(err, json.Unmarshal([]byte(out.String()), &result)); err != nil {
		t.Fatal(err)
	}
	scenarios := make([]map[string]estimate, len(result.Scenarios))
	for i, s := range result.Scenarios {
		scenarios[i] = map[string]estimate{}
		for _, e := range s.Estimates {
			scenarios[i][e.Name+"."+e.Statistic] = e
		}
	}
	return scenarios
}

// The figures are those of the SimPy model treat-sim, whose day of arrivals has the shape of ours in finer
// steps. It holds the rate of the last arrival through each gap, and so treats 163 where exact rates give 166.
func TestTheBaseCaseAgreesWithThePublishedModel(t *testing.T) {
	base := run(t, "--reps=300")[0]
	for name, want := range map[string]float64{"patient.finished": 166, "registration.mean_wait": 105, "examination.mean_wait": 25.6, "trauma.mean_wait": 151} {
		if got := base[name]; !(math.Abs(got.Mean-want) < got.HalfWidth+0.02*want) {
			t.Errorf("%s is %+v, against %v", name, got, want)
		}
	}
}

func TestSixPlansRunFromOneFile(t *testing.T) {
	plans := run(t, "--scenarios=plans.csv", "--reps=20")
	if len(plans) != 6 {
		t.Fatalf("%d plans", len(plans))
	}
	for plan, relieved := range map[int]string{1: "triage.mean_wait", 2: "examination.mean_wait", 3: "cubicles.mean_wait"} {
		if got, base := plans[plan][relieved].Mean, plans[0][relieved].Mean; !(got < base/2) {
			t.Errorf("plan %d takes %s only from %v to %v", plan, relieved, base, got)
		}
	}
	if short, long := plans[5]["examination.mean_wait"].Mean, plans[4]["examination.mean_wait"].Mean; !(short < long) {
		t.Errorf("shorter examinations give a wait of %v, against %v", short, long)
	}
}
