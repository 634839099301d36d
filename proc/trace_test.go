package proc_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// twoBarges come at 0 and want the crane for 2.5 each.
func twoBarges(sim *proc.Sim) {
	crane := resource.NewFacility(sim, "crane")
	for range 2 {
		sim.Spawn("barge", func(p *proc.Process) {
			crane.Seize(p)
			p.Advance(2.5)
			crane.Release(p)
		})
	}
}

func runTraced(t *testing.T, build func(*proc.Sim), opts ...proc.Option) {
	t.Helper()
	sim := proc.New(opts...)
	build(sim)
	err := sim.Run()
	sim.Close()
	if err := errors.Join(err, sim.Err()); err != nil {
		t.Fatal(err)
	}
}

func TestTraceLinesAreTheSameFromALogger(t *testing.T) {
	defer func(p int) { zerolog.FloatingPointPrecision = p }(zerolog.FloatingPointPrecision)
	zerolog.FloatingPointPrecision = 0
	var direct, logged strings.Builder
	runTraced(t, twoBarges, proc.Model("port", "cranes=1"), proc.TraceTo(&direct), proc.Trace(zerolog.New(&logged)))
	id := proc.Identity{Model: "port", Parameters: "cranes=1", Seed: 1}.ID()
	want := strings.ReplaceAll(`{"t":0,"action":"open","detail":"port cranes=1 seed=1 replication=0"}
{"t":0,"entity":"barge#1","action":"start"}
{"t":0,"entity":"barge#1","action":"grant","resource":"crane","units":1}
{"t":0,"entity":"barge#1","action":"advance","duration":2.5}
{"t":0,"entity":"barge#2","action":"start"}
{"t":0,"entity":"barge#2","action":"wait","resource":"crane","units":1}
{"t":2.5,"entity":"barge#1","action":"resume"}
{"t":2.5,"entity":"barge#1","action":"release","resource":"crane","units":1}
{"t":2.5,"entity":"barge#2","action":"grant","resource":"crane","units":1}
{"t":2.5,"entity":"barge#1","action":"end"}
{"t":2.5,"entity":"barge#2","action":"resume"}
{"t":2.5,"entity":"barge#2","action":"advance","duration":2.5}
{"t":5,"entity":"barge#2","action":"resume"}
{"t":5,"entity":"barge#2","action":"release","resource":"crane","units":1}
{"t":5,"entity":"barge#2","action":"end"}
{"t":5,"action":"close","lines":16}
`, "{", `{"v":1,"run":"`+id.String()+`",`)
	if direct.String() != want || logged.String() != want {
		t.Errorf("TraceTo:\n%s\nTrace:\n%s\nwant:\n%s", &direct, &logged, want)
	}
}

func TestTraceFilters(t *testing.T) {
	for name, c := range map[string]struct {
		filters []proc.TraceFilter
		want    string
	}{
		"one entity":     {[]proc.TraceFilter{proc.OnlyEntities("barge#2")}, "start wait grant resume advance resume release end"},
		"no such entity": {[]proc.TraceFilter{proc.OnlyEntities("barge#0", "bar")}, ""},
		"a resource":     {[]proc.TraceFilter{proc.OnlyResources("crane"), {}}, "grant wait release grant release"},
		"a window":       {[]proc.TraceFilter{proc.OnlyBetween(5, math.Inf(1))}, "resume release end"},
		"all three": {[]proc.TraceFilter{proc.OnlyEntities("tug", "barge"), proc.OnlyResources("crane"), proc.OnlyBetween(2.5, 2.5)},
			"release grant"},
	} {
		var out bytes.Buffer
		runTraced(t, twoBarges, proc.TraceTo(&out, c.filters...))
		var got []string
		for _, line := range traceLines(t, &out) {
			got = append(got, line.Action)
		}
		if want := strings.Fields("open " + c.want + " close"); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

type traceLine struct{ Entity, Action, Resource, Detail string }

func traceLines(t *testing.T, out *bytes.Buffer) (lines []traceLine) {
	t.Helper()
	for text := range bytes.Lines(out.Bytes()) {
		var line traceLine
		if err := json.Unmarshal(text, &line); err != nil {
			t.Fatalf("%v: %s", err, text)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestTraceOptionsThatMakeNoSense(t *testing.T) {
	for part, opt := range map[string]proc.Option{
		"window from 5 to 4":   proc.TraceTo(io.Discard, proc.OnlyBetween(5, 4)),
		"window from NaN to 4": proc.TraceText(io.Discard, proc.OnlyBetween(math.NaN(), 4)),
		"writer is nil":        proc.TraceTo(nil),
		"the pace is 0s":       proc.Pace(0),
	} {
		sim := proc.New(opt)
		simtest.WantError(t, sim.Run(), proc.ErrMisuse, part, "trace_test.go:")
		sim.Close()
	}
}

func TestTraceKeepsTextAsText(t *testing.T) {
	const text = "a\",\"t\":9}\n\x1b[2J\u202e%d\\"
	var lines, console bytes.Buffer
	runTraced(t, func(sim *proc.Sim) {
		sim.Spawn(text, func(p *proc.Process) {
			resource.NewFacility(sim, text).Seize(p)
			p.Logf("%s", text)
		})
	}, proc.Model(text, ""), proc.TraceTo(&lines), proc.TraceText(&console))
	got := traceLines(t, &lines)
	if want := []traceLine{{text + "#1", "grant", text, ""}, {text + "#1", "log", "", text}}; !slices.Equal(got[2:4], want) {
		t.Errorf("got %q, want %q", got[2:4], want)
	}
	if shown := console.String(); strings.Count(shown, "\n") != len(got) || strings.ContainsAny(shown, "\x1b\u202e") {
		t.Errorf("the console form is %q", shown)
	}
}

// smallDisk takes so many bytes, and no more.
type smallDisk struct{ room int }

var errDiskFull = errors.New("no space left")

func (d *smallDisk) Write(p []byte) (int, error) {
	n := min(len(p), d.room)
	if d.room -= n; n < len(p) {
		return n, errDiskFull
	}
	return n, nil
}

func TestTraceOnAFullDiskStopsAnEndlessRun(t *testing.T) {
	for _, form := range []func(io.Writer, ...proc.TraceFilter) proc.Option{proc.TraceTo, proc.TraceText} {
		sim := proc.New(form(&smallDisk{100_000}))
		sim.Source("tick", random.Every(random.Constant(1)), func(*proc.Process) {})
		simtest.WantError(t, sim.Run(), errDiskFull, "writing the trace")
		// Each tick writes at least 60 bytes, and the buffer holds 64 KiB.
		if sim.Now() > (100_000+64<<10)/60 {
			t.Errorf("the run went on until %v", sim.Now())
		}
		simtest.WantError(t, sim.Run(), errDiskFull)
		sim.Close()
	}
}

func TestTraceThatIsShortByAnyAmountIsAnError(t *testing.T) {
	var whole bytes.Buffer
	runTraced(t, twoBarges, proc.TraceTo(&whole))
	lastLine := bytes.LastIndexByte(whole.Bytes(), '{')
	for room := range whole.Len() {
		sim := proc.New(proc.TraceTo(&smallDisk{room}))
		twoBarges(sim)
		if err := sim.Run(); errors.Is(err, errDiskFull) != (room < lastLine) {
			t.Fatalf("with room for %d of %d bytes, Run returns %v", room, whole.Len(), err)
		}
		sim.Close()
		simtest.WantError(t, sim.Err(), errDiskFull)
	}
}

func TestTraceThatCannotBeWholeIsAnError(t *testing.T) {
	run := func(line string) string {
		var out strings.Builder
		sim := proc.New(proc.TraceTo(&out))
		sim.At(1, func() { sim.Logf("%s", line) })
		err := sim.Run()
		if sim.Close(); err == nil || strings.Contains(out.String(), "close") {
			t.Fatalf("the error is %v, and the trace %q", err, &out)
		}
		return err.Error()
	}
	if got := run(strings.Repeat("x", 1<<20)); !strings.Contains(got, "the limit is 1048576") {
		t.Error(got)
	}
	defer zerolog.SetGlobalLevel(zerolog.GlobalLevel())
	zerolog.SetGlobalLevel(zerolog.Disabled)
	if got := run("x"); !strings.Contains(got, "global level is Disabled") {
		t.Error(got)
	}
}

func TestTraceOfAFailedRunSaysSo(t *testing.T) {
	var out bytes.Buffer
	sim := proc.New(proc.TraceTo(&out))
	sim.Spawn("clumsy", func(p *proc.Process) { p.Advance(-1) })
	simtest.WantError(t, sim.Run(), proc.ErrMisuse)
	sim.Close()
	sim.Close()
	if got := traceLines(t, &out); len(got) != 3 || got[2] != (traceLine{Action: "close", Detail: "failed"}) {
		t.Errorf("got %q", got)
	}
}

// lineCounter counts the lines on their way to a file.
type lineCounter struct {
	io.Writer
	lines int
}

func (c *lineCounter) Write(p []byte) (int, error) {
	c.lines += bytes.Count(p, []byte("\n"))
	return c.Writer.Write(p)
}

// BenchmarkTrace runs a single-server queue for b.N customers, and logs a typical
// line of its trace b.N times with zerolog alone.
func BenchmarkTrace(b *testing.B) {
	toFile := func(b *testing.B, write func(io.Writer)) {
		file, err := os.Create(b.TempDir() + "/trace.jsonl")
		if err != nil {
			b.Fatal(err)
		}
		defer file.Close()
		counter := &lineCounter{Writer: file}
		write(counter)
		b.ReportMetric(float64(counter.lines)/b.Elapsed().Seconds()/1e6, "Mlines/s")
	}
	queue := func(b *testing.B, opts ...proc.Option) {
		sim := proc.New(opts...)
		defer sim.Close()
		server, service := resource.NewFacility(sim, "server"), random.Exponential(0.8)
		sim.Source("customer", random.Every(random.Exponential(1)).Limit(b.N), func(p *proc.Process) {
			server.Use(p, p.Draw(service))
		})
		if err := sim.Run(); err != nil {
			b.Fatal(err)
		}
	}
	b.Run("off", func(b *testing.B) { queue(b) })
	b.Run("disabled", func(b *testing.B) { queue(b, proc.Trace(zerolog.Nop())) })
	b.Run("file", func(b *testing.B) { toFile(b, func(w io.Writer) { queue(b, proc.TraceTo(w)) }) })
	b.Run("zerolog", func(b *testing.B) {
		toFile(b, func(w io.Writer) {
			buffer := bufio.NewWriterSize(w, 64<<10)
			defer buffer.Flush()
			logger := zerolog.New(buffer).With().Int("v", 1).Stringer("run", proc.Identity{}.ID()).Logger()
			for i := range b.N {
				logger.Log().Float64("t", float64(i)*math.Pi).Str("entity", "customer#123456").
					Str("action", "grant").Str("resource", "server").Int("units", 1).Send()
			}
		})
	})
}
