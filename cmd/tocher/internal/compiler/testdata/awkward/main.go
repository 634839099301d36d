// This program prints what some awkward lives do. Each line that the compiler should
// list has a comment with words from the reason.
package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/tocher-sim/tocher/proc"
)

type life struct {
	name string
	live func(*proc.Process)
}

const crowd = 20

// run prints what one process does, and then whether a crowd of them took goroutines.
func run(l life) {
	sim := proc.New()
	defer sim.Close()
	before := runtime.NumGoroutine()
	for range crowd {
		sim.Spawn(l.name, l.live)
	}
	most := 0
	for t := 0.5; t < 20; t++ {
		sim.At(t, func() { most = max(most, runtime.NumGoroutine()-before) })
	}
	fault, _, _ := strings.Cut(fmt.Sprint(sim.Run()), "\n")
	fmt.Printf("%s ends at %v with %x: %s\n", l.name, sim.Now(), sim.Fingerprint(), fault)
	if len(os.Args) > 1 && most >= crowd {
		fmt.Println(l.name, "takes goroutines")
	}
}

func say(p *proc.Process, values ...any) {
	if p.Ordinal() == 1 {
		fmt.Println(p, p.Now(), values)
	}
}

func main() {
	for _, l := range append(compiledLives, fallbackLives...) {
		run(l)
	}
	if len(os.Args) > 1 && bytesPerWaiter() > 400 {
		fmt.Println("a waiting process takes", bytesPerWaiter(), "bytes")
	}
	fmt.Println("allocations in a steady run:", steadyAllocations())
}
