package replay_test

import (
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

func logged(work float64, dress func(zerolog.Logger) zerolog.Logger) string {
	var out strings.Builder
	sim := proc.New(proc.Trace(dress(zerolog.New(&out))))
	crane := resource.NewFacility(sim, "crane")
	sim.Spawn("barge", func(p *proc.Process) { crane.Use(p, work); p.Logf("done") })
	_ = sim.Run()
	sim.Close()
	return out.String()
}

func TestALoggersFieldsAreIgnoredWhateverTheirNames(t *testing.T) {
	plain := logged(2.5, func(l zerolog.Logger) zerolog.Logger { return l })
	for _, name := range strings.Fields("v run t T entity action Action resource units duration detail lines") {
		for _, value := range []string{`1798872000`, `"2027-01-02T06:40:00Z"`, `{"t":1}`} {
			inContext := func(l zerolog.Logger) zerolog.Logger { return l.With().RawJSON(name, []byte(value)).Logger() }
			inHook := func(l zerolog.Logger) zerolog.Logger {
				return l.Hook(zerolog.HookFunc(func(e *zerolog.Event, _ zerolog.Level, _ string) { e.RawJSON(name, []byte(value)) }))
			}
			inBoth := func(l zerolog.Logger) zerolog.Logger { return inHook(inContext(l)) }
			for _, dress := range []func(zerolog.Logger) zerolog.Logger{inContext, inHook, inBoth} {
				// The second run of the file has another logger.
				if got := verdict(t, plain+plain, logged(2.5, dress)+plain); got != "equal" {
					t.Errorf("%s: %s\n%s", name, got, logged(2.5, dress))
				}
				if got := verdict(t, logged(2.5, dress), logged(3, dress)); !strings.Contains(got, "in the duration") {
					t.Errorf("%s: another run gives %s", name, got)
				}
			}
		}
	}
}

func TestTheEmptyColumnsOfADataFrameAreNoLoggers(t *testing.T) {
	framed := strings.Replace(whole, `"seed=1"}`, `"seed=1","entity":null,"resource":"","units":0.0}`, 1)
	if got := verdict(t, whole, framed); got != "equal" {
		t.Error(got)
	}
}
