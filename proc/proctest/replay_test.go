package proctest_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/proc/proctest"
)

func replay(t *testing.T, update, golden string, model proctest.Model) string {
	t.Setenv("TOCHER_UPDATE", update)
	return verdict(t, func(t testing.TB) { proctest.Replay(t, golden, model) })
}

var workSite string

func working(d float64) proctest.Model {
	return solo(func(p *proc.Process) {
		workSite = nextLine()
		p.Advance(d)
		p.Logf("not UTF-8: \xff\xfe")
	})
}

// recorded returns a golden file of working(2), and what it holds.
func recorded(t *testing.T) (string, []byte) {
	golden := filepath.Join(t.TempDir(), "testdata", "solo.jsonl")
	wantAll(t, replay(t, "", golden, working(2)), "solo.jsonl", "TOCHER_UPDATE=1")
	if got := replay(t, "1", golden, working(2)); got != "" {
		t.Fatal(got)
	}
	return golden, contents(t, golden)
}

func contents(t *testing.T, name string) []byte {
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func overwrite(t *testing.T, name string, text []byte) {
	if err := os.WriteFile(name, text, 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestAChangeIsShownAndCanBeRecorded(t *testing.T) {
	golden, _ := recorded(t)
	got := replay(t, "0", golden, working(3))
	wantAll(t, got, "at event 5, in the duration", "solo.jsonl:5", "t=0 solo#1 start",
		"- t=7 solo#1 advance 2 + t=7 solo#1 advance 3", workSite, "TOCHER_UPDATE=1")
	if got := replay(t, "1", golden, working(3)) + replay(t, "", golden, working(3)); got != "" {
		t.Error(got)
	}
}

func TestARunThatEndsEarlyOrLateDoesNotReplay(t *testing.T) {
	golden, _ := recorded(t)
	wantAll(t, replay(t, "", golden, solo(func(*proc.Process) {})), "+ t=7 solo#1 end")
	wantAll(t, replay(t, "", golden, func(sim *proc.Sim) error {
		return errors.Join(working(2)(sim), sim.RunUntil(20))
	}), "- t=9 close + t=20 close")
}

func TestUpdatingKeepsTheFileUnlessAllIsWell(t *testing.T) {
	for name, c := range map[string]struct {
		update string
		model  proctest.Model
		want   string
	}{
		"still replays": {"1", working(2 + 1e-12), ""},
		"fails":         {"1", working(-1), "was not recorded: the model failed"},
		"varies":        {"1", solo(func(p *proc.Process) { p.Advance(rand.Float64()) }), "not deterministic"},
		"odd switch":    {"please", working(3), "must be 1 or 0"},
	} {
		t.Run(name, func(t *testing.T) {
			golden, before := recorded(t)
			got := replay(t, c.update, golden, c.model)
			if wantAll(t, got, c.want); c.want == "" && got != "" {
				t.Error(got)
			}
			files, _ := os.ReadDir(filepath.Dir(golden))
			if !bytes.Equal(contents(t, golden), before) || len(files) != 1 {
				t.Errorf("the file has changed, or has company: %v", files)
			}
		})
	}
}

func TestATruncatedGoldenFileFails(t *testing.T) {
	golden, whole := recorded(t)
	overwrite(t, golden, whole[:bytes.LastIndexByte(whole, '{')])
	wantAll(t, replay(t, "", golden, working(2)), "truncated")
}

func TestAForeignFileIsNotOverwritten(t *testing.T) {
	golden, _ := recorded(t)
	overwrite(t, golden, []byte("day,demand\n1,40\n"))
	wantAll(t, replay(t, "1", golden, working(2)), "not a Tocher trace")
	wantAll(t, string(contents(t, golden)), "day,demand")
}

var timeoutSite string

func TestAChangedTimeoutIsBlamedAndNoBystander(t *testing.T) {
	patient := func(d float64) proctest.Model {
		return func(sim *proc.Sim) error {
			sim.Spawn("guest", func(p *proc.Process) {
				timeoutSite = nextLine()
				p.Select(proc.Timeout(d))
			})
			sim.Spawn("bystander", func(p *proc.Process) { p.Advance(7) })
			return sim.Run()
		}
	}
	golden := filepath.Join(t.TempDir(), "guest.jsonl")
	if got := replay(t, "1", golden, patient(5)); got != "" {
		t.Fatal(got)
	}
	got := replay(t, "", golden, patient(9))
	wantAll(t, got, "in the duration", "- t=0 guest#1 wait a timeout 5 + t=0 guest#1 wait a timeout 9", timeoutSite)

	// Traces of the first release have no such duration.
	overwrite(t, golden, bytes.Replace(contents(t, golden), []byte(`"duration":5,`), nil, 1))
	if got := replay(t, "", golden, patient(5)); got != "" || bytes.Contains(contents(t, golden), []byte(`"duration":5`)) {
		t.Errorf("%s\n%s", got, contents(t, golden))
	}
}
