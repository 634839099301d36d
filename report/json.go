package report

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
)

// formatVersion is that of the JSON and CSV forms.
const formatVersion = 1

type jsonReport struct {
	Version     int     `json:"version"`
	Run         string  `json:"run"`
	Model       string  `json:"model,omitempty"`
	Parameters  string  `json:"parameters,omitempty"`
	Seed        uint64  `json:"seed"`
	Replication int     `json:"replication"`
	TimeUnit    string  `json:"time_unit,omitempty"`
	From        float64 `json:"from"`
	To          float64 `json:"to"`
	Epoch       string  `json:"epoch,omitempty"`
	FromDate    string  `json:"from_date,omitempty"`
	ToDate      string  `json:"to_date,omitempty"`
	Fingerprint string  `json:"fingerprint"`
	Verdict
	Records []jsonRecord `json:"records"`
}

type jsonRecord struct {
	Kind      string              `json:"kind"`
	Name      string              `json:"name"`
	Values    map[string]*float64 `json:"values"`
	BlockedBy []jsonBlockage      `json:"blocked_by,omitempty"`
	Bins      []jsonBin           `json:"bins,omitempty"`
}

type jsonBlockage struct {
	Kind string   `json:"kind"`
	Name string   `json:"name"`
	Line string   `json:"line,omitempty"`
	Mean *float64 `json:"mean"`
}

type jsonBin struct {
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
	Count int      `json:"count"`
}

// finite returns nil, which is null, for what JSON has no number for.
func finite(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}

// WriteJSON writes every figure in full precision. A mean of nothing is null.
func (r *Report) WriteJSON(w io.Writer) error {
	out := jsonReport{
		Version: formatVersion, Run: r.Run.ID().String(), Model: r.Run.Model, Parameters: r.Run.Parameters,
		Seed: r.Run.Seed, Replication: r.Run.Replication, From: r.From, To: r.To,
		Fingerprint: fmt.Sprintf("%016x", r.Fingerprint), Verdict: r.Verdict(), Records: []jsonRecord{},
	}
	if !r.Run.Epoch.IsZero() {
		out.Epoch, out.FromDate, out.ToDate = r.date(0), r.date(r.From), r.date(r.To)
	}
	if r.Run.TimeUnit > 0 {
		out.TimeUnit = r.Run.TimeUnit.String()
	}
	for _, rec := range r.Records {
		record := jsonRecord{Kind: rec.Kind, Name: rec.Name, Values: map[string]*float64{}}
		for _, v := range rec.Values {
			record.Values[v.Name] = finite(v.Number)
		}
		for _, b := range rec.Load.Blocked {
			record.BlockedBy = append(record.BlockedBy, jsonBlockage{b.By.Kind, b.By.Name, b.Line, finite(b.Mean)})
		}
		for _, bin := range rec.Bins {
			record.Bins = append(record.Bins, jsonBin{finite(bin.Low), finite(bin.High), bin.Count})
		}
		out.Records = append(out.Records, record)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}
