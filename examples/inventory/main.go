// Inventory searches 80,400 ordering policies for the cheapest. The model is the (s, S)
// system of Law and Kelton's "Simulation Modeling and Analysis", with time in months.
package main

import (
	"errors"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/experiment/cli"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
)

type policy struct {
	Reorder int `default:"20" help:"Order when the stock is below this."`
	UpTo    int `default:"60" help:"Order enough to bring the stock up to this."`
}

func (p policy) Validate() error {
	if p.UpTo < p.Reorder {
		return errors.New("--up-to must be at least --reorder")
	}
	return nil
}

// Holding and backlog are for a unit and a month.
const perOrder, perUnit, holding, backlog = 32, 3, 1, 5

func build(sim *proc.Sim, rule policy) {
	stock := 60 // below 0, it is what customers are owed
	held, owed := sim.Level("held", float64(stock)), sim.Level("owed", 0)
	change := func(units int) {
		stock += units
		held.Set(float64(max(stock, 0)))
		owed.Set(float64(max(-stock, 0)))
	}

	gap, size := random.Exponential(0.1), random.Weighted([]float64{1, 2, 3, 4}, []float64{1, 2, 2, 1})
	sim.Spawn("customers", func(p *proc.Process) {
		for {
			p.Advance(p.Draw(gap))
			change(-int(p.Draw(size)))
		}
	})

	spent, delivery := sim.Counter("spent"), random.Uniform(0.5, 1)
	sim.Spawn("buyer", func(p *proc.Process) {
		for ; ; p.Advance(1) {
			// Drawn every month, so that all policies meet the same delays.
			delay := p.Draw(delivery)
			if units := rule.UpTo - stock; stock < rule.Reorder {
				sim.After(delay, func() {
					spent.Add(perOrder + perUnit*units)
					change(units)
				})
			}
		}
	})

	sim.Figure("cost", func() float64 {
		return float64(spent.Count())/(sim.Now()-sim.StatsSince()) + holding*held.Mean() + backlog*owed.Mean()
	})
}

func cheapestPolicy() experiment.Study {
	return experiment.Study{
		Name:     "inventory",
		Question: "Which policy costs least?",
		Until:    120,
		Sweep:    []experiment.Axis{experiment.Range("reorder", 0, 200), experiment.Range("up-to", 1, 400)},
		Measures: []experiment.Measure{{Statistic: "cost.value", Label: "cost per month"}},
		Goal:     experiment.Minimize,
	}
}

func main() { cli.Main(build, cheapestPolicy()) }
