package html

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/stats"
)

const maxRecords = 2000 // of one kind, in the tables

// reportData is a report, with each figure both in full and as the text report prints it.
type reportData struct {
	Model       string       `json:"model"`
	Parameters  string       `json:"parameters"`
	Seed        string       `json:"seed"` // too large for a script's numbers
	Replication int          `json:"replication"`
	Unit        string       `json:"unit"`
	From        float64      `json:"from"`
	To          float64      `json:"to"`
	Fingerprint string       `json:"fingerprint"`
	Records     []recordData `json:"records"`
	Forms       []formData   `json:"forms"`
	Omitted     int          `json:"omitted"`
	Bottleneck  string       `json:"bottleneck"` // its name, if there is one
	Verdict     []string     `json:"verdict"`    // in sentences
	Highlights  []string     `json:"highlights"`
	Seconds     float64      `json:"seconds"` // in the unit, or 0 if the model has none
}

// formData is the figures that some records have, which most of one kind share.
type formData struct {
	Figures []string `json:"figures"`
	Roles   []string `json:"roles"`
}

type recordData struct {
	Kind    string         `json:"kind"`
	Name    string         `json:"name"`
	ID      []byte         `json:"id"`
	Subject string         `json:"subject"`
	Form    int            `json:"form"`
	Texts   []string       `json:"texts"`
	Values  numbers        `json:"values"`
	Bins    *histogramData `json:"bins,omitempty"`
}

func reportDataOf(r *report.Report) *reportData {
	d := &reportData{
		Model: cmp.Or(r.Run.Model, "Run"), Parameters: r.Run.Parameters, Seed: strconv.FormatUint(r.Run.Seed, 10),
		Replication: r.Run.Replication, Unit: timeUnit(r.Run.TimeUnit), From: r.From, To: r.To,
		Fingerprint: fmt.Sprintf("%016x", r.Fingerprint), Records: []recordData{},
		Highlights: r.Highlights(), Seconds: r.Run.TimeUnit.Seconds(),
	}
	verdict := r.Verdict()
	if d.Verdict = verdict.Sentences(); verdict.Bottleneck != nil {
		d.Bottleneck, d.Verdict[0] = verdict.Bottleneck.Name, verdict.Bottleneck.String()+"."
	}
	ofKind, forms := map[string]int{}, map[string]int{}
	for _, rec := range r.Records {
		if ofKind[rec.Kind]++; ofKind[rec.Kind] > maxRecords {
			d.Omitted++
			continue
		}
		out := recordData{Kind: rec.Kind, Name: rec.Name, ID: identity(rec.Kind, rec.Name), Texts: []string{}, Values: numbers{digits: allDigits}}
		form := formData{column(rec.Values, func(v stats.Value) string { return v.Name }), rolesOf(rec)}
		key := fmt.Sprintf("%q", form)
		if _, known := forms[key]; !known {
			forms[key], d.Forms = len(d.Forms), append(d.Forms, form)
		}
		out.Subject, out.Form = subjectWords[rec.Subject], forms[key]
		for _, v := range rec.Values {
			out.Texts = append(out.Texts, table.Figure(v))
			out.Values.values = append(out.Values.values, v.Number)
		}
		if len(rec.Bins) > 1 {
			out.Bins = binsOf(rec)
		}
		d.Records = append(d.Records, out)
	}
	return d
}
