package resource_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tocher-sim/tocher/calendar"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

func ExampleCalendar() {
	london, err := time.LoadLocation("Europe/London")
	if err != nil {
		log.Fatal(err)
	}
	sim := proc.New(proc.TimeUnit(time.Hour), proc.Epoch(time.Date(2027, time.March, 25, 0, 0, 0, 0, london)))
	defer sim.Close()
	hours := calendar.Hours("Mon-Fri 09:00-17:00; 12:00-13:00 off; 2027-03-26..2027-03-29 off")

	clerk := resource.NewFacility(sim, "clerk", resource.NoOvertime())
	clerk.Follow(hours)
	office := resource.NewCalendar(sim, "office", hours)

	sim.Source("claim", random.Every(random.Constant(5)).Limit(1).Follow(hours), func(p *proc.Process) {
		clerk.Use(p, 3)
		office.Work(p, 7) // the bank takes a working day
		fmt.Println(sim.Date(p.Now()).Format("Mon 2 Jan 15:04 MST"), office.Between(p.Born(), p.Now()))
	})
	if err := sim.Run(); err != nil {
		log.Fatal(err)
	}
	// Output: Wed 31 Mar 10:00 BST 10
}
