package html

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/tocher-sim/tocher/internal/uplot"
	"github.com/tocher-sim/tocher/internal/wholefile"
	"github.com/tocher-sim/tocher/report"
)

//go:embed assets
var assets embed.FS

// formatVersion is that of the data inside a page.
const formatVersion = 2

// Page is one HTML file. [Recorder.Page] makes that of a run, to which a study can
// be added. A page may also have a study alone.
type Page struct {
	Report  *report.Report // the figures of the run
	Command string         // reproduces the run, or the study if there is one
	Study   *Study
	Source  []File
	// Warnings are shown at the top. Output is what the model printed, such as a GPSS report.
	Warnings []string
	Output   string
	// Rerun, if set, is a command that makes the page's run and takes --html-window.
	Rerun string

	run *run
	err error
}

// Page returns the page of the run so far, which may be after Close. runErr is
// what the run returned, and is shown at the top if it is not nil.
func (r *Recorder) Page(runErr error) *Page {
	run := r.latest()
	return &Page{Report: run.report, run: run, err: cmp.Or(runErr, r.sim.Err())}
}

type pageData struct {
	Version  int         `json:"version"`
	Title    string      `json:"title"`
	Command  string      `json:"command"`
	Error    string      `json:"error"`
	Report   *reportData `json:"report"`
	Run      *run        `json:"run"`
	Study    *studyData  `json:"study"`
	Source   []File      `json:"source"`
	Warnings []string    `json:"warnings"`
	Output   string      `json:"output"`
	Rerun    string      `json:"rerun"`
}

func (p *Page) data() (pageData, error) {
	d := pageData{Version: formatVersion, Command: p.Command, Source: p.Source, Warnings: p.Warnings, Output: abridged(p.Output), Rerun: p.Rerun}
	if p.Report != nil {
		d.Report, d.Run = reportDataOf(p.Report), p.run
		d.Title = d.Report.Model
	}
	if p.err != nil {
		d.Error = p.err.Error()
	}
	if p.Study != nil {
		if err := p.Study.check(); err != nil {
			return d, err
		}
		d.Study, d.Title = p.Study.data(), cmp.Or(p.Study.Name, d.Title, "Study")
		return d, nil
	}
	if p.Report == nil {
		return d, errors.New("the page has neither a run nor a study")
	}
	return d, nil
}

// WriteHTML writes the page, with its scripts, styles and data inside it.
func (p *Page) WriteHTML(w io.Writer) error {
	data, err := p.data()
	if err != nil {
		return err
	}
	// Marshal escapes <, > and &, so no name can end the script element.
	encoded, err := json.Marshal(data)
	for len(encoded) > maxData && data.shed() {
		encoded, err = json.Marshal(data)
	}
	if err != nil {
		return err
	}
	asset := func(name string) (string, error) {
		if name, ok := strings.CutPrefix(name, "uplot/"); ok {
			text, err := uplot.Files.ReadFile(name)
			return string(text), err
		}
		text, err := assets.ReadFile("assets/" + name)
		return string(text), err
	}
	layout, err := template.New("page.html").Funcs(template.FuncMap{
		"text":   asset,
		"script": typed[template.JS](asset),
		"style":  typed[template.CSS](asset),
	}).ParseFS(assets, "assets/page.html")
	if err != nil {
		return err
	}
	return layout.Execute(w, struct {
		Title string
		Data  template.JS
	}{data.Title, template.JS(encoded)})
}

func typed[T ~string](read func(string) (string, error)) func(string) (T, error) {
	return func(name string) (T, error) {
		text, err := read(name)
		return T(text), err
	}
}

// WriteFile writes the page to a file. If that fails, a file that was there stays
// as it was.
func (p *Page) WriteFile(path string) error {
	var page bytes.Buffer
	err := p.WriteHTML(&page)
	if err == nil {
		err = wholefile.Write(path, page.Bytes(), 0o666)
	}
	if err != nil {
		return fmt.Errorf("writing the page %s: %w", path, err)
	}
	return nil
}
