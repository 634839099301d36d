package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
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

// window reads --html-window.
func (f *Flags) window(study experiment.Study) ([]html.Option, error) {
	if f.HTMLWindow == "" {
		return nil, nil
	}
	first, last, ends := strings.Cut(f.HTMLWindow, "..")
	from, err := Time(strings.TrimSpace(first)).In(study.TimeUnit)
	to := math.Inf(1)
	if ends && err == nil {
		to, err = Time(strings.TrimSpace(last)).In(study.TimeUnit)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("--html-window: %w", err)
	case !(from >= 0 && to > from):
		return nil, fmt.Errorf("--html-window %s must start at 0 or later, and end after it starts", f.HTMLWindow)
	case study.Until > 0 && from >= study.Until:
		return nil, fmt.Errorf("--html-window starts at %v, but the run ends at %v", from, study.Until)
	}
	return []html.Option{html.Window(from, to)}, nil
}

// A page is what --html is to write. Without that flag it is nil, and its methods do nothing.
type page struct {
	path    string
	console Console
	window  []html.Option
	all     bool // the text has every statistic
	// Pilot runs for the warm-up may come first, and side by side. The last run is the one.
	recorder atomic.Pointer[html.Recorder]

	mu      sync.Mutex
	notices []string
}

func (f *Flags) newPage(study experiment.Study, console Console) (*page, error) {
	switch {
	case f.HTML == "" && f.HTMLWindow != "":
		return nil, errors.New("--html-window needs --html FILE")
	case f.HTML == "":
		return nil, nil
	}
	window, err := f.window(study)
	return &page{path: f.HTML, console: console, window: window, all: f.All}, cmp.Or(f.checkHTML(), err)
}

// notice keeps for the page what is said on standard error.
func (p *page) notice(text string) {
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.notices = append(p.notices, text)
	}
}

// record has the study record its runs.
func (p *page) record(study *experiment.Study) {
	if p == nil {
		return
	}
	if drive := study.Drive; drive != nil {
		study.Drive = func(sim *proc.Sim, scenario experiment.Scenario) ([]stats.Record, error) {
			p.recorder.Store(html.Record(sim, p.window...))
			return drive(sim, scenario)
		}
	} else if build := study.Build; build != nil {
		study.Build = func(sim *proc.Sim, scenario experiment.Scenario) {
			p.recorder.Store(html.Record(sim, p.window...))
			build(sim, scenario)
		}
	}
}

func (p *page) writeRun(snapshot *report.Report, runErr error) error {
	if p == nil {
		return nil
	}
	content := p.content(snapshot, runErr)
	content.Rerun = content.Command
	return content.WriteFile(p.path)
}

// content returns a page with no run in it if there is no snapshot.
func (p *page) content(snapshot *report.Report, runErr error) *html.Page {
	content := new(html.Page)
	if snapshot != nil {
		content = p.recorder.Load().Page(runErr)
		content.Report.Records = snapshot.Records // a model that drives itself chooses them
		if p.console.Amend != nil {
			p.console.Amend(content)
		}
	}
	content.Warnings = append(content.Warnings, p.notices...)
	args := p.console.CommandLine
	if args == nil {
		args = os.Args[1:]
	}
	content.Command = shell.Join(append(program(), withoutHTML(args)...)...)
	return content
}

// withoutHTML drops the page's own flags, which say nothing about the run.
func withoutHTML(args []string) (rest []string) {
	for i := 0; i < len(args); i++ {
		if args[i] == "--html" || args[i] == "--html-window" {
			i++
		} else if !strings.HasPrefix(args[i], "--html=") && !strings.HasPrefix(args[i], "--html-window=") {
			rest = append(rest, args[i])
		}
	}
	return rest
}

// writeStudy makes the first replication of the chosen scenario once more, recorded.
func (p *page) writeStudy(ctx context.Context, study experiment.Study, result *experiment.Result, studyErr error) error {
	if p == nil {
		return nil
	}
	if studyErr != nil && result.Partial {
		p.notice("The study was cut short: " + studyErr.Error())
	}
	if len(result.Scenarios) == 0 {
		content := p.content(nil, nil)
		content.Study = result.Page().Study
		return content.WriteFile(p.path)
	}
	p.record(&study)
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
	content.Study.Recorded, content.Study.Command = result.Scenarios[shown.Scenario].Name, repeatCommand(p.console.Args, study.Until, result, shown)
	content.Rerun = content.Study.Command
	if p.all && len(result.Scenarios) > 1 {
		var text strings.Builder
		if err := result.WriteStatistics(&text); err != nil {
			return err
		}
		content.Output = text.String()
	}
	return content.WriteFile(p.path)
}
