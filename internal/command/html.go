package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/internal/shell"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/report/html"
	"github.com/tocher-sim/tocher/stats"
)

// checkHTML refuses a page that cannot be written, before a long run and not after it.
func (f *Flags) checkHTML() error {
	if f.HTML == "" {
		return nil
	}
	if f.Shard != nil {
		return errors.New("--html needs the whole result, which a shard lacks: give it to the last run, without --shard")
	}
	if info, err := os.Stat(f.HTML); err == nil && info.IsDir() {
		return fmt.Errorf("--html: %s is a folder, and must be a file", f.HTML)
	}
	if info, err := os.Stat(filepath.Dir(f.HTML)); err != nil || !info.IsDir() {
		return fmt.Errorf("--html: there is no folder %s", filepath.Dir(f.HTML))
	}
	return nil
}

// A page is what --html is to write.
type page struct {
	path    string
	console Console
	// Pilot runs for the warm-up may come first, and side by side. The last run is the one.
	recorder atomic.Pointer[html.Recorder]
}

// newPage has the study record its runs. Without --html it returns nil.
func (f *Flags) newPage(study *experiment.Study, console Console) *page {
	if f.HTML == "" {
		return nil
	}
	p := &page{path: f.HTML, console: console}
	if drive := study.Drive; drive != nil {
		study.Drive = func(sim *proc.Sim, scenario experiment.Scenario) ([]stats.Record, error) {
			p.recorder.Store(html.Record(sim))
			return drive(sim, scenario)
		}
	} else if build := study.Build; build != nil {
		study.Build = func(sim *proc.Sim, scenario experiment.Scenario) {
			p.recorder.Store(html.Record(sim))
			build(sim, scenario)
		}
	}
	return p
}

func (p *page) writeRun(snapshot *report.Report, runErr error) error {
	if p == nil {
		return nil
	}
	return p.content(snapshot, runErr).WriteFile(p.path)
}

// content returns a page with no run in it if there is no snapshot.
func (p *page) content(snapshot *report.Report, runErr error) *html.Page {
	content := new(html.Page)
	if snapshot != nil {
		content = p.recorder.Load().Page(runErr)
		content.Report.Records = snapshot.Records // a model that drives itself chooses them
		if p.console.Listing != nil {
			content.Source = p.console.Listing()
		}
	}
	args := p.console.CommandLine
	if args == nil {
		args = os.Args[1:]
	}
	content.Command = shell.Join(append(program(), withoutHTML(args)...)...)
	return content
}

// withoutHTML keeps the page's own path, which says nothing about the run, from its readers.
func withoutHTML(args []string) (rest []string) {
	for i := 0; i < len(args); i++ {
		if args[i] == "--html" {
			i++
		} else if !strings.HasPrefix(args[i], "--html=") {
			rest = append(rest, args[i])
		}
	}
	return rest
}

// writeStudyPage makes the first replication of the chosen scenario once more, recorded.
func (f *Flags) writeStudyPage(ctx context.Context, study experiment.Study, result *experiment.Result, console Console) error {
	p := f.newPage(&study, console)
	if p == nil || len(result.Scenarios) == 0 {
		return nil
	}
	var shown experiment.Failure // names a replication, failed or not
	if s := result.Selection; s != nil && len(s.Contenders) > 0 {
		shown.Scenario = s.Contenders[0]
	}
	var snapshot *report.Report
	var runErr error
	if ctx.Err() == nil {
		study.Warmup, study.FindWarmup = result.Warmup, false
		study.Records, study.Visits = "", false
		scenario := shown.Scenario
		if result.Search != nil {
			study.Sweep, study.Named, scenario = nil, []experiment.Scenario{result.Scenarios[scenario].Scenario}, 0
		}
		snapshot, runErr = study.Replicate(ctx, scenario, shown.Replication)
	}
	content := p.content(snapshot, runErr)
	content.Study = result.Page().Study
	content.Study.Recorded, content.Study.Command = result.Scenarios[shown.Scenario].Name, repeatCommand(console.Args, study.Until, result, shown)
	return content.WriteFile(p.path)
}
