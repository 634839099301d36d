package move_test

import (
	"flag"
	"go/build"
	"go/parser"
	"go/token"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/move"
	"github.com/tocher-sim/tocher/proc"
)

var more = flag.Uint64("more", 1, "try this many times as many random models")

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestOnlyPublicPackagesAreUsed(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range append(pkg.GoFiles, "../resource/tank.go", "../resource/flow.go") {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.FromSlash(name), nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			if strings.Contains(spec.Path.Value, "/internal/") {
				t.Errorf("%s imports %s", name, spec.Path.Value)
			}
		}
	}
}

// A stage plays one script with the blocking verbs, with Select, and as stepped entities.
type stage struct {
	*proc.Sim
	log   *simtest.Log
	style string
}

// An act is one line of a script: a wait, as a verb and as a case, or a call that does not wait.
type act struct {
	verb  func(*proc.Process)
	cases []proc.Case
}

func inEveryStyle(t *testing.T, test func(*testing.T, stage)) {
	t.Helper()
	for _, style := range []string{"verbs", "select", "stepped"} {
		t.Run(style, func(t *testing.T) {
			simtest.Both(t, func(t *testing.T, sim *proc.Sim) { test(t, stage{sim, simtest.NewLog(sim), style}) })
		})
	}
}

func (s stage) enter(name string, at float64, script ...act) *proc.Process {
	opts := []proc.EntityOption{proc.StartAt(at)}
	if s.style == "stepped" {
		opts = append(opts, proc.Stepped())
	}
	var play func(*proc.Process)
	play = func(p *proc.Process) {
		for len(script) > 0 {
			a := script[0]
			script = script[1:]
			switch {
			case a.cases == nil, s.style == "verbs" && a.verb != nil:
				a.verb(p)
			case s.style == "stepped":
				p.Then(play, a.cases...)
				return
			default:
				p.Select(a.cases...)
			}
		}
	}
	return s.Spawn(name, play, opts...)
}

func (s stage) say(what string) act {
	return do(func(p *proc.Process) { s.log.Add("%s %s", p.Name(), what) })
}

func do(f func(*proc.Process)) act { return act{verb: f} }
func oneOf(cases ...proc.Case) act { return act{cases: cases} }
func work(d float64) act           { return oneOf(proc.Work(d)) }
func ride(c *move.Conveyor) act    { return act{c.Ride, []proc.Case{c.Riding()}} }
func board(c *move.Conveyor) act   { return act{c.Board, []proc.Case{c.Boarding()}} }

func carry(f *move.Fleet, from, to *move.Place) act {
	return act{func(p *proc.Process) { f.Carry(p, from, to) }, []proc.Case{f.Carrying(from, to)}}
}

func hail(f *move.Fleet, at *move.Place) act {
	return act{func(p *proc.Process) { f.Board(p, at) }, []proc.Case{f.Boarding(at)}}
}

func walk(l *move.Layout, from, to *move.Place, speed float64) act {
	return act{func(p *proc.Process) { l.Walk(p, from, to, speed) }, []proc.Case{l.Walking(from, to, speed)}}
}

// row returns places named a, b, c and so on, 10 apart, each joined to the next.
func row(sim *proc.Sim, n int, opts ...move.PathOption) (*move.Layout, []*move.Place) {
	layout := move.NewLayout(sim)
	var places []*move.Place
	for i := range n {
		if places = append(places, layout.Place(string(rune('a'+i)), float64(10*i), 0)); i > 0 {
			layout.Path(places[i-1], places[i], opts...)
		}
	}
	return layout, places
}

func runUntil(t *testing.T, sim *proc.Sim, horizon float64) {
	t.Helper()
	if err := sim.RunUntil(horizon); err != nil {
		t.Fatal(err)
	}
}

func wantFigures(t *testing.T, what string, got []float64, want ...float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return a == b || math.Abs(a-b) < 1e-9 }) {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}
