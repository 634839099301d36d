// Factory simulates a plant that presses, welds and paints steel cabinets, and finds which of
// six investments ships the most. Run it with --help for what else it can be asked.
package main

import (
	"fmt"
	"log"
	"time"
	_ "time/tzdata" // for computers that have no list of time zones

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/experiment/cli"
	"github.com/tocher-sim/tocher/proc"
)

func main() { cli.Main(build, whatToBuy()) }

func build(sim *proc.Sim, params Params) { newPlant(sim, params) }

const week = 7 * 24 * 60

func whatToBuy() experiment.Study {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		log.Fatal(err)
	}
	buy := func(name, parameter, value string) experiment.Scenario {
		return experiment.Scenario{Name: name, Settings: []experiment.Setting{{Name: parameter, Value: value}}}
	}
	return experiment.Study{
		Name:        "factory",
		Question:    "Which investment ships the most?",
		TimeUnit:    time.Minute,
		Epoch:       time.Date(2027, time.March, 1, 0, 0, 0, 0, berlin),
		Warmup:      week,
		Until:       5 * week,
		Terminating: true, // the question is about these four weeks, Easter and all
		Reps:        10,
		Named: []experiment.Scenario{
			{Name: "as it is"},
			buy("faster press", "press", "1.7"),
			buy("faster welder", "weld", "2.2"),
			buy("faster booth", "paint", "1.8"),
			buy("longer rack", "rack", "20"),
			buy("second mechanic", "mechanics", "2"),
			buy("third tug", "tugs", "3"),
		},
		Measures: []experiment.Measure{
			{Statistic: "shipped.count", Label: "cabinets shipped"},
			{Statistic: "welder.time_working", Label: "welder working"},
			{Statistic: "welder.time_blocked", Label: "welder blocked"},
		},
		Goal: experiment.Maximize,
	}
}

// Validate refuses numbers that describe no plant.
func (p Params) Validate() error {
	if min(p.Rack, p.Lot, p.Mechanics, p.Tugs) < 1 || !(min(p.Press, p.Weld, p.Paint, p.Repair, p.Pump) > 0) {
		return fmt.Errorf("every time, count and rate must be above 0: %+v", p)
	}
	return nil
}
