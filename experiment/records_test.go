package experiment_test

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/move"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/stats"
)

func textOf(t *testing.T, dir, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// rowsOf returns each row of a file by the names of its columns.
func rowsOf(t *testing.T, dir, name string) (rows []map[string]string) {
	t.Helper()
	all, err := csv.NewReader(strings.NewReader(textOf(t, dir, name))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, cells := range all[1:] {
		row := map[string]string{}
		for i, cell := range cells {
			row[all[0][i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

type sale struct {
	CustomerID int
	Price      float64 `csv:"price in €"`
	Remark     string
	Rush       bool
}

// emporium has every sort of wait, and statistics that few runs make.
func emporium(sim *proc.Sim, scenario experiment.Scenario) {
	tills := resource.NewStorage(sim, "tills", int(scenario.Number("tills")), resource.MaxWaiting(6))
	expert := resource.NewFacility(sim, "expert", resource.Preemptive(resource.Resume))
	bags := resource.NewStock(sim, "bags", 2)
	parcels := chain.NewQueue[int](sim, "parcels", chain.Capacity(2))
	sales := report.NewTable[sale](sim, "sales")
	sim.Source("customer", random.Every(random.Exponential(1)), func(p *proc.Process) {
		p.SetPriority(p.Stream().IntN(3))
		if p.Select(tills.Entering(1), proc.Timeout(3)) != 0 {
			return
		}
		bags.Attach(p, 1)
		expert.Use(p, p.Draw(random.Exponential(0.7)))
		tills.Leave(p, 1)
		parcels.Put(p, 1)
		sales.Add(sale{p.Ordinal(), 9.5, "=1+1", true})
		if p.Stream().Chance(0.0005) {
			sim.Counter("rare").Add(1)
			sim.Tally("rare").Add(3)
		}
	})
	sim.Spawn("porter", func(p *proc.Process) {
		for {
			parcels.Get(p)
			p.Advance(p.Draw(random.Exponential(0.9)))
			bags.Supply(1)
		}
	})
}

func emporiumStudy(t *testing.T) experiment.Study {
	return experiment.Study{
		Build: emporium, Seed: 3, Warmup: 20, Until: 400, Reps: 12, Terminating: true, Records: t.TempDir(), Visits: true,
		Sweep: []experiment.Axis{experiment.Vary("tills", 2, 3), experiment.Vary("offset", -1)},
	}
}

func TestReplicationsGiveEveryEstimate(t *testing.T) {
	study := emporiumStudy(t)
	result := mustRun(t, study)
	rows := rowsOf(t, study.Records, "replications.csv")
	if len(rows) != 24 || rows[3]["scenario"] != "tills=3" || rows[3]["replication"] != "1" || rows[3]["tills"] != "3" || rows[3]["offset"] != "-1" {
		t.Fatalf("%d rows, with %v", len(rows), rows[3])
	}
	if rare := result.Scenarios[0].Estimate("tally.rare.mean"); rare.N == 0 || rows[0]["counter.rare.count"] != "0" {
		t.Errorf("no statistic was made late: %+v", rare)
	}
	for _, s := range result.Scenarios {
		for _, e := range s.Estimates {
			var sample stats.Sample
			for _, row := range rows {
				cell, ok := row[e.Statistic.String()]
				if !ok {
					cell = row[e.Statistic.Kind+"."+e.Statistic.String()]
				}
				if x, err := strconv.ParseFloat(cell, 64); err == nil && row["scenario"] == s.Name {
					sample.Add(x)
				}
			}
			if got := sample.Interval(0.95); fmt.Sprint(got) != fmt.Sprint(e.Interval) {
				t.Errorf("%s, %v: the file gives %v, and the result has %v", s.Name, e.Statistic, got, e.Interval)
			}
		}
	}
}

func TestVisitsGiveTheFiguresOfEachLine(t *testing.T) {
	study := emporiumStudy(t)
	mustRun(t, study)
	sums, counts := map[string]float64{}, map[string]float64{}
	for _, v := range rowsOf(t, study.Records, "visits.csv") {
		prefix := v["scenario"] + v["replication"] + v["resource"] + "." + strings.TrimPrefix(v["line"]+"_", "_")
		counts[prefix+v["outcome"]]++
		if wait, err := strconv.ParseFloat(v["wait"], 64); err == nil {
			sums[prefix] += wait
			counts[prefix+"entries"]++
		}
	}
	for _, v := range rowsOf(t, study.Records, "sales.csv") {
		counts[v["scenario"]+v["replication"]+"sales.rows"]++
	}
	for _, row := range rowsOf(t, study.Records, "replications.csv") {
		run := row["scenario"] + row["replication"]
		check := func(column string, got float64) {
			if want, err := strconv.ParseFloat(row[column], 64); err != nil || !(math.Abs(got-want) < 1e-9) {
				t.Errorf("%s: %s is %q, and the rows give %v", run, column, row[column], got)
			}
		}
		for _, column := range []string{"tills.entries", "tills.abandoned", "tills.turned_away", "tills.waiting", "expert.entries", "parcels.put_entries", "sales.rows"} {
			check(column, counts[run+column])
		}
		for line, column := range map[string]string{"tills.": "mean_wait", "expert.": "mean_wait", "bags.": "mean_wait", "parcels.put_": "wait", "parcels.get_": "wait"} {
			check(line+column, sums[run+line]/counts[run+line+"entries"])
		}
	}
}

func TestEachWayThatAVisitEnds(t *testing.T) {
	study := experiment.Study{Until: 20, Reps: 1, Records: t.TempDir(), Visits: true, Build: func(sim *proc.Sim, _ experiment.Scenario) {
		desk := resource.NewFacility(sim, "=desk", resource.Preemptive(resource.Resume), resource.MaxWaiting(2))
		use := func(d float64) func(*proc.Process) { return func(p *proc.Process) { desk.Use(p, d) } }
		sim.Spawn("old, hand", use(4), proc.ArrivedAt(-3))
		sim.Spawn("boss", use(1), proc.StartAt(1), proc.Priority(1))
		sim.Spawn("hasty", func(p *proc.Process) { desk.SeizeWithin(p, 1) }, proc.StartAt(3))
		doomed := sim.Spawn("doomed", use(9), proc.StartAt(3))
		sim.Spawn("late", use(1), proc.StartAt(3.5))
		sim.At(6, doomed.Kill)
		sim.Spawn("slow", use(99), proc.StartAt(7))
		sim.Spawn("last", use(1), proc.StartAt(8))
		report.NewTable[sale](sim, "sales").Add(sale{7, -0.5, "@SUM(\"a\")", false})
	}}
	mustRun(t, study)
	want := `scenario,replication,entity,number,priority,kind,resource,line,units,arrived,started,ended,wait,evictions,outcome
base,0,boss,1,1,facility,'=desk,,1,1,1,2,0,0,served
base,0,late,1,0,facility,'=desk,,,3.5,,3.5,,0,turned_away
base,0,hasty,1,0,facility,'=desk,,1,3,,4,,0,abandoned
base,0,"old, hand",1,0,facility,'=desk,,1,-3,0,5,3,1,served
base,0,doomed,1,0,facility,'=desk,,1,3,5,6,2,0,killed
base,0,slow,1,0,facility,'=desk,,1,7,7,,0,0,holding
base,0,last,1,0,facility,'=desk,,1,8,,,,0,waiting
`
	if got := textOf(t, study.Records, "visits.csv"); got != want {
		t.Errorf("got:\n%s", got)
	}
	want = "scenario,replication,time,customer_id,price in €,remark,rush\nbase,0,0,7,-0.5,\"'@SUM(\"\"a\"\")\",false\n"
	if got := textOf(t, study.Records, "sales.csv"); got != want {
		t.Errorf("got:\n%s", got)
	}
	if header := textOf(t, study.Records, "replications.csv"); !strings.Contains(header, ",'=desk.mean_wait,") {
		t.Errorf("a name is a formula in:\n%s", header)
	}
}

func TestVisitsWhoseUnitsComeFromElsewhereOrGoElsewhere(t *testing.T) {
	study := experiment.Study{Until: 20, Reps: 1, Records: t.TempDir(), Visits: true, Build: func(sim *proc.Sim, _ experiment.Scenario) {
		crew := resource.NewTeam(sim, "crew")
		crew.Add("ann", "weld")
		bay, door := resource.NewStorage(sim, "bay", 3, resource.Preemptive(resource.Drop)), resource.NewGate(sim, "door")
		door.Close()
		sim.At(9, door.Open)
		heir := sim.Spawn("heir", func(p *proc.Process) { door.Pass(p) })
		sim.Spawn("job", func(p *proc.Process) {
			var welder *resource.Member
			p.Select(proc.All(crew.For("weld").Seizing(&welder), bay.Entering(3)))
			p.Advance(2)
			welder.Release(p)
			bay.Leave(p, 2)
			p.Advance(1)
			bay.HandOver(p, heir, 1)
		})
		sim.Spawn("victim", func(p *proc.Process) { bay.Use(p, 3, 5) }, proc.StartAt(10))
		sim.Spawn("boss", func(p *proc.Process) { bay.Use(p, 1, 1) }, proc.StartAt(11), proc.Priority(1))
	}}
	mustRun(t, study)
	var got []string
	for _, v := range rowsOf(t, study.Records, "visits.csv") {
		got = append(got, strings.Join([]string{v["entity"], v["resource"], v["units"], v["started"], v["ended"], v["wait"], v["outcome"]}, ","))
	}
	want := []string{
		"job,crew/weld,1,0,2,0,served", "job,bay,3,0,3,0,served", "heir,door,1,9,9,9,served", "heir,bay,1,3,9,,served",
		"victim,bay,3,10,11,0,evicted", "boss,bay,1,11,12,0,served",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestVisitsToBeltsAndFleetsLastUntilTheEntityLeaves(t *testing.T) {
	study := experiment.Study{Until: 100, Reps: 1, Records: t.TempDir(), Visits: true, Build: func(sim *proc.Sim, _ experiment.Scenario) {
		floor := move.NewLayout(sim)
		a, b := floor.Place("a", 0, 0), floor.Place("b", 10, 0)
		floor.Path(a, b)
		belt, truck := move.NewConveyor(sim, "belt", 4, 1, 1), move.NewFleet(floor, "truck", 1, 5, a)
		whole := func(p *proc.Process) {
			belt.Ride(p)
			truck.Carry(p, b, a)
			p.Advance(1)
		}
		sim.Spawn("whole", whole)
		sim.Spawn("halves", func(p *proc.Process) {
			belt.Board(p)
			p.Advance(1)
			p.Select(belt.Riding())
			truck.Board(p, b)
			p.Advance(1)
			truck.Carry(p, b, a)
		}, proc.StartAt(20))
		sim.Spawn("early", func(p *proc.Process) {
			belt.Board(p)
			p.Advance(1)
			belt.Leave(p)
			p.Advance(1)
		}, proc.StartAt(40))
		sim.At(67, sim.Spawn("doomed", whole, proc.StartAt(60)).Kill)
	}}
	mustRun(t, study)
	var got []string
	for _, v := range rowsOf(t, study.Records, "visits.csv") {
		got = append(got, strings.Join([]string{v["entity"], v["resource"], v["line"], v["started"], v["ended"], v["wait"], v["outcome"]}, ","))
	}
	want := []string{
		"whole,belt,,0,6,0,served", "whole,belt,ride,4,6,4,served", "whole,truck,,4,8,0,served", "whole,truck,pickup,6,8,2,served",
		"halves,belt,,20,26,0,served", "halves,belt,ride,24,26,3,served", "halves,truck,,24,29,0,served", "halves,truck,pickup,26,29,2,served",
		"early,belt,,40,41,0,served",
		"doomed,belt,,60,66,0,served", "doomed,belt,ride,64,66,4,served", "doomed,truck,,64,67,0,killed", "doomed,truck,pickup,66,67,2,killed",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestRecordsAreTheSameHoweverTheRunsAreMade(t *testing.T) {
	files := func(change func(*experiment.Study)) (texts []string) {
		study := emporiumStudy(t)
		change(&study)
		mustRun(t, study)
		entries, _ := os.ReadDir(study.Records)
		for _, entry := range entries {
			texts = append(texts, textOf(t, study.Records, entry.Name()))
		}
		return texts
	}
	want, out := files(func(s *experiment.Study) { s.Workers = 1 }), t.TempDir()
	mustRun(t, experiment.Study{Build: emporium, Seed: 3, Warmup: 20, Until: 400, Reps: 5, Sweep: emporiumStudy(t).Sweep, Out: out})
	if len(want) != 4 || !slices.Equal(files(func(s *experiment.Study) { s.Workers = 7 }), want) {
		t.Errorf("the %d files depend on the workers", len(want))
	}
	if !slices.Equal(files(func(s *experiment.Study) { s.Out = out }), want) {
		t.Error("the files of a study that was resumed differ")
	}
	study := emporiumStudy(t)
	study.Out, study.ReadOnly, study.Visits = out, true, false
	if result := mustRun(t, study); !strings.Contains(fmt.Sprint(result.Warnings), "lack the table sales") || textOf(t, study.Records, "replications.csv") != want[1] {
		t.Errorf("reading a saved study gave other figures, or no warning: %q", result.Warnings)
	}
}

func TestRecordsOfBatchesFailuresAndSingleRuns(t *testing.T) {
	study := emporiumStudy(t)
	study.Reps, study.Batches, study.Sweep = 0, 10, []experiment.Axis{experiment.Vary("tills", 2)}
	mean := mustRun(t, study).Scenarios[0].Estimate("sales.rows").Mean
	if rows := rowsOf(t, study.Records, "replications.csv"); len(rows) != 10 || rows[9]["batch"] != "9" || len(rowsOf(t, study.Records, "sales.csv")) != int(math.Round(10*mean)) {
		t.Errorf("%d batches, with %v sales each", len(rows), mean)
	}

	study.Reps, study.Batches, study.Visits = 3, 0, false
	study.Build = func(sim *proc.Sim, scenario experiment.Scenario) {
		if emporium(sim, scenario); sim.Identity().Replication == 1 {
			sim.At(100, func() { sim.Fail(errors.New("fire")) })
		}
	}
	_, err := study.Run(t.Context())
	rows := rowsOf(t, study.Records, "replications.csv")
	if err == nil || rows[1]["failed"] != "true" || rows[1]["tills.entries"] != "" || rows[2]["failed"] != "false" || strings.Contains(textOf(t, study.Records, "sales.csv"), "base,1,") {
		t.Errorf("%v, with %v", err, rows[1])
	}
	if _, err := os.Stat(filepath.Join(study.Records, "visits.csv")); err == nil {
		t.Error("the visits of the study before are still there")
	}

	_, err = study.Replicate(t.Context(), 0, 1)
	if rows := rowsOf(t, study.Records, "replications.csv"); err == nil || len(rows) != 1 || !strings.Contains(textOf(t, study.Records, "sales.csv"), "base,1,") {
		t.Errorf("%v, and the run that failed has %d rows or no sales", err, len(rows))
	}
}

func TestAFailedWriteIsAnErrorAndLosesNothing(t *testing.T) {
	study := emporiumStudy(t)
	input := filepath.Join(study.Records, "sales.csv")
	if err := os.WriteFile(input, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := study.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "sales.csv was not written by a study") || textOf(t, study.Records, "sales.csv") != "mine" {
		t.Errorf("with a file in the way: %v", err)
	}
	study.Records = input
	if _, err := study.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "the records were not written") {
		t.Errorf("with a file for a folder: %v", err)
	}

	study = emporiumStudy(t)
	mustRun(t, study)
	before := textOf(t, study.Records, "visits.csv")
	study.Workers, study.Build = 1, func(sim *proc.Sim, scenario experiment.Scenario) {
		drafts, _ := filepath.Glob(filepath.Join(study.Records, ".unfinished-*"))
		for _, draft := range drafts {
			_ = os.RemoveAll(draft)
		}
		emporium(sim, scenario)
	}
	_, err := study.Run(t.Context())
	if err == nil || errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "the records were not written") || textOf(t, study.Records, "visits.csv") != before {
		t.Errorf("with the drafts gone: %v", err)
	}
}

// BenchmarkVisits writes the visits of an M/M/1 queue.
func BenchmarkVisits(b *testing.B) {
	for _, visits := range []bool{false, true} {
		b.Run(fmt.Sprint("written=", visits), func(b *testing.B) {
			study := experiment.Study{Until: float64(b.N), Reps: 1, Records: b.TempDir(), Visits: visits, Build: func(sim *proc.Sim, _ experiment.Scenario) {
				desk, service := resource.NewFacility(sim, "desk"), random.Exponential(0.8)
				sim.Source("customer", random.Every(random.Exponential(1)), func(p *proc.Process) { desk.Use(p, p.Draw(service)) })
			}}
			if _, err := study.Run(b.Context()); err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "visits/s")
		})
	}
}
