package cli_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/experiment/cli"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

type kioskParams struct {
	Windows int `default:"1"`
}

func runKiosk(t *testing.T, args ...string) (string, error) {
	var out strings.Builder
	err := cli.Run(t.Context(), args, &out, io.Discard, func(sim *proc.Sim, params kioskParams) {
		windows := resource.NewStorage(sim, "windows", params.Windows)
		sim.Source("buyer", random.Every(random.Exponential(2)), func(p *proc.Process) { windows.Use(p, 1, 1) })
	}, experiment.Study{Name: "kiosk", Until: 200})
	return out.String(), err
}

func TestHTMLAddsAPageAndChangesNoOutput(t *testing.T) {
	for flags, parts := range map[string][]string{
		"--reps=1":                      {`"study":null`, `"parameters":"windows=1"`, ` --reps=1"`},
		"--windows=1,2 --reps=3 --all":  {`"output":"\nWith windows=1:`},
		"--replication=3 --warmup=auto": {`"replication":3`},
		"--windows=1..3 --reps=5 --best=min --measure=windows.utilization": {`"recorded":"windows=3"`, `"chosen":true`, `--windows=3 --seed=1`},
	} {
		path := filepath.Join(t.TempDir(), "page.html")
		plain, _ := runKiosk(t, strings.Fields(flags)...)
		output, err := runKiosk(t, append(strings.Fields(flags), "--html", path)...)
		page, _ := os.ReadFile(path)
		if err != nil || output != plain || strings.Contains(string(page), path) {
			t.Errorf("%s: error %v, or the page has its own path, or the output is\n%s\nand not\n%s", flags, err, output, plain)
		}
		for _, part := range append(parts, `"name":"buyer#`) {
			if !strings.Contains(string(page), part) {
				t.Errorf("%s: the page lacks %s", flags, part)
			}
		}
	}
}

func TestHTMLWindow(t *testing.T) {
	path := filepath.Join(t.TempDir(), "page.html")
	for window, want := range map[string]string{
		"50..60": `"window":{"from":50,"to":60,`, "150": `"window":{"from":150,"to":200,`,
		"60..50": "end after it starts", "200": "the run ends at 200", "2h": "no time unit", "soon": "expected a time",
	} {
		os.Remove(path)
		_, err := runKiosk(t, "--reps=2", "--html", path, "--html-window", window)
		got, _ := os.ReadFile(path)
		if err != nil {
			got = []byte(err.Error())
		}
		if !strings.Contains(string(got), want) {
			t.Errorf("--html-window %s gives no %s; error %v", window, want, err)
		}
	}
	if _, err := runKiosk(t, "--html-window=5"); err == nil || !strings.Contains(err.Error(), "needs --html") {
		t.Errorf("a window with no page gives the error %v", err)
	}
}

func TestHTMLRefusesABadPlaceBeforeTheRun(t *testing.T) {
	dir := t.TempDir()
	for path, want := range map[string]string{dir: "is a folder", filepath.Join(dir, "no", "page.html"): "there is no folder"} {
		if output, err := runKiosk(t, "--html", path); output != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("--html %s: error %v, want %q and no output but got %q", path, err, want, output)
		}
	}
}

func TestHTMLIsRefusedForAShard(t *testing.T) {
	dir := t.TempDir()
	_, err := runKiosk(t, "--out", dir, "--shard=1/2", "--html", filepath.Join(dir, "page.html"))
	if made, _ := os.ReadDir(dir); len(made) > 0 || err == nil || !strings.Contains(err.Error(), "without --shard") {
		t.Errorf("error %v, and the folder has %v", err, made)
	}
}
