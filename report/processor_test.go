package report_test

import (
	"testing"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/resource"
)

func TestAProcessorIsNamedOnlyUnderAHeavyLoad(t *testing.T) {
	for load, want := range map[float64]bool{0.3: false, 0.45: false, 0.8: true} {
		sim := proc.New()
		cpu := resource.NewProcessor(sim, "cpu", 1)
		sim.Source("job", random.Every(random.Exponential(1)), func(p *proc.Process) { cpu.Use(p, p.Draw(random.Exponential(load))) })
		if err := sim.RunUntil(5000); err != nil {
			t.Fatal(err)
		}
		if verdict := report.Of(sim).Verdict(); (verdict.Bottleneck != nil) != want {
			t.Errorf("at a load of %v: %q", load, verdict.Sentences())
		}
		sim.Close()
	}
}
