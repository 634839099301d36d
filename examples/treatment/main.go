// Treatment is a day at an urgent care centre, after an exercise in Nelson's Foundations and
// Methods of Stochastic Simulation. Its six plans are the rows of a file:
//
//	go run ./examples/treatment --scenarios examples/treatment/plans.csv
package main

import (
	"math"
	"time"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/experiment/cli"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

type Params struct {
	Triage         int       `default:"1" help:"Triage bays."`
	Clerks         int       `default:"1" help:"Registration clerks."`
	ExamRooms      int       `default:"3" help:"Examination rooms."`
	Cubicles       int       `default:"1" help:"Cubicles for minor cases."`
	TraumaRooms    int       `default:"2" help:"Rooms in which trauma is stabilised."`
	TraumaCubicles int       `default:"1" help:"Cubicles for trauma."`
	ExamMinutes    float64   `default:"16" help:"Mean length of an examination."`
	Rates          []float64 `default:"3,10,20,25,14,20,15,5,2" help:"Arrivals an hour, in blocks of two hours from 06:00."`
}

func build(sim *proc.Sim, params Params) {
	triage := resource.NewStorage(sim, "triage", params.Triage)
	registration := resource.NewStorage(sim, "registration", params.Clerks)
	examination := resource.NewStorage(sim, "examination", params.ExamRooms)
	cubicles := resource.NewStorage(sim, "cubicles", params.Cubicles)
	trauma := resource.NewStorage(sim, "trauma", params.TraumaRooms)
	traumaCubicles := resource.NewStorage(sim, "trauma cubicles", params.TraumaCubicles)

	arrivals := random.CyclicRates(120*float64(len(params.Rates)), nil, params.Rates).Per(60)
	sim.Source("patient", arrivals, func(p *proc.Process) {
		triage.Use(p, 1, p.Draw(random.Exponential(3)))
		if p.Stream().Chance(0.12) {
			trauma.Use(p, 1, p.Draw(random.Exponential(90)))
			traumaCubicles.Use(p, 1, p.Draw(random.LogNormal(30, 2)))
			return
		}
		registration.Use(p, 1, p.Draw(random.LogNormal(5, math.Sqrt(2))))
		examination.Use(p, 1, p.Draw(random.NonNegativeNormal(params.ExamMinutes, math.Sqrt(3))))
		if p.Stream().Chance(0.6) {
			cubicles.Use(p, 1, p.Draw(random.LogNormal(13.3, math.Sqrt(2))))
		}
	})
}

var study = experiment.Study{
	Name: "treatment centre", TimeUnit: time.Minute, Until: 19 * 60, Terminating: true,
	Measures: []experiment.Measure{
		{Statistic: "patient.finished", Label: "treated"},
		{Statistic: "registration.mean_wait", Label: "registration"},
		{Statistic: "examination.mean_wait", Label: "examination"},
		{Statistic: "trauma.mean_wait", Label: "trauma"},
	},
}

func main() { cli.Main(build, study) }
