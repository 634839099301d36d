package main

import (
	"strconv"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// The million is left to the command, which checks it too.
var small = workloads[:len(workloads)-1]

// A feature that stalls, or does far more or less than it should, would be timed wrongly.
func TestFeaturesTakeAboutOneTurnEachPerUnitOfTime(t *testing.T) {
	const n, until = 100, 20
	for _, f := range allFeatures {
		sim, progress := f.sized(n).start("coroutines")
		err := sim.RunUntil(until)
		sim.Close()
		if turns, _ := progress(); err != nil || turns < n*until/3 || turns > n*until*3 {
			t.Errorf("%s: %d turns, error %v", f.name, turns, err)
		}
	}
}

func BenchmarkWorkloads(b *testing.B) {
	for _, w := range small {
		for _, way := range w.ways() {
			b.Run(w.name+"/"+way, func(b *testing.B) { benchmark(b, w, way) })
		}
	}
}

func BenchmarkFeatures(b *testing.B) {
	for _, f := range allFeatures {
		for _, n := range sizes {
			b.Run(f.name+"/"+strconv.Itoa(n), func(b *testing.B) { benchmark(b, f.sized(n), "coroutines") })
		}
	}
}

func benchmark(b *testing.B, w workload, way string) {
	sim, _ := w.start(way)
	defer sim.Close()
	if err := sim.RunUntil(50_000 / w.rate); err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	b.ResetTimer()
	if err := sim.RunUntil(sim.Now() + float64(b.N)/w.rate); err != nil {
		b.Fatal(err)
	}
	b.StopTimer()
}
