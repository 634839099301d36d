// Package fitpage writes the page of `tocher fit`: one file that needs no network.
package fitpage

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"

	"github.com/tocher-sim/tocher/internal/uplot"
	"github.com/tocher-sim/tocher/internal/wholefile"
	"github.com/tocher-sim/tocher/random/fit"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.js
	script string
)

// A Section shows one column, or one group of its rows.
type Section struct {
	Title, Text string
	Unit        string // of the values, or ""
	Values      []float64
	Result      fit.Result
	Pattern     *fit.Pattern // nil unless the values are the gaps of a log of arrivals
}

// WriteFile writes the page. If that fails, a file that was there stays as it was.
func WriteFile(path, title string, sections []Section) error {
	var library [3][]byte
	for i, name := range []string{"uPlot.iife.min.js", "uPlot.min.css", "LICENSE"} {
		var err error
		if library[i], err = uplot.Files.ReadFile(name); err != nil {
			return err
		}
	}
	charts := make([][]chart, len(sections))
	for i, s := range sections {
		charts[i] = s.charts()
	}
	var page bytes.Buffer
	err := template.Must(template.New("page").Parse(layout)).Execute(&page, struct {
		Title, Licence  string
		Sections        []Section
		Charts          [][]chart
		Library, Script template.JS
		Style           template.CSS
	}{title, string(library[2]), sections, charts, template.JS(library[0]), template.JS(script), template.CSS(library[1])})
	if err == nil {
		err = wholefile.Write(path, page.Bytes(), 0o666)
	}
	if err != nil {
		return fmt.Errorf("writing the page %s: %w", path, err)
	}
	return nil
}
